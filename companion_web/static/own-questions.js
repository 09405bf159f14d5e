// Guests add, change and remove questions of their own here, between games.

import { warn } from "./page.js";
import { send, view } from "./party.js";
import { classes, html, Sheet, typingAids, useState } from "./ui.js";

export function QuestionsButton() {
  const [open, setOpen] = useState(false);
  const { match, me, questions } = view();
  // A sheet that is open stays open when a game starts, so that what was typed is not lost.
  const isOffered = (!match || match.winners) && (me.person || questions.count > 0);
  return html`${isOffered && html`<button type="button" class="small" onClick=${() => setOpen(true)}>Add your own questions</button>`}
    ${open && html`<${Sheet} title="Your questions" onClose=${() => setOpen(false)}><${Questions} /><//>`}`;
}

function QuestionForm({ label, button, initial = "", onText, children }) {
  const [text, setText] = useState(initial);
  const left = view().questions.longest - [...text].length;
  async function submit(event) {
    event.preventDefault();
    if (await onText(text)) setText((now) => (now === text ? initial : now));
  }
  return html`<form class=${classes("stack", text !== initial && "unsent")} onSubmit=${submit}>
    <label>${label}
      <textarea rows="3" value=${text} onInput=${(event) => setText(event.target.value)} ...${typingAids(true)}
        placeholder="What would Grandma say about this?" enterkeyhint="done"
        onKeyDown=${(event) => event.key === "Enter" && !event.isComposing && submit(event)} />
    </label>
    ${left < 20 && html`<p class="status">${left < 0 ? `${-left} too many characters` : `${left} characters left`}</p>`}
    <button class="primary">${button}</button>${children}
  </form>`;
}

function Questions() {
  const { count, listed } = view().questions;
  const add = (text) => send({ type: "add_question", text });
  return html`<p>Ask something that fits any photo. It goes into the next game of Awkward Family Photos, and is kept for later evenings.</p>
    ${view().me.person && html`<${QuestionForm} label="Your question" button="Add it" onText=${add} />`}
    <p class="hint" role="status">Family questions so far: ${count}</p>
    <ul class="stack">${[...listed].reverse().map((one) => html`<${Question} key=${one.id} ...${one} />`)}</ul>`;
}

function Question({ id, text, mine, held }) {
  const [isEditing, setEditing] = useState(false);
  const save = async (text) =>
    (await send({ type: "edit_question", question: id, text })) && setEditing(false);
  const remove = async () =>
    (await warn("This takes the question out for good.", "Yes, remove it")) &&
    send({ type: "remove_question", question: id });
  if (isEditing) {
    return html`<li><${QuestionForm} label="Change your question" button="Save" initial=${text} onText=${save}>
      <button type="button" onClick=${() => setEditing(false)}>Never mind</button>
    <//></li>`;
  }
  return html`<li class="own-question paper stack">
    <h3 translate="no"><bdi>${text}</bdi></h3>
    ${held && html`<p class="hint">Left out while the family filter is on.</p>`}
    <div class="row">
      ${mine && html`<button type="button" class="small" onClick=${() => setEditing(true)}>Change it</button>`}
      <button type="button" class="small" onClick=${remove}>Remove</button>
    </div>
  </li>`;
}
