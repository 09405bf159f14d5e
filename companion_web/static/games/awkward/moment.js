// The state decides what a page shows. The event being told only adds to it, since a page can miss one.

import { game, seat, view } from "../../party.js";

export const telling = (type) => (view().host.event?.type === type ? view().host.event : null);

export const lastRound = () => game().rounds[game().rounds.length - 1];

// A label about a team takes its plural.
export const named = (id) => ({ name: seat(id).name, count: seat(id).people.length });

// Short words are set large, and long ones small enough to fit.
export function lengthOf(text) {
  if (text.length <= 28) return "short";
  return text.length <= 64 ? "medium" : "long";
}
