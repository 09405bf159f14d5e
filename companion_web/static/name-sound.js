// The host can only guess how some names sound, so their owners are asked to spell them out.

import { remembered } from "./connection.js";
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
    <h2>How does <bdi>${name}</bdi> sound?</h2>
    <${NameForm} label="Spell it in English letters, the way it sounds" button="Say it this way" onName=${respell} />
    <div class="row">
      <button type="button" class="small" onClick=${() => send({ type: "say_name", person })}>
        Hear ${view().host.name}'s guess
      </button>
      <button type="button" class="small" onClick=${skip}>Skip</button>
    </div>
  </section>`;
}
