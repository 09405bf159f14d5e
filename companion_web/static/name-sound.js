// The host can only guess how some names sound, so their owners are asked to spell them out.

import { remembered } from "./connection.js";
import { t } from "./labels.js";
import { page, personName, send, view } from "./party.js";
import { html, NameForm } from "./ui.js";

export function NameSound() {
  const { person, unsure_name } = view().me;
  const name = personName(person);
  const whose = `${person} ${name}`;
  if (!unsure_name || remembered("name sound skipped") === whose) return null;
  const skip = () => [remembered("name sound skipped", whose), page.redraw()];
  const respell = (say) => say.trim() && send({ type: "respell", person, say });
  return html`<section class="paper stack">
    <h2>${t("name_sound.how", { name: html`<bdi>${name}</bdi>` })}</h2>
    <${NameForm} label=${t("name_sound.spell")} button=${t("name_sound.button")} onName=${respell} />
    <div class="row">
      <button type="button" class="small" onClick=${() => send({ type: "say_name", person })}>
        ${t("name_sound.guess", { host: view().host.name })}
      </button>
      <button type="button" class="small" onClick=${skip}>${t("skip")}</button>
    </div>
  </section>`;
}
