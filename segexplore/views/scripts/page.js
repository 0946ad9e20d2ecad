// The behaviour of an exported page. Strings of HTML in its data were escaped when it was written.

import { all, element } from "./dom.js";
import { partAt, unpack } from "./levels.js";
import { Plot } from "./plot.js";

const data = JSON.parse(document.getElementById("data").textContent);
const [[host], [words], [reader], [slider]] = ["[data-plot]", ".sx-words", ".sx-reader", ".sx-ratio input"].map(
  (selector) => all(document, selector),
);

function showCell({ type, unit, group }) {
  if (type !== "SelectPart") return;
  const frame = data.frames[slider.value];
  const edges = frame.figure.cells.segmentEdges.map((leaf) => data.levels.units[leaf]);
  const segment = partAt(edges, unit);
  words.innerHTML = frame.words[partAt(frame.figure.cells.clusterEdges, group)];
  const passages = data.units
    .slice(edges[segment], edges[segment + 1])
    .map(([label, text]) => element("p", "sx-passage", element("span", "sx-label", label), " ", text));
  reader.replaceChildren(element("div", "sx-scroll", ...passages));
}

function showKeyword({ unit, topic, term }) {
  [words.innerHTML, reader.innerHTML] = data.entries[[unit, topic, term].join()] ?? ["", ""];
}

if (slider) {
  const plot = new Plot(host, showCell);
  const levels = { ...data.levels, counts: unpack(data.levels.counts) };
  Object.assign(slider, { max: data.frames.length - 1, value: data.first });
  slider.oninput = async () => {
    document.querySelector(".sx-reading").textContent = data.frames[slider.value].reading;
    await plot.draw(globalThis.Plotly, data.frames[slider.value].figure);
    plot.paintCells(levels);
  };
  slider.oninput();
} else {
  new Plot(host, showKeyword).draw(globalThis.Plotly, data.figure);
}
