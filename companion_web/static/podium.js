// The table screen ends on a podium. Seats that tie share a step.

import { seat, view } from "./party.js";
import { Chip, html } from "./ui.js";

const STEPS = 3;

export function Podium() {
  const { seats, scores, winners } = view().match;
  // A line wins with fewer chips than others may have.
  const standing = (id) => (winners.includes(id) ? Number.POSITIVE_INFINITY : scores[id]);
  const best = [...new Set(seats.map(standing))].filter((score) => score > 0).sort((a, b) => b - a);
  const steps = best.slice(0, STEPS).map((score) => seats.filter((id) => standing(id) === score));
  if (steps.length < 2) return null;
  return html`<ol class="podium">
    ${steps.map(
      (ids, at) => html`<li class="place-${at + 1}">
        <span role="img" aria-label=${ids.map((id) => seat(id).name).join(", ")}>
          ${ids.map((id) => html`<${Chip} of=${id} />`)}
        </span>
        <b>${at + 1}</b>
      </li>`,
    )}
  </ol>`;
}
