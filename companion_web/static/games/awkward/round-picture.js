// A round is drawn as one picture, by the phone, whose own fonts have every script and emoji.

import { t } from "../../labels.js";

const WIDTH = 1080;
const MARGIN = 44;
const PADDING = 22;
const GAP = 18;
const INNER = WIDTH - 2 * MARGIN;
const TALLEST_PHOTO = 860; // A chat shows only the middle of a very tall picture.
const LINE_HEIGHT = 1.18;
const [FELT, CREAM, INK, GOLD, HAZE] = ["#16474f", "#fff6e3", "#27161f", "#ffe08a", "#b9d6d6"];
const PRINT = "Fredoka, system-ui, sans-serif";
const HAND = `"Patrick Hand", ${PRINT}`;
const STARTS_RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff]/u;

// An emoji or an accented letter can be several code points, which must stay on one line.
const letters = (word) =>
  Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment) : [...word];

function wrap(pen, text, width) {
  const fits = (line) => pen.measureText(line.trim()).width <= width;
  const pieces = text.split(" ").flatMap((word) => (fits(word) ? [`${word} `] : [...letters(word), " "]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

// Each part of the picture knows its height, and draws itself from a given top.
function words(pen, text, { size, family = PRINT, weight = 400, color = INK, width = INNER - 2 * PADDING }) {
  const font = `${weight} ${size}px ${family}`;
  pen.font = font;
  const lines = wrap(pen, text, width);
  const direction = STARTS_RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
  const draw = (top) => {
    Object.assign(pen, { font, direction, fillStyle: color, textAlign: "center", textBaseline: "middle" });
    for (const [at, line] of lines.entries())
      pen.fillText(line, WIDTH / 2, top + (at + 0.5) * size * LINE_HEIGHT);
  };
  return { height: lines.length * size * LINE_HEIGHT, draw };
}

function column(parts, gap) {
  const draw = (top) => {
    let next = top;
    for (const part of parts) {
      part.draw(next);
      next += part.height + gap;
    }
  };
  return { height: parts.reduce((sum, { height }) => sum + height + gap, -gap), draw };
}

function paper(pen, inside, color, width = INNER, padding = PADDING) {
  const height = inside.height + 2 * padding;
  const draw = (top) => {
    pen.save();
    Object.assign(pen, { fillStyle: color, shadowColor: "#0007", shadowBlur: 14, shadowOffsetY: 5 });
    pen.fillRect((WIDTH - width) / 2, top, width, height);
    pen.restore();
    inside.draw(top + padding);
  };
  return { height, draw };
}

function print(pen, image, caption) {
  const scale = Math.min((INNER - 2 * PADDING) / image.naturalWidth, TALLEST_PHOTO / image.naturalHeight);
  const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
  const photo = { height, draw: (top) => pen.drawImage(image, (WIDTH - width) / 2, top, width, height) };
  const room = Math.max(width, INNER / 2);
  const label = words(pen, caption, { size: 40, family: HAND, width: room });
  return paper(pen, column([photo, label], 12), "#fffdf7", room + 2 * PADDING);
}

function card(pen, { text, author, isFavorite, isCrowds }) {
  // The name is isolated, so that one that runs right to left leaves the rest of its line in order.
  const byline = [
    `\u2068${author}\u2069`,
    isFavorite && t("awkward.replay.honor.favorite"),
    isCrowds && t("awkward.replay.honor.crowd_favorite"),
  ];
  const parts = [
    words(pen, text, { size: (text.length > 64 ? 46 : 56) + (isFavorite ? 10 : 0), family: HAND }),
    words(pen, byline.filter(Boolean).join("   "), { size: 32, weight: 600, color: "#6b3f1d" }),
  ];
  return paper(pen, column(parts, 2), isFavorite ? GOLD : CREAM, INNER, 14);
}

const load = (src) =>
  new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject, src });
  });

export async function drawRound({ photo, caption, isDrawn, question, entries }) {
  const fonts = ["1em Fredoka", '1em "Patrick Hand"'].map((font) => document.fonts.load(font));
  const [image] = await Promise.all([load(photo), Promise.allSettled(fonts)]);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  const footer = [t("made_with"), ...(isDrawn ? [t("awkward.keep.credit")] : [])];
  const all = column(
    [
      print(pen, image, caption),
      words(pen, question, { size: 54, weight: 600, color: CREAM }),
      ...entries.map((entry) => card(pen, entry)),
      column(
        footer.map((line) => words(pen, line, { size: 22, color: HAZE })),
        0,
      ),
    ],
    GAP,
  );
  Object.assign(canvas, { width: WIDTH, height: Math.ceil(all.height + 1.5 * MARGIN) });
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  all.draw(MARGIN);
  return canvas;
}
