// Whoever comes during a game is told when they will play, and is offered a team or a robot's seat.

import { t } from "./labels.js";
import { offers, seat, sendOffer, view } from "./party.js";
import { Chip, html } from "./ui.js";

export function SeatOffers({ person, after }) {
  const found = offers("take_seat", { person });
  const button = (offer) => {
    const { id, name, bot } = seat(offer.move.seat);
    return html`<button type="button" key=${id} onClick=${async () => (await sendOffer(offer)) && after?.()}>
      <${Chip} of=${id} /><span>${bot ? t("latecomer.take_seat", { name: html`<bdi>${name}</bdi>` }) : t("latecomer.team_up", { name: html`<bdi>${name}</bdi>` })}</span>
    </button>`;
  };
  return found.length > 0 && html`<div class="row">${found.map(button)}</div>`;
}

function promise({ when, wish }) {
  if (when === "next_game") return t("latecomer.next_game");
  if (!wish) return t("latecomer.next_round");
  const name = html`<bdi>${seat(wish).name}</bdi>`;
  return seat(wish).bot ? t("latecomer.will_take", { name }) : t("latecomer.will_team", { name });
}

export function Latecomer() {
  const { latecomer, me } = view();
  if (!latecomer) return null;
  const hasOffers = offers("take_seat", { person: me.person }).length > 0;
  const seats = html`<${SeatOffers} person=${me.person} />`;
  // Where the wait is one round, the offers are folded away, so that the round itself is in view.
  return html`<section class="paper stack latecomer">
    <h2 aria-live="polite">${promise(latecomer)}</h2>
    ${hasOffers && latecomer.at_once && html`<p>${t("latecomer.now")}</p>${seats}`}
    ${!latecomer.at_once && !view().play_along && html`<p>${t("latecomer.meanwhile")}</p>`}
    ${hasOffers && !latecomer.at_once && html`<details class="options" key=${latecomer.wish}><summary>${t("latecomer.pick")}</summary>${seats}</details>`}
  </section>`;
}
