// Small helpers for the document.

/** @returns {any} */
export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @returns {any[]} */
export function all(root, selector) {
  return [...root.querySelectorAll(selector)];
}

// Each widget loads this script anew, and the window must not gather a listener from each.
export function listenOnce(type, listener) {
  globalThis.segexploreListeners ??= {};
  removeEventListener(type, globalThis.segexploreListeners[type], true);
  globalThis.segexploreListeners[type] = listener;
  addEventListener(type, listener, true);
}

// Bring `root` to this HTML, but keep the elements that stay: with them stay the focus, what is
// half typed, the scroll position and the pictures. Elements with different keys are different.
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(root, template.content);
}

function morphChildren(parent, wanted) {
  const unused = [...parent.childNodes];
  const children = [...wanted.childNodes].map((node) => {
    const place = unused.findIndex((old) => isSame(old, node));
    return place < 0 ? node : morphNode(unused.splice(place, 1)[0], node);
  });
  for (const old of unused) old.remove();
  children.forEach((child, place) => {
    if (parent.childNodes[place] !== child) parent.insertBefore(child, parent.childNodes[place]);
  });
}

// A button is known by what it does, so that it cannot turn into another under a pressed mouse.
function keyOf({ dataset }) {
  return dataset?.key ?? (dataset && "repeats" in dataset ? "" : dataset?.click);
}

function isSame(old, node) {
  return old.nodeName === node.nodeName && keyOf(old) === keyOf(node);
}

function morphNode(old, node) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old;
  }
  if (old.hasAttribute("data-own")) return old;
  const valueBefore = old.getAttribute("value");
  for (const name of old.getAttributeNames())
    if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const chosen = node.value;
  if (!old.hasAttribute("data-plot")) morphChildren(old, node);
  if (old.matches("[data-change], [data-input]")) showValue(old, node, chosen, valueBefore);
  return old;
}

function showValue(control, node, value, valueBefore) {
  const isFocused = control === document.activeElement;
  const isTyping = isFocused && control.matches("input") && ("input" in control.dataset || value === valueBefore);
  if (control.type === "checkbox") control.checked = node.checked;
  else if (!isTyping) control.value = value;
}
