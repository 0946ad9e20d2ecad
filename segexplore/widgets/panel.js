// HTML from Python, in which clicks go back to Python. It also hands files to the browser.

function save(name, url) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

async function download(model, { name, figure }, buffers) {
  try {
    if (figure) {
      const Plotly = await plotlyLoaded().promise;
      const format = name.split(".").pop();
      const { width, height } = figure.layout;
      const options = { format, width, height, scale: format === "png" ? 3 : 1 };
      save(name, await Plotly.toImage({ ...figure, config: CONFIG }, options));
    } else {
      const url = URL.createObjectURL(new Blob(buffers));
      save(name, url);
      setTimeout(() => URL.revokeObjectURL(url), 60_000);
    }
  } catch (error) {
    model.send({ kind: "failure", value: `The download failed: ${error}` });
  }
}

export default () => {
  const visibleViews = new Set();
  return {
    initialize({ model }) {
      model.on("msg:custom", (message, buffers) => download(model, message, buffers));
    },
    render({ model, el }) {
      el.classList.add("sx-panel");
      function show() {
        const focused = el.contains(document.activeElement) && document.activeElement.textContent;
        el.innerHTML = model.get("html");
        const [list, chosen] = [el.querySelector(".sx-scroll"), el.querySelector(".sx-scroll .sx-chosen")];
        if (chosen) list.scrollTop = chosen.getBoundingClientRect().top - list.getBoundingClientRect().top - 60;
        // The button that failed may be a screen away from the message.
        el.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
        if (focused) {
          const buttons = [...el.querySelectorAll("button")];
          (buttons.find((button) => button.textContent === focused) ?? buttons[0])?.focus({ preventScroll: true });
        }
      }
      el.addEventListener("click", ({ target }) => {
        const source = target.closest("[data-sx], [data-term]");
        if (!source) return;
        const { sx, term } = source.dataset;
        // Selecting text to copy it ends in a click too.
        if (sx || getSelection().isCollapsed) model.send(sx ? JSON.parse(sx) : { kind: "term", value: Number(term) });
      });
      // Keys inside the explorer are for its controls: Enter must not start editing the cell.
      const unwatch = watchVisibility(model, el, visibleViews, () => {
        (el.closest(".sx-explorer") ?? el).dataset.lmSuppressShortcuts = "true";
      });
      model.on("change:html", show);
      show();
      return () => {
        unwatch();
        model.off("change:html", show);
      };
    },
  };
};
