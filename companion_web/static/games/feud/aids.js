// These parts appear only for someone who has asked for pictures, descriptions or a whisper.

import { hearsTaps, useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { game, seat, view } from "../../party.js";
import { holder, preferences, useBorrower } from "../../preferences.js";
import { faceOf, html, Picture, SeatName, useState } from "../../ui.js";
import { whisper } from "../../whisper.js";
import { aboutHand, photosIn, whatNow } from "./words.js";

// Every phone may tap for someone without one, so only the phone that is handed over takes on their switches.
export function Lending() {
  const { mover, winners } = view().match;
  const [lentTo, lendTo] = useState(null);
  if (lentTo && lentTo !== mover) lendTo(null);
  const isLent = lentTo !== null && lentTo === mover && !winners;
  useBorrower(isLent ? mover : null);
  const hasNeeds = Object.values(view().lent_preferences[mover] ?? {}).some(Boolean);
  if (isLent || !hasNeeds || !view().game_moves[mover]) return null;
  return html`<button type="button" class="lend" onClick=${() => lendTo(mover)}>
    <${Picture} of=${faceOf(mover)} /><span>${t("pass_to", { name: html`<${SeatName} of=${mover} />` })}</span>
  </button>`;
}

export function Guide({ taps, mine }) {
  const words = mine === holder() ? whatNow(taps, mine) : "";
  useWhispered(words);
  const { mover } = view().match;
  const again = () => whisper(words || t("feud.aids.wait", { name: seat(mover).name }));
  return html`
    ${preferences().descriptions && html`<p class="unseen" role="status">${preferences().whisper ? "" : words}</p>`}
    ${
      mover &&
      hearsTaps() &&
      html`<button type="button" class="round ear-button" aria-label=${t("feud.aids.whisper")} onClick=${again}>
        <${Picture} of="👂" />
      </button>`
    }`;
}

export function Descriptions({ mine }) {
  if (!preferences().descriptions) return null;
  const seats = Object.keys(game().puzzles);
  const photo = (id) =>
    t("feud.aids.photo", { name: view().cards[id].name, description: view().cards[id].description });
  const topic = (title, lines) => {
    const say = async ({ target }) => {
      if (!target.open || !preferences().whisper) return;
      for (const line of lines) if (!(await whisper(line))) return;
    };
    return html`<details key=${title} class="options" onToggle=${say}>
      <summary>${title}</summary>${lines.map((line) => html`<p>${line}</p>`)}
    </details>`;
  };
  const others = seats.filter((id) => id !== mine).map((id) => aboutHand(id, mine));
  return html`<div class="paper in-words">
    ${seats.includes(mine) && topic(t("feud.aids.my_cards"), [aboutHand(mine, mine), ...photosIn(mine).map(photo)])}
    ${topic(t("feud.aids.their_cards"), others)}
  </div>`;
}
