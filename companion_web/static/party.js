// Every part of the page reads the latest view and its offers from here, and sends its moves through here.

import { link, token } from "./connection.js";
import { outbox, post } from "./outbox.js";
import { reportOutcome } from "./page.js";

export { page } from "./page.js";
/** @returns {PartyView} */
export const view = () => link.view;
/** Only a game's own page may read this. @returns {any} */
export const game = () => link.view.match.game;
export const seat = (id) => [...view().seats, ...view().former].find((seat) => seat.id === id);
export const people = () => view().seats.flatMap((seat) => seat.people);
export const personName = (id) => people().find((person) => person.id === id)?.name;
// A family photo can be removed, and must then leave the browser's cache too.
export const picture = (card, size) =>
  `/api/picture/${card}/${size}?token=${token}${card.startsWith("own-") ? `&v=${view().photo_changes}` : ""}`;

// Each offer is a move and the seat that it would be made for.
export function offers(type, fields = {}) {
  const all = [
    ...view().party_moves.map((move) => ({ move })),
    ...Object.entries(view().game_moves).flatMap(([seat, moves]) => moves.map((move) => ({ move, seat }))),
  ];
  return all.filter(
    ({ move }) => move.type === type && Object.entries(fields).every(([key, value]) => move[key] === value),
  );
}
export const offer = (type, fields) => offers(type, fields)[0];

// Resolves to the reply if the move was made, and otherwise to false.
export async function send(move, seat) {
  const reply = await post(move, seat);
  // Other words in the same box are another try at the same thing.
  const about = JSON.stringify([{ ...move, text: "", name: "", say: "" }, seat]);
  if (!reply.declined && !view().stranger) reportOutcome(reply, about);
  return reply.ok && reply;
}
export const isSending = (type, seat) =>
  outbox.waiting.some(({ envelope }) => envelope.move.type === type && envelope.seat === seat);
export const sendOffer = ({ move, seat }) => send(move, seat);
