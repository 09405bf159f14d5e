// An answer is built from one picture of each tray, and is sent as text like any other.

import { game, send } from "../../party.js";
import { html, InView, useEffect, useRef, useState } from "../../ui.js";
import { hush } from "../../whisper.js";
import { EarButton, Picture } from "./wordless.js";

const AT_A_TIME = 6;

const Tool = ({ picture, label, onClick }) =>
  html`<button type="button" class="tool" aria-label=${label} title=${label} onClick=${onClick}>
    <${Picture} of=${picture} />
  </button>`;

export const UsePictures = ({ onClick }) =>
  html`<button type="button" class="use-pictures" aria-label="Use pictures" title="Use pictures" onClick=${onClick}>
    <${Picture} of="🦙" /><${Picture} of="🤹" /><${Picture} of="🍕" />
  </button>`;

function Tray({ label, pieces, turns, onPick }) {
  const first = (turns * AT_A_TIME) % pieces.length;
  return html`<div class="tray" role="group" aria-label=${label}>
    ${pieces.slice(first, first + AT_A_TIME).map(
      (piece) => html`<div key=${piece.picture}>
        <button type="button" class="tile" onClick=${() => onPick(piece)}>
          <${Picture} of=${piece.picture} /><small>${piece.name}</small>
        </button>
        <${EarButton} text=${piece.name} label="Hear “${piece.name}”" />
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
      ? html`<${Tool} picture=${picked[at].picture} label="Change “${picked[at].name}”"
          onClick=${() => change(picked.slice(0, at))} />`
      : html`<span class="tool blank ${at === picked.length ? "next" : ""}" title=${label} aria-hidden="true" />`,
  );
  return html`<section class="picture-answer" ref=${box} aria-label="Your answer, in pictures">
    <${InView} key=${picked.length}>
      <div class="picks">
        ${idea ? html`<${Tool} picture="↩" label="Back to the pictures" onClick=${() => change([])} />` : slots}
        <span class="gap" />
        ${tray && html`<${Tool} picture="🔄" label="Other pictures" onClick=${() => setTurns(turns + 1)} />`}
        <${Tool} picture="💡" label="Get an idea" onClick=${getIdea} />
      </div>
      ${
        tray
          ? html`<${Tray} ...${tray} turns=${turns} onPick=${(piece) => change([...picked, piece])} />`
          : html`<p class="built paper sent" tabindex="-1">${text}</p>
            <div class="finish">
              <${EarButton} text=${text} label="Hear your answer" />
              <button type="button" class="primary" onClick=${() => onSend(text)}><${Picture} of="✅" />Send it</button>
            </div>`
      }
    <//>
    <div class="row"><${Tool} picture="⌨" label="Use the keyboard" onClick=${onKeyboard} />${children}</div>
  </section>`;
}
