// The page of a grid. Its `group` is a leaf of the word tree, and its window is in units.

import { all } from "../../views/scripts/dom.js";
import { partAt, upTo } from "../../views/scripts/levels.js";
import { button, html, listing, panel, plural, tab } from "./markup.js";
import { Picture, sceneFor } from "./picture.js";
import { concordanceView, hitsOf, narrowed, remarkView, usersView } from "./sides.js";
import { between } from "./text.js";

const TICK_GAP = 45; // pixels

export class GridPage {
  constructor(text, send) {
    this.text = text;
    this.data = text.data;
    this.picture = new Picture(send);
    this.firstState = { stop: this.data.firstStop, picture: this.data.picture };
    this.slider = all(document, ".sx-ratio input")[0];
    this.slider.max = this.data.stops.length - 1;
    this.slider.oninput = () => send({ type: "SetStop", stop: Number(this.slider.value) });
  }

  focus(state) {
    const level = this.data.stops[state.stop];
    const [start, stop] = state.window ?? [0, this.text.length];
    const segment = state.unit === null ? null : partAt(level.units, state.unit);
    const cluster = state.group === null ? null : partAt(level.leaves, state.group);
    const segments = between(partAt(level.units, start), partAt(level.units, stop - 1) + 1);
    return { level, start, stop, segment, cluster, segments };
  }

  scene(state) {
    const { scenes } = this.data.stops[state.stop];
    const scene = sceneFor(scenes[state.picture], state.window, this.data.window);
    // Each panel has its own axis, so panels cannot be magnified.
    if (scene.magnified && state.picture === "panels") return sceneFor(scenes.heatmap, state.window, this.data.window);
    return scene;
  }

  // Each of the next five returns what changes in the state.
  selectPart({ unit = null, group = null }, state) {
    if (group === null) return { unit, group };
    const { level, cluster } = this.focus({ ...state, group });
    return { unit, group: this.data.leafOf[level.clusters[cluster].terms[0]] };
  }

  selectTerm(term, { unit }) {
    return { unit, term, group: this.data.leafOf[term] };
  }

  read(unit, { group, query, window }) {
    const isInView = window && window[0] <= unit && unit < window[1];
    return { unit, group, query, passage: unit, window: isInView ? window : null };
  }

  zoom({ start, stop }) {
    return { window: stop - start < this.text.length ? [start, stop] : null };
  }

  move({ across, down }, state) {
    const { level, segment, cluster, segments } = this.focus(state);
    const rows = this.scene(state).figure.cells?.rows ?? upTo(level.clusters.length);
    const next = (shown, current, step) => {
      const place = current === null ? 0 : shown.indexOf(current) + step;
      return shown[Math.max(0, Math.min(shown.length - 1, place))];
    };
    const unit = level.units[next(segments, segment, across)];
    return this.selectPart({ unit, group: level.leaves[next(rows, cluster, down)] }, state);
  }

  range(state) {
    return state.window ? this.text.range(...state.window) : this.data.wholeLabel;
  }

  words(state) {
    const { level, segment, cluster: selected } = this.focus(state);
    if (selected === null && (state.query || state.narrowed !== null)) return null;
    const number = selected ?? (level.segments[segment] ?? level).leadingCluster;
    const cluster = level.clusters[number];
    const chip = (term, rank) => {
      const startsList = cluster.nCore > 0 && [0, cluster.nCore].includes(rank);
      const heading = startsList && html`<span class="sx-hint">${rank ? "Loose:" : "Core:"}</span>`;
      const event = JSON.stringify({ type: "SelectTerm", term });
      const total = this.data.termTotals[term].toLocaleString("en");
      return html`${heading}<button type="button" class="sx-chip ${term === state.term && "sx-chosen"}"
        style="--share: ${cluster.typicality[rank]}%" data-click="${event}">${this.data.words[term]} <small>${total}</small></button>`;
    };
    const hint = html`${plural(cluster.size, "word")}${selected === null && " · it stands out most"} · counts in the whole text`;
    return html`<div class="sx-heading"><b>Word group ${number}</b><span class="sx-hint">${hint}</span></div>
      ${remarkView(cluster)}<div class="sx-scroll sx-chips" data-key="${number}">${cluster.terms.map(chip)}</div>`;
  }

  reader(state) {
    const focus = this.focus(state);
    const { level, segment, cluster } = focus;
    const [start, stop] = segment === null ? [focus.start, focus.stop] : level.units.slice(segment, segment + 2);
    if (state.query && state.passage === null) {
      return concordanceView(this.text, state, between(focus.start, focus.stop), state.unit);
    }
    if (state.term !== null && state.passage === null)
      return concordanceView(this.text, state, between(start, stop), 0);
    if (segment === null && cluster === null && state.narrowed === null) return this.contents(state, focus);
    return this.passages(state, focus, between(start, stop));
  }

