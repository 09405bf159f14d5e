// The table has puzzles, the deck, the discards, and the buttons that go with them.

import { hearsTaps } from "../../guide.js";
import { t } from "../../labels.js";
import { game, offer, seat, sendOffer, view } from "../../party.js";
import { holder, preferences } from "../../preferences.js";
import { Cue, classes, html, Offer, SeatName, unlessCued } from "../../ui.js";
import { whisper } from "../../whisper.js";
import { arrange, bestMatch, Card, Copy, cardName, titleOf } from "./cards.js";
import { freshRecap } from "./story.js";
import { aboutCard, aboutHand, aboutPuzzle, fit } from "./words.js";

export const asking = (card) => ({ onAsk: hearsTaps() ? () => whisper(aboutCard(card)) : undefined });

// A card that can be had says how well it fits, to someone who cannot compare the pictures.
const aids = (card, tap) => ({
  ...asking(card),
  note: tap && preferences().descriptions && fit(card, view().match.mover),
});

function Puzzle({ of, at, taps }) {
  const puzzle = game().puzzles[of][at];
  const [hole, whole] = [taps.hole(of, at, puzzle), taps.puzzle(of, at)];
  return html`<div class=${classes("puzzle", whole && "offered", bestMatch(puzzle) === 3 && "nearly")} data-spot="${of}.${at}"
      data-nearly=${t("feud.table.nearly")}>
    ${arrange(puzzle).map(({ card, joined }, slot) => {
      if (!card) {
        return hole
          ? html`<button type="button" key=${slot} class="bare hole lit" onClick=${hole.onTap}><span><${Cue} of="👇" /><span class=${unlessCued()}>${hole.does}</span></span></button>`
          : html`<span key=${slot} class="hole" />`;
      }
      const tap = taps.card(card);
      return html`<${Card} key=${card} card=${card} ...${tap} ...${aids(card, tap)} look=${classes(joined && "joined", tap?.look)} />`;
    })}
    ${
      whole &&
      html`<button type="button" class="bare whole lit" onClick=${whole.onTap}>
        <b><${Cue} of=${whole.cue} /><span class=${unlessCued()}>${whole.does}</span></b><span class="unseen">: ${t("feud.table.puzzle", { name: seat(of).name, number: at + 1 })}${preferences().descriptions && `. ${aboutPuzzle(puzzle)}`}</span>
      </button>`
    }
  </div>`;
}

export function Hand({ of, taps }) {
  const puzzles = game().puzzles[of] ?? [];
  const { mover, winners } = view().match;
  const { victim, how } = (!winners && freshRecap()) || {};
  const look = classes(
    "hand",
    `color-${seat(of).color % 8}`,
    of === victim && "hit",
    puzzles.length > 1 && "double",
    (winners?.includes(of) ?? of === mover) && "up",
  );
  return html`<div class=${look} role="group" aria-label=${t("feud.table.hand", { name: seat(of).name })}>
    <p onClick=${hearsTaps() ? () => whisper(aboutHand(of, holder())) : undefined}>
      <${SeatName} of=${of} />${puzzles.length > 1 && html`<small role="img" aria-label=${titleOf("bonus")}>🎁</small>`}</p>
    ${of === victim && html`<b class="stamp">${how === "stolen" ? t("feud.table.robbed") : t("feud.table.swapped")}</b>`}
    ${puzzles.map((_, at) => html`<${Puzzle} key=${at} of=${of} at=${at} taps=${taps} />`)}
  </div>`;
}

export function Row({ taps }) {
  const { row } = game();
  const last = !taps.chosen && offer("take_last");
  return html`<div class=${classes("discards", row.length > 14 && "long")} data-spot="row" role="group"
      aria-label=${t("feud.table.discards")} style=${{ "--columns": Math.max(22, Math.min(24, Math.ceil((row.length + 3) / 2))) }}>
    ${row.length === 0 && html`<p class="hint">${t("feud.table.no_discards")}</p>`}
    ${row.map((card, at) => {
      const isLast = at === row.length - 1;
      const tap =
        isLast && last ? { does: t("feud.tap.pick_up"), onTap: () => sendOffer(last) } : taps.card(card);
      return html`<${Card} key=${card} card=${card} ...${tap} ...${aids(card, tap)} look=${isLast && "last"} />`;
    })}
  </div>`;
}

export function Deck({ taps }) {
  const draw = !taps.chosen && offer("draw");
  const back = html`${draw && html`<${Cue} of="👆" />`}<span class=${draw ? unlessCued() : ""}>${draw ? t("feud.tap.draw") : t("feud.table.deck")}</span><small class=${draw ? unlessCued() : ""}>${t("feud.table.left", { count: game().deck })}</small>`;
  return draw
    ? html`<button type="button" class="bare card deck lit" onClick=${() => sendOffer(draw)}>${back}</button>`
    : html`<span class="card deck">${back}</span>`;
}

export const Pile = () =>
  html`<div class="pile" data-spot="pile">${game().pile.map((card) => html`<${Card} key=${card} card=${card} />`)}</div>`;

export function Choices({ taps }) {
  const last = game().row[game().row.length - 1];
  const label = (cue, words) =>
    html`<${Cue} of=${cue} /><span class=${unlessCued() || "fit"}>${words}</span>`;
  return html`<div class="choices">
    ${
      typeof taps.chosen === "string"
        ? html`<button type="button" onClick=${taps.cancel}>${label("↩️", t("never_mind"))}</button>`
        : html`<${Offer} type="take_last">
          ${last && preferences().pictures && html`<span class="shown" aria-hidden="true"><${Copy} card=${last} /></span>`}
          ${label("👆", t("feud.tap.take_last", { card: last && cardName(last) }))}
        <//>`
    }
    <${Offer} type="discard">${label("🗑️", t("feud.tap.discard"))}<//><${Offer} type="no_swap">${label("🛑", t("feud.tap.no_swap"))}<//>
  </div>`;
}
