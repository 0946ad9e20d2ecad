// Living inside a notebook: its keys, and taking its whole window.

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
  for (let root = event.target.closest?.(ROOTS); root; root = root.parentElement?.closest(ROOTS)) {
    root.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
  }
}

// A click on the track would leave the focus on the cell, whose arrow keys collapse the notebook.
function focusSlider({ target }) {
  target.closest?.(".sx-ratio")?.querySelector(".noUi-handle")?.focus();
}

export function routeKeys(root) {
  // JupyterLab would cancel Enter and Ctrl+Z in our text boxes.
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), true);
  removeEventListener("keydown", globalThis.segexploreKeys, true);
  globalThis.segexploreKeys = routeKey;
  addEventListener("keydown", routeKey, true);
  removeEventListener("click", globalThis.segexploreFocus, true);
  globalThis.segexploreFocus = focusSlider;
  addEventListener("click", focusSlider, true);
}
