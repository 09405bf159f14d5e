// The page suits whoever holds the phone: its owner, or someone who has borrowed it.

import { page, view } from "./party.js";
import { useLayoutEffect } from "./vendor/htm-preact.js";

export const preferences = () => view().lent_preferences[page.borrower] ?? view().preferences;

// The phone is this seat's for as long as the component is on show.
export function useBorrower(seat) {
  useLayoutEffect(() => {
    const handTo = (holder) => {
      if (page.borrower === holder) return;
      page.borrower = holder;
      setTimeout(page.redraw); // The page cannot be drawn from inside an effect.
    };
    handTo(seat ?? null);
    return () => handTo(null);
  }, [seat]);
}
