// A secret answer is typed on one's own phone, or on a borrowed one.

import { useWhispered } from "../../guide.js";
import { game, isSending, offers, page, seat, send, view } from "../../party.js";
import { useBorrower } from "../../preferences.js";
import {
  classes,
  HoldButton,
  html,
  Icon,
  InView,
  SeatName,
  typingAids,
  useClearOfHostBar,
  useEffect,
  useRef,
  useState,
} from "../../ui.js";
import { hush } from "../../whisper.js";
import {
  borrowedDraft,
  hasSent,
  noteLent,
  noteSent,
  ownDraft,
  sentText,
  thisQuestion,
  wasLent,
} from "./drafts.js";
import { PictureAnswer, UsePictures } from "./picture-answer.js";
import { Cue, Ear, Face, preferencesOf } from "./wordless.js";

export const Writers = () => html`<ul class="writers" aria-label="Who is writing">
  ${game().writers.map((id) => {
    const writing = game().still_writing.includes(id);
    return html`<li key=${id} class=${classes(!writing && "done")}>
      <${Face} of=${id} /><${SeatName} of=${id} /><${Icon} name=${writing ? "pencil" : "check"} />
      <span class="unseen">${writing ? "is writing" : "is done"}</span>
    </li>`;
  })}
</ul>`;

export const Skipped = () =>
  game().skipped.includes(view().me.seat) &&
  html`<p class="banner">You were skipped this round.${game().phase === "write" && " Send an answer before the reading, and you're back in."}</p>`;

export const UnsentChange = () =>
  hasSent() &&
  !["", sentText()].includes(ownDraft.get()) &&
  ["reading", "favorite"].includes(game().phase) &&
  html`<p class="banner">The reading began before you sent your change, so your earlier answer is in.</p>`;

function AnswerBox({ of, borrowed, initial, onSent, children }) {
  const draft = borrowed ? borrowedDraft(of) : ownDraft;
  useEffect(() => hush, []); // Whoever has the phone next must not hear the end of an answer.
  useWhispered(game().question);
  async function onSend(text) {
    const [{ prompt }, question] = [view(), thisQuestion()];
    hush();
    draft.set(text);
    if (!(await send({ type: "write", text }, of)) || !view().match) return;
    if (borrowed) draft.set("");
    else noteSent(text, question);
    onSent(prompt);
  }
  const prefer = (pictures) => () => send({ type: "prefer", pictures }, borrowed ? of : undefined);
  return preferencesOf(of).pictures
    ? html`<${PictureAnswer} key=${thisQuestion()} onSend=${onSend} onKeyboard=${prefer(false)}>${children}<//>`
    : html`<${TypedAnswer} ...${{ of, borrowed, draft, initial, onSend }}>
        <${UsePictures} onClick=${prefer(true)} />${children}
      <//>`;
}

