// Only what the host offers lights up, and this decides what tapping it does.

import { offer, offers, page, sendOffer, view } from "../../party.js";

let choice = {};
function choose(what) {
  choice = { prompt: view().prompt, what };
  page.redraw();
}

export function currentTaps() {
  if (choice.prompt !== view().prompt) choice = {};
  const chosen = choice.what;
  const make = (does, found, cue) =>
    found && { does, cue, onTap: () => sendOffer(found).then(() => choose()) };

  function card(card) {
    if (card === chosen) return { does: "Put down", onTap: () => choose(), look: "chosen" };
    if (typeof chosen === "string") {
      return (
        make("Steal", offer("play_take", { using: chosen, card })) ??
        make("Bring back", offer("play_bring", { using: chosen, card })) ??
        make("Trade places with", offer("shift", { card: chosen, other: card }))
      );
    }
    if (offer("play_take", { using: card }) || offer("play_bring", { using: card })) {
      return { does: "Play", onTap: () => choose(card) };
    }
    if (offer("shift", { card })) return { does: "Move", onTap: () => choose(card), look: "quiet" };
    return make("Swap it for", offer("exchange", { card }));
  }

  const isMovers = (seat) => seat === view().match.mover;
  function hole(seat, at, puzzle) {
    if (!isMovers(seat)) return undefined;
    const moving = typeof chosen === "string" && !puzzle.includes(chosen);
    return make(
      "Put it here",
      moving ? offer("shift", { card: chosen, other: null }) : offer("keep", { puzzle: at }),
    );
  }

  // Someone with two puzzles to offer first chooses which one goes.
  const offered = [...new Set(offers("swap").map(({ move }) => move.mine))];
  const giving = offered.length === 1 ? offered[0] : chosen;
  function puzzle(seat, at) {
    if (!isMovers(seat))
      return make("Swap for this", offer("swap", { opponent: seat, theirs: at, mine: giving }), "🔄");
    if (offered.length < 2) return undefined;
    const [does, cue] = at === giving ? ["Giving this", "✅"] : ["Give this one", "👋"];
    return { does, cue, onTap: () => choose(at) };
  }

  return { chosen, giving, card, hole, puzzle, cancel: () => choose() };
}
