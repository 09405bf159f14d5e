// An answer is built from one picture of each tray, and is sent as text like any other.

import { useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { game, send } from "../../party.js";
import { html, InView, useEffect, useRef, useState } from "../../ui.js";
import { hush } from "../../whisper.js";
import { EarButton, Picture } from "./wordless.js";

const AT_A_TIME = 6;

// The host asks "What kind?" in English, which is `what_kind` among the labels.
const asked = (label) => t(`awkward.tray.${label.toLowerCase().match(/\w+/g).join("_")}`);

const Tool = ({ picture, label, onClick }) =>
  html`<button type="button" class="tool" aria-label=${label} title=${label} onClick=${onClick}>
    <${Picture} of=${picture} />
  </button>`;

export const UsePictures = ({ onClick }) =>
  html`<button type="button" class="use-pictures" aria-label=${t("awkward.pictures.use")} title=${t("awkward.pictures.use")} onClick=${onClick}>
    <${Picture} of="🦙" /><${Picture} of="🤹" /><${Picture} of="🍕" />
  </button>`;

function Tray({ label, pieces, turns, onPick }) {
  const first = (turns * AT_A_TIME) % pieces.length;
  return html`<div class="tray" role="group" aria-label=${asked(label)}>
    ${pieces.slice(first, first + AT_A_TIME).map(
      (piece) => html`<div key=${piece.picture}>
        <button type="button" class="tile" onClick=${() => onPick(piece)}>
          <${Picture} of=${piece.picture} /><small>${piece.name}</small>
        </button>
        <${EarButton} text=${piece.name} label=${t("awkward.pictures.hear", { words: piece.name })} />
      </div>`,
    )}
  </div>`;
}

// What has been picked lives only here, so nothing of a borrower's is left when the phone goes back.
export function PictureAnswer({ onSend, onKeyboard, children }) {
  const { frames, trays } = game().pictures;
  const [frame] = useState(() => frames[Math.floor(Math.random() * frames.length)]);
  const [picked, setPicked] = useState([]);
  const [idea, setIdea] = useState("");
  // Two children side by side should not both start with the same six.
  const [turns, setTurns] = useState(() => Math.round(Math.random()));
  const box = useRef();
  const hasBegun = useRef(false);
  const tray = !idea && trays[picked.length];
  const words = Object.assign({}, ...picked.map((piece) => piece.words));
  const text = idea || frame.replace(/{(\w+)}/g, (_, slot) => words[slot]);
  // Someone who has only gone back a picture has heard the question already.
  const opening = !hasBegun.current && `${game().question} ${t("awkward.how.build")}`;
  useWhispered(tray ? opening : t("awkward.how.send"));

  // The button that was pressed has gone, and a keyboard would have to start again from the top.
  useEffect(() => {
    if (hasBegun.current) box.current.querySelector(".tile, .built").focus({ preventScroll: true });
  }, [picked, idea]);
  function change(pieces, newIdea = "") {
    hush();
    hasBegun.current = true;
    setPicked(pieces);
    setIdea(newIdea);
  }
  async function getIdea() {
    const reply = await send({ type: "idea" });
    if (reply.message) change([], reply.message);
  }

  const slots = trays.map(({ label }, at) =>
    picked[at]
      ? html`<${Tool} picture=${picked[at].picture} label=${t("awkward.pictures.change", { name: picked[at].name })}
          onClick=${() => change(picked.slice(0, at))} />`
      : html`<span class="tool blank ${at === picked.length ? "next" : ""}" title=${asked(label)} aria-hidden="true" />`,
  );
  return html`<section class="picture-answer" ref=${box} aria-label=${t("awkward.pictures.label")}>
    <${InView} key=${picked.length}>
      <div class="picks">
        ${idea ? html`<${Tool} picture="↩" label=${t("awkward.pictures.back")} onClick=${() => change([])} />` : slots}
        <span class="gap" />
        ${tray && html`<${Tool} picture="🔄" label=${t("awkward.pictures.more")} onClick=${() => setTurns(turns + 1)} />`}
        <${Tool} picture="💡" label=${t("awkward.pictures.idea")} onClick=${getIdea} />
      </div>
      ${
        tray
          ? html`<${Tray} ...${tray} turns=${turns} onPick=${(piece) => change([...picked, piece])} />`
          : html`<p class="built paper sent" tabindex="-1">${text}</p>
            <div class="finish">
              <${EarButton} text=${text} label=${t("awkward.write.hear")} />
              <button type="button" class="primary" onClick=${() => onSend(text)}><${Picture} of="✅" />${t("awkward.write.send")}</button>
            </div>`
      }
    <//>
    <div class="row"><${Tool} picture="⌨" label=${t("awkward.pictures.keyboard")} onClick=${onKeyboard} />${children}</div>
  </section>`;
}
