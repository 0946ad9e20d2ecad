// What the pages of grids and of timelines share beside the picture: splits, matches and names.

import { upTo } from "../../views/scripts/levels.js";
import { button, html, listing, plural } from "./markup.js";
import { sum } from "./text.js";

const USERS = 12;

export function splitOf(data, state) {
  return data.splits.find((split) => split.column === state.split);
}

export function narrowed(data, state, units, unitOf = (unit) => unit) {
  const split = splitOf(data, state);
  return split && state.narrowed !== null
    ? units.filter((own) => split.names[split.codes[unitOf(own)]] === state.narrowed)
    : units;
}

export function totalsByValue(split, units, amountOf) {
  const totals = split.names.map(() => 0);
  for (const unit of units) totals[split.codes[unit]] += amountOf(unit);
  return totals;
}

// Who has these counts in these units, against each value's share of their sizes.
export function usersView(data, state, units, countOf, sizeOf) {
  const split = splitOf(data, state);
  if (!split) return html``;
  const [counts, sizes] = [countOf, sizeOf].map((amountOf) => totalsByValue(split, units, amountOf));
  const expected = sizes.map((size) => (sum(counts) * size) / Math.max(1, sum(sizes)));
  const weight = (code) => Math.max(counts[code], expected[code]);
  const codes = upTo(sizes.length)
    .filter((code) => sizes[code])
    .sort((a, b) => weight(b) - weight(a));
  const row = (code) => {
    const [name, ratio] = [split.names[code], counts[code] / expected[code] || 0];
    return html`<tr><td>${button(name, { type: "Narrow", value: name === state.narrowed ? null : name })}</td><td>${counts[code]}</td>
      <td>${expected[code].toFixed(expected[code] < 10 ? 1 : 0)}</td><td><span class="sx-bar" style="--share: ${33 * ratio}%">${ratio.toFixed(1)} ×</span></td></tr>`;
  };
  return html`<table class="sx-table sx-users"><thead><tr><th>${split.column}</th><th>count</th><th>expected</th><th></th></tr></thead>
    <tbody>${codes.slice(0, USERS).map(row)}</tbody></table>`;
}

export function hitsOf(text, state) {
  if (!text.texts) return [];
  if (state.query) return text.search(state.query);
  return state.term === null ? [] : text.usesOf(state.term);
}

// The matches within `units`, from the unit `from` on.
export function concordanceView(text, state, units, from) {
  const { data } = text;
  const sought = state.query || data.words[state.term];
  if (!text.texts) return listing(state, `“${sought}” occurs ${plural(data.termTotals[state.term], "time")}`, [], null);
  const [everywhere, inView, counts] = [hitsOf(text, state), new Set(units), new Int32Array(text.length)];
  const hits = narrowed(
    data,
    state,
    everywhere.filter((hit) => inView.has(hit.unit)),
    (hit) => hit.unit,
  );
  for (const hit of everywhere) counts[hit.unit]++;
  const title = `“${sought}” occurs ${plural(hits.length, "time")}${hits.length < everywhere.length ? " here" : ""}`;
  const above = html`${hits.length < everywhere.length && html`<p class="sx-hint">In the whole text it occurs ${plural(everywhere.length, "time")}.</p>`}
    ${usersView(
      data,
      state,
      units,
      (unit) => counts[unit],
      (unit) => data.wordsPerUnit[unit],
    )}`;
  return listing(state, title, hits, (hit) => text.snippet(hit), {
    above,
    opensAt: hits.filter((hit) => hit.unit < from).length,
  });
}

export function remarkOn(data, kind, [first, stop]) {
  return data.remarks.find((own) => own.kind === kind && own.place?.[0] === first && own.place[1] === stop);
}

export function remarkView(remark) {
  return remark && html`<div><b>${remark.name}</b> ${remark.note}</div>`;
}

export function namesView(data, about) {
  const themes = data.themes.map(
    ({ name, query }) =>
      html`<div class="sx-entry"><b>${name}</b><div class="sx-hint">theme: ${button(query, { type: "LookUp", query })}</div></div>`,
  );
  const remarks = data.remarks.map((remark, id) => {
    const where = remark.place ? button(about(remark), { type: "ShowRemark", id }) : "it has no place in this result";
    return html`<div class="sx-entry"><b>${remark.name}</b> ${remark.note}<div class="sx-hint">${where}</div></div>`;
  });
  return html`${themes}${remarks}`;
}
