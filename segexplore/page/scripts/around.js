// All that stands around a heatmap's cells: names, ticks, trees, bands and strips. Boxes are
// [left, top, width, height] in pixels.

import { upTo } from "../../views/scripts/levels.js";
import { html } from "./markup.js";
import { splitOf, totalsByValue } from "./sides.js";
import { between, sum } from "./text.js";
import { nodesOf } from "./typicality.js";

const [LINE, TICK, BINS, VALUES] = [14, 76, 100, 5];

function placed([left, top, width, height]) {
  return `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
}

export function label(text, box, style = "", event = null) {
  if (!event) return html`<div class="${style}" style="${placed(box)}" title="${text}">${text}</div>`;
  return html`<button type="button" class="${style}" style="${placed(box)}" title="${text}" data-click="${JSON.stringify(event)}">${text}</button>`;
}

function drawing(box, view, inside) {
  return html`<svg style="${placed(box)}" viewBox="${view.join(" ")}" preserveAspectRatio="none">${inside}</svg>`;
}

// The weightiest of these marks that keep their distance.
function spaced(marks, gap) {
  const shown = [];
  for (const mark of marks.toSorted((a, b) => b.weight - a.weight)) {
    if (shown.every((other) => Math.abs(other.at - mark.at) >= gap)) shown.push(mark);
  }
  return shown;
}

function xOf({ box, start, stop }, unit) {
  return box[0] + (box[2] * (Math.min(stop, Math.max(start, unit)) - start)) / (stop - start);
}

export function rowNames(level, rows, selected, { box: [left, top, , height] }) {
  const surplus = (cluster) =>
    sum(upTo(level.table.segmentTotals.length).map((own) => Math.max(0, level.table.value("cmi", own, cluster))));
  const marks = rows.map((cluster, row) => ({
    cluster,
    at: top + ((row + 0.5) * height) / rows.length,
    weight: cluster === selected ? 9 : surplus(cluster) + Number(Boolean(level.remark("cluster", cluster))),
  }));
  return spaced(marks, 12).map(({ cluster, at }) =>
    label(level.rowName(cluster), [0, at - LINE / 2, left - 5, LINE], "sx-row-name", {
      type: "SelectPart",
      unit: null,
      group: level.table.clusterEdges[cluster],
    }),
  );
}

export function ticks(data, pane, top) {
  const { start, stop, box } = pane;
  let marks = data.sections
    .filter(([, from, to]) => from < stop && to > start)
    .map(([name, from, to]) => ({ name, at: xOf(pane, from), weight: to - from }));
  if (marks.length < 3 || data.isDated) {
    const count = Math.max(2, Math.floor(box[2] / 45));
    const units = upTo(count).map((place) => start + Math.floor(((stop - start) * place) / count));
    marks = units.map((unit) => ({ name: data.places[unit], at: xOf(pane, unit), weight: 0 }));
  }
  return spaced(marks, 19).map(({ name, at }) => label(name, [at - TICK - 4, top, TICK, LINE], "sx-tick"));
}

export function band(name, spans, pane, top) {
  const boxes = spans
    .filter(({ start, stop }) => start < pane.stop && stop > pane.start)
    .map(({ title, start, stop }) =>
      label(title, [xOf(pane, start), top, xOf(pane, stop) - xOf(pane, start), LINE], "sx-part", {
        type: "Zoom",
        start,
        stop,
      }),
    );
  return html`${label(name, [0, top, pane.box[0] - 5, LINE], "sx-row-name")}${boxes}`;
}

export function cutMarks(data, table, pane, top) {
  const cuts = between(1, table.units.length - 1).filter(
    (cut) => table.units[cut] > pane.start && table.units[cut] < pane.stop,
  );
  const mark = (cut) =>
    html`<path d="M${xOf(pane, table.units[cut]) - 3} 1h6l-3 6z" fill="${data.isFirmCut[table.segmentEdges[cut] - 1] ? "#8a8a8a" : "none"}"/>`;
  return drawing([pane.box[0], top, pane.box[2], 8], [pane.box[0], 0, pane.box[2], 8], cuts.map(mark));
}

