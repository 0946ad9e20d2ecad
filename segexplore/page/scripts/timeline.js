// The page of a timeline. Its `group` is a topic, and its window is in shares of the time span.

import { upTo } from "../../views/scripts/levels.js";
import { button, html, listing, plural, tab } from "./markup.js";
import { Picture, sceneFor } from "./picture.js";
import { concordanceView, hitsOf, narrowed, remarkView, usersView } from "./sides.js";

const KEYWORDS = 24;
const ROUNDING = 1e-9; // The positions of the documents are rounded to this.

export class TimelinePage {
  constructor(text, send) {
    this.text = text;
    this.data = text.data;
    this.picture = new Picture(send);
    this.firstState = { openTopic: this.data.openTopic, showsLines: this.data.showsLines };
  }

  focus({ unit, group, window }) {
    const topic = this.data.topics[group];
    const cuts = topic?.edges.slice(1, -1).map((edge) => topic.documents[edge]);
    const segment = topic?.documents.length && unit !== null ? cuts.filter((cut) => cut <= unit).length : null;
    let units = topic?.documents ?? upTo(this.text.length);
    if (segment !== null) units = units.slice(topic.edges[segment], topic.edges[segment + 1]);
    const { positions } = this.data;
    const isInView = (other) => positions[other] >= window[0] - ROUNDING && positions[other] <= window[1] + ROUNDING;
    return { topic, segment, units: window ? units.filter(isInView) : units };
  }

  // Each of the next five returns what changes in the state.
  selectPart({ unit = null, group = null }) {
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
    const all = upTo(topics.length).filter((topic) => !topics[topic].isHidden);
    const shown = state.openTopic === null ? all : [state.openTopic];
    const place = state.group === null ? 0 : shown.indexOf(state.group) + down;
    const group = shown.at(place % shown.length);
    const { dates, documents, edges } = topics[group];
    const current = this.focus({ ...state, group }).segment;
    const segment = current === null ? 0 : Math.max(0, Math.min(dates.length - 1, current + across));
    return { group, unit: documents[edges[segment]] ?? null };
  }

  range({ window }) {
    if (!window) return this.data.wholeLabel;
    const { units } = this.focus({ unit: null, group: null, window });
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
      ${remarkView(topic)}<div class="sx-hint">${hint}</div>
      <div class="sx-scroll sx-chips">${(topic.keywords[segment] ?? topic.terms).slice(0, KEYWORDS).map(chip)}</div>`;
  }

  reader(state) {
    const { text, data } = this;
    const { topic, units } = this.focus(state);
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
        <span class="sx-hint">${plural(this.focus({ ...state, group }).units.length, "document")}${state.window && " in view"}${data.topics[group].isHidden && " · hidden"}</span></div>`;
      return listing(state, plural(data.topics.length, "topic"), upTo(data.topics.length), entry);
    }
    const shown = narrowed(data, state, units);
    const above = html`${
      topic &&
      usersView(
        data,
        state,
        units.map((unit) => ({ unit })),
      )
    }`;
    const entries = text.texts ? shown : [];
    return listing(state, plural(shown.length, "document"), entries, (unit) => text.snippet({ unit }), { above });
  }

  tools(state) {
    const { showsLines, openTopic } = state;
    return html`<span>${tab("Stream", { type: "ShowLines", shown: false }, !showsLines)}${tab("Lines", { type: "ShowLines", shown: true }, showsLines)}</span>
      ${openTopic !== null && !showsLines && button("All topics", { type: "OpenTopic", topic: null })}`;
  }

  scene({ openTopic, showsLines, window }) {
    return sceneFor(showsLines ? this.data.lines : this.data.scenes[openTopic ?? "all"], window, this.data.window);
  }

  draw(state) {
    const { figure, magnified } = this.scene(state);
    const chosen = `${state.group},${this.focus(state).segment}`;
    this.picture.draw(figure, (copy) => {
      for (const shape of copy.data.filter((trace) => trace.name === chosen))
        shape.line = { color: "#e69f00", width: 2.5 };
      if (!magnified) return;
      const width = copy.layout.xaxis.range[1];
      copy.layout.xaxis.range = magnified.map((share) => share * width);
      copy.window = magnified;
    });
  }
}
