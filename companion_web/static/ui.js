// Every page uses these small pieces. Preact sets players' text as text, never as markup.

import { closeOnBack } from "./back-button.js";
import { t } from "./labels.js";
import { Notices } from "./notices.js";
import { Outage } from "./outage.js";
import { offer, picture, seat, sendOffer, view } from "./party.js";
import { preferences } from "./preferences.js";
import { html, useEffect, useRef, useState } from "./vendor/htm-preact.js";

export { html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/htm-preact.js";

const ICONS = {
  check: "M5 13l5 5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  menu: "M4 6h16M4 12h16M4 18h16",
  microphone: "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5 11a7 7 0 0014 0M12 18v3",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  repeat: "M4 4v6h6M4 10a8.500 8.500 0 111 6",
  skip: "M5 6l6 6-6 6M13 6l6 6-6 6",
  speaker: "M4 9v6h4l5 4V5L8 9zM17 8a6 6 0 010 8",
  star: "M12 3l2.700 5.800 6.300.800-4.600 4.400 1.200 6.300-5.600-3.100-5.600 3.100 1.200-6.300L3 9.600l6.300-.800z",
  undo: "M9 4L4 9l5 5M4 9h10a5.500 5.500 0 010 11h-4",
};

const BAR_GAP_PX = 8;
const FEW_CHARACTERS = 20;
/** @type {Intl.CollatorOptions} */
const WITHOUT_ACCENTS = { sensitivity: "base" };

export const classes = (...all) => all.filter(Boolean).join(" ");

// Preact takes a name in lower case for the element's true-or-false property, where "off" counts as true. With a
// capital in it, the name is set as an attribute.
export const typingAids = (on) => ({
  autocomplete: "off",
  autoCorrect: on ? "on" : "off",
  spellCheck: String(on),
  writingsuggestions: String(on),
});

export const Bar = ({ role, label, percent }) =>
  html`<div class="bar" role=${role} aria-label=${label} aria-valuemin="0" aria-valuemax="100"
    aria-valuenow=${Math.round(percent)}><i style=${{ width: `${percent}%` }} /></div>`;

export const Icon = ({ name }) =>
  html`<svg class="icon icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export const Picture = ({ of }) => html`<span class="emoji" aria-hidden="true">${of}</span>`;

// A button wears this for someone who cannot read its label.
export const Cue = ({ of }) => preferences().pictures && html`<${Picture} of=${of} />`;

// Words that a cue replaces stay for screen readers.
export const unlessCued = () => (preferences().pictures ? "unseen" : "");

export const IconButton = ({ icon, label, onClick }) =>
  html`<button type="button" class="round" aria-label=${label} title=${label} onClick=${onClick}>
    <${Icon} name=${icon} />
  </button>`;

// A button exists only while the host offers its move.
export function Offer({ type, fields, look, after, children }) {
  const found = offer(type, fields);
  const go = async () => (await sendOffer(found)) && after?.();
  return found ? html`<button type="button" class=${look} onClick=${go}>${children}</button>` : null;
}

// Each seat in turn takes its first letter and, if that is shared, the next one that no other chip has.
function initials(id) {
  const seats = [...view().seats, ...view().former];
  const taken = new Map();
  for (const one of seats) {
    const [first, ...rest] = [...one.name.replace(/[\s&]/g, "")];
    const twins = view().seats.filter((other) => other.name !== one.name && other.name.startsWith(first));
    const differs = (letter, at) =>
      twins.every(
        (twin) =>
          [...twin.name.replace(/[\s&]/g, "")][at + 1]?.localeCompare(letter, "en", WITHOUT_ACCENTS) !== 0,
      );
    const seconds = [...rest.filter(differs), ...rest, one.color + 1].map((letter) => first + letter);
    if (!taken.has(one.name))
      taken.set(one.name, twins.length ? seconds.find((pair) => ![...taken.values()].includes(pair)) : first);
  }
  return taken.get(seat(id).name);
}

// A chip has letters as well as a color, so that it does not depend on color vision. For someone who cannot read,
// it has the seat's face instead.
export function Chip({ of }) {
  const letters = preferences().pictures ? "" : initials(of);
  return html`<span class="chip color-${seat(of).color % 8}" aria-hidden="true">
    <${Cue} of=${faceOf(of)} />
    ${[...letters].length > 1 ? html`<span class="two-letters">${letters}</span>` : letters}
  </span>`;
}

// A seat keeps its color all evening, and so its face.
const FACES = [..."🦊🐼🐯🐨🐰🐻🐱🐺"];
export const faceOf = (id) => (seat(id).bot ? "🤖" : FACES[seat(id).color % FACES.length]);

export const SeatName = ({ of }) =>
  html`<span class="who"><${Chip} of=${of} /><bdi>${seat(of).name}</bdi></span>`;

export function Sheet({ title, onClose, look, children }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  useEffect(() => closeOnBack(() => dialog.current.close()), []);
  // A tap outside is also how people put the keyboard away, and that must not cost them what they typed.
  const outside = ({ target }) => target === dialog.current && !target.querySelector(".unsent") && onClose();
  return html`<dialog ref=${dialog} class=${classes("sheet", look)} aria-label=${title} onclose=${onClose}
      onClick=${outside}>
    <div class="sheet-body">
      <div class="sheet-title">
        <h2 class="fit">${title}</h2><${IconButton} icon="close" label=${t("close")} onClick=${onClose} /><${Notices} />
      </div>
      ${children}
    </div>
    <${Outage} />
  </dialog>`;
}

// Something new below the fold would hide behind the host's bar, so the page moves to it. It moves again when a
// caption or a notice would cover the thing, unless its reader has scrolled away.
export function useClearOfHostBar() {
  const thing = useRef();
  useEffect(() => {
    const bar = document.querySelector(".host-bar");
    const covered = () => {
      const { bottom } = thing.current?.getBoundingClientRect() ?? {};
      return bottom + BAR_GAP_PX - Math.min(innerHeight, bar.getBoundingClientRect().top);
    };
    let [isWanted, scrolledTo] = [true, scrollY];
    const onScroll = () => {
      if (scrollY !== scrolledTo) isWanted = scrollY > scrolledTo ? isWanted || covered() < 1 : covered() < 1;
      scrolledTo = scrollY;
    };
    const sizes = new ResizeObserver(() => isWanted && covered() > 0 && scrollBy(0, covered()));
    for (const part of [bar, ...document.querySelectorAll("header, main")]) sizes.observe(part);
    addEventListener("scroll", onScroll);
    return () => [sizes.disconnect(), removeEventListener("scroll", onScroll)];
  }, [view().prompt]);
  return thing;
}

export const InView = ({ children }) =>
  html`<div ref=${useClearOfHostBar()} class="in-view">${children}</div>`;

export function Photo({ card }) {
  const [zoom, setZoom] = useState(0);
  const { caption, description } = view().cards[card];
  const [arrived, setArrived] = useState(null);
  const image = () => html`<img src=${picture(card, "full")} alt=${description} width="1200" height="900"
    onLoad=${() => setArrived(card)} onError=${() => setArrived(null)} />`;
  return html`<figure class=${classes("photo", arrived !== card && "developing")} key=${card}>
    <button type="button" class="bare" title=${t("photo.zoom")} onClick=${() => setZoom(1)}>
      ${image()}${arrived !== card && html`<span class="wait" aria-hidden="true">${t("photo.developing")}</span>`}
    </button>
    <figcaption>${caption}</figcaption>
    ${
      zoom > 0 &&
      html`<${Sheet} title=${caption} look="zoom" onClose=${() => setZoom(0)}>
        <div class="zoom-frame zoom-${zoom}">
          <button type="button" class="bare" onClick=${() => setZoom(3 - zoom)}>${image()}</button>
        </div>
        <p class="hint">${zoom === 1 ? t("photo.closer") : t("photo.drag")}</p>
      <//>`
    }
  </figure>`;
}

export const RoomLeft = ({ count }) =>
  count < FEW_CHARACTERS &&
  html`<p class="status">${count < 0 ? t("characters_over", { count: -count }) : t("characters_left", { count })}</p>`;

export function NameForm({ label, button, initial = "", onName, children }) {
  const [name, setName] = useState(initial);
  const submit = async (event) => {
    event.preventDefault();
    // More may have been typed while the host was away.
    if (await onName(name)) setName((now) => (now === name ? initial : now));
  };
  return html`<form class=${classes("stack", name !== initial && "unsent")} onSubmit=${submit}>
    ${children}
    <label>${label}
      <input value=${name} onInput=${(event) => setName(event.target.value)} ...${typingAids(false)}
        autocapitalize="words" enterkeyhint="go" />
    </label>
    <button class="primary">${button}</button>
  </form>`;
}

// Calls back on press and on release, by finger, mouse or keyboard.
export function HoldButton({ onHold, look, children }) {
  const [down, setDown] = useState(false);
  const set = (now) => () => {
    if (now !== down) onHold(now);
    setDown(now);
  };
  const key = (event) => [" ", "Enter"].includes(event.key) && set(true)();
  return html`<button type="button" class=${classes("hold", look, down && "down")} onPointerDown=${set(true)}
    onPointerUp=${set(false)} onPointerLeave=${set(false)} onPointerCancel=${set(false)} onKeyDown=${key}
    onKeyUp=${set(false)} onBlur=${set(false)} onContextMenu=${(event) => event.preventDefault()}>
    ${children}
  </button>`;
}
