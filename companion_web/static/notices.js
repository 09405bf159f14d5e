// What needs an answer, or must not be missed, floats above the page and above any open sheet.

import { t } from "./labels.js";
import { dismiss, report } from "./page.js";
import { offer, offers, page, personName, send, sendOffer, view } from "./party.js";
import { dismissFailures, failedUploads } from "./uploads.js";
import { html, useEffect, useRef } from "./vendor/htm-preact.js";

const button = (label, onClick, look) =>
  html`<button type="button" class=${look} onClick=${onClick}>${label}</button>`;

function Knock({ move }) {
  const isMe = move.person === view().me.person;
  const says = isMe
    ? t("notice.knock_as_you", { you: html`<b>${t("notice.you")}</b>` })
    : t("notice.knock", { name: html`<b>${personName(move.person)}</b>` });
  const soon = view().vouched_for === move.person && ` ${t("notice.soon")}`;
  return html`<div class="banner">
    <p>${says}${soon}</p>
    ${button(t("notice.let_in"), () => send(move), "primary")}${button(t("no"), () => send({ ...move, yes: false }))}
  </div>`;
}

function Claim() {
  const handTo = (person) => () => sendOffer(offer("hand_over", { person }));
  return html`<div class="banner">
    <p>${t("notice.claim", { name: html`<b>${personName(view().claim)}</b>` })}</p>
    ${button(t("notice.fine"), handTo(view().claim))}${button(t("notice.refuse"), handTo(view().organizer))}
  </div>`;
}

function Problem() {
  const [{ message, about }, ...more] = page.problems;
  return html`<div class="banner trouble" role="alert">
    <p>${message}${more.length > 0 && html` <small>${t("notice.more", { count: more.length })}</small>`}</p>
    ${button(t("ok"), () => dismiss(about))}
  </div>`;
}

export function Notices() {
  const failures = failedUploads();
  return html`<div class="notices">
    ${page.problems.length > 0 && html`<${Problem} />`}
    ${offers("admit").map(({ move }) => html`<${Knock} key=${move.person} move=${move} />`)}
    ${view().me.sent_back && html`<p class="banner" role="alert">${t("notice.sent_back")}</p>`}
    ${view().claim && view().me.organizes && html`<${Claim} />`}
    ${
      failures.length > 0 &&
      !page.showsUploads &&
      html`<div class="banner" role="alert">
        <p><b>${t("notice.not_added")}</b> ${failures[0].reply.message}${failures.length > 1 && ` ${t("notice.more_failures", { count: failures.length - 1 })}`}</p>
        ${button(t("ok"), dismissFailures)}
      </div>`
    }
  </div>`;
}

export function useClaimOutcome() {
  const { claim, organizer, me } = view();
  const before = useRef(claim);
  useEffect(() => {
    const wasMine = me.person && before.current === me.person && claim !== me.person;
    before.current = claim;
    // A report draws the page, which cannot be done from inside an effect.
    if (wasMine && organizer !== me.person)
      setTimeout(report, 0, t("notice.staying_on", { name: personName(organizer) }));
  }, [claim]);
}
