// Anyone can tap a face, and it floats up for a moment on every screen.

import { t } from "./labels.js";
import { personName, seat, send, view } from "./party.js";
import { html } from "./ui.js";

const FACES = { laugh: "😂", gasp: "😱", clap: "👏", cry: "😭", grr: "😠" };

export function ReactionButtons() {
  const mine = view().host.reactions.find(({ name }) => name === personName(view().me.person));
  return html`<div class="faces" role="group" aria-label=${t("react.label")}>
    ${Object.entries(FACES).map(
      ([face, symbol]) => html`<button type="button" class="bare" aria-label=${t(`react.face.${face}`)}
        aria-pressed=${mine?.face === face} onClick=${() => send({ type: "react", face })}>${symbol}</button>`,
    )}
  </div>`;
}

export const Reactions = () => html`<div class="reactions">
  ${view().host.reactions.map(
    ({ id, name, face, seat: from }) => html`<p key=${id} class="color-${(seat(from)?.color ?? 0) % 8}">
      <span role="img" aria-label="${name}: ${t(`react.face.${face}`)}">${FACES[face]}</span><bdi aria-hidden="true">${name}</bdi>
    </p>`,
  )}
</div>`;
