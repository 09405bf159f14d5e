// A guest can keep a round as a picture. Plain HTTP has no Web Share, so it is held down or downloaded.

import { t } from "../../labels.js";
import { picture, seat, view } from "../../party.js";
import { html, Sheet, useEffect, useState } from "../../ui.js";
import { drawRound } from "./round-picture.js";

/** @type {[string, number]} */
const JPEG = ["image/jpeg", 0.9];

function contents({ card, question, answers, favorite, crowd_favorite }) {
  const entries = answers.map(({ number, text, author }) => ({
    text,
    author: seat(author).name,
    isFavorite: number === favorite,
    isCrowds: number === crowd_favorite,
  }));
  return {
    photo: picture(card, "full"),
    caption: view().cards[card]?.caption ?? "",
    isDrawn: !card.startsWith("own-"),
    question,
    entries: entries.sort((a, b) => b.isFavorite - a.isFavorite),
  };
}

// A phone's "Save to Photos" is surest with the picture inside its address, and a download with a blob.
async function develop(round) {
  const canvas = await drawRound(contents(round));
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, ...JPEG));
  return { shown: canvas.toDataURL(...JPEG), file: URL.createObjectURL(blob) };
}

function Keepsake({ round, onClose }) {
  const [made, setMade] = useState(null);
  const make = () => develop(round).then(setMade, () => setMade({ failed: true }));
  useEffect(() => void make(), []);
  useEffect(() => () => made?.file && URL.revokeObjectURL(made.file), [made]);
  const words = round.answers.map(({ text, author }) => `${seat(author)?.name}: ${text}`).join(". ");
  const name = view().cards[round.card]?.name.replace(/[^\p{L}\p{N}]+/gu, "-") ?? "round";
  return html`<${Sheet} title=${t("awkward.keep.title")} look="keepsake" onClose=${onClose}>
    ${!made && html`<p class="status" role="status">${t("photo.developing")}</p>`}
    ${
      made?.failed &&
      html`<p class="problem" role="alert">${t("awkward.keep.failed")}</p>
        <button type="button" onClick=${make}>${t("try_again")}</button>`
    }
    ${
      made?.file &&
      html`<p class="hint">${t("awkward.keep.hint")}</p>
        <img src=${made.shown} alt="${round.question} ${words}" />
        <a href=${made.file} download="party-host-${name}.jpg">${t("awkward.keep.download")}</a>`
    }
  <//>`;
}

// The sheet keeps the round that it was opened for, even once there is another or none.
export function SaveRound({ round }) {
  const [kept, keep] = useState(null);
  return html`${round && html`<button type="button" class="save-round" onClick=${() => keep(round)}>${t("awkward.keep.button")}</button>`}
    ${kept && html`<${Keepsake} round=${kept} onClose=${() => keep(null)} />`}`;
}
