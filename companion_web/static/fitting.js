// A name (<bdi>) or a label (.fit) gets smaller letters until none of its words is broken across lines.

const STEP = 0.92;
const MOST_PASSES = 16; // A browser that is set to a least size of text never gets below it.
const SMALLEST_PX = 9; // Below this, a broken word is easier to read.
// Lines may end at a dash, and anywhere in the scripts that are written without spaces.
const WORD = /[^\s\-\u0e00-\uffff]{2,}/g;

function hasBrokenWord(element) {
  const [range, texts] = [new Range(), document.createTreeWalker(element, NodeFilter.SHOW_TEXT)];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.nodeValue.matchAll(WORD)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if ([...range.getClientRects()].filter((box) => box.width > 0).length > 1) return true;
    }
  }
  return false;
}

// Each pass measures everything before it changes anything, so that it costs one layout.
function fit() {
  /** @type {HTMLElement[]} */
  const all = Array.from(document.querySelectorAll("bdi, .fit"));
  for (const element of all) element.style.fontSize = "";
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const smaller = all
      .filter(hasBrokenWord)
      .map((element) => ({ element, size: Number.parseFloat(getComputedStyle(element).fontSize) * STEP }))
      .filter(({ size }) => size >= SMALLEST_PX);
    if (smaller.length === 0) return;
    for (const { element, size } of smaller) element.style.fontSize = `${size}px`;
  }
}

export function keepWordsWhole() {
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "open"] };
  new MutationObserver(fit).observe(document.documentElement, changes);
  addEventListener("resize", fit);
  document.addEventListener("load", ({ target }) => target instanceof HTMLLinkElement && fit(), true);
  document.fonts.addEventListener("loadingdone", fit);
}
