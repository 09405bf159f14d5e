// Each person has four switches, which change their own phone and nobody else's.

import { t } from "./labels.js";
import { page, seat, send, view } from "./party.js";
import { html, Icon, Picture, SeatName } from "./ui.js";
import { whisper } from "./whisper.js";

const SWITCHES = { pictures: "🖼️", large_text: "🔍", descriptions: "💬", whisper: "👂" };

function Four({ of }) {
  const chosen = view().lent_preferences[of] ?? view().preferences;
  async function flip(name) {
    const on = !chosen[name];
    // The sample starts at the tap, since some phones play nothing otherwise.
    if (name === "whisper" && on) whisper(t("switches.sample"));
    await send({ type: "prefer", [name]: on }, of);
  }
  return html`<div class="switches" role="group" aria-label=${of ? t("switches.for", { name: seat(of).name }) : t("switches.here")}>
    ${Object.entries(SWITCHES).map(
      ([name, symbol]) => html`<button type="button" role="switch" aria-checked=${chosen[name]}
          onClick=${() => flip(name)}>
        <${Picture} of=${symbol} /><b class="fit">${t(`switches.${name}.label`)}</b><small>${t(`switches.${name}.does`)}</small>
        <span class="toggle"><i>${chosen[name] && html`<${Icon} name="check" />`}</i></span>
      </button>`,
    )}
  </div>`;
}

export function Switches() {
  const { lent_preferences } = view();
  const holder = page.borrower in lent_preferences ? page.borrower : undefined;
  return html`${holder && html`<h3>${t("switches.for", { name: html`<${SeatName} of=${holder} />` })}</h3>`}<${Four} of=${holder} />
    ${Object.keys(holder ? {} : lent_preferences).map(
      (id) => html`<details key=${id} class="options">
        <summary>${t("switches.borrowing", { name: html`<bdi>${seat(id).name}</bdi>` })}</summary><${Four} of=${id} />
      </details>`,
    )}`;
}

export const SwitchesButton = ({ onClick }) => html`<button type="button" class="easier" onClick=${onClick}>
  <${Picture} of=${Object.values(SWITCHES).join(" ")} />
  <span>${t("switches.button")}</span>
</button>`;
