// Whatever would lose something is asked about here. Its t("yes") is never under the finger that led to it.

import { closeOnBack } from "./back-button.js";
import { useWhispered } from "./guide.js";
import { t } from "./labels.js";
import { page } from "./page.js";
import { Cue } from "./ui.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/htm-preact.js";

const CLEAR_PX = 80;
// After an outage a warning comes unexpectedly, when a finger may be on its way to something else.
const UNREAD_MS = 500;
// The first is best for thumbs. The last puts the buttons at the very top, for words that fill the screen.
const PLACES = ["low", "high", "upside-down"];

let finger = null;
addEventListener("pointerup", (event) => (finger = { x: event.clientX, y: event.clientY }), true);

function placeAwayFromFinger(dialog) {
  const gapAt = (place) => {
    dialog.dataset.place = place;
    if (!finger) return CLEAR_PX;
    const { left, right, top, bottom } = dialog.querySelector(".danger").getBoundingClientRect();
    const [across, down] = [
      Math.max(left - finger.x, finger.x - right),
      Math.max(top - finger.y, finger.y - bottom),
    ];
    return Math.min(CLEAR_PX, Math.max(across, down));
  };
  const gaps = PLACES.map(gapAt);
  dialog.dataset.place = PLACES[gaps.indexOf(Math.max(...gaps))];
}

function Question({ message, label, answer }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    dialog.current.showModal();
    dialog.current.querySelector("button").focus(); // A second Enter cancels.
    placeAwayFromFinger(dialog.current);
  }, []);
  useWhispered(message);
  const [isUnread, setUnread] = useState(true);
  useEffect(() => void setTimeout(setUnread, UNREAD_MS, false), []);
  useEffect(() => closeOnBack(() => answer(false)), []);
  // Closing it first gives the focus back to where it was.
  const reply = (yes) => () => [dialog.current.close(), answer(yes)];
  return html`<dialog ref=${dialog} class="warning" role="alertdialog" aria-label=${t("are_you_sure")}
      aria-describedby="warning-words" onclose=${() => answer(false)}>
    <p id="warning-words" tabindex="0">${message}</p>
    <div class="yes-or-cancel">
      <button type="button" onClick=${reply(false)}><${Cue} of="👎" />${t("cancel")}</button>
      <button type="button" class="danger" disabled=${isUnread} onClick=${reply(true)}><${Cue} of="👍" />${label}</button>
    </div>
  </dialog>`;
}

export const Warning = () => page.warning && html`<${Question} key=${page.warning.id} ...${page.warning} />`;
