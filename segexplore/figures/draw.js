// Draws a figure in a notebook or in an exported page.

const CONFIG = { displayModeBar: false, typesetMath: false, doubleClick: false, showTips: false };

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
  const decode = () => Uint8Array.from(atob(cells.counts.bdata), (c) => c.charCodeAt(0)).buffer;
  const text = cells.rows.map(
    (_, row) =>
      new Proxy(new Array(cells.columns.length), {
        get: (list, key) =>
          typeof key === "string" && /^\d+$/.test(key)
            ? explainCell(cells, (counts ??= new Int32Array(decode())), row, Number(key))
            : list[key],
      }),
  );
  return { ...trace, text, hoverinfo: "text", meta: { kind: trace.meta.kind } };
}

function draw(Plotly, element, figure, width) {
  const layout = { ...structuredClone(figure.layout), width };
  return Plotly.react(element, figure.data.map(withCellText), layout, CONFIG);
}

function clicked(event) {
  const point = event.points[0];
  return { kind: point.data.meta?.kind, index: point.pointIndex ?? point.pointNumber, value: point.customdata };
}
