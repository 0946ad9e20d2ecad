// The heatmap's cells on a canvas. They follow the slider at once, without the kernel.

import { element } from "./dom.js";
import { colourOf, edgesAtValue, explainCell, partAt, Table, upTo } from "./levels.js";

const ACCENT = "#e69f00";
const SVG = "http://www.w3.org/2000/svg";
const LEAST_DRAG = 6; // pixels

export class Cells {
  /** @param {(event: object) => unknown} send */
  constructor(host, send) {
    this.host = host;
    this.send = send;
    /** @type {HTMLCanvasElement[]} */
    this.canvases = [];
    this.painted = new WeakMap();
    this.tip = element("div", "sx-tip");
    this.band = element("div", "sx-band");
    this.tip.hidden = this.band.hidden = true;
    this.arcs = document.createElementNS(SVG, "svg");
    this.arcs.classList.add("sx-arcs");
    this.arcs.append(document.createElementNS(SVG, "path"));
    host.append(this.tip, this.band, this.arcs);
  }

  // `view` is the level that the labels are of. While the slider is elsewhere, they are dimmed.
  paint(levels, view, value = view.value) {
    const isLabelled = value === view.value;
    const edges = isLabelled ? [view.segmentEdges, view.clusterEdges] : edgesAtValue(levels, value);
    // When the labels of a level arrive, its cells have mostly been worked out already.
    const known = this.shown?.levels === levels && this.shown.level === edges.join(";") ? this.shown : null;
    const table = known?.table ?? new Table(levels, edges[0], edges[1]);
    const background = isLabelled ? view.background : levels.backgrounds[value];
    const selected = view.leaf === null ? null : partAt(table.clusterEdges, view.leaf);
    const segments = table.segmentsIn(view.panes[0].start, view.panes.at(-1).stop);
    let rows = isLabelled ? view.rows : upTo(table.clusterTotals.length);
    if (!isLabelled && view.mostRows) rows = table.tellingClusters(segments, view.mostRows, background, selected);
    const inView = [view.measure, segments, rows].join(";");
    const strengths =
      known?.inView === inView ? known.strengths : table.strengths(view.measure, segments, rows, background);
    this.shown = {
      levels,
      level: edges.join(";"),
      inView,
      view,
      table,
      rows,
      segments,
      strengths,
      selected,
      isLabelled,
    };

    this.host.classList.toggle("sx-behind", !isLabelled);
    this.tip.hidden = true;
    for (const spare of this.canvases.splice(view.panes.length)) spare.remove();
    view.panes.forEach((pane, number) => {
      this.canvases[number] ??= this.addCanvas(number);
      const { unit, cut, marks, parallels } = view;
      const ink = getComputedStyle(this.host).color;
      const look = JSON.stringify([pane, unit, cut, marks, parallels, selected, ink, devicePixelRatio]);
      const last = this.painted.get(this.canvases[number]);
      if (last?.strengths !== strengths || last.look !== look) this.paintPane(this.canvases[number], pane);
      this.painted.set(this.canvases[number], { strengths, look });
      this.canvases[number].dataset.cells = `${table.segmentTotals.length} x ${table.clusterTotals.length}`;
    });
    this.joinParallels(view);
  }

  // An arc from the selected segment to each that is like it, also from one pane to another.
  joinParallels({ panes, unit, parallels }) {
    const pointOf = (place) => {
      const pane = panes.find(({ start, stop }) => start <= place && place < stop);
      return pane && [pane.box[0] + (pane.box[2] * (place - pane.start)) / (pane.stop - pane.start), pane.box[1] + 4];
    };
    const from = unit === null ? null : pointOf(unit);
    const ends = from ? parallels.map(([start, stop]) => pointOf((start + stop) / 2)).filter(Boolean) : [];
    const arcs = ends.map(([x, y]) => `M${from} Q${(from[0] + x) / 2},${(from[1] + y) / 2 + 44} ${x},${y}`);
    this.arcs.firstElementChild.setAttribute("d", arcs.join(" "));
  }

  paintPane(canvas, { box: [left, top, across, down], start, stop }) {
    const { view, table, rows, segments, strengths, selected } = this.shown;
    const [width, height] = [across, down].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
    const xOf = (unit) => Math.round((width * (Math.min(stop, Math.max(start, unit)) - start)) / (stop - start));
    const xs = [...segments, segments.at(-1) + 1].map((segment) => xOf(table.units[segment]));
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let y = 0, lastRow = -1; y < height; y++) {
      const row = Math.floor(((y + 0.5) * rows.length) / height);
      const line = y * width;
      if (row === lastRow) pixels.copyWithin(line, line - width, line);
      for (let column = 0; row !== lastRow && column < segments.length; column++) {
        pixels.fill(colourOf(strengths[row * segments.length + column]), line + xs[column], line + xs[column + 1]);
      }
      lastRow = row;
    }
    Object.assign(canvas, { width, height });
    canvas.style.cssText = `left: ${left}px; top: ${top}px; width: ${across}px; height: ${down}px`;
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    pen.putImageData(image, 0, 0);

