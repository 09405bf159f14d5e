// At the end, the four pieces of the winning picture come together.

import { t } from "../../labels.js";
import { game, view } from "../../party.js";
import { html } from "../../ui.js";
import { bestMatch, cardName, Piece } from "./cards.js";

export function WinningPicture() {
  const puzzles = view().match.winners.flatMap((id) => game().puzzles[id] ?? []);
  const whole = puzzles.find((puzzle) => bestMatch(puzzle) === 4);
  if (!whole) return null;
  return html`<div class="winning"><figure class="taped">
    <div role="img" aria-label=${t("feud.table.finished")}>
      ${[...whole].sort().map((card) => html`<${Piece} key=${card} card=${card} />`)}
    </div>
    <figcaption>${t("feud.table.winning", { name: cardName(whole[0]) })}</figcaption>
  </figure></div>`;
}
