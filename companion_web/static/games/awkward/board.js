import { game, is, offer, picture, seat, sendOffer, view } from "../../party.js";
import { Chip, classes, html, Offer, useState } from "../../ui.js";

// The host hears a column's snack better than its letter.
const COLUMNS = { A: "🍎", B: "🍌", C: "🍒", D: "🍩", E: "🥚", F: "🍟", G: "🍇", H: "🍯" };
const ROWS = [1, 2, 3, 4, 5, 6, 7, 8];

function Space({ space, chosen, onChoose }) {
  const { board, chips, lines, space: inPlay, phase } = game();
  const card = board[space];
  if (!card) return html`<span />`;
  const owner = chips[space];
  const label = `${space}, the ${view().cards[card]?.name ?? "mystery photo"}${owner ? `, ${seat(owner).name}'s chip` : ""}`;
  const look = classes(
    "space",
    space === inPlay && phase !== "over" && "in-play",
    lines.includes(space) && "winning",
    chosen && "chosen",
  );
  const photo = view().cards[card]
    ? html`<img src=${picture(card, "thumb")} alt="" />`
    : html`<i class="face-down">?</i>`;
  const face = html`${photo}${owner && html`<${Chip} key=${owner} of=${owner} />`}`;
  return onChoose && offer("place", { space })
    ? html`<button type="button" class="bare ${look}" aria-label=${label} onClick=${() => onChoose(space)}>${face}</button>`
    : html`<span class=${look} role="img" aria-label=${label}>${face}</span>`;
}

export function Board() {
  const [space, choose] = useState(null);
  const { phase, roller } = game();
  const placing = offer("place");
  // Spaces are small, so a tap only chooses one; the big button places the chip.
  const chosen = space && offer("place", { space });
  const instruction = () =>
    roller === view().me.seat ? "Place your chip" : `${seat(roller).name} ${is(roller)} placing a chip`;
  return html`${phase === "place" && html`<p class="status">${instruction()}</p>`}
    <div class="board" role="group" aria-label="The board">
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
    ${
      placing &&
      html`<div class="row">
        ${chosen && html`<button type="button" class="primary" onClick=${() => sendOffer(chosen).then(() => choose(null))}>Place it on ${space}</button>`}
        <${Offer} type="place" fields=${{ space: null }}>You choose<//>
      </div>`
    }`;
}
