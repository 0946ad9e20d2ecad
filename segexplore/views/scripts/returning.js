// What this tab had open, so that a reload or Back returns to it. Python keeps the work itself.

import { element, listenOnce } from "./dom.js";

const PLACE = `segexplore ${location.pathname}`;

// Only an explorer that a form has opened is returned to. Any other is made anew by its cell.
export function remember(root) {
  const lineage = root.querySelector("[data-lineage]")?.dataset.lineage;
  if (lineage && root.closest(".sx-start")) sessionStorage.setItem(PLACE, lineage);
}

// It is read before any explorer on this page can have written it anew.
export function remembered() {
  return sessionStorage.getItem(PLACE);
}

// In the app, a grid that was opened from another picture is a step in the browser's history.
// Otherwise Back would leave the app. JupyterLab has a history of its own.
export function followSteps() {
  // The browser takes its time over a step, and a second step back would leave the app.
  if (globalThis.segexploreIsStepping) return;
  const isInside = wayBack() !== null;
  if (isInside && !history.state?.isInside) history.pushState({ isInside }, "");
  if (!isInside && history.state?.isInside && document.querySelector(".sx-app .sx-top")) {
    globalThis.segexploreIsStepping = true;
    history.back();
  }
}

function afterStep({ state }) {
  const wasOurs = globalThis.segexploreIsStepping;
  globalThis.segexploreIsStepping = false;
  if (wasOurs) followSteps();
  else if (!state?.isInside) wayBack()?.click();
  else if (!wayBack()) goInAgain();
}

// Forward repeats the click that last opened a grid.
export function noteWayIn(event) {
  const isWayIn = event.type === "FitGrid" || (event.type === "ShowGrid" && event.number !== null);
  if (isWayIn) globalThis.segexploreWayIn = JSON.stringify(event);
}

function goInAgain() {
  const bar = document.querySelector(".sx-app .sx-top");
  if (!bar || !globalThis.segexploreWayIn) return;
  const button = bar.appendChild(element("button"));
  button.dataset.click = globalThis.segexploreWayIn;
  button.click();
  button.remove();
}

function wayBack() {
  return /** @type {HTMLElement | null} */ (document.querySelector(".sx-app .sx-way-back"));
}

listenOnce("popstate", afterStep);
