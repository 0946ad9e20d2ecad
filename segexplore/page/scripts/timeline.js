// The page of a timeline. Its `group` is a topic, and its window is in shares of the time span.

import { all, element } from "../../views/scripts/dom.js";
import { upTo } from "../../views/scripts/levels.js";
import { Plot } from "../../views/scripts/plot.js";
import { button, html, listing, plural } from "./markup.js";
import { concordanceView, hitsOf, narrowed, remarkOn, remarkView, usersView } from "./sides.js";
import { between } from "./text.js";

const KEYWORDS = 24;

export class TimelinePage {
  constructor(text, send) {
    this.text = text;
    this.data = text.data;
    this.send = send;
    this.plots = [];
    this.stage = all(document, ".sx-stage")[0];
  }

  focus({ unit, group, window }) {
    const topic = this.data.topics[group];
    const cuts = topic?.edges.slice(1, -1).map((edge) => topic.documents[edge]);
    const segment = topic?.documents.length && unit !== null ? cuts.filter((cut) => cut <= unit).length : null;
    let units = topic?.documents ?? upTo(this.text.length);
    if (segment !== null) units = units.slice(topic.edges[segment], topic.edges[segment + 1]);
    const isInView = (own) => this.data.positions[own] >= window[0] && this.data.positions[own] <= window[1];
    return { topic, segment, units: window ? units.filter(isInView) : units };
  }

  // Each returns what changes in the state.
  selectPart({ unit, group }) {
    return { unit, group };
  }

  selectTerm(term, { unit, group }) {
    return { unit, group, term };
  }

  read(passage, { unit, group, term, query }) {
    return { unit, group, term, query, passage };
  }

  zoom({ start, stop }) {
    return { window: [start, stop] };
  }

  move({ across, down }, state) {
    const { topics } = this.data;
    const group = state.group === null ? 0 : (state.group + down + topics.length) % topics.length;
    const segment = Math.max(
      0,
      Math.min(topics[group].dates.length - 1, (this.focus(state).segment ?? -across) + across),
    );
    return { group, unit: topics[group].documents[topics[group].edges[segment]] ?? null };
  }

  goTo({ place }) {
    return { group: place[0] };
  }

  about({ place }) {
    return `topic ${place[0]}`;
  }

  range(state) {
    const { units } = this.focus({ unit: null, group: null, window: state.window ?? [0, 1] });
    return units.length ? this.text.range(units[0], units.at(-1) + 1) : "no dates";
  }

  words(state) {
    const { topic, segment } = this.focus(state);
    if (!topic) return null;
    const chip = (term) =>
      button(this.data.words[term], { type: "SelectTerm", term }, `sx-chip ${term === state.term ? "sx-chosen" : ""}`);
    const hint = topic.hasNoChange
      ? "No change: its words vary over time no more than by chance."
      : segment !== null && `Keywords of ${topic.dates[segment]}`;
    return html`<div class="sx-heading"><b>Topic ${state.group}: ${topic.title}</b></div>
      ${remarkView(remarkOn(this.data, "topic", [state.group, state.group + 1]))}<div class="sx-hint">${hint}</div>
      <div class="sx-scroll sx-chips">${(topic.keywords[segment] ?? topic.terms).slice(0, KEYWORDS).map(chip)}</div>`;
  }

  reader(state) {
    const [{ text, data }, { topic, units }] = [this, this.focus(state)];
    if (state.passage !== null && text.texts) {
      return listing(state, "One document", [state.passage], (unit) =>
        text.passage(unit, () => false, false, hitsOf(text, state)),
      );
    }
    if (state.query || state.term !== null) return concordanceView(text, state, units, state.query ? state.unit : 0);
    if (!topic && state.narrowed === null) {
      const entry = (
        group,
      ) => html`<div class="sx-entry"><i class="sx-swatch" style="background: ${data.topics[group].colour}"></i>
        ${button(`${group} ${data.topics[group].title}`, { type: "SelectPart", unit: null, group })}
        <span class="sx-hint">${plural(data.topics[group].documents.length, "document")}</span></div>`;
      return listing(state, plural(data.topics.length, "topic"), upTo(data.topics.length), entry);
    }
    const [own, shown] = [new Set(units), narrowed(data, state, units)];
    const above =
      topic && units.length
        ? usersView(
            data,
            state,
            between(units[0], units.at(-1) + 1),
            (unit) => Number(own.has(unit)),
            () => 1,
          )
        : html``;
    return listing(state, plural(shown.length, "document"), text.texts ? shown : [], (unit) => text.snippet({ unit }), {
      above,
    });
  }

  legend(state) {
    return html`${state.opened !== null && button("All topics", { type: "OpenTopic", topic: null })}
      <span>A thicker layer has more documents. Lines part its periods.${this.pictures(state).length > 1 && " Each picture has its own scale."}</span>`;
  }

  // Of the sizes that were drawn ahead, the largest that fits; or else the smallest.
  pictures({ opened, split }) {
    const name = opened === null ? (split && split === this.data.split && "split") || "" : `topic ${opened}`;
    const sizes = this.data.figures[name] ?? this.data.figures[""];
    const fits = ([{ layout }, ...others]) =>
      layout.width <= 1.1 * this.stage.clientWidth &&
      layout.height * (1 + others.length) <= 1.1 * this.stage.clientHeight;
    return sizes.findLast(fits) ?? sizes[0];
  }

  draw(state) {
    const pictures = this.pictures(state);
    for (const spare of this.plots.splice(pictures.length)) spare.host.remove();
    while (this.plots.length < pictures.length) {
      const host = element("div", `sx-plot ${this.plots.length ? "" : "sx-timeline"}`);
      Object.assign(host, { tabIndex: 0 }).dataset.plot = "timeline";
      this.plots.push(new Plot(this.stage.insertBefore(host, this.stage.lastElementChild), this.send));
    }
    for (const [number, plot] of this.plots.entries())
      plot.draw(globalThis.Plotly, this.stretched(pictures[number], plot.host, state));
  }

  stretched(picture, { clientWidth: width, clientHeight: height }, state) {
    const [figure, window] = [structuredClone(picture), state.window ?? [0, 1]];
    const { layout, data } = figure;
    const shrink = Math.min(1, (width - layout.margin.l) / (layout.width - layout.margin.l), height / layout.height);
    for (const trace of data.filter((own) => own.textfont))
      trace.textfont.size = trace.textfont.size.map((size) => size * shrink);
    const { segment } = this.focus(state);
    for (const trace of data.filter((own) => own.name === `${state.group},${segment}`))
      trace.line = { color: "#e69f00", width: 2.5 };
    layout.xaxis.range = window.map((share) => share * layout.xaxis.range[1]);
    return { data, window, layout: { ...layout, width, height } };
  }
}
