// While she reads, each answer stands alone as the photo's caption.

import { t } from "../../labels.js";
import { game } from "../../party.js";
import { html } from "../../ui.js";
import { lengthOf } from "./moment.js";

export const Caption = ({ number, text }) => html`<p class="answer-caption ${lengthOf(text)}">
  ${number && html`<span class="number">${number}</span>`}<bdi class="text">${text}</bdi>
</p>`;

export function Reading() {
  const { answers } = game();
  const latest = answers[answers.length - 1];
  return html`<div class="reading">
    ${latest ? html`<${Caption} key=${latest.number} ...${latest} />` : html`<p class="status">${t("awkward.write.all_in")}</p>`}
  </div>`;
}
