// Each language is offered by its own name, so that it can be found from a page that one cannot read.

import { chooseLanguage, language, t } from "./labels.js";
import { page } from "./page.js";
import { html, Picture } from "./ui.js";

// When the host is away the choice fails, and the page is already saying why.
const choose = (code) => chooseLanguage(code).then(() => page.redraw());

export const Languages = () => html`<div class="languages" role="group" aria-label=${t("language")}>
  <${Picture} of="🌐" />
  ${Object.entries(language.choices).map(
    ([code, name]) => html`<button type="button" class="small" lang=${code}
      aria-pressed=${code === language.code} onClick=${() => choose(code)}>${name}</button>`,
  )}
</div>`;
