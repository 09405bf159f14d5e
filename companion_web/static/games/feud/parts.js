// The table has puzzles, the deck, the card in hand and the discard row.

import { game, offer, seat, sendOffer, view } from "../../party.js";
import { classes, html, Offer, SeatName } from "../../ui.js";
import { arrange, Card, cardName, kind } from "./cards.js";

function Puzzle({ of, at, taps }) {
  const puzzle = game().puzzles[of][at];
  const [hole, whole] = [taps.hole(of, at, puzzle), taps.puzzle(of, at)];
  return html`<div class=${classes("puzzle", whole && "offered")} data-spot="${of}.${at}">
    ${arrange(puzzle).map(({ card, joined }, slot) => {
      if (!card) {
        return hole
          ? html`<button type="button" key=${slot} class="bare hole lit" onClick=${hole.onTap}>${hole.does}</button>`
          : html`<span key=${slot} class="hole" />`;
      }
      const tap = taps.card(card);
      return html`<${Card} key=${card} card=${card} ...${tap} look=${classes(joined && "joined", tap?.look)} />`;
    })}
    ${
      whole &&
      html`<button type="button" class="bare whole lit" onClick=${whole.onTap}>
        <b>${whole.does}</b><span class="unseen">: ${seat(of).name}'s puzzle ${at + 1}</span>
      </button>`
    }
  </div>`;
}

export function Hand({ of, taps }) {
  const puzzles = game().puzzles[of] ?? [];
  const { mover, winners } = view().match;
  const look = classes(
    "hand",
    puzzles.length > 1 && "double",
    (winners?.includes(of) ?? of === mover) && "up",
  );
  return html`<div class=${look} role="group" aria-label="${seat(of).name}'s cards">
    <p><${SeatName} of=${of} />${puzzles.length > 1 && html`<small>🎁 Bonus Foto</small>`}</p>
    ${puzzles.map((_, at) => html`<${Puzzle} key=${at} of=${of} at=${at} taps=${taps} />`)}
  </div>`;
}

export function Row({ taps }) {
  const { row } = game();
  const last = !taps.chosen && offer("take_last");
  return html`<div class=${classes("discards", row.length > 12 && "long")} data-spot="row" role="group"
      aria-label="Discards">
    ${row.length === 0 && html`<p class="hint">Discarded pieces go here.</p>`}
    ${row.map((card, at) => {
      const isLast = at === row.length - 1;
      const tap = isLast && last ? { does: "Pick up", onTap: () => sendOffer(last) } : taps.card(card);
      return html`<${Card} key=${card} card=${card} ...${tap} look=${isLast && "last"} />`;
    })}
  </div>`;
}

function instruction({ chosen, giving }) {
  const { phase, held } = game();
  const { mover } = view().match;
  const { name } = seat(mover);
  if (!view().game_moves[mover]) return held ? `${name}: ${cardName(held)}` : `${name}'s turn`;
  const who = mover === view().me.seat ? "Your turn! " : `${name}: `;
  if (phase === "swap") {
    return giving === undefined && offer("swap")
      ? `${who}Which puzzle will you give?`
      : `${who}Tap a puzzle to swap for it`;
  }
  if (offer("keep")) return `${who}Tap an empty space`;
  if (held) return `${who}Tap a card to swap it out${offer("discard") ? ", or discard" : ""}`;
  if (!chosen) return `${who}${offer("draw") ? "Draw, or tap" : "Tap"} a lit card`;
  const lit = { take: "Tap the card to steal", bring: "Tap the discard to bring back" };
  return lit[kind(chosen)] ?? "Tap where it goes";
}

export function Status({ taps }) {
  const { turns_left } = game();
  if (!view().match.mover) return null;
  return html`<p class="status">${instruction(taps)}${turns_left > 0 && html`<small>(${turns_left} ${turns_left === 1 ? "turn" : "turns"} left)</small>`}</p>`;
}

// Beside the deck lies the card in hand, or else the last discard, with the buttons that go with them.
export function DeckArea({ taps }) {
  const { deck, held, pile, row } = game();
  const draw = !taps.chosen && offer("draw");
  const back = html`<span>${draw ? "Draw" : "Deck"}</span><small>${deck} left</small>`;
  return html`<div class="middle">
    ${
      draw
        ? html`<button type="button" class="bare card deck lit" onClick=${() => sendOffer(draw)}>${back}</button>`
        : html`<span class="card deck">${back}</span>`
    }
    <div class="held" data-spot="held">${held && html`<${Card} key=${held} card=${held} />`}</div>
    <div class="pile" data-spot="pile">${pile.map((card) => html`<${Card} key=${card} card=${card} />`)}</div>
    <div class="choices">
      ${
        typeof taps.chosen === "string"
          ? html`<button type="button" onClick=${taps.cancel}>Never mind</button>`
          : html`<${Offer} type="take_last">Take the last one: ${row.length > 0 && cardName(row[row.length - 1])}<//>`
      }
      <${Offer} type="discard">Discard<//><${Offer} type="no_swap">No swap<//>
    </div>
  </div>`;
}
