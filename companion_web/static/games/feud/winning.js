// At the end, the four pieces of the winning picture come together.

import { game, view } from "../../party.js";
import { html } from "../../ui.js";
import { bestMatch, cardName, Piece } from "./cards.js";

export function WinningPicture() {
  const puzzles = view().match.winners.flatMap((id) => game().puzzles[id] ?? []);
  const whole = puzzles.find((puzzle) => bestMatch(puzzle) === 4);
  if (!whole) return null;
  return html`<div class="winning"><figure class="taped">
    <div role="img" aria-label="The finished picture">
      ${[...whole].sort().map((card) => html`<${Piece} key=${card} card=${card} />`)}
    </div>
    <figcaption>The ${cardName(whole[0])}</figcaption>
  </figure></div>`;
}
