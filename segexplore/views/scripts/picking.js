// Words that are selected with the mouse, as places in their passages.
import { all } from "./dom.js";

// Python counts code points, and a browser counts an emoji twice.
function lengthUpTo(passage, node, offset) {
  const before = new Range();
  before.setStart(passage, 0);
  before.setEnd(node, offset);
  return [...before.toString()].length;
}

function stretchOf(passage, range) {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const start = passage.contains(startContainer) ? lengthUpTo(passage, startContainer, startOffset) : 0;
  const isLast = passage.contains(endContainer);
  const stop = isLast ? lengthUpTo(passage, endContainer, endOffset) : [...passage.textContent].length;
  return [Number(passage.dataset.unit), start, stop];
}

/** @param {(event: object) => unknown} send */
export function listenToSelections(root, send) {
  root.addEventListener("mousedown", ({ target }) => {
    if (!target.closest(".sx-scroll") || target.closest("button, input")) return;
    // The drag may well end outside the explorer.
    addEventListener("mouseup", () => setTimeout(sendSelection), { once: true, capture: true });
  });

  function sendSelection() {
    const selection = getSelection();
    if (selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    const passages = all(root, "[data-unit]").filter((passage) => range.intersectsNode(passage));
    if (passages.length) send({ type: "Pick", stretches: passages.map((passage) => stretchOf(passage, range)) });
  }
}
