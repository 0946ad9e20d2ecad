// Draws a figure in a notebook or in an exported page.

const CONFIG = { displayModeBar: false, typesetMath: false, doubleClick: false, showTips: false };

const MANY_CELLS = 5000;

function unpack({ dtype, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new { u2: Uint16Array, i4: Int32Array, f4: Float32Array, f8: Float64Array }[dtype](bytes.buffer);
}

function explainCell(cells, counts, row, column) {
  const count = counts[row * cells.columns.length + column];
  const expected = (cells.rowTotals[row] * cells.columnTotals[column]) / cells.total;
  const ratio = count / expected;
  let verdict = "about as many as chance would give";
  if (ratio >= 1.1) verdict = `${ratio.toFixed(1)} times what chance would give`;
  if (ratio <= 0.9) verdict = `${Math.round(100 * ratio)}% of what chance would give`;
  const cmi = count ? (count / cells.total) * Math.log(ratio) : 0;
  return (
    `<b>${cells.columns[column]}</b><br>${cells.rows[row]}<br>` +
    `These words occur ${count.toLocaleString("en")} time${count === 1 ? "" : "s"} here:<br>` +
    `${verdict} (${expected.toFixed(expected < 10 ? 1 : 0)}).<br>` +
    `CMI ${Number((1000 * cmi).toPrecision(2))} millinats`
  );
}

// A fine grid has 60,000 cells, so each one's sentence is written only when it is hovered.
function withCellText(trace) {
  const cells = trace.meta?.cells;
  if (!cells) return { ...trace };
  let counts;
  const text = cells.rows.map(
    (_, row) =>
      new Proxy(new Array(cells.columns.length), {
        get: (list, key) =>
          typeof key === "string" && /^\d+$/.test(key)
            ? explainCell(cells, (counts ??= unpack(cells.counts)), row, Number(key))
            : list[key],
      }),
  );
  return { ...trace, text, hoverinfo: "text", meta: { kind: trace.meta.kind } };
}

function palette(colorscale) {
  const pen = new OffscreenCanvas(257, 1).getContext("2d", { willReadFrequently: true });
  pen.fillStyle = pen.createLinearGradient(0, 0, 257, 0);
  for (const [place, colour] of colorscale) pen.fillStyle.addColorStop(place, colour);
  pen.fillRect(0, 0, 257, 1);
  return new Uint32Array(pen.getImageData(0, 0, 257, 1).data.buffer);
}

// The cells between two places of the text, as a picture with one line per row.
function paintCells(trace, [left, right], width) {
  const [values, colours, { zmin, zmax }] = [unpack(trace.z), palette(trace.colorscale), trace];
  const pixel = (x) => Math.round((width * (Math.min(right, Math.max(left, x)) - left)) / (right - left));
  const starts = Array.from(unpack(trace.x), pixel);
  const image = new ImageData(width, values.length / (starts.length - 1));
  const pixels = new Uint32Array(image.data.buffer);
  for (let line = 0, cell = 0; line < pixels.length; line += width) {
    for (let column = 0; column < starts.length - 1; column++, cell++) {
      const share = Math.min(1, Math.max(0, (values[cell] - zmin) / (zmax - zmin)));
      pixels.fill(colours[Math.round(256 * share)], line + starts[column], line + starts[column + 1]);
    }
  }
  return image;
}

function layCells(element, trace, { width, height, margin, xaxis, yaxis }) {
  const across = (width - margin.l - margin.r) * xaxis.domain[1];
  const down = (height - margin.t - margin.b) * yaxis.domain[1];
  const image = paintCells(trace, xaxis.range, Math.ceil(across * devicePixelRatio));
  const canvas = element.querySelector(".sx-cells") ?? document.createElement("canvas");
  Object.assign(canvas, { className: "sx-cells", width: image.width, height: image.height });
  canvas.style = `left: ${margin.l}px; top: ${height - margin.b - down}px; width: ${across}px; height: ${down}px`;
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  if (!canvas.isConnected) element.prepend(canvas);
}

// Plotly paints uneven columns cell by cell, which is too slow for a slider. So until the pointer
// comes to use it, a fine heatmap is one clear cell over our canvas, without the click targets.
async function draw(Plotly, element, figure, width) {
  const layout = () => ({ ...structuredClone(figure.layout), width });
  async function inFull() {
    element.onpointermove = null;
    element.querySelector(".sx-cells")?.remove();
    await Plotly.react(element, figure.data.map(withCellText), layout(), CONFIG);
  }
  const [first, ...others] = figure.data;
  const cells = first?.meta?.cells;
  const pointedAt = element.matches(":hover") && !document.activeElement?.matches(":focus-visible");
  if (!cells || cells.rows.length * cells.columns.length < MANY_CELLS || pointedAt) return inFull();

  const sketch = { ...first, x: figure.layout.xaxis.range, y: [-0.5, 0.5], z: [[0]], meta: null };
  await Plotly.react(element, [sketch, ...others.filter((trace) => !trace.meta)], layout(), CONFIG);
  layCells(element, first, layout());
  element.onpointermove = inFull;
}

function clicked(event) {
  const point = event.points[0];
  return { kind: point.data.meta?.kind, index: point.pointIndex ?? point.pointNumber, value: point.customdata };
}
