// HTML that escapes what it is given, and the small pieces that the templates have too.

export const PAGE = 20;
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

class Markup extends String {}

function escaped(value) {
  if (value instanceof Markup) return value;
  if (Array.isArray(value)) return value.map(escaped).join("");
  return value === false || value == null ? "" : String(value).replace(/[&<>"]/g, (sign) => ENTITIES[sign]);
}

export function html(strings, ...values) {
  return new Markup(strings.reduce((before, string, place) => before + escaped(values[place - 1]) + string));
}

export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function button(text, event, style = "sx-link") {
  return html`<button type="button" class="${style}" data-click="${JSON.stringify(event)}">${text}</button>`;
}

export function tab(text, event, isChosen) {
  return html`<button type="button" class="sx-tab" aria-pressed="${String(isChosen)}" data-click="${JSON.stringify(event)}">${text}</button>`;
}

// A heading, with no list under it.
export function panel(state, title, inside = html``) {
  return listing(state, title, [], String, { above: inside });
}

// A heading, and a page of `entries` that opens at the entry `opensAt` until it is turned.
export function listing(state, title, entries, show, { above = html``, opensAt = 0 } = {}) {
  const first = Math.max(0, Math.min(state.page ?? opensAt, entries.length - 1));
  const stop = Math.min(first + PAGE, entries.length);
  const turn = (sign, label, to, isOff) =>
    html`<button type="button" class="sx-button" aria-label="${label}" data-repeats data-click="${JSON.stringify({ type: "TurnPage", first: to })}" ${isOff && "disabled"}>${sign}</button>`;
  const pager = html`<span class="sx-pager" data-key="pager">${turn("‹", "Previous", Math.max(0, first - PAGE), !first)}
    ${first + 1}–${stop} of ${entries.length.toLocaleString("en")} ${turn("›", "Next", stop, stop === entries.length)}</span>`;
  const back = html`<button type="button" class="sx-link" aria-label="Back" data-repeats data-click="${'{"type":"Back"}'}">←</button>`;
  return html`<div class="sx-heading">${state.before && back}<b>${title}</b>${stop - first < entries.length && pager}</div>
    <div class="sx-scroll" tabindex="0" data-key="${JSON.stringify([title, first, state.group, state.narrowed])}">${above}${entries.slice(first, stop).map(show)}</div>`;
}
