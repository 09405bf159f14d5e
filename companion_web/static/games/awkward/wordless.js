// Someone who cannot read, or cannot see well, gets a picture on each button and an ear beside each text.

import { list, t } from "../../labels.js";
import { game, offers, seat, view } from "../../party.js";
import { preferences } from "../../preferences.js";
import { classes, faceOf, html, useState } from "../../ui.js";
import { whisper } from "../../whisper.js";

const ROLLERS_MOVES = ["roll", "favorite", "guess", "place"];

export const preferencesOf = (id) => view().lent_preferences[id] ?? view().preferences;

// A roller with no phone takes whichever is nearest, without asking for it.
function wants(name) {
  const mayBeRollers = ROLLERS_MOVES.some((type) => offers(type).length > 0);
  return preferences()[name] || (mayBeRollers && preferencesOf(game().roller)[name]);
}
export const goesByPictures = () => wants("pictures");
export const listens = () => wants("pictures") || wants("whisper");

const fileOf = (emoji) => emoji.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
export const Picture = ({ of }) =>
  html`<img class="pictogram" src="/static/games/awkward/pictures/${fileOf(of)}.svg" alt="" />`;

export const Cue = ({ of }) => wants("pictures") && html`<${Picture} of=${of} />`;
export const Face = ({ of }) =>
  wants("pictures") &&
  html`<span class="seat-face color-${seat(of).color % 8}">
    <${Picture} of=${faceOf(of)} />
  </span>`;

// An answer is never whispered unasked, since only its author knows when others cannot overhear it.
export function EarButton({ text, label }) {
  const [playing, setPlaying] = useState(0);
  async function listen() {
    setPlaying((count) => count + 1);
    await whisper(text);
    setPlaying((count) => count - 1);
  }
  return html`<button type="button" class=${classes("hear", playing > 0 && "playing")} aria-label=${label}
    onClick=${listen}><${Picture} of="👂" /></button>`;
}

export const Ear = (props) => listens() && html`<${EarButton} ...${props} />`;

// A name's ear stands beside its button, so that hearing it chooses nobody.
export function Named({ of, children }) {
  if (!listens()) return children;
  const { name, people } = seat(of);
  const said = list(people.map((person) => person.say || person.name)) || name;
  return html`<span class="with-ear">${children}<${EarButton} text=${said} label=${t("awkward.pictures.hear_name", { name })} /></span>`;
}

export function Description() {
  const description = view().cards[game().card]?.description;
  return (
    description &&
    wants("descriptions") &&
    html`<section class="described with-ear" aria-label=${t("awkward.pictures.described")}>
      <p>${description}</p><${EarButton} text=${description} label=${t("awkward.pictures.hear_description")} />
    </section>`
  );
}
