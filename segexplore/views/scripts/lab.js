// Living inside a notebook: its keys, and taking its whole window.

import { takeFocus } from "./controls.js";
import { listenOnce } from "./dom.js";

const ROOTS = ".sx-explorer, .sx-start, .sx-screen";

function outermost(inner) {
  const outer = inner.parentElement?.closest(".sx-explorer");
  return outer ? outermost(outer) : inner;
}

// The top layer is above all of JupyterLab, whatever clips or contains the cell.
export function toggleFullWindow(inner) {
  const explorer = outermost(inner);
  if (explorer.popover) {
    explorer.popover = null;
    explorer.parentElement.style.minHeight = "";
  } else {
    explorer.parentElement.style.minHeight = `${explorer.offsetHeight}px`;
    explorer.popover = "manual";
    explorer.showPopover();
  }
}

// Keys inside an explorer are for its controls: Enter must not start editing the cell. Saving
// the notebook is the exception. This listens on the window, which hears a key first.
function routeKey(event) {
  const full = document.querySelector(".sx-explorer[popover]");
  if (full && event.key === "Escape") toggleFullWindow(full);
  const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
  // JupyterLab's shortcuts match the focused element itself, so a mark on an ancestor comes too late.
  if (event.target.closest?.(ROOTS)) event.target.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
}

// A click beside the controls would leave the focus on the cell, where a letter can delete it.
function keepFocus({ target }) {
  const root = target.closest?.(ROOTS);
  target.closest?.(".sx-ratio")?.querySelector(".noUi-handle")?.focus();
  if (root && !document.activeElement.closest(ROOTS)) takeFocus(root);
}

export function routeKeys(root) {
  // JupyterLab would cancel Enter and Ctrl+Z in our text boxes.
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), true);
  listenOnce("keydown", routeKey);
  listenOnce("click", keepFocus);
}