// The open part of a tree, over the parts of this level. `places` are their middles.
export function tree(steps, edges, places, box, extent, isUpright) {
  const own = edges.slice(1, -1).map((edge) => steps[edge - 1]);
  const [order, parents] = [upTo(own.length).sort((a, b) => own[a] - own[b]), nodesOf(own).slice(places.length)];
  const tops = places.map((place) => [place, 0]);
  const point = (along, height) => (isUpright ? `${along} ${1.05 - height}` : `${height} ${along}`);
  const strokes = order.map((gap, rank) => {
    const [[a, low], [b, high], height] = [tops[parents[gap][0]], tops[gap + 1], (rank + 1) / own.length];
    tops[parents[gap][0]] = [(a + b) / 2, height];
    return `M${point(a, low)}L${point(a, height)}L${point(b, height)}L${point(b, high)}`;
  });
  const [from, length] = [extent[0], extent[1] - extent[0]];
  return drawing(
    box,
    isUpright ? [from, 0, length, 1.05] : [0, from, 1.05, length],
    html`<path d="${strokes.join("")}"/>`,
  );
}

// Each has a name, a height, a colour, and for a run of units an amount and what a click does.
export function stripsOf(data, state, [start, stop]) {
  const [split, words] = [
    splitOf(data, state),
    (units) => Math.max(1, sum(units.map((unit) => data.wordsPerUnit[unit]))),
  ];
  const sizes = split ? totalsByValue(split, between(start, stop), (unit) => data.wordsPerUnit[unit]) : [];
  const ranked = upTo(sizes.length)
    .filter((code) => sizes[code])
    .sort((a, b) => sizes[b] - sizes[a]);
  const groups =
    ranked.length > VALUES + 1
      ? [...ranked.slice(0, VALUES).map((code) => [code]), ranked.slice(VALUES)]
      : ranked.map((code) => [code]);
  const values = groups.map((codes, number) => ({
    name: codes.length > 1 ? "(others)" : split.names[codes[0]],
    height: 13,
    colour: data.hues[number],
    isShare: true,
    amount: (units) =>
      sum(units.map((unit) => (codes.includes(split.codes[unit]) ? data.wordsPerUnit[unit] : 0))) / words(units),
    event: () => ({ type: "Narrow", value: codes.length > 1 ? null : split.names[codes[0]] }),
  }));
  const themes = data.themes.map(({ name, query, units: uses }) => ({
    name,
    height: 22,
    colour: "#e69f00",
    isShare: false,
    amount: (units) => uses.filter((unit) => unit >= units[0] && unit <= units.at(-1)).length / words(units),
    event: (unit) => ({ type: "LookUp", query, unit }),
  }));
  return [...values, ...themes];
}

export function strip({ name, height, colour, isShare, amount, event }, { box, start, stop }, top) {
  const edges = [...new Set(upTo(BINS + 1).map((bin) => start + Math.floor(((stop - start) * bin) / BINS)))];
  const amounts = edges.slice(1).map((edge, bin) => amount(between(edges[bin], edge)));
  const most = isShare ? 1 : Math.max(...amounts);
  const bars = amounts.map(
    (own, bin) =>
      own > 0 &&
      html`<rect x="${edges[bin]}" width="${edges[bin + 1] - edges[bin]}" y="${1 - Math.max(0.15, own / most)}" height="1" fill="${colour}" data-click="${JSON.stringify(event(edges[bin]))}"/>`,
  );
  return html`${label(name, [0, top + (height - LINE) / 2, box[0] - 5, LINE], "sx-row-name")}${drawing([box[0], top + 2, box[2], height - 2], [start, 0, stop - start, 1], bars)}`;
}
