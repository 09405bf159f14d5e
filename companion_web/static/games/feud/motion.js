// Cards slide from where they were to where they are, so that a draw or a theft can be followed.

import { view } from "../../party.js";
import { useLayoutEffect, useRef } from "../../ui.js";

const SLIDE_MS = 600;
const THEFT_MS = 1100;
const DEAL_MS = 1200;

// Offsets ignore transforms, so a card in mid-flight still measures as being where it belongs.
function positionOf(element) {
  let [x, y] = [element.offsetWidth / 2, element.offsetHeight / 2];
  for (let box = element; box; box = box.offsetParent) [x, y] = [x + box.offsetLeft, y + box.offsetTop];
  return { x, y, width: element.offsetWidth };
}

// A puzzle sorts itself, so a card can also move from one of its corners to another.
function placeOf(element) {
  const spot = element.parentNode;
  const owner = spot.matches(".puzzle") ? spot.parentNode : null;
  return {
    ...positionOf(element),
    spot: spot.dataset.spot,
    owner,
    slot: owner && [...spot.children].indexOf(element),
  };
}

function fly(element, from, to, delay) {
  const at = (left, more = "") =>
    `translate(${(from.x - to.x) * left}px, ${(from.y - to.y) * left}px) scale(${1 + (from.width / to.width - 1) * left}) ${more}`;
  // A card that leaves someone else's puzzle is tugged loose first, so that the eye finds it.
  const isTaken = from.owner && from.owner !== to.owner && (to.owner || to.spot === "held");
  const tugs = isTaken ? [at(1, "scale(1.3) rotate(-9deg)"), at(1, "scale(1.3) rotate(9deg)")] : [];
  const path = [at(1), ...tugs, at(0.5, "scale(1.15) rotate(-4deg)"), at(0)];
  element.animate(
    path.map((transform) => ({ transform, zIndex: isTaken ? 3 : 2, boxShadow: "0 .5rem 1rem #0008" })),
    { duration: isTaken ? THEFT_MS : SLIDE_MS, easing: "ease-in-out", delay, fill: "backwards" },
  );
}

export function useMotion() {
  const root = useRef();
  const before = useRef(null);
  useLayoutEffect(() => {
    const cards = [...root.current.querySelectorAll("[data-card]")].map((card) => [card, placeOf(card)]);
    const was = before.current;
    before.current = new Map(cards.map(([card, place]) => [card.dataset.card, place]));
    // A page that opens in mid-game finds the cards lying where they are.
    if (!was && view().host.event?.type !== "deal") return;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const deck = positionOf(root.current.querySelector(".deck"));
    for (const [number, [card, to]] of cards.entries()) {
      const from = was?.get(card.dataset.card) ?? deck;
      const hasMoved = from.spot !== to.spot || from.slot !== to.slot;
      if (hasMoved && to.width > 0) fly(card, from, to, was ? 0 : (DEAL_MS * number) / cards.length);
    }
  });
  return root;
}
