// Each person has four switches, which change their own phone and nobody else's.

import { page, seat, send, view } from "./party.js";
import { html, Icon, Picture, SeatName } from "./ui.js";
import { whisper } from "./whisper.js";

const SWITCHES = {
  pictures: { symbol: "🖼️", label: "Pictures", does: "Play without reading" },
  large_text: { symbol: "🔍", label: "Large text", does: "One thing at a time" },
  descriptions: { symbol: "💬", label: "Descriptions", does: "Photos and cards in words" },
  whisper: { symbol: "👂", label: "Whisper", does: "This phone talks to you" },
};

function Four({ of }) {
  const chosen = view().lent_preferences[of] ?? view().preferences;
  async function flip(name) {
    const on = !chosen[name];
    // The sample starts at the tap, since some phones play nothing otherwise.
    if (name === "whisper" && on) whisper("Hold the phone to your ear, and I'll tell you what to do.");
    await send({ type: "prefer", [name]: on }, of);
  }
  return html`<div class="switches" role="group" aria-label=${of ? `For ${seat(of).name}` : "On this phone"}>
    ${Object.entries(SWITCHES).map(
      ([
        name,
        { symbol, label, does },
      ]) => html`<button type="button" role="switch" aria-checked=${chosen[name]}
          onClick=${() => flip(name)}>
        <${Picture} of=${symbol} /><b class="fit">${label}</b><small>${does}</small>
        <span class="toggle"><i>${chosen[name] && html`<${Icon} name="check" />`}</i></span>
      </button>`,
    )}
  </div>`;
}

export function Switches() {
  const { lent_preferences } = view();
  const holder = page.borrower in lent_preferences ? page.borrower : undefined;
  return html`${holder && html`<h3>For <${SeatName} of=${holder} /></h3>`}<${Four} of=${holder} />
    ${Object.keys(holder ? {} : lent_preferences).map(
      (id) => html`<details key=${id} class="options">
        <summary>When <bdi>${seat(id).name}</bdi> borrows a phone</summary><${Four} of=${id} />
      </details>`,
    )}`;
}

export const SwitchesButton = ({ onClick }) => html`<button type="button" class="easier" onClick=${onClick}>
  <${Picture} of=${Object.values(SWITCHES)
    .map(({ symbol }) => symbol)
    .join(" ")} />
  <span>Easier to see or read</span>
</button>`;
