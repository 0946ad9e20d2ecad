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

async function parsed(id) {
  const isPacked = document.getElementById(id).getAttribute("type") === "application/gzip";
  return JSON.parse(isPacked ? await inflated(id) : contentOf(id));
}

const pageData = await parsed("data");
const passages = new Passages(pageData, await parsed("texts"));
document.head.append(element("script", "", await inflated("library")));
const result = new (pageData.topics ? TimelinePage : GridPage)(passages, dispatch);
/** @type {any} */
let now = { ...NOTHING, ...result.firstState, window: pageData.window, narrowed: null, panel: "Read", before: null };

function selecting(changes) {
  return { ...NOTHING, ...changes, panel: "Read", before: now };
}

function finding(query) {
  const remark = pageData.remarks.find(({ goal, name }) => goal && name.toLowerCase() === query.toLowerCase());
  const exact = passages.locate(query);
  const place = exact < 0 ? passages.locateLoosely(query) : exact;
  const term = pageData.words.findIndex((word) => word.toLowerCase() === query.toLowerCase());
  const isSurelyAPlace = (remark || place >= 0) && /\d/.test(query);
  const word = term < 0 ? {} : result.selectTerm(term, NOTHING);
  if (!isSurelyAPlace && passages.texts && passages.search(query).length) return selecting({ ...word, query });
  if (!isSurelyAPlace && term >= 0) return selecting(word);
  if (remark) return selecting(remark.goal);
  if (place >= 0) return selecting(result.read(place, { ...now, query: "", term: null }));
  const where = passages.texts ? "is not in this text as written" : "is none of the counted words";
  return { message: `“${query}” ${where}, and names no place in it. A star stands for any letters.` };
}

const CHANGES = {
  SelectPart: (event) => selecting(result.selectPart(event, now)),
  SelectKeyword: ({ unit, topic, term, value }) => selecting({ unit, group: topic, term, narrowed: value }),
  SelectTerm: ({ term }) => selecting(result.selectTerm(term, now)),
  Read: ({ unit }) => selecting(result.read(unit, now)),
  Move: (event) => selecting(result.move(event, now)),
  ShowRemark: ({ id }) => selecting(pageData.remarks[id].goal),
  LookUp: ({ query, unit = null }) =>
    passages.texts ? selecting({ query, unit }) : { message: "This page was made without the text." },
  Find: ({ query }) => (query.trim() ? finding(query.trim()) : {}),
  Back: () => ({
    ...Object.fromEntries(Object.keys(NOTHING).map((key) => [key, now.before[key]])),
    before: now.before.before,
  }),
  TurnPage: ({ first }) => ({ page: first }),
  Zoom: (event) => ({ ...result.zoom(event), page: null }),
  ZoomOut: () => ({ window: null, page: null }),
  SetStop: ({ stop }) => ({ stop, page: null }),
  Narrow: ({ value }) => ({ narrowed: value, page: null, panel: "Read" }),
  OpenTopic: ({ topic }) => ({ ...selecting({ group: topic }), openTopic: topic }),
  SetPicture: ({ picture }) => ({ picture }),
  ShowLines: ({ shown }) => ({ showsLines: shown }),
  OpenPanel: ({ panel }) => ({ panel }),
  Dismiss: () => ({}),
};

function dispatch(event) {
  now = { ...now, message: "", ...CHANGES[event.type](event) };
  showAll();
}

function side() {
  if (now.panel === "Names") return html`<div class="sx-scroll sx-notes" data-key="names">${namesView(pageData)}</div>`;
  if (now.panel === "Methods")
    return html`<div class="sx-scroll" data-key="methods"><p class="sx-record">${contentOf("methods")}</p></div>`;
  const words = result.words(now);
  return html`${now.narrowed !== null && html`<div class="sx-narrowed sx-row" data-key="narrowed">Only ${now.narrowed} ${button("Show all", { type: "Narrow", value: null })}</div>`}
    <div class="sx-words" data-key="words" ${!words && "hidden"}>${words}</div><div class="sx-reader sx-contents" data-key="reader">${result.reader(now)}</div>`;
}

function showAll() {
  const panels = pageData.remarks.length + pageData.themes.length ? ["Read", "Names", "Methods"] : ["Read", "Methods"];
  const parts = {
    ".sx-range": html`${now.window && "zoomed to "}${result.range(now)}`,
    ".sx-page-tools": html`${now.window && button("Zoom out", { type: "ZoomOut" }, "sx-button")}`,
    ".sx-menus": html`${panels.map((panel) => tab(panel, { type: "OpenPanel", panel }, panel === now.panel))}`,
    ".sx-key": html`${result.tools(now)}${result.scene(now).key.map((line) => html`<span>${line}</span>`)}`,
    ".sx-side": side(),
    ".sx-status": html`${now.message && html`<div class="sx-notice sx-error" role="alert">${now.message} ${button("×", { type: "Dismiss" })}</div>`}`,
  };
  for (const [selector, inside] of Object.entries(parts)) morph(document.querySelector(selector), inside);
  result.draw(now);
}

listenToControls(document.body, dispatch);
showAll();
new ResizeObserver(() => result.picture.hasOtherSize() && result.draw(now)).observe(all(document, ".sx-room")[0]);
