// These sentences stand in for the table, for someone who cannot see it or cannot read it.

import { game, list, offer, seat, view } from "../../party.js";
import { preferences } from "../../preferences.js";
import { ACTIONS, cardName, kind, matching, quarter } from "./cards.js";

const COUNTS = ["no pieces", "one piece", "two pieces", "three pieces", "all four pieces"];

const piece = (card) =>
  quarter(card) < 0 ? `the card ${cardName(card)}` : `a piece of the ${cardName(card)}`;

export function aboutCard(card) {
  if (quarter(card) < 0) return `${cardName(card)}. ${ACTIONS[kind(card)].explained}`;
  const { description } = view().cards[game().pictures[kind(card)]];
  return `A piece of the ${cardName(card)}. ${preferences().descriptions ? description : ""}`.trim();
}

function contents(puzzle) {
  const fullestFirst = [...puzzle].sort((a, b) => matching(puzzle, b) - matching(puzzle, a));
  const groups = fullestFirst.filter(
    (card, at) => quarter(card) < 0 || fullestFirst.findIndex((other) => kind(other) === kind(card)) === at,
  );
  const named = (card) =>
    quarter(card) < 0 ? piece(card) : `${COUNTS[matching(puzzle, card)]} of the ${cardName(card)}`;
  return list(groups.map(named)) || "nothing yet";
}

export function aboutHand(of, mine) {
  const [first, second] = game().puzzles[of].map(contents);
  const who = of === mine ? "You have" : `${seat(of).name} has`;
  return `${who} ${first}.${second ? ` The second puzzle has ${second}.` : ""}`;
}

export const aboutPuzzle = (puzzle) => `It has ${contents(puzzle)}.`;

export const photosIn = (of) => [
  ...new Set(
    game()
      .puzzles[of].flat()
      .filter((card) => quarter(card) >= 0)
      .map((card) => game().pictures[kind(card)]),
  ),
];

// Anyone who can see the cards sees this at a glance.
export function fit(card, mine) {
  const puzzles = game().puzzles[mine];
  const count = Math.max(...puzzles.map((puzzle) => matching(puzzle, card)));
  return count > 0 && !puzzles.flat().includes(card) ? `It matches ${count} of yours.` : "";
}

// Each step is told by what its button looks like for someone who has pictures, and otherwise by its name.
function step({ chosen, giving }, mine) {
  const { phase, held, row } = game();
  const { pictures } = preferences();
  const tap = (look, name) => `tap ${pictures ? look : name}`;
  if (phase === "swap") {
    if (giving === undefined && offer("swap")) return "Tap the puzzle that you will give away.";
    return `Foto Swap! Tap someone's puzzle to trade it for yours. To keep yours, ${tap("the stop sign", "No swap")}.`;
  }
  if (held) {
    const got = `You got ${piece(held)}. ${ACTIONS[kind(held)]?.explained ?? fit(held, mine)}`;
    if (offer("keep")) return `${got} Tap an empty space for it.`;
    const discard = offer("discard") ? ` Or ${tap("the trash can", "Discard")}.` : "";
    return `${got} To keep it, tap one of your cards to give up.${discard}`;
  }
  if (chosen) {
    const next = { take: "Tap the card that you want to steal.", bring: "Tap the discard that you want." };
    return `${next[kind(chosen)] ?? "Tap where it goes."} To go back, ${tap("the arrow", "Never mind")}.`;
  }
  const last = row[row.length - 1];
  const playable = (type) => offer(type)?.move.using;
  return [
    "Your turn!",
    !pictures && aboutHand(mine, mine),
    offer("draw") && `For a new card, ${tap("the red deck", "Draw")}.`,
    offer("take_last") && `You can take the last discard, ${piece(last)}. ${fit(last, mine)}`,
    playable("play_take") && `To steal a card, ${tap("your magnet", "I'll Take That")}.`,
    playable("play_bring") && `To fetch any discard, ${tap("your fishing rod", "Bring It Back")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function whatNow(taps, mine) {
  const { mover } = view().match;
  if (mover === mine && view().game_moves[mover]) return step(taps, mine).replace(/ +/g, " ").trim();
  return "";
}
