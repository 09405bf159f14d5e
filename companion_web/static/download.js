// The first run fetches a better voice and ear, and this shows how far it has got.

import { view } from "./party.js";
import { Bar, html } from "./ui.js";

const WORDS = { voice: "Getting a better voice…", ear: "Getting better at listening…" };

export function Download() {
  const { download } = view().host;
  if (!download) return null;
  return html`<div class="download">
    <p>${WORDS[download.what]} You can play meanwhile.</p>
    <${Bar} role="progressbar" label="Download" percent=${download.percent} />
  </div>`;
}
