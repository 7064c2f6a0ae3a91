// The words selected in a PDF, and where they are. The place comes from the selection itself and never from searching
// for its words, which may be on the page twice.

const sameLine = (a, b) =>
  a[0] === b[0] && Math.min(a[4], b[4]) - Math.max(a[2], b[2]) > 0.4 * (b[4] - b[2]) && b[1] - a[3] < 12 && b[3] > a[1];

function addBox(boxes, box) {
  const last = boxes.at(-1);
  if (!last || !sameLine(last, box)) boxes.push(box);
  else last.splice(1, 4, Math.min(last[1], box[1]), Math.min(last[2], box[2]), Math.max(last[3], box[3]), Math.max(last[4], box[4]));
}

// A hyphen at the end of a line goes, unless the word has one elsewhere in the text on the screen.
const tidied = (text, around) =>
  text
    .replace(/(\p{L}+)-\n(\p{Ll}+)/gu, (_, before, after) => (around.includes(`${before}-${after}`) ? `${before}-${after}` : before + after))
    .replaceAll("-\n", "-")
    .replace(/[\s\0]+/g, " ")
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC"))
    .trim()
    .toWellFormed();

export function selected(pages) {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  const boxes = [];
  let [text, start] = ["", null];
  for (const layer of pages.container.querySelectorAll(".textLayer")) {
    if (!range.intersectsNode(layer)) continue;
    const page = Number(layer.closest(".page").dataset.pageNumber);
    const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    let before = "";
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const whole = node.nodeName === "BR" ? "\n" : (node.data ?? "");
      if (whole && range.intersectsNode(node)) {
        const from = node === range.startContainer ? range.startOffset : 0;
        const to = node === range.endContainer && node.data ? range.endOffset : whole.length;
        const words = whole.slice(from, to);
        text += words;
        if (words.trim()) {
          // The server counts code points, where a string's length counts UTF-16 units.
          start ??= [...(before + whole.slice(0, from))].length;
          const part = new Range();
          part.setStart(node, from);
          part.setEnd(node, to);
          addBox(boxes, pages.boxOf(page, part.getBoundingClientRect()));
        }
      }
      before += whole;
    }
    text += "\n";
  }
  return boxes.length ? { page: boxes[0][0], start, text: tidied(text, pages.container.textContent), boxes } : null;
}
