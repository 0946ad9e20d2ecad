// A plotly figure that reports its width, clicks, drags and arrow keys to Python.

export default () => {
  const visibleViews = new Set();
  return {
    render({ model, el }) {
      const plot = el.appendChild(document.createElement("div"));
      el.classList.add("sx-plot");
      el.tabIndex = 0;
      el.setAttribute("role", "figure");
      el.setAttribute("aria-label", model.get("description"));
      el.dataset.lmSuppressShortcuts = "true";
      let Plotly, drawing = false, stale = true, drawnWidth = 0;

      // Only the newest figure is ever drawn, so that a dragged slider queues nothing.
      async function refresh() {
        if (drawing || !Plotly) return;
        drawing = true;
        try {
          while (el.clientWidth && model.get("figure")?.byteLength && (stale || drawnWidth !== el.clientWidth)) {
            const first = !plot.on;
            [stale, drawnWidth] = [false, el.clientWidth];
            const figure = JSON.parse(new TextDecoder().decode(model.get("figure")));
            await draw(Plotly, plot, figure, drawnWidth);
            if (first) listen();
            await new Promise(requestAnimationFrame);
          }
        } finally {
          drawing = false;
        }
      }

      function listen() {
        plot.on("plotly_click", (event) => model.send(clicked(event)));
        plot.on("plotly_clickannotation", ({ annotation }) => annotation.name && model.send({ kind: "name", value: annotation.name }));
        plot.on("plotly_relayout", (change) => {
          const value = [change["xaxis.range[0]"], change["xaxis.range[1]"]];
          if (value[0] !== undefined) model.send({ kind: "zoom", value });
        });
      }

      // plotly keeps a click from moving the focus, and a text box sends what was typed only then.
      el.addEventListener("pointerdown", () => document.activeElement?.matches("input") && document.activeElement.blur());
      el.addEventListener("keydown", (event) => {
        if (!event.key.startsWith("Arrow")) return;
        event.preventDefault();
        model.send({ kind: "key", value: event.key });
      });
      const changed = () => {
        stale = true;
        refresh();
      };
      model.on("change:figure", changed);
      const unwatch = watchVisibility(model, el, visibleViews, () => {
        if (el.clientWidth) model.set("width", el.clientWidth);
        setTimeout(refresh);
      });
      plotlyLoaded().promise.then((library) => {
        Plotly = library;
        refresh();
      });

      return () => {
        unwatch();
        model.off("change:figure", changed);
        Plotly?.purge(plot);
      };
    },
  };
};
