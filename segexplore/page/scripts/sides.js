// What the pages of grids and of timelines share beside the picture: the split, matches and names.

import { button, html, listing, panel, plural } from "./markup.js";

const USERS = 12;

export function narrowed({ split }, state, units, unitOf = (unit) => unit) {
  if (!split || state.narrowed === null) return units;
  const code = split.names.indexOf(state.narrowed);
  const codes = new Set(code < 0 ? split.others.codes : [code]);
  return units.filter((entry) => codes.has(split.codes[unitOf(entry)]));
}

// How many of these finds each value of the split has. Each find has a `unit`.
export function usersView({ split }, state, finds) {
  if (!split || !finds.length) return html``;
  const counts = new Map();
  for (const { unit } of finds) {
    const name = split.names[split.codes[unit]];
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const row = ([name, count]) => {
    const link = button(name, { type: "Narrow", value: name === state.narrowed ? null : name });
    return html`<tr><td>${link}</td><td>${count.toLocaleString("en")}</td></tr>`;
  };
  const largest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, USERS);
  return html`<table class="sx-table sx-users"><thead><tr><th>${split.column}</th><th>count</th></tr></thead>
    <tbody>${largest.map(row)}</tbody></table>`;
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
  if (!text.texts) {
    return panel(state, `“${sought}” occurs ${plural(data.termTotals[state.term], "time")} in all`);
  }
  const everywhere = hitsOf(text, state);
  const inView = new Set(units);
  const here = everywhere.filter((hit) => inView.has(hit.unit));
  const hits = narrowed(data, state, here, (hit) => hit.unit);
  const isPart = hits.length < everywhere.length;
  const title = `“${sought}” occurs ${plural(hits.length, "time")}${isPart ? " here" : ""}`;
  const total = html`<p class="sx-hint">In the whole text it occurs ${plural(everywhere.length, "time")}.</p>`;
  const above = html`${isPart && total}${usersView(data, state, here)}`;
  const opensAt = hits.filter((hit) => hit.unit < from).length;
  return listing(state, title, hits, (hit) => text.snippet(hit), { above, opensAt });
}

export function remarkView({ name, note }) {
  return (name || note) && html`<div><b>${name}</b> ${note}</div>`;
}

export function namesView(data) {
  const themes = data.themes.map(({ name, query }) => {
    const link = button(query, { type: "LookUp", query });
    return html`<div class="sx-entry"><b>${name}</b><div class="sx-hint">theme: ${link}</div></div>`;
  });
  const remarks = data.remarks.map((remark, id) => {
    const where = remark.goal ? button(remark.about, { type: "ShowRemark", id }) : "it has no place in this result";
    return html`<div class="sx-entry"><b>${remark.name}</b> ${remark.note}<div class="sx-hint">${where}</div></div>`;
  });
  return html`${themes}${remarks}`;
}
