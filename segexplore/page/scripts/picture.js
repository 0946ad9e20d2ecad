// A picture that Python drew ahead, stretched to the room that the page has.

import { all } from "../../views/scripts/dom.js";
import { Plot } from "../../views/scripts/plot.js";

export function isSameWindow(one, other) {
  return String(one) === String(other);
}

// Python drew the whole and the exported zoom. Any other zoom is a magnified part of the whole.
export function sceneFor(scenes, window, exportedWindow) {
  if (window && scenes.exported && isSameWindow(window, exportedWindow)) return { ...scenes.exported, magnified: null };
  return { ...scenes.whole, magnified: window };
}

export class Picture {
  constructor(send) {
    this.host = all(document, ".sx-plot")[0];
    this.plot = new Plot(this.host, send);
    this.drawn = Promise.resolve();
  }

  hasOtherSize() {
    return this.size !== `${this.host.clientWidth} x ${this.host.clientHeight}`;
  }

  // `adjust` may change its copy of the figure. `levels` are needed if the figure has cells.
  draw(figure, adjust, levels = null) {
    Object.assign(this.host.style, { minWidth: `${figure.layout.width}px`, minHeight: `${figure.layout.height}px` });
    const copy = structuredClone(figure);
    Object.assign(copy.layout, { width: this.host.clientWidth, height: this.host.clientHeight });
    this.size = `${this.host.clientWidth} x ${this.host.clientHeight}`;
    adjust(copy);
    this.drawn = this.drawn.then(async () => {
      await this.plot.draw(globalThis.Plotly, copy);
      this.plot.paintCells(levels);
    });
  }
}
