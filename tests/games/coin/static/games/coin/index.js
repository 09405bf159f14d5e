// This is the smallest page that a game can have. A real one's folder is in companion_web/static/games.

import { t } from "../../labels.js";
import { game, view } from "../../party.js";
import { html, Offer, SeatName } from "../../ui.js";

function Phone() {
  const { mover, winners } = view().match;
  if (winners) return null;
  return html`<section class="paper stack">
    <h2>${t("coin.asks", { name: html`<${SeatName} of=${mover} />` })}</h2>
    <div class="sides">
      <${Offer} type="call" fields=${{ face: "heads" }} look="card">${t("coin.heads")}<//>
      <${Offer} type="call" fields=${{ face: "tails" }} look="card">${t("coin.tails")}<//>
    </div>
    <p class="hint">${t("coin.tosses", { count: game().tosses })}</p>
  </section>`;
}

/** @type {GamePage} */
export default { Phone };
