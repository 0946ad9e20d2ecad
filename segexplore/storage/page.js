// The behaviour of an exported page. Strings of HTML in the data were escaped when it was written.

const data = JSON.parse(document.getElementById("data").textContent);
const [reader, plot] = [".sx-reader", ".sx-heatmap > div, .sx-timeline > div"].map((s) => document.querySelector(s));
const PAGE = 20;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function showPassages(level, segment, cluster, first = 0) {
  const escaped = level.words[cluster].map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const words = new RegExp(`((?<!\\p{Lowercase})(?:${escaped.join("|")})(?!\\p{Lowercase}))`, "iu");
  const units = data.units.slice(level.edges[segment], level.edges[segment + 1]);
  reader.innerHTML = level.segments[segment];
  if (!units.length) reader.append(element("div", "sx-hint", "The text was left out of this page."));
  for (const [label, text] of units.slice(first, first + PAGE)) {
    const parts = text.split(words).map((part, place) => (place % 2 ? element("mark", "", part) : part));
    reader.append(element("p", "sx-passage", element("span", "sx-label", label), " ", ...parts));
  }
  for (const [name, target] of [["‹ Previous", first - PAGE], ["Next ›", first + PAGE]]) {
    if (target < 0 || target >= units.length) continue;
    reader.appendChild(element("button", "sx-button", name)).onclick = () => showPassages(level, segment, cluster, target);
  }
}

async function gridPage() {
  const slider = document.querySelector(".sx-ratio input");
  const level = () => data.levels[slider.value];
  function select(cluster, segment) {
    document.querySelector(".sx-words").innerHTML = level().clusters[cluster];
    showPassages(level(), segment, cluster);
  }
  slider.oninput = () => {
    document.querySelector(".sx-ratio b").textContent = level().reading;
    select(0, 0);
    return draw(Plotly, plot, level().figure, data.width);
  };
  await slider.oninput();
  plot.on("plotly_click", (event) => clicked(event).kind === "cell" && select(...clicked(event).index));
}

async function timelinePage() {
  reader.append(element("div", "sx-hint", "Click a keyword or a segment."));
  await draw(Plotly, plot, data.figure, data.width);
  plot.on("plotly_click", (event) => {
    const [topic, segment, term] = clicked(event).value;
    const snippets = term < 0 ? "" : (data.entries[[topic, segment, term]] ?? "");
    reader.innerHTML = data.entries[[topic, segment, -1]] + snippets;
  });
}

data.levels ? gridPage() : timelinePage();
