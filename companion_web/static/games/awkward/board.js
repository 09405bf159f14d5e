import { useWhispered } from "../../guide.js";
import { t } from "../../labels.js";
import { game, offer, picture, seat, sendOffer, view } from "../../party.js";
import { Chip, classes, html, Offer, useClearOfHostBar, useState } from "../../ui.js";
import { telling } from "./moment.js";
import { Cue, goesByPictures } from "./wordless.js";

// The host hears a column's snack better than its letter.
const COLUMNS = { A: "🍎", B: "🍌", C: "🍒", D: "🍩", E: "🥚", F: "🍟", G: "🍇", H: "🍯" };
const ROWS = [1, 2, 3, 4, 5, 6, 7, 8];

// Only a chip that is placed in front of the page flies in, and it finishes its flight when she moves on.
function PlacedChip({ space, of }) {
  const placing = telling("roller_chip") ?? telling("favorite_chip");
  const [flies] = useState(placing?.space === space && placing.variant !== "stays");
  return html`<span class=${classes("placed", flies && "flying")}><${Chip} of=${of} /></span>`;
}

function Space({ space, chosen, onChoose }) {
  const { board, chips, lines, space: inPlay, phase, threats } = game();
  const card = board[space];
  if (!card) return html`<span />`;
  const owner = chips[space];
  const threat = phase !== "over" && threats.find(({ line }) => line.includes(space));
  const bump = telling("bump");
  const label = [
    t("awkward.board.space", { space, name: view().cards[card]?.name ?? t("awkward.board.mystery") }),
    owner && t("awkward.board.chip", { name: seat(owner).name }),
    threat && !owner && t("awkward.board.completes", { name: seat(threat.seat).name }),
  ]
    .filter(Boolean)
    .join(", ");
  const look = classes(
    "space",
    space === inPlay && phase !== "over" && "in-play",
    lines.includes(space) && "winning",
    threat && `${owner ? "in-line" : "wanted"} color-${seat(threat.seat).color % 8}`,
    chosen && "chosen",
  );
  const photo = view().cards[card]
    ? html`<img src=${picture(card, "thumb")} alt="" />`
    : html`<i class="face-down">?</i>`;
  const face = html`${photo}
    ${owner && html`<${PlacedChip} key=${owner} space=${space} of=${owner} />`}
    ${bump?.space === space && html`<span class="placed knocked"><${Chip} of=${bump.seat} /></span>`}`;
  return onChoose && offer("place", { space })
    ? html`<button type="button" class="bare ${look}" aria-label=${label} onClick=${() => onChoose(space)}>${face}</button>`
    : html`<span class=${look} role="img" aria-label=${label}>${face}</span>`;
}

function Placing({ chosen, onPlaced }) {
  const byPictures = chosen ? t("awkward.how.place") : t("awkward.board.how");
  useWhispered(
    game().roller === view().me.seat && (goesByPictures() ? byPictures : t("awkward.board.place")),
  );
  return html`<div class="row placing-buttons">
    ${chosen && html`<${PlaceIt} chosen=${chosen} onPlaced=${onPlaced} />`}
    <${Offer} type="place" fields=${{ space: null }}><${Cue} of="🪄" />${t("awkward.board.you_choose")}<//>
  </div>`;
}

const PlaceIt = ({
  chosen,
  onPlaced,
}) => html`<button type="button" class="primary" ref=${useClearOfHostBar()}
  onClick=${() => sendOffer(chosen).then(onPlaced)}><${Cue} of="✅" />${t("awkward.board.place_on", { space: chosen.move.space })}</button>`;

export function Board() {
  const [space, choose] = useState(null);
  const placing = offer("place");
  // Spaces are small, so a tap only chooses one; the big button places the chip.
  const chosen = space && offer("place", { space });
  return html`<div class=${classes("board", placing && "placing")} role="group" aria-label=${t("awkward.board.label")}>
      <span />
      ${Object.entries(COLUMNS).map(([letter, snack]) => html`<span class="edge" aria-hidden="true">${snack}${letter}</span>`)}
      ${ROWS.map(
        (row) => html`<span class="edge" aria-hidden="true">${row}</span>
          ${Object.keys(COLUMNS).map(
            (letter) => html`<${Space} space=${letter + row} chosen=${chosen && space === letter + row}
              onChoose=${placing && choose} />`,
          )}`,
      )}
    </div>
    ${placing && html`<${Placing} chosen=${chosen} onPlaced=${() => choose(null)} />`}`;
}
