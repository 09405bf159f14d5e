// Large text gets a layout of its own, whether it comes from our switch or from the browser's settings.

import { page } from "./page.js";

// The usual layout needs a screen this many letters wide, and letters smaller than this.
const NARROWEST_REM = 15;
const LARGEST_PX = 26;

const root = document.documentElement;

// Nothing announces a change in the browser's text size, so a box of that size is watched.
export function watchTextSize() {
  const probe = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "one-rem" }),
  );
  const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const box of [probe, document.body]) sizes.observe(box);
  measure();
}

function measure() {
  const rem = Number.parseFloat(getComputedStyle(root).fontSize);
  const isLarge = !root.matches(".on-table") && (rem > LARGEST_PX || root.clientWidth < NARROWEST_REM * rem);
  if (isLarge === page.isLarge) return;
  page.isLarge = isLarge;
  root.classList.toggle("large", isLarge);
  setTimeout(page.redraw);
}

export function enlarge(on) {
  root.classList.toggle("enlarged", on);
  measure();
}
