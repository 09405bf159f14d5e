// Guests add the family's own photos here, and name or remove them.

import { call } from "./connection.js";
import { inPlay } from "./games.js";
import { language, t } from "./labels.js";
import { reportOutcome, warn } from "./page.js";
import { page, picture, view } from "./party.js";
import { html, NameForm, Sheet, useEffect, useState } from "./ui.js";
import { addPhotos, dismissFailures, uploads } from "./uploads.js";

const SHOWN = 40; // A library can hold thousands, which would swamp the page.

export function PhotosButton() {
  const [open, setOpen] = useState(false);
  return html`${view().takes.photos && html`<button type="button" class="small" onClick=${() => setOpen(true)}>${t("photos.button")}</button>`}
    ${open && html`<${Sheet} title=${t("photos.title")} onClose=${() => setOpen(false)}><${Photos} /><//>`}`;
}

function whenPlayed() {
  const { match } = view();
  if (!match || match.winners) return t("photos.played_first");
  return inPlay().takesNewPhotos && !match.lesson ? t("photos.played_next") : t("photos.played_later");
}

// The host's words about a file are in English only.
const outcome = (file, { ok, message }) =>
  ok && language.code !== "en" ? t("photos.in_deck", { file }) : message;

function Photos() {
  useEffect(() => {
    page.showsUploads = true;
    return () => {
      page.showsUploads = false;
      setTimeout(dismissFailures); // They were on the screen.
    };
  }, []);
  const [{ count, photos }, setListing] = useState({ count: 0, photos: [] });
  const [shown, show] = useState(SHOWN);
  // The photos that were here already, or whose naming was skipped, are not asked about.
  const [passed, pass] = useState(null);
  const unnamed = photos.filter(({ id, mine, title }) => mine && !title && passed && !passed.includes(id));
  const skip = (some) => pass([...passed, ...some.map(({ id }) => id)]);
  async function load() {
    const reply = await call("GET", "/api/photos");
    if (reply.photos) {
      setListing(reply);
      pass((old) => old ?? reply.photos.map(({ id }) => id));
    }
    reportOutcome({ ...reply, ok: Boolean(reply.photos) }, "the list of photos");
  }
  useEffect(() => void load(), [view().photo_changes]);
  // Android offers no camera for a plain image input, so the camera has a button of its own.
  return html`${unnamed.length > 0 && html`<${Naming} key=${unnamed.at(-1).id} photos=${unnamed} skip=${skip} />`}
    <p>${whenPlayed()}</p>
    <div class="actions">
      <label class="file-button">${t("photos.gallery")}<input class="unseen" type="file" accept="image/*,.heic,.heif" multiple onChange=${addPhotos} /></label>
      <label class="file-button">${t("photos.camera")}<input class="unseen" type="file" accept="image/*" capture="environment" onChange=${addPhotos} /></label>
    </div>
    <div class="stack" aria-live="polite">
      ${uploads.map(({ name, progress, reply }) =>
        reply
          ? html`<p class=${reply.ok ? "" : "problem"}>${outcome(name, reply)}</p>`
          : html`<label>${name}<progress value=${progress} /></label>`,
      )}
    </div>
    <p class="hint">${t("photos.count", { count })}</p>
    <ul class="stack">${photos.slice(0, shown).map((photo) => html`<${OwnPhoto} key=${photo.id} ...${photo} />`)}</ul>
    ${photos.length > shown && html`<button type="button" onClick=${() => show(shown + SHOWN)}>${t("photos.more")}</button>`}`;
}

function Naming({ photos, skip }) {
  const photo = photos.at(-1);
  async function save(title) {
    const reply = await call("PUT", `/api/photos/${photo.id}`, title);
    reportOutcome(reply, `PUT ${photo.id}`);
    if (reply.ok) skip([photo]);
  }
  return html`<section class="paper stack">
    <img src=${picture(photo.id, "thumb")} alt=${t("photos.added")} style="align-self: center; max-width: 60%" />
    <${NameForm} label=${t("photos.ask_name")} button=${t("save")} onName=${save} />
    <div class="row">
      <button type="button" class="small" onClick=${() => skip([photo])}>${t("skip")}</button>
      ${photos.length > 1 && html`<button type="button" class="small" onClick=${() => skip(photos)}>${t("photos.skip_all")}</button>`}
    </div>
  </section>`;
}

function OwnPhoto({ id, mine, from, played, title, name, caption, warning }) {
  const [doing, setDoing] = useState(null);
  async function change(method, body) {
    const reply = await call(method, `/api/photos/${id}`, body);
    reportOutcome(reply, `${method} ${id}`);
    if (reply.ok) setDoing(null);
  }
  async function remove() {
    const album = played ? ` ${t("photos.album_too")}` : "";
    // The game moves on while the list is open, so what would be lost is asked for afresh.
    const { photos } = await call("GET", "/api/photos");
    const lost = photos?.find((photo) => photo.id === id)?.warning ?? warning;
    const words = `${t("photos.for_good")}${album} ${lost}`;
    if (await warn(words.trim(), t("yes_remove"))) change("DELETE");
  }
  return html`<li class="own-photo">
    ${name ? html`<img src=${picture(id, "thumb")} alt="" />` : html`<span class="face-down">?</span>`}
    <div class="row">
      <b>${caption ?? t("photos.hidden")}${from && !mine && (title || !name) && `, ${t("photos.from", { name: from })}`}${played && ` ${t("photos.played")}`}</b>
      ${mine && html`<button type="button" class="small" onClick=${() => setDoing("naming")}>${t("photos.name_it")}</button>`}
      <button type="button" class="small" onClick=${remove}>${t("remove")}</button>
    </div>
    ${
      doing === "naming" &&
      html`<${NameForm} label=${t("photos.its_title")} button=${t("save")} initial=${title} onName=${(text) => change("PUT", text)} />`
    }
  </li>`;
}