function TypedAnswer({ of, borrowed, draft, initial = "", onSend, children }) {
  const [text, setText] = useState(draft.get() || initial);
  const [idea, setIdea] = useState("");
  const [preview, setPreview] = useState({});
  const field = useRef();
  const left = game().longest_answer - [...text].length;
  useEffect(() => {
    document.body.classList.add("writing");
    return () => document.body.classList.remove("writing");
  }, []);
  const type = (event) => {
    setText(event.target.value);
    draft.set(event.target.value);
  };
  async function getIdea() {
    const reply = await send({ type: "idea" });
    // There is none once the reading has begun, and a slow one must not replace what was typed meanwhile.
    if (!reply.message || field.current?.value !== text) return;
    setIdea(reply.message);
    type({ target: { value: reply.message } });
  }
  async function getPreview() {
    const reply = await send({ type: "preview", text });
    if (reply) setPreview({ of: text, words: reply.message ?? "" });
  }
  function submit(event) {
    event.preventDefault();
    onSend(text);
  }
  // A keyboard that learns the borrower's words would suggest them to the owner.
  const aids = typingAids(!borrowed);
  return html`<form class=${classes("answer-box", !text && "empty")} onSubmit=${submit}>
    <label><span class=${classes(!borrowed && "unseen")}>${borrowed ? `${seat(of).name}'s answer` : "Your answer"}</span>
      <textarea ref=${field} rows="2" value=${text} onInput=${type} placeholder="Something funny…" ...${aids}
        enterkeyhint="send"
        onKeyDown=${(event) => event.key === "Enter" && !event.isComposing && submit(event)} />
    </label>
    <button class="primary" ref=${useClearOfHostBar()}>Send it</button>
    ${left < 20 && html`<p class="status">${left < 0 ? `${-left} too many characters` : `${left} characters left`}</p>`}
    ${(!text || text === idea) && html`<button type="button" class="small" onClick=${getIdea}>Stuck? Get an idea</button>`}
    ${
      text &&
      text !== idea &&
      (preview.of === text
        ? html`<${InView}><p class="status" role="status">${view().host.name} will say: “${preview.words}”</p><//>`
        : html`<button type="button" class="small" onClick=${getPreview}>How will ${view().host.name} say it?</button>`)
    }
    ${text.trim() && html`<${Ear} text=${text} label="Hear your answer" />`}
    ${children}
  </form>`;
}

const myAnswer = () => (wasLent() ? null : game().my_answer);
const isPartners = () =>
  Boolean(view().me.replaced_by) || (seat(view().me.seat).people.length > 1 && !hasSent());
const replacedText = () => (view().me.replaced_by ? sentText() : "");

function news() {
  const { replaced_by } = view().me;
  if (replaced_by) return `${replaced_by} sent another answer, which replaces yours.`;
  if (isPartners()) return "Your partner sent one for you both.";
  return view().match.lesson && !hasSent()
    ? "A practice answer stands in for yours."
    : "Sent! Keep a straight face.";
}

function Sent({ onChange }) {
  const [peeking, peek] = useState(false);
  const my_answer = myAnswer();
  return html`<div class="paper stack" ref=${useClearOfHostBar()}>
    <p class="sent" role="status"><${Cue} of="✅" />${peeking ? my_answer : news()}</p>
    <div class="row">
      ${my_answer && html`<${HoldButton} onHold=${peek}>Hold to peek<//><${Ear} text=${my_answer} label="Hear your answer" />`}
      <button type="button" onClick=${onChange}><${Cue} of="✏" />${replacedText() ? "Go back to mine" : "Change it"}</button>
    </div>
  </div>`;
}

function Lend({ to, onDone }) {
  const [typing, setTyping] = useState(false);
  const [sealedAt, seal] = useState(null);
  const { name } = seat(to);
  useBorrower(to);
  const giveUp = () => [borrowedDraft(to).set(""), onDone()];
  const back = html`<button type="button" onClick=${giveUp}><${Cue} of="↩" />Never mind</button>`;
  const onSent = (prompt) => [seal(prompt), setTyping(false)];
  if (typing) return html`<${AnswerBox} of=${to} borrowed onSent=${onSent}>${back}<//>`;
  if (sealedAt === view().prompt) {
    return html`<div class="paper stack"><h2>Sealed! Pass the phone back.</h2>
      <button type="button" class="primary big" onClick=${onDone}><${Cue} of="✅" />Done</button></div>`;
  }
  return html`<div class="paper stack">
    <h2>${sealedAt ? `New photo! ${name} needs a new answer.` : `Pass the phone to ${name}`}</h2>
    <button type="button" class="primary big" onClick=${() => setTyping(true)}><${Face} of=${to} />I'm ${name}</button>${back}
  </div>`;
}

export function Writing() {
  const [lendingTo, lendTo] = useState(null);
  const [changingAt, change] = useState(null);
  const me = view().me.seat;
  const { writers, still_writing, skipped, roller } = game();
  if ([...writers, ...skipped].includes(lendingTo))
    return html`<${Lend} to=${lendingTo} onDone=${() => lendTo(null)} />`;

  const isOwed = (id) => still_writing.includes(id) || skipped.includes(id);
  const isIn = writers.includes(me) && !isOwed(me);
  const changing = changingAt === view().prompt;
  const typing = isOwed(me) || (isIn && (changing || Boolean(ownDraft.get())));
  // The view that has one's own answer in it can come before the reply.
  const byPartner = isIn && isPartners() && !isSending("write", me);
  const close = () => [change(null), page.redraw()];
  const stop = () => [ownDraft.set(""), close()];
  let box = me === roller && html`<p class="status"><${Cue} of="🙈" />You're the roller. No peeking!</p>`;
  if (typing) {
    // An answer that the host no longer has, as after Back in a lesson, is offered again.
    const initial = isIn ? replacedText() || myAnswer() : sentText();
    box = html`<${AnswerBox} key="own" of=${me} initial=${initial || ""} onSent=${close}>
      ${isIn && html`<button type="button" onClick=${stop}><${Cue} of="↩" />${byPartner ? "Keep theirs" : "Keep the old one"}</button>`}
    <//>`;
  } else if (isIn) {
    box = html`<${Sent} onChange=${() => change(view().prompt)} />`;
  }
  const borrowers = typing ? [] : offers("write").filter((offer) => offer.seat !== me);
  const lend = (id) => {
    hush();
    noteLent();
    send({ type: "seal" });
    lendTo(id);
  };
  return html`<${Skipped} />
    ${typing && byPartner && html`<p class="banner">Your partner has sent one. Yours would replace it.</p>`}
    ${box}
    ${typing && isIn && !byPartner && html`<p class="hint">Be quick! The old one is read out if the others finish first.</p>`}
    ${borrowers.map(({ seat: id }) =>
      isOwed(id)
        ? html`<${InView}><button type="button" class="lend" onClick=${() => lend(id)}><${Face} of=${id} />Pass it to ${seat(id).name}</button><//>`
        : html`<button type="button" class="small" onClick=${() => lend(id)}>Let ${seat(id).name} write a new one</button>`,
    )}
    <${Writers} />`;
}
