// While the host is out of reach, the page says so, above whichever sheet is on top.

import { link } from "./connection.js";
import { t } from "./labels.js";
import { outbox } from "./outbox.js";
import { page } from "./page.js";
import { html, useEffect, useRef } from "./vendor/htm-preact.js";

// A sheet hides all that is outside it, so each has a notice of its own, and only the newest shows.
const layers = [];

export function Outage() {
  const layer = useRef();
  useEffect(() => {
    const redrawSoon = () => setTimeout(() => isOut() && page.redraw()); // An effect cannot draw the page.
    layers.push(layer);
    redrawSoon();
    return () => [layers.splice(layers.indexOf(layer), 1), redrawSoon()];
  }, []);
  if (!isOut() || layers[layers.length - 1] !== layer) return null;
  const { length } = outbox.waiting;
  const kept = length > 0 && `${t("link.kept", { count: length })} `;
  return html`<p class="outage" role="alert">${t("link.out")} ${kept}${t("link.trying")}</p>`;
}

const isOut = () => !link.online || outbox.isStuck;