    const isInPane = (unit) => unit !== null && unit >= start && unit < stop;
    const rowHeight = height / rows.length;
    const row = rows.indexOf(selected);
    const segment = view.unit === null ? null : partAt(table.units, view.unit);
    const [from, to] = segment === null ? [-5, width + 5] : table.units.slice(segment, segment + 2).map(xOf);
    // One thin frame marks the selection: a cell, or else its whole row or column.
    Object.assign(pen, { strokeStyle: getComputedStyle(this.host).color, lineWidth: 1.5 * devicePixelRatio });
    if ((segment !== null || row >= 0) && (to > from || isInPane(view.unit))) {
      if (row < 0) pen.strokeRect(from - 1, -5, to - from + 2, height + 10);
      else pen.strokeRect(from - 1, row * rowHeight - 1, to - from + 2, rowHeight + 2);
    }
    if (isInPane(view.cut)) pen.strokeRect(xOf(view.cut), -5, 0.1, height + 10);
    Object.assign(pen, { strokeStyle: ACCENT, fillStyle: getComputedStyle(this.host).color });
    for (const [first, last] of view.parallels.map((ends) => ends.map(xOf))) {
      if (last > first) pen.strokeRect(first, -5, last - first, height + 10);
    }
    if (row < 0) return;
    const reach = Math.max(0.25 * rowHeight, 4);
    for (const unit of view.marks.filter(isInPane)) {
      pen.fillRect(xOf(unit + 0.5), (row + 0.5) * rowHeight - reach, 1, 2 * reach);
    }
  }

  // What is under the pointer in one pane.
  at(number, { clientX, clientY }) {
    const { view, table, rows } = this.shown;
    const { start, stop } = view.panes[number];
    const box = this.canvases[number].getBoundingClientRect();
    const share = (offset, length) => Math.min(0.999999, Math.max(0, offset / length));
    const unit = Math.floor(start + (stop - start) * share(clientX - box.left, box.width));
    const cluster = rows[Math.floor(rows.length * share(clientY - box.top, box.height))];
    return { unit, segment: partAt(table.units, unit), cluster };
  }

  addCanvas(number) {
    const canvas = this.host.appendChild(element("canvas", "sx-cells"));
    let pressed = null;
    const isDrag = (event) => pressed && Math.abs(event.clientX - pressed.clientX) > LEAST_DRAG;
    canvas.onpointerdown = (event) => {
      pressed = event.button === 0 ? event : null;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) =>
      isDrag(event) ? this.showBand(canvas, pressed, event) : this.showTip(number, event);
    canvas.onpointerleave = () => {
      this.tip.hidden = true;
    };
    canvas.onpointerup = (event) => {
      const { unit, cluster } = this.at(number, event);
      if (isDrag(event)) {
        const other = this.at(number, pressed).unit;
        this.send({ type: "Zoom", start: Math.min(unit, other), stop: Math.max(unit, other) + 1 });
      } else if (pressed) {
        this.send({ type: "SelectPart", unit, group: this.shown.table.clusterEdges[cluster] });
      }
      pressed = null;
      this.band.hidden = true;
    };
    return canvas;
  }

  showBand(canvas, from, to) {
    const left = Math.min(from.clientX, to.clientX) - this.host.getBoundingClientRect().left;
    const width = Math.abs(from.clientX - to.clientX);
    this.band.style.cssText = `left: ${left}px; width: ${width}px; top: ${canvas.style.top}; height: ${canvas.style.height}`;
    this.band.hidden = false;
    this.tip.hidden = true;
  }

  showTip(number, event) {
    const { view, table, isLabelled } = this.shown;
    const { segment, cluster } = this.at(number, event);
    const titles = isLabelled ? [view.segmentTitles[segment], view.clusterTitles[cluster]] : [];
    this.tip.replaceChildren(
      ...titles.map((title) => element("b", "", title)),
      ...explainCell(table, segment, cluster, view.isOfTopics).map((line) => element("div", "", line)),
    );
    this.tip.hidden = false;
    const box = this.host.getBoundingClientRect();
    const beside = (place, size, room) => Math.max(0, place + 14 + size > room ? place - 14 - size : place + 14);
    this.tip.style.left = `${beside(event.clientX - box.left, this.tip.offsetWidth, box.width)}px`;
    this.tip.style.top = `${beside(event.clientY - box.top, this.tip.offsetHeight, box.height)}px`;
  }
}
