// Turns clicks and typing into the events that the templates have written on their elements.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Without this, the keys would go to the page once the control that had them is gone.
export function takeFocus(root) {
  const holder = root.querySelector("[data-focus]") ?? root;
  holder.tabIndex = -1;
  holder.focus({ preventScroll: true });
}

/** @param {(event: object) => unknown} send */
export function listenToControls(root, send) {
  function sendValue(control, written) {
    const value = control.type === "checkbox" ? control.checked : control.value;
    send({ ...JSON.parse(written), [control.name]: value });
  }

  root.addEventListener("click", ({ target, detail }) => {
    const source = target.closest("[data-click], [data-term]");
    // The second half of a double click would hit whatever the first half has put there.
    if (!source || (detail > 1 && !("repeats" in source.dataset))) return;
    if (source.dataset.click) send(JSON.parse(source.dataset.click));
    // Selecting text to copy it ends in a click too.
    else if (getSelection().isCollapsed) send({ type: "SelectTerm", term: Number(source.dataset.term) });
  });
  root.addEventListener(
    "click",
    (event) => event.detail > 1 && event.target.matches("form button") && event.preventDefault(),
  );
  root.addEventListener("change", ({ target }) => target.dataset.change && sendValue(target, target.dataset.change));
  root.addEventListener("input", ({ target }) => {
    if (target.dataset.input) sendValue(target, target.dataset.input);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!event.target.dataset.submit) return;
    const fields = Object.fromEntries(new FormData(event.target, event.submitter));
    send({ ...JSON.parse(event.target.dataset.submit), ...fields });
  });
  root.addEventListener("keydown", (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!isPlain || event.target.matches("input, textarea, select")) return;
    // The box does not take the focus by itself, so that selected words can still be copied.
    const waiting = root.querySelector("[data-takes-typing]");
    const button = [...root.querySelectorAll("[data-shortcut]")].find(({ dataset }) => dataset.shortcut === event.key);
    const isTyping = waiting && /^\S$/u.test(event.key) && !button?.hasAttribute("data-before-typing");
    if (isTyping) waiting.focus({ preventScroll: true });
    else button?.click();
  });
  root.addEventListener("keydown", (event) => {
    // Enter ends a note, and gives the keys back to the buttons.
    if (event.key === "Enter" && event.target.dataset.input && root.querySelector("[data-shortcut]")) takeFocus(root);
    const step = ARROWS[event.key];
    if (!step || !event.target.matches("[data-plot]")) return;
    event.preventDefault();
    send({ type: "Move", across: step[0], down: step[1] });
  });
}
