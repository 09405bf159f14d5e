// Anyone can tap a face, and it floats up for a moment on every screen.

import { personName, seat, send, view } from "./party.js";
import { html } from "./ui.js";

const FACES = {
  laugh: { symbol: "😂", label: "Laugh" },
  gasp: { symbol: "😱", label: "Gasp" },
  clap: { symbol: "👏", label: "Clap" },
  cry: { symbol: "😭", label: "Cry" },
  grr: { symbol: "😠", label: "Grr" },
};

export function ReactionButtons() {
  const mine = view().host.reactions.find(({ name }) => name === personName(view().me.person));
  return html`<div class="faces" role="group" aria-label="React">
    ${Object.entries(FACES).map(
      ([face, { symbol, label }]) => html`<button type="button" class="bare" aria-label=${label}
        aria-pressed=${mine?.face === face} onClick=${() => send({ type: "react", face })}>${symbol}</button>`,
    )}
  </div>`;
}

export const Reactions = () => html`<div class="reactions">
  ${view().host.reactions.map(
    ({ id, name, face, seat: from }) => html`<p key=${id} class="color-${(seat(from)?.color ?? 0) % 8}">
      <span role="img" aria-label="${name}: ${FACES[face].label}">${FACES[face].symbol}</span><bdi aria-hidden="true">${name}</bdi>
    </p>`,
  )}
</div>`;
