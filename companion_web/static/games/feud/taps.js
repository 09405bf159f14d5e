// Only what the host offers lights up, and this decides what tapping it does.

import { t } from "../../labels.js";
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
    if (card === chosen) return { does: t("feud.tap.put_down"), onTap: () => choose(), look: "chosen" };
    if (typeof chosen === "string") {
      return (
        make(t("feud.tap.steal"), offer("play_take", { using: chosen, card })) ??
        make(t("feud.tap.bring_back"), offer("play_bring", { using: chosen, card })) ??
        make(t("feud.tap.trade_places"), offer("shift", { card: chosen, other: card }))
      );
    }
    if (offer("play_take", { using: card }) || offer("play_bring", { using: card })) {
      return { does: t("feud.tap.play"), onTap: () => choose(card) };
    }
    if (offer("shift", { card }))
      return { does: t("feud.tap.move"), onTap: () => choose(card), look: "quiet" };
    return make(t("feud.tap.exchange"), offer("exchange", { card }));
  }

  const isMovers = (seat) => seat === view().match.mover;
  function hole(seat, at, puzzle) {
    if (!isMovers(seat)) return undefined;
    const moving = typeof chosen === "string" && !puzzle.includes(chosen);
    return make(
      t("feud.tap.put_here"),
      moving ? offer("shift", { card: chosen, other: null }) : offer("keep", { puzzle: at }),
    );
  }

  // Someone with two puzzles to offer first chooses which one goes.
  const offered = [...new Set(offers("swap").map(({ move }) => move.mine))];
  const giving = offered.length === 1 ? offered[0] : chosen;
  function puzzle(seat, at) {
    if (!isMovers(seat))
      return make(t("feud.tap.swap"), offer("swap", { opponent: seat, theirs: at, mine: giving }), "🔄");
    if (offered.length < 2) return undefined;
    const [does, cue] = at === giving ? [t("feud.tap.giving"), "✅"] : [t("feud.tap.give"), "👋"];
    return { does, cue, onTap: () => choose(at) };
  }

  return { chosen, giving, card, hole, puzzle, cancel: () => choose() };
}
