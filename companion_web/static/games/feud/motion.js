// Cards slide from where they were to where they are, so that a draw or a theft can be followed.

import { useLayoutEffect, useRef } from "../../ui.js";

const SLIDE_MS = 750;

// Offsets ignore transforms, so a card in mid-flight still measures as being where it belongs.
function positionOf(element) {
  let [x, y] = [element.offsetWidth / 2, element.offsetHeight / 2];
  for (let box = element; box; box = box.offsetParent) [x, y] = [x + box.offsetLeft, y + box.offsetTop];
  return { x, y, width: element.offsetWidth };
}

export function useMotion() {
  const root = useRef();
  const before = useRef(new Map());
  useLayoutEffect(() => {
    const now = new Map();
    const deck = root.current.querySelector(".deck");
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const element of root.current.querySelectorAll("[data-card]")) {
      const to = { ...positionOf(element), spot: element.closest("[data-spot]").dataset.spot };
      const from = before.current.get(element.dataset.card) ?? positionOf(deck);
      now.set(element.dataset.card, to);
      if (still || from.spot === to.spot) continue;
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
      const flying = { zIndex: 2, boxShadow: "0 .5rem 1rem #0008" };
      element.animate(
        [
          { ...flying, transform: start },
          { ...flying, transform: "none" },
        ],
        { duration: SLIDE_MS, easing: "ease-in-out" },
      );
    }
    before.current = now;
  });
  return root;
}
