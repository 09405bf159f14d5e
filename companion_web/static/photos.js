// Guests add the family's own photos here, and name or remove them.

import { call, upload } from "./connection.js";
import { picture, toast, view } from "./party.js";
import { html, NameForm, Sheet, useEffect, useState } from "./ui.js";

const SHOWN = 40; // A library can hold thousands, which would swamp the page.

export function PhotosButton() {
  const [open, setOpen] = useState(false);
  // The progress is kept here, so that uploads carry on while the sheet is closed.
  const [uploads, setUploads] = useState([]);
  async function add(event) {
    const files = [...event.target.files];
    event.target.value = "";
    const batch = files.map((file) => ({ name: file.name, progress: 0 }));
    const redraw = () => setUploads((all) => [...all]);
    setUploads((all) => [...all.filter(({ reply }) => !reply), ...batch]);
    for (const [at, file] of files.entries()) {
      const onProgress = (progress) => redraw(Object.assign(batch[at], { progress }));
      batch[at].reply = await upload(file, view().largest_photo, onProgress);
      redraw();
    }
  }
  return html`<button type="button" class="small" onClick=${() => setOpen(true)}>Add your own photos</button>
    ${open && html`<${Sheet} title="Your photos" onClose=${() => setOpen(false)}><${Photos} add=${add} uploads=${uploads} /><//>`}`;
}

function Photos({ add, uploads }) {
  const [{ count, photos }, setListing] = useState({ count: 0, photos: [] });
  const [shown, show] = useState(SHOWN);
  useEffect(
    () => void call("GET", "/api/photos").then((listing) => listing.photos && setListing(listing)),
    [view().photo_changes],
  );
  // Android offers no camera for a plain image input, so the camera has a button of its own.
  return html`<p>They stay hidden until they're played, and they're played first.</p>
    <div class="actions">
      <label class="file-button">From the gallery<input class="unseen" type="file" accept="image/*,.heic,.heif" multiple onChange=${add} /></label>
      <label class="file-button">Take a photo<input class="unseen" type="file" accept="image/*" capture="environment" onChange=${add} /></label>
    </div>
    <div class="stack" aria-live="polite">
      ${uploads.map(({ name, progress, reply }) =>
        reply
          ? html`<p class=${reply.ok ? "" : "problem"}>${reply.message}</p>`
          : html`<label>${name}<progress value=${progress} /></label>`,
      )}
    </div>
    <p class="hint">${count} family photo${count === 1 ? "" : "s"} in the deck.</p>
    <ul class="stack">${photos.slice(0, shown).map((photo) => html`<${OwnPhoto} key=${photo.id} ...${photo} />`)}</ul>
    ${photos.length > shown && html`<button type="button" onClick=${() => show(shown + SHOWN)}>Show more</button>`}`;
}

function OwnPhoto({ id, mine, from, title, name }) {
  const [doing, setDoing] = useState(null);
  async function change(method, body) {
    const reply = await call(method, `/api/photos/${id}`, body);
    toast(reply.ok ? "" : reply.message);
    if (reply.ok) setDoing(null);
  }
  return html`<li class="own-photo">
    ${name ? html`<img src=${picture(id, "thumb")} alt="" />` : html`<span class="face-down">?</span>`}
    <div class="row">
      <b>${name ? title || `The ${name}` : `Hidden${from ? `, from ${from}` : ""}`}</b>
      ${mine && html`<button type="button" class="small" onClick=${() => setDoing("naming")}>Name it</button>`}
      ${
        doing === "removing"
          ? html`<button type="button" class="small danger" onClick=${() => change("DELETE")}>Yes, remove it</button>`
          : html`<button type="button" class="small" onClick=${() => setDoing("removing")}>Remove</button>`
      }
    </div>
    ${
      doing === "naming" &&
      html`<${NameForm} label="Title" button="Save" initial=${title} onName=${(text) => change("PUT", text)} />`
    }
  </li>`;
}
