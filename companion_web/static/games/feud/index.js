// This draws Foto Feud on a phone and on the table screen.

import { t } from "../../labels.js";
import { game, page, view } from "../../party.js";
import { ReactionButtons } from "../../reactions.js";
import { classes, html, Picture, useEffect, useState } from "../../ui.js";
import { Descriptions, Guide, Lending } from "./aids.js";
import { ACTIONS, Card, kind } from "./cards.js";
import { useMotion } from "./motion.js";
import { asking, Choices, Deck, Hand, Pile, Row } from "./parts.js";
import { Headline, Held, News, Spotlight, Status } from "./story.js";
import { currentTaps } from "./taps.js";
import { WinningPicture } from "./winning.js";

const Glance = () => html`<div class="glossary">
  ${Object.keys(ACTIONS).map((action) => html`<${Card} card="${action}-0" ...${asking(`${action}-0`)} />`)}
</div>`;

const Rules = () => html`<ol class="paper steps">
  <li>${t("feud.rules.collect")}</li>
  <li>${t("feud.rules.draw")}</li>
  <li>${t("feud.rules.swap")}</li>
  <li>${t("feud.rules.steal")}</li>
</ol>`;

function PhoneGame() {
  const [taps, root] = [currentTaps(), useMotion()];
  const { seats, mover, winners } = view().match;
  // A phone that taps for someone without one holds their hand for that turn.
  const mine = view().game_moves[mover] ? mover : view().me.seat;
  const others = seats.filter((id) => id !== mine);
  // Large text shows one thing at a time, so the other cards wait until they are asked for or needed.
  const [isLooking, look] = useState(false);
  const isSwapping = game().phase === "swap" && taps.giving !== undefined;
  const isAiming = isSwapping || (typeof taps.chosen === "string" && kind(taps.chosen) in ACTIONS);
  const mayHide = page.isLarge && seats.includes(mine) && !isAiming;
  useEffect(() => {
    const target = root.current.querySelector(".others .lit, .discards .lit");
    if (taps.chosen === undefined) return;
    if (page.isLarge) scrollTo(0, 0);
    else target?.scrollIntoView({ block: "center", behavior: "smooth" });
    // The keyboard and the screen reader go on to the first card that can be had.
    target?.focus({ preventScroll: true });
  }, [taps.chosen]);
  return html`<div class=${classes("feud on-phone", isAiming && "aiming", mayHide && !isLooking && "own-only")} ref=${root}>
    <div class="step"><${Status} taps=${taps} /><${Guide} taps=${taps} mine=${mine} /></div>
    <${Lending} />
    <div class="mine">${seats.includes(mine) && html`<${Hand} of=${mine} taps=${taps} />`}
      <div class="middle"><${Deck} taps=${taps} /><${Held} ...${asking(game().held)} /><${Choices} taps=${taps} /></div>
    </div>
    ${!winners && html`<${News} of=${mine} />`}
    <${Descriptions} mine=${mine} />
    <${ReactionButtons} />
    ${
      mayHide &&
      html`<button type="button" aria-expanded=${isLooking} onClick=${() => look(!isLooking)}>
        <${Picture} of="👀" />${t("feud.table.others")}
      </button>`
    }
    <div class="others">${others.map((id) => html`<${Hand} key=${id} of=${id} taps=${taps} />`)}</div>
    <${Row} taps=${taps} />
  </div>`;
}

// The fewer the columns that hold every hand, the larger the cards can be.
function columnsFor(widths, rows) {
  for (let columns = 2; ; columns++) {
    let [used, free] = [0, 0];
    for (const width of widths)
      [used, free] = width > free ? [used + 1, columns - width] : [used, free - width];
    if (used <= rows) return columns;
  }
}

function TableGame() {
  const [taps, root] = [currentTaps(), useMotion()];
  const { seats, winners } = view().match;
  const { event } = view().host;
  const widths = seats.map((id) => game().puzzles[id].length);
  const rows = widths.reduce((sum, width) => sum + width, 0) > (winners ? 3 : 5) ? 2 : 1;
  return html`<div class="feud on-screen" ref=${root} data-telling=${event?.type} data-variant=${event?.variant}>
    <div class="side"><${Deck} taps=${taps} /><${Pile} /><${Spotlight} /><${Choices} taps=${taps} /></div>
    <div class="hands" style=${{ "--columns": columnsFor(widths, rows), "--rows": rows }}>
      <div>${seats.map((id) => html`<${Hand} key=${id} of=${id} taps=${taps} />`)}</div>
    </div>
    <${Row} taps=${taps} />
  </div>`;
}

const dealt = () => Object.keys(game().puzzles).length > 0;
const Phone = () => (dealt() ? html`<${PhoneGame} />` : html`<${Rules} />`);
const Table = () => (dealt() ? html`<${TableGame} />` : html`<div class="feud-rules"><${Rules} /></div>`);

/** @type {GamePage} */
export default {
  Phone,
  Table,
  Glance,
  Headline,
  Replay: WinningPicture,
  goal: 4,
  // Someone who is looking through the other hands is left there until their own turn.
  isWatching: () => !view().match.winners && !view().game_moves[view().match.mover],
};
