// A secret answer is typed on one's own phone, or on a borrowed one.

import { useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { game, isSending, offers, page, seat, send, view } from "../../party.js";
import { useBorrower } from "../../preferences.js";
import {
  classes,
  HoldButton,
  html,
  Icon,
  InView,
  RoomLeft,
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

export const Writers = () => html`<ul class="writers" aria-label=${t("awkward.write.who")}>
  ${game().writers.map((id) => {
    const writing = game().still_writing.includes(id);
    return html`<li key=${id} class=${classes(!writing && "done")}>
      <${Face} of=${id} /><${SeatName} of=${id} /><${Icon} name=${writing ? "pencil" : "check"} />
      <span class="unseen">${writing ? t("awkward.write.writing") : t("awkward.write.done")}</span>
    </li>`;
  })}
</ul>`;

export const Skipped = () =>
  game().skipped.includes(view().me.seat) &&
  html`<p class="banner">${t("awkward.write.skipped")}${game().phase === "write" && ` ${t("awkward.write.back_in")}`}</p>`;

export const UnsentChange = () =>
  hasSent() &&
  !["", sentText()].includes(ownDraft.get()) &&
  ["reading", "favorite"].includes(game().phase) &&
  html`<p class="banner">${t("awkward.write.too_late")}</p>`;

function AnswerBox({ of, borrowed, initial, onSent, children }) {
  const draft = borrowed ? borrowedDraft(of) : ownDraft;
  useEffect(() => hush, []); // Whoever has the phone next must not hear the end of an answer.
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
  useWhispered(game().question);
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
    <label><span class=${classes(!borrowed && "unseen")}>${borrowed ? t("awkward.write.theirs", { name: seat(of).name }) : t("awkward.write.yours")}</span>
      <textarea ref=${field} rows="2" value=${text} onInput=${type} placeholder=${t("awkward.write.placeholder")} ...${aids}
        enterkeyhint="send"
        onKeyDown=${(event) => event.key === "Enter" && !event.isComposing && submit(event)} />
    </label>
    <button class="primary" ref=${useClearOfHostBar()}>${t("awkward.write.send")}</button>
    <${RoomLeft} count=${left} />
    ${(!text || text === idea) && html`<button type="button" class="small" onClick=${getIdea}>${t("awkward.write.stuck")}</button>`}
    ${
      text &&
      text !== idea &&
      (preview.of === text
        ? html`<${InView}><p class="status" role="status">${t("awkward.write.will_say", { host: view().host.name, words: preview.words })}</p><//>`
        : html`<button type="button" class="small" onClick=${getPreview}>${t("awkward.write.preview", { host: view().host.name })}</button>`)
    }
    ${text.trim() && html`<${Ear} text=${text} label=${t("awkward.write.hear")} />`}
    ${children}
  </form>`;
}

const myAnswer = () => (wasLent() ? null : game().my_answer);
const isPartners = () =>
  Boolean(view().me.replaced_by) || (seat(view().me.seat).people.length > 1 && !hasSent());
const replacedText = () => (view().me.replaced_by ? sentText() : "");

function news() {
  const { replaced_by } = view().me;
  if (replaced_by) return t("awkward.write.replaced", { name: replaced_by });
  if (isPartners()) return t("awkward.write.by_partner");
  return view().match.lesson && !hasSent() ? t("awkward.write.practice") : t("awkward.write.sent");
}

function Sent({ onChange }) {
  const [peeking, peek] = useState(false);
  const my_answer = myAnswer();
  return html`<div class="paper stack" ref=${useClearOfHostBar()}>
    <p class="sent" role="status"><${Cue} of="✅" />${peeking ? my_answer : news()}</p>
    <div class="row">
      ${my_answer && html`<${HoldButton} onHold=${peek}>${t("awkward.write.peek")}<//><${Ear} text=${my_answer} label=${t("awkward.write.hear")} />`}
      <button type="button" onClick=${onChange}><${Cue} of="✏" />${replacedText() ? t("awkward.write.back_to_mine") : t("change_it")}</button>
    </div>
  </div>`;
}

function Lend({ to, onDone }) {
  const [typing, setTyping] = useState(false);
  const [sealedAt, seal] = useState(null);
  const { name } = seat(to);
  useBorrower(to);
  const giveUp = () => [borrowedDraft(to).set(""), onDone()];
  const back = html`<button type="button" onClick=${giveUp}><${Cue} of="↩" />${t("never_mind")}</button>`;
  const onSent = (prompt) => [seal(prompt), setTyping(false)];
  if (typing) return html`<${AnswerBox} of=${to} borrowed onSent=${onSent}>${back}<//>`;
  if (sealedAt === view().prompt) {
    return html`<div class="paper stack"><h2>${t("awkward.lend.sealed")}</h2>
      <button type="button" class="primary big" onClick=${onDone}><${Cue} of="✅" />${t("awkward.lend.done")}</button></div>`;
  }
  return html`<div class="paper stack">
    <h2>${sealedAt ? t("awkward.lend.new_photo", { name }) : t("awkward.lend.pass", { name })}</h2>
    <button type="button" class="primary big" onClick=${() => setTyping(true)}><${Face} of=${to} />${t("awkward.lend.it_is_me", { name })}</button>${back}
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
  let box = me === roller && html`<p class="status"><${Cue} of="🙈" />${t("awkward.write.roller")}</p>`;
  if (typing) {
    // An answer that the host no longer has, as after Back in a lesson, is offered again.
    const initial = isIn ? replacedText() || myAnswer() : sentText();
    box = html`<${AnswerBox} key="own" of=${me} initial=${initial || ""} onSent=${close}>
      ${isIn && html`<button type="button" onClick=${stop}><${Cue} of="↩" />${byPartner ? t("awkward.write.keep_theirs") : t("awkward.write.keep_old")}</button>`}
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
    ${typing && byPartner && html`<p class="banner">${t("awkward.write.would_replace")}</p>`}
    ${box}
    ${typing && isIn && !byPartner && html`<p class="hint">${t("awkward.write.be_quick")}</p>`}
    ${borrowers.map(({ seat: id }) =>
      isOwed(id)
        ? html`<${InView}><button type="button" class="lend" onClick=${() => lend(id)}><${Face} of=${id} />${t("pass_to", { name: seat(id).name })}</button><//>`
        : html`<button type="button" class="small" onClick=${() => lend(id)}>${t("awkward.lend.again", { name: seat(id).name })}</button>`,
    )}
    <${Writers} />`;
}
