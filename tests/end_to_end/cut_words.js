// Lists the words on show that are broken across lines, clipped, ellipsized or out of their box.
async (longestName) => {
  await document.fonts.ready;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const moving = document
    .getAnimations()
    .filter(({ playState }) => playState === "running")
    .map(({ effect }) => effect.target);

  function cutBy(element, word) {
    // A letter's box is taller than its ink, and than a tightly set line.
    const slack = word.height * 0.3;
    const isBeside = ({ left, right }) => word.left < left - 2 || word.right > right + 2;
    let isOwnBox = true;
    for (let box = element; box !== document.documentElement; box = box.parentElement) {
      const { display, overflowX, overflowY } = getComputedStyle(box);
      if (["inline", "contents"].includes(display)) continue;
      if (/auto|scroll/.test(overflowX) && box.scrollWidth > box.clientWidth) return null;
      const edges = box.getBoundingClientRect();
      if ((isOwnBox || overflowX !== "visible") && isBeside(edges)) return "cut at the side";
      if (/auto|scroll/.test(overflowY)) return null;
      if (overflowY !== "visible" && (word.top < edges.top - slack || word.bottom > edges.bottom + slack))
        return "cut at the top or bottom";
      isOwnBox = false;
    }
    return isBeside({ left: 0, right: innerWidth }) ? "off the screen" : null;
  }

  const [found, range] = [[], new Range()];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (element.closest(".unseen") || moving.some((one) => one.contains(element))) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    for (const { 0: word, index } of text.data.matchAll(/[^\s\-\u0e00-\uffff]+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()].filter((part) => part.width > 0);
      const isBroken = parts.some((part) => Math.abs(part.top - parts[0].top) > part.height / 2);
      // Only what a player typed can be longer than any name, and it breaks only when longer than its line.
      const isExcused = word.replace(/^\W+|\W+$|'s$/g, "").length > longestName;
      const fault = isBroken && !isExcused ? "broken" : parts.map((part) => cutBy(element, part)).find(Boolean);
      const where = element.closest("[class]")?.className;
      if (fault) found.push(`"${word}" is ${fault}, in <${element.localName}> of .${where}`);
    }
  }
  return found;
}
