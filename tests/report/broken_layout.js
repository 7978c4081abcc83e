// What does not fit the screen: words that break across lines, and anything that sticks out
// of the page or of its card. Only a table or the menu may do that, in a box that scrolls.
() => {
  const faults = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) faults.push("The page scrolls sideways.");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest("svg, .unseen")) continue;
    const edge = parent.closest(".series, .card, body").getBoundingClientRect().right;
    const mayScroll = parent.closest("table, nav");
    for (const word of text.data.matchAll(/[\p{L}\d]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = range.getClientRects();
      if (lines.length > 1) faults.push(`${word} breaks.`);
      if (lines[0]?.right > edge && !mayScroll) faults.push(`${word} sticks out.`);
    }
  }
  return faults;
}
