// The first run fetches a better voice and ear, and this shows how far it has got.

import { t } from "./labels.js";
import { view } from "./party.js";
import { Bar, html } from "./ui.js";

export function Download() {
  const { download } = view().host;
  if (!download) return null;
  return html`<div class="download">
    <p>${t(`download.${download.what}`)}</p>
    <${Bar} role="progressbar" label=${t("download.label")} percent=${download.percent} />
  </div>`;
}
