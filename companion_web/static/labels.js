// The pages' own words come from the host's wording files, in the language that this phone has chosen.

import { call, link, RETRY_MS, remembered, sleep } from "./connection.js";

// `choices` gives each language's own name by its code.
export const language = { code: "en", choices: {} };
let labels = {};

async function load(wanted) {
  const reply = await call("GET", `/api/labels?lang=${encodeURIComponent(wanted)}`);
  if (!reply?.labels) return false;
  labels = reply.labels;
  Object.assign(language, { code: reply.language, choices: reply.languages });
  link.language = document.documentElement.lang = reply.language;
  return true;
}

// A page has no words until this is done, so it waits for a host that is away.
export async function loadLabels() {
  while (!(await load(remembered("language") || navigator.languages.join(",")))) await sleep(RETRY_MS);
}

// Returns whether the host could be reached. If not, the language stays as it was.
export async function chooseLanguage(code) {
  if (!(await load(code))) return false;
  remembered("language", code);
  dispatchEvent(new Event("languagechosen"));
  return true;
}

// Joins texts or elements with "and", or with "or" for the type "disjunction".
/** @type {(items: any[], type?: Intl.ListFormatType) => any} */
export function list(items, type = "conjunction") {
  // Spanish picks "y" or "e" by the word that follows, so a text is given as it is.
  const words = items.map((item) => (typeof item === "object" ? "_" : String(item) || "_"));
  const parts = new Intl.ListFormat(language.code, { type }).formatToParts(words);
  let next = 0;
  return joined(
    parts.map((part) => (part.type === "element" ? items[next++] : withoutSerialComma(part.value))),
  );
}

// The host writes "Ann, Bob and Jo" too.
const withoutSerialComma = (joint) => joint.replace(/^,(?= \p{L})/u, "");

// Returns a string, or an array of children where a value is an element. `count` picks a plural's form.
export function t(key, values = {}) {
  const label = labels[key] ?? key;
  const form =
    label.other && (label[new Intl.PluralRules(language.code).select(values.count)] ?? label.other);
  const parts = (form ?? label).split(/\{(\w+)\}/);
  return joined(parts.map((part, at) => (at % 2 ? filled(values[part] ?? `{${part}}`) : part)));
}

const filled = (value) => (Array.isArray(value) && value.every(isText) ? list(value) : value);
const isText = (part) => typeof part !== "object";
const joined = (parts) => (parts.every(isText) ? parts.join("") : parts);

export const hasLabel = (key) => key in labels;