  passages(state, { level, segment, cluster }, units) {
    const { data, text } = this;
    const noun = `${data.noun[0].toUpperCase()}${data.noun.slice(1)}`;
    const title = segment === null ? `In ${this.range(state)}` : `${noun} ${segment}`;
    const part = level.segments[segment];
    const keyWords =
      (cluster === null || !text.texts) && html`<p class="sx-hint">Key words: ${part?.words.join(", ")}</p>`;
    const about = part && html`<div class="sx-hint">${part.label}</div>${remarkView(part)}${keyWords}`;
    if (!text.texts) {
      return panel(state, title, html`${about}<p class="sx-hint">This page was made without the text.</p>`);
    }
    const isMarked = (term) => cluster !== null && partAt(level.leaves, data.leafOf[term]) === cluster;
    const hits = hitsOf(text, state);
    const show = (unit) => text.passage(unit, isMarked, unit === state.passage, hits);
    const inOrder = narrowed(data, state, units);
    if (cluster === null || state.passage !== null) {
      return listing(state, title, inOrder, show, {
        above: html`${about}`,
        opensAt: inOrder.indexOf(state.passage) - 2,
      });
    }
    const uses = units.flatMap((unit) => text.spansOf(unit).filter((span) => isMarked(span.term)));
    const using = narrowed(data, state, [...new Set(uses.map((use) => use.unit))]);
    const ranked = narrowed(
      data,
      state,
      (level.telling[segment]?.[cluster] ?? []).map((place) => units[0] + place),
    );
    let hint = "These passages use its words.";
    if (ranked.length)
      hint = `The ${ranked.length > 1 ? `${ranked.length} most telling passages come` : "most telling passage comes"} first.`;
    if (!using.length) hint = "No word of this group occurs here.";
    const readOn = button("Read in order", { type: "Read", unit: units[0] });
    const above = html`${about}${usersView(data, state, uses)}<p class="sx-hint">${hint} ${readOn}</p>`;
    return listing(state, title, using.length ? [...new Set([...ranked, ...using])] : inOrder, show, { above });
  }

  contents(state, { level, start, stop, segments }) {
    const entry = (number) => {
      const { name, label, words } = level.segments[number];
      const link = button(name || label, { type: "SelectPart", unit: level.units[number] });
      return html`<div class="sx-entry">${link}<div>${words.slice(0, 6).join(", ")}</div></div>`;
    };
    const parts = this.data.parts.filter((part) => part.start < stop && part.stop > start);
    const partEntry = (part) => {
      const inside = parts.length > 1 ? level.segmentsOfParts[this.data.parts.indexOf(part)] : [];
      return html`<div class="sx-entry"><b>${button(part.label, { type: "Zoom", start: part.start, stop: part.stop })}</b>
        <div>${part.words.join(", ")}</div>
        ${part.sentence && button(part.sentence, { type: "Read", unit: part.unit }, "sx-snippet sx-hint sx-quote")}
        ${part.firmness && html`<div class="sx-hint">${part.firmness}</div>`}
        ${inside.length > 0 && html`<details><summary class="sx-hint">${plural(inside.length, "segment")}</summary>${inside.map(entry)}</details>`}</div>`;
    };
    if (parts.length > 1) return listing(state, plural(parts.length, "main part"), parts, partEntry);
    return listing(state, plural(segments.length, this.data.noun), segments, entry, {
      above: html`${parts.map(partEntry)}`,
    });
  }

  tools(state) {
    const pictures = Object.keys(this.data.stops[state.stop].scenes);
    const choice = (name) =>
      tab(`${name[0].toUpperCase()}${name.slice(1)}`, { type: "SetPicture", picture: name }, name === state.picture);
    return html`${pictures.length > 1 && pictures.map(choice)}`;
  }

  draw(state) {
    const { figure, magnified } = this.scene(state);
    this.slider.value = state.stop;
    document.querySelector(".sx-reading").textContent = this.data.stops[state.stop].caption;
    const marks = state.term === null ? [] : hitsOf(this.text, state).map((hit) => hit.unit);
    const adjust = ({ layout, cells }) => {
      if (cells) Object.assign(cells, { unit: state.unit, leaf: state.group, marks });
      if (magnified) this.magnify(layout, cells, magnified);
    };
    this.picture.draw(figure, adjust, this.data.levels);
  }

  magnify(layout, cells, [start, stop]) {
    const { units, labels } = this.data.ticks;
    const inside = upTo(units.length).filter((tick) => units[tick] >= start && units[tick] < stop);
    const every = Math.ceil((inside.length * TICK_GAP) / (layout.width - layout.margin.l));
    const shown = inside.filter((_, place) => place % every === 0);
    // Plotly reads a little HTML in its labels.
    const ticktext = shown.map((tick) => labels[tick].replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
    Object.assign(layout.xaxis, { range: [start, stop], tickvals: shown.map((tick) => units[tick]), ticktext });
    if (cells) Object.assign(cells.panes[0], { start, stop });
  }
}
