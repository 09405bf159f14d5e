// A browser does not ask again for a picture that failed, so the page does, for as long as it is wanted.

import { link } from "./connection.js";
import { page } from "./page.js";

const RETRY_MS = 2000;

const hasFailed = (image) => image.complete && !image.naturalWidth;

// A background tells nobody that it failed, so an unseen image of the same address stands in for it.
const standIns = new Map();
const failures = new Map();
export function background(url) {
  const src = failures.has(url) ? `${url}&try=${failures.get(url)}` : url;
  if (!standIns.has(url)) standIns.set(url, Object.assign(new Image(), { src }));
  return `url("${src}")`;
}

function retry() {
  if (!link.online) return;
  for (const image of [...document.images].filter(hasFailed))
    image.setAttribute("src", image.getAttribute("src"));
  const failed = [...standIns.keys()].filter((url) => hasFailed(standIns.get(url)));
  for (const url of failed) {
    standIns.delete(url);
    failures.set(url, (failures.get(url) ?? 0) + 1);
  }
  if (failed.length > 0) page.redraw();
}

export const retryFailedPictures = () => setInterval(retry, RETRY_MS);
