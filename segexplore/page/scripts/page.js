// An exported page: the explorer's events, answered in the browser.

import { listenToControls } from "../../views/scripts/controls.js";
import { all, element, morph } from "../../views/scripts/dom.js";
import { GridPage } from "./grid.js";
import { button, html, tab } from "./markup.js";
import { namesView } from "./sides.js";
import { Passages } from "./text.js";
import { TimelinePage } from "./timeline.js";

const NOTHING = { unit: null, group: null, term: null, passage: null, page: null, query: "" };

function contentOf(id) {
  return document.getElementById(id).textContent;
}

function inflated(id) {
  const letters = atob(contentOf(id));
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const pageData = JSON.parse(await inflated("data"));
const passages = new Passages(pageData, JSON.parse(contentOf("texts")));
if (pageData.topics) document.head.append(element("script", "", await inflated("library")));
const result = new (pageData.topics ? TimelinePage : GridPage)(passages, dispatch);
/** @type {any} */
let now = {
  ...NOTHING,
  window: null,
  split: pageData.split,
  narrowed: null,
  opened: null,
  panel: "Read",
  before: null,
};

function selecting(changes) {
  return { ...NOTHING, ...changes, panel: "Read", before: now };
}

function finding(query) {
  const remark = pageData.remarks.find((own) => own.place && own.name.toLowerCase() === query.toLowerCase());
  const exact = passages.locate(query);
  const place = exact < 0 ? passages.locateLoosely(query) : exact;
  const term = pageData.words.findIndex((word) => word.toLowerCase() === query.toLowerCase());
  const isSurelyAPlace = (remark || place >= 0) && /\d/.test(query);
  const word = term < 0 ? {} : result.selectTerm(term, NOTHING);
  if (!isSurelyAPlace && passages.texts && passages.search(query).length) return selecting({ ...word, query });
  if (!isSurelyAPlace && term >= 0) return selecting(word);
  if (remark) return selecting(result.goTo(remark));
  if (place >= 0) return selecting(result.read(place, { ...now, query: "", term: null }));
  const where = passages.texts ? "is not in this text as written" : "is none of the counted words";
  return { message: `“${query}” ${where}, and names no place in it. A star stands for any letters.` };
}

const CHANGES = {
  SelectPart: (event) => selecting(result.selectPart(event)),
  SelectKeyword: ({ unit, topic, term }) => selecting({ unit, group: topic, term }),
  SelectTerm: ({ term }) => selecting(result.selectTerm(term, now)),
  Read: ({ unit }) => selecting(result.read(unit, now)),
  Move: (event) => selecting(result.move(event, now)),
  ShowRemark: ({ id }) => selecting(result.goTo(pageData.remarks[id])),
  LookUp: ({ query, unit = null }) => (passages.texts ? selecting({ query, unit }) : {}),
  Find: ({ query }) => (query.trim() ? finding(query.trim()) : {}),
  Back: () => ({
    ...Object.fromEntries(Object.keys(NOTHING).map((key) => [key, now.before[key]])),
    before: now.before.before,
  }),
  TurnPage: ({ first }) => ({ page: first }),
  Zoom: (event) => ({ ...result.zoom(event), page: null }),
  ZoomOut: () => ({ window: null, page: null }),
  SplitBy: ({ column }) => ({ split: column, narrowed: null }),
  Narrow: ({ value }) => ({ narrowed: value, page: null, panel: "Read" }),
  OpenTopic: ({ topic }) => ({ ...selecting({ group: topic }), opened: topic }),
  SetPicture: ({ picture }) => ({ picture }),
  OpenPanel: ({ panel }) => ({ panel }),
  Dismiss: () => ({}),
};

function dispatch(event) {
  now = { ...now, message: "", ...CHANGES[event.type](event) };
  showAll();
}

function side() {
  if (now.panel === "Names")
    return html`<div class="sx-scroll sx-notes" data-key="names">${namesView(pageData, (own) => result.about(own))}</div>`;
  if (now.panel === "Methods")
    return html`<div class="sx-scroll" data-key="methods"><pre class="sx-code">${contentOf("methods")}</pre></div>`;
  const words = result.words(now);
  return html`${now.narrowed !== null && html`<div class="sx-narrowed sx-row" data-key="narrowed">Only ${now.narrowed} ${button("Show all", { type: "Narrow", value: null })}</div>`}
    <div class="sx-words" data-key="words" ${!words && "hidden"}>${words}</div><div class="sx-reader sx-contents" data-key="reader">${result.reader(now)}</div>`;
}

function showAll() {
  const option = ({ column }) =>
    html`<option value="${column}" ${column === now.split && "selected"}>Split by ${column}</option>`;
  const menu = html`<select aria-label="Split by" name="column" data-change="${'{"type":"SplitBy"}'}"><option value="">No split</option>${pageData.splits.map(option)}</select>`;
  const panels = pageData.remarks.length + pageData.themes.length ? ["Read", "Names", "Methods"] : ["Read", "Methods"];
  const parts = {
    ".sx-range": html`${now.window && "zoomed to "}${result.range(now)}`,
    ".sx-page-tools": html`${now.window && button("Zoom out", { type: "ZoomOut" }, "sx-button")}${pageData.splits.length > 0 && menu}`,
    ".sx-menus": html`${panels.map((panel) => tab(panel, { type: "OpenPanel", panel }, panel === now.panel))}`,
    ".sx-legend": result.legend(now),
    ".sx-side": side(),
    ".sx-status": html`${now.message && html`<div class="sx-notice sx-error" role="alert">${now.message} ${button("×", { type: "Dismiss" })}</div>`}`,
  };
  for (const [selector, inside] of Object.entries(parts)) morph(document.querySelector(selector), inside);
  result.draw(now);
}

listenToControls(document.body, dispatch);
showAll();
new ResizeObserver(() => result.draw(now)).observe(all(document, ".sx-stage")[0]);
