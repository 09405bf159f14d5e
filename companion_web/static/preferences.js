// The page suits whoever holds the phone: its owner, or someone who has borrowed it.

import { page, view } from "./party.js";
import { useLayoutEffect } from "./vendor/htm-preact.js";

// Someone who has not joined has none yet.
export const preferences = () => view().lent_preferences?.[page.borrower] ?? view().preferences ?? {};

export const holder = () => page.borrower ?? view().me.seat;

// The phone is this seat's for as long as the component is on show.
export function useBorrower(seat) {
  useLayoutEffect(() => {
    const handTo = (one) => {
      if (page.borrower === one) return;
      page.borrower = one;
      setTimeout(page.redraw); // The page cannot be drawn from inside an effect.
    };
    handTo(seat ?? null);
    return () => handTo(null);
  }, [seat]);
}
