// A piece is "picture-quarter" and an action is "kind-copy", as the host names them.

import { t } from "../../labels.js";
import { game, picture, view } from "../../party.js";
import { background } from "../../pictures.js";
import { classes, html } from "../../ui.js";

// Each picture has a symbol, so that a quarter can be known without its color.
const SYMBOLS = [
  "M12 3a9 9 0 100 18 9 9 0 000-18z",
  "M12 2l10 19H2z",
  "M4 4h16v16H4z",
  "M12 1l3 8h8l-6.500 5.200L19 23l-7-5-7 5 2.500-8.800L1 9h8z",
  "M12 22L3 12a5.500 5.500 0 019-6 5.500 5.500 0 019 6z",
  "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z",
  "M15 2a10 10 0 107 15A9 9 0 0115 2z",
  "M14 1L4 14h6l-1 9 11-14h-7z",
  "M12 1l8 11-8 11-8-11z",
  "M12 1l6 11a7 7 0 11-12 0z",
  "M4 2h18l-5 6 5 6H7v8H4z",
  "M2 5l6 6 4-8 4 8 6-6-2 15H4z",
  "M2 9h10V3l10 9-10 9v-6H2z",
  "M4 2h16l-6 10 6 10H4l6-10z",
  "M12 2a10 10 0 100 20 10 10 0 000-20zm0 5a5 5 0 110 10 5 5 0 010-10z",
  "M2 3h20v4H2zM2 10h20v4H2zM2 17h20v4H2z",
  "M12 2l11 10h-3v10h-6v-7h-4v7H4V12H1z",
  "M1 13l4-4 5 5 9-11 4 4-13 15z",
  "M1 13a11 11 0 0122 0h-9v10h-4V13z",
];

export const ACTIONS = { take: "🧲", bring: "🎣", swap: "🔄", bonus: "🎁" };
export const titleOf = (action) => t(`feud.action.${action}.title`);
const doingOf = (action) => t(`feud.action.${action}.does`);

export const kind = (card) => card.split("-")[0];
export const quarter = (card) => (ACTIONS[kind(card)] ? -1 : Number(card.split("-")[1]));
export const cardName = (card) =>
  ACTIONS[kind(card)] ? titleOf(kind(card)) : view().cards[game().pictures[kind(card)]].name;

// A piece's name is beside its picture and never on it, since a family's own photo can have a long one.
function Face({ card }) {
  const symbol = ACTIONS[kind(card)];
  if (symbol) {
    return html`<span class="face action ${kind(card)}" aria-hidden="true">
      <span class="symbol">${symbol}</span><b>${cardName(card)}</b><small>${doingOf(kind(card))}</small>
    </span>`;
  }
  const number = Number(kind(card));
  const style = {
    "--letters": String(cardName(card).length),
    "--tint": `hsl(${(number * 137.5 + 45) % 360} 90% ${number % 2 ? 80 : 70}%)`,
  };
  return html`<span class="face" style=${style} aria-hidden="true">
    <${Piece} card=${card} />
    <span class="badge"><svg viewBox="0 0 24 24"><path d=${SYMBOLS[number]} /></svg><span class="fit">${cardName(card)}</span></span>
  </span>`;
}

export const Piece = ({ card }) => html`<span class="piece quarter-${quarter(card)}"
  style=${{ backgroundImage: background(picture(game().pictures[kind(card)], "puzzle")) }} />`;

const describe = (card) =>
  quarter(card) < 0
    ? `${cardName(card)}: ${doingOf(kind(card))}`
    : `${cardName(card)}, ${t(`feud.quarter.${quarter(card)}`)}`;

// A copy shows a card that lies somewhere else, so it never travels.
export const Copy = ({ card }) =>
  html`<span class="card" role="img" aria-label=${describe(card)}><${Face} card=${card} /></span>`;

// With `onTap` the card lights up as a button, and `does` says what tapping it will do. A card that
// is not lit may still be tapped, to ask what it is.
export function Card({ card, look, onTap, does, note, onAsk }) {
  const name = note ? `${describe(card)}. ${note}` : describe(card);
  return onTap
    ? html`<button type="button" class=${classes("bare card lit", look)} data-card=${card} onClick=${onTap}>
        <span class="unseen">${does} ${name}</span><${Face} card=${card} />
      </button>`
    : html`<span class=${classes("card", look)} data-card=${card} role="img" aria-label=${name} onClick=${onAsk}><${Face} card=${card} /></span>`;
}

// Counts the most pieces of one picture in a puzzle.
export const bestMatch = (puzzle) => Math.max(0, ...puzzle.map((card) => matching(puzzle, card)));
export const matching = (puzzle, card) =>
  puzzle.filter((other) => quarter(other) >= 0 && kind(other) === kind(card)).length;

// The fullest picture gets its own corners first, so that matching pieces join up.
export function arrange(puzzle) {
  const count = (card) => matching(puzzle, card);
  const slots = [null, null, null, null];
  const homeless = [];
  for (const card of [...puzzle].sort((a, b) => count(b) - count(a) || a.localeCompare(b))) {
    if (slots[quarter(card)] === null) slots[quarter(card)] = card;
    else homeless.push(card);
  }
  return slots.map((card, slot) => {
    const placed = card ?? homeless.shift();
    return { card: placed, joined: Boolean(card) && count(card) > 1 && quarter(card) === slot };
  });
}
