// A phone that whispers says what to do whenever that changes.

import { view } from "./party.js";
import { preferences } from "./preferences.js";
import { useEffect } from "./vendor/htm-preact.js";
import { expectWhispers, hush, whisper } from "./whisper.js";

// Someone who has asked for pictures cannot read the reply to a tap, so it is whispered to them too.
export const hearsTaps = () => preferences().whisper || preferences().pictures;

export function useWhispered(words) {
  const said = (preferences().whisper && words) || "";
  useEffect(() => {
    if (!said) return;
    whisper(said);
    return hush;
  }, [said]);
}

export function useReadyToWhisper() {
  const mayWhisper = [view().preferences, ...Object.values(view().lent_preferences)].some(
    (one) => one.whisper,
  );
  useEffect(() => void (mayWhisper && expectWhispers()), [mayWhisper]);
}
