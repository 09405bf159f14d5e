// A secret answer is typed on one's own phone, or on a borrowed one.

import { remembered } from "../../connection.js";
import { game, offers, seat, send, view } from "../../party.js";
import { classes, HoldButton, html, Icon, SeatName, typingAids, useState } from "../../ui.js";

export const Writers = () => html`<ul class="writers" aria-label="Who is writing">
  ${game().writers.map((id) => {
    const writing = game().still_writing.includes(id);
    return html`<li key=${id} class=${classes(!writing && "done")}>
      <${SeatName} of=${id} /><${Icon} name=${writing ? "pencil" : "check"} />
      <span class="unseen">${writing ? "is writing" : "is done"}</span>
    </li>`;
  })}
</ul>`;

// The owner's draft outlives a reload, until it is sent or its photo has gone. A borrower's is never stored.
function draft(text) {
  const saved = remembered("draft", text === undefined ? text : JSON.stringify([game().card, text]));
  const [card, kept] = JSON.parse(saved ?? "[]");
  return card === game().card ? kept : "";
}

function AnswerBox({ of, borrowed, initial = "", onSent, children }) {
  const [text, setText] = useState(initial);
  const [idea, setIdea] = useState("");
  const left = game().longest_answer - [...text].length;
  const type = (event) => {
    setText(event.target.value);
    if (!borrowed) draft(event.target.value);
  };
  async function getIdea() {
    const reply = await send({ type: "idea" });
    if (!reply) return;
    setIdea(reply.message);
    type({ target: { value: reply.message } });
  }
  async function submit(event) {
    event.preventDefault();
    if (!(await send({ type: "write", text }, of))) return;
    if (!borrowed) draft("");
    onSent();
  }
  // A keyboard that learns the borrower's words would suggest them to the owner.
  const aids = typingAids(!borrowed);
  return html`<form class="answer-box" onSubmit=${submit}>
    <label><span class=${classes(!borrowed && "unseen")}>${borrowed ? `${seat(of).name}'s answer` : "Your answer"}</span>
      <textarea rows="2" value=${text} onInput=${type} placeholder="Something funny…" ...${aids}
        enterkeyhint="send"
        onKeyDown=${(event) => event.key === "Enter" && !event.isComposing && submit(event)} />
    </label>
    <button class="primary">Send it</button>
    ${left < 20 && html`<p class="status">${left < 0 ? `${-left} too many characters` : `${left} characters left`}</p>`}
    ${(!text || text === idea) && html`<button type="button" class="small" onClick=${getIdea}>Stuck? Get an idea</button>`}
    ${children}
  </form>`;
}

// Once a phone has been lent, nobody can tell whose thumb is on it.
const myAnswer = () => (remembered("lent") === view().prompt ? null : game().my_answer);

function Sent({ onChange }) {
  const [peeking, peek] = useState(false);
  const my_answer = myAnswer();
  return html`<div class="paper stack">
    <p class="sent">${peeking ? my_answer : "Sent! Keep a straight face."}</p>
    <div class="row">
      ${my_answer && html`<${HoldButton} onHold=${peek}>Hold to peek<//>`}
      <button type="button" onClick=${onChange}>Change it</button>
    </div>
  </div>`;
}

function Lend({ to, onDone }) {
  const [step, setStep] = useState("pass");
  const { name } = seat(to);
  const back = html`<button type="button" onClick=${onDone}>Never mind</button>`;
  if (step === "type")
    return html`<${AnswerBox} of=${to} borrowed onSent=${() => setStep("sealed")}>${back}<//>`;
  return step === "pass"
    ? html`<div class="paper stack"><h2>Pass the phone to ${name}</h2>
        <button type="button" class="primary big" onClick=${() => setStep("type")}>I'm ${name}</button>${back}</div>`
    : html`<div class="paper stack"><h2>Sealed! Pass the phone back.</h2>
        <button type="button" class="primary big" onClick=${onDone}>Done</button></div>`;
}

export function Writing() {
  const [lendingTo, lendTo] = useState(null);
  const [changing, change] = useState(false);
  const me = view().me.seat;
  const { writers, still_writing, roller } = game();
  if (writers.includes(lendingTo)) return html`<${Lend} to=${lendingTo} onDone=${() => lendTo(null)} />`;

  let box = me === roller && html`<p class="status">You're the roller. No peeking!</p>`;
  const typing = still_writing.includes(me) || (changing && writers.includes(me));
  if (typing) {
    box = html`<${AnswerBox} of=${me} initial=${draft() || myAnswer() || ""} onSent=${() => change(false)} />`;
  } else if (writers.includes(me)) {
    box = html`<${Sent} onChange=${() => change(true)} />`;
  }
  const borrowers = typing ? [] : offers("write").filter((offer) => offer.seat !== me);
  const lend = (id) => {
    remembered("lent", view().prompt);
    draft("");
    lendTo(id);
  };
  return html`${box}
    ${borrowers.map(({ seat: id }) => {
      const waiting = still_writing.includes(id);
      return html`<button type="button" class=${waiting ? "lend" : "small"} onClick=${() => lend(id)}>
        ${waiting ? `Pass it to ${seat(id).name}` : `Let ${seat(id).name} write a new one`}
      </button>`;
    })}
    <${Writers} />`;
}
