// Uploads belong to the page and not to a sheet, so they carry on, and are reported, whatever is on screen.

import { upload } from "./connection.js";
import { page, view } from "./party.js";

export let uploads = [];
export const failedUploads = () => uploads.filter(({ reply }) => reply && !reply.ok);

export function dismissFailures() {
  uploads = uploads.filter(({ reply }) => !reply);
  page.redraw();
}

export async function addPhotos(event) {
  const files = [...event.target.files];
  event.target.value = "";
  const batch = files.map((file) => ({ name: file.name, progress: 0, reply: null }));
  uploads = [...uploads.filter(({ reply }) => !reply), ...batch];
  page.redraw();
  for (const [at, file] of files.entries()) {
    const onProgress = (progress) => {
      batch[at].progress = progress;
      page.redraw();
    };
    batch[at].reply = await upload(file, view().largest_photo, onProgress);
    page.redraw();
  }
}
