// Every part of the page reads the latest view and its offers from here, and sends its moves through here.

import { link, post, token } from "./connection.js";

const TOAST_MS = 5000;

export const page = { toast: "", games: {}, showsUploads: false, redraw() {} };
export const view = () => link.view;
export const game = () => link.view.match.game;
export const seat = (id) => [...view().seats, ...view().former].find((seat) => seat.id === id);
export const people = () => view().seats.flatMap((seat) => seat.people);
export const personName = (id) => people().find((person) => person.id === id)?.name;
// A family photo can be removed, and must then leave the browser's cache too.
export const picture = (card, size) =>
  `/api/picture/${card}/${size}?token=${token}${card.startsWith("own-") ? `&v=${view().photo_changes}` : ""}`;
export const list = (items) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}` : items.join("");
export const is = (id) => (seat(id).people.length > 1 ? "are" : "is");
export const names = (seats) => list(seats.map((id) => seat(id).name));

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

let toastTimer;
export function toast(message) {
  page.toast = message;
  clearTimeout(toastTimer);
  if (message) toastTimer = setTimeout(() => toast(""), TOAST_MS);
  page.redraw();
}

// A double tap is one move.
const onTheirWay = new Map();
export function send(move, seat) {
  const key = JSON.stringify([move, seat]);
  if (!onTheirWay.has(key)) {
    const sending = post(move, seat).then((reply) => {
      onTheirWay.delete(key);
      toast(reply.ok ? "" : reply.message);
      return reply.ok && reply;
    });
    onTheirWay.set(key, sending);
  }
  return onTheirWay.get(key);
}
export const sendOffer = ({ move, seat }) => send(move, seat);
