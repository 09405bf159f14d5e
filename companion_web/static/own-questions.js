// Guests add, change and remove questions of their own here, between games.

import { t } from "./labels.js";
import { warn } from "./page.js";
import { send, view } from "./party.js";
import { classes, html, RoomLeft, Sheet, typingAids, useState } from "./ui.js";

export function QuestionsButton() {
  const [open, setOpen] = useState(false);
  const { match, me, questions, takes } = view();
  // A sheet that is open stays open when a game starts, so that what was typed is not lost.
  const isOffered = takes.questions && (!match || match.winners) && (me.person || questions.count > 0);
  return html`${isOffered && html`<button type="button" class="small" onClick=${() => setOpen(true)}>${t("questions.button")}</button>`}
    ${open && html`<${Sheet} title=${t("questions.title")} onClose=${() => setOpen(false)}><${Questions} /><//>`}`;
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
        placeholder=${t("questions.example")} enterkeyhint="done"
        onKeyDown=${(event) => event.key === "Enter" && !event.isComposing && submit(event)} />
    </label>
    <${RoomLeft} count=${left} />
    <button class="primary">${button}</button>${children}
  </form>`;
}

function Questions() {
  const { count, listed } = view().questions;
  const add = (text) => send({ type: "add_question", text });
  return html`<p>${t("questions.about")}</p>
    ${view().me.person && html`<${QuestionForm} label=${t("questions.yours")} button=${t("questions.add")} onText=${add} />`}
    <p class="hint" role="status">${t("questions.count", { count })}</p>
    <ul class="stack">${[...listed].reverse().map((one) => html`<${Question} key=${one.id} ...${one} />`)}</ul>`;
}

function Question({ id, text, mine, held }) {
  const [isEditing, setEditing] = useState(false);
  const save = async (text) =>
    (await send({ type: "edit_question", question: id, text })) && setEditing(false);
  const remove = async () =>
    (await warn(t("questions.for_good"), t("yes_remove"))) && send({ type: "remove_question", question: id });
  if (isEditing) {
    return html`<li><${QuestionForm} label=${t("questions.change")} button=${t("save")} initial=${text} onText=${save}>
      <button type="button" onClick=${() => setEditing(false)}>${t("never_mind")}</button>
    <//></li>`;
  }
  return html`<li class="own-question paper stack">
    <h3 translate="no"><bdi>${text}</bdi></h3>
    ${held && html`<p class="hint">${t("questions.held")}</p>`}
    <div class="row">
      ${mine && html`<button type="button" class="small" onClick=${() => setEditing(true)}>${t("change_it")}</button>`}
      <button type="button" class="small" onClick=${remove}>${t("remove")}</button>
    </div>
  </li>`;
}
