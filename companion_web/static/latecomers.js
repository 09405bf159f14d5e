// Whoever comes during a game is told when they will play, and is offered a team or a robot's seat.

import { offers, seat, sendOffer, view } from "./party.js";
import { Chip, html } from "./ui.js";

export function SeatOffers({ person, after }) {
  const found = offers("take_seat", { person });
  const button = (offer) => {
    const { id, name, bot } = seat(offer.move.seat);
    return html`<button type="button" key=${id} onClick=${async () => (await sendOffer(offer)) && after?.()}>
      <${Chip} of=${id} /><span>${bot ? html`Take <bdi>${name}</bdi>'s seat` : html`Team up with <bdi>${name}</bdi>`}</span>
    </button>`;
  };
  return found.length > 0 && html`<div class="row">${found.map(button)}</div>`;
}

function promise({ when, wish }) {
  if (when === "next_game") return "You're in the next game.";
  if (!wish) return "You're in from the next round.";
  const name = html`<bdi>${seat(wish).name}</bdi>`;
  return seat(wish).bot
    ? html`You take ${name}'s seat next round.`
    : html`You team up with ${name} next round.`;
}

export function Latecomer() {
  const { latecomer, me } = view();
  if (!latecomer) return null;
  const hasOffers = offers("take_seat", { person: me.person }).length > 0;
  const seats = html`<${SeatOffers} person=${me.person} />`;
  // Where the wait is one round, the offers are folded away, so that the round itself is in view.
  return html`<section class="paper stack latecomer">
    <h2 aria-live="polite">${promise(latecomer)}</h2>
    ${hasOffers && latecomer.at_once && html`<p>Or play right now:</p>${seats}`}
    ${!latecomer.at_once && !view().play_along && html`<p>Until then, you can guess who wrote what, too.</p>`}
    ${hasOffers && !latecomer.at_once && html`<details class="options" key=${latecomer.wish}><summary>Pick a team or a seat</summary>${seats}</details>`}
  </section>`;
}
