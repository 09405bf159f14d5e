// These sentences stand in for the table, for someone who cannot see it or cannot read it.

import { list, t } from "../../labels.js";
import { game, offer, seat, view } from "../../party.js";
import { preferences } from "../../preferences.js";
import { cardName, kind, matching, quarter, titleOf } from "./cards.js";

const explained = (card) => t(`feud.action.${kind(card)}.explained`);

const piece = (card) =>
  quarter(card) < 0
    ? t("feud.words.action", { name: cardName(card) })
    : t("feud.words.piece", { name: cardName(card) });

export function aboutCard(card) {
  if (quarter(card) < 0) return `${cardName(card)}. ${explained(card)}`;
  const { description } = view().cards[game().pictures[kind(card)]];
  return `${t("feud.words.about_piece", { name: cardName(card) })} ${preferences().descriptions ? description : ""}`.trim();
}

function contents(puzzle) {
  const fullestFirst = [...puzzle].sort((a, b) => matching(puzzle, b) - matching(puzzle, a));
  const groups = fullestFirst.filter(
    (card, at) => quarter(card) < 0 || fullestFirst.findIndex((other) => kind(other) === kind(card)) === at,
  );
  const named = (card) =>
    quarter(card) < 0
      ? piece(card)
      : t(`feud.words.pieces.${matching(puzzle, card)}`, { name: cardName(card) });
  return list(groups.map(named)) || t("feud.words.nothing");
}

export function aboutHand(of, mine) {
  const [first, second] = game().puzzles[of].map(contents);
  const values = { name: seat(of).name, cards: first };
  const has = of === mine ? t("feud.words.you_have", values) : t("feud.words.they_have", values);
  return second ? `${has} ${t("feud.words.second", { cards: second })}` : has;
}

export const aboutPuzzle = (puzzle) => t("feud.words.it_has", { cards: contents(puzzle) });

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
  return count > 0 && !puzzles.flat().includes(card) ? t("feud.words.matches", { count }) : "";
}

// Each step is told by what its button looks like for someone who has pictures, and otherwise by its name.
function step({ chosen, giving }, mine) {
  const { phase, held, row } = game();
  const { pictures } = preferences();
  const called = (look, name) => (pictures ? look : name);
  if (phase === "swap") {
    if (giving === undefined && offer("swap")) return t("feud.guide.give");
    return t("feud.guide.swap", { button: called(t("feud.look.stop"), t("feud.tap.no_swap")) });
  }
  if (held) {
    const worth = quarter(held) < 0 ? explained(held) : fit(held, mine);
    const got = `${t("feud.guide.got", { card: piece(held) })} ${worth}`;
    if (offer("keep")) return `${got} ${t("feud.guide.space")}`;
    const button = called(t("feud.look.trash"), t("feud.tap.discard"));
    return `${got} ${t("feud.guide.keep")} ${offer("discard") ? t("feud.guide.discard", { button }) : ""}`;
  }
  if (chosen) {
    const next = { take: t("feud.guide.steal"), bring: t("feud.guide.bring") };
    return `${next[kind(chosen)] ?? t("feud.guide.where")} ${t("feud.guide.back", { button: called(t("feud.look.arrow"), t("never_mind")) })}`;
  }
  const last = row[row.length - 1];
  const playable = (type) => offer(type)?.move.using;
  return [
    t("feud.turn.go"),
    !pictures && aboutHand(mine, mine),
    offer("draw") && t("feud.guide.draw", { button: called(t("feud.look.deck"), t("feud.tap.draw")) }),
    offer("take_last") && t("feud.guide.last", { card: piece(last), fit: fit(last, mine) }),
    playable("play_take") &&
      t("feud.guide.may_steal", { button: called(t("feud.look.magnet"), titleOf("take")) }),
    playable("play_bring") &&
      t("feud.guide.may_bring", { button: called(t("feud.look.rod"), titleOf("bring")) }),
  ]
    .filter(Boolean)
    .join(" ");
}

export function whatNow(taps, mine) {
  const { mover } = view().match;
  if (mover === mine && view().game_moves[mover]) return step(taps, mine).replace(/ +/g, " ").trim();
  return "";
}
