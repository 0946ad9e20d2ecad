// The page of a grid. Its `group` is a leaf of the word tree, and its window is in units.

import { Cells } from "../../views/scripts/cells.js";
import { all, element, morph } from "../../views/scripts/dom.js";
import { edgesAtValue, partAt, upTo } from "../../views/scripts/levels.js";
import { band, cutMarks, label, rowNames, strip, stripsOf, ticks, tree } from "./around.js";
import { Level } from "./level.js";
import { button, html, listing, plural, tab } from "./markup.js";
import { concordanceView, hitsOf, narrowed, remarkView, usersView } from "./sides.js";
import { between, sum } from "./text.js";
import { nodesOf } from "./typicality.js";

const [WORDS, ROWS_IN_ZOOM, MOST_PANELS] = [40, 24, 6];

export class GridPage {
  constructor(text, send) {
    this.text = text;
    this.data = text.data;
    this.host = all(document, ".sx-heatmap")[0];
    this.slider = all(document, ".sx-ratio input")[0];
    this.around = this.host.appendChild(element("div", "sx-around"));
    this.cells = new Cells(this.host, send);
    const { value, reading, segmentEdges, clusterEdges } = this.data.opening;
    Object.assign(this.slider, { max: this.data.readings.length - 1, value });
    this.show(segmentEdges, clusterEdges, reading);
    this.slider.oninput = () => {
      const [segments, clusters] = edgesAtValue(this.data.levels, this.slider.value);
      this.show(segments, clusters, this.data.readings[this.slider.value]);
      send({ type: "TurnPage", first: null });
    };
  }

  show(segmentEdges, clusterEdges, reading) {
    this.level = new Level(this.data, segmentEdges, clusterEdges);
    document.querySelector(".sx-reading").textContent = reading;
  }

  focus(state) {
    const { table } = this.level;
    const [start, stop] = state.window ?? [0, this.text.length];
    const segment = state.unit === null ? null : partAt(table.units, state.unit);
    const cluster = state.group === null ? null : partAt(table.clusterEdges, state.group);
    const segments = table.segmentsIn(start, stop);
    const telling = (count) => table.tellingClusters(segments, count, this.level.background, cluster);
    return { start, stop, segment, cluster, segments, telling };
  }

  // Each returns what changes in the state.
  selectPart({ unit, group }) {
    const cluster = group === null ? null : partAt(this.level.table.clusterEdges, group);
    return { unit, group: cluster === null ? null : this.data.leafOf[this.level.terms[cluster][0]] };
  }

  selectTerm(term, { unit }) {
    return { unit, term, group: this.data.leafOf[term] };
  }

  read(unit, { group, query, window }) {
    return {
      unit,
      group,
      query,
      passage: unit,
      window: window && window[0] <= unit && unit < window[1] ? window : null,
    };
  }

  zoom({ start, stop }) {
    return { window: stop - start < this.text.length ? [start, stop] : null };
  }

  move({ across, down }, state) {
    const { segment, cluster, segments, telling } = this.focus(state);
    const next = (shown, own, step) =>
      shown[own === null ? 0 : Math.max(0, Math.min(shown.length - 1, shown.indexOf(own) + step))];
    const row = next(telling(state.window ? ROWS_IN_ZOOM : this.level.terms.length), cluster, down);
    return this.selectPart({
      unit: this.level.table.units[next(segments, segment, across)],
      group: this.level.table.clusterEdges[row],
    });
  }

  // Fold or unfold just enough to make the remark's node one part.
  goTo({ kind, place: [first, stop] }) {
    if (kind === "range") return this.zoom({ start: first, stop });
    const edges = { segment: this.level.table.segmentEdges, cluster: this.level.table.clusterEdges };
    const steps = this.data.levels[`${kind}Steps`];
    const above = nodesOf(steps).filter(([from, to]) => from <= first && stop <= to);
    edges[kind] = [...new Set([...edges[kind], ...above.flat()])]
      .filter((edge) => edge <= first || edge >= stop)
      .sort((a, b) => a - b);
    const size = `${plural(edges.segment.length - 1, this.data.noun)} × ${plural(edges.cluster.length - 1, "word group")}`;
    this.show(edges.segment, edges.cluster, size);
    return { window: null, ...(kind === "segment" ? { unit: this.data.levels.units[first] } : { group: first }) };
  }

  about({ kind, place }) {
    if (kind !== "cluster")
      return kind === "range" ? this.text.range(...place) : this.data.segments[place.join()].label;
    const terms = upTo(this.data.words.length).filter(
      (term) => this.data.leafOf[term] >= place[0] && this.data.leafOf[term] < place[1],
    );
    terms.sort((a, b) => this.data.termTotals[b] - this.data.termTotals[a]);
    return `the word group of ${terms
      .slice(0, 3)
      .map((term) => this.data.words[term])
      .join(", ")}`;
  }

  range(state) {
    return this.text.range(...(state.window ?? [0, this.text.length]));
  }

  words(state) {
    const [{ level, data }, focus] = [this, this.focus(state)];
    if (focus.cluster === null && (state.query || state.narrowed !== null)) return null;
    const excesses =
      focus.segment === null ? [] : level.terms.map((_, own) => level.table.value("cmi", focus.segment, own));
    const cluster = focus.cluster ?? (excesses.length ? excesses.indexOf(Math.max(...excesses)) : focus.telling(1)[0]);
    const core = level.cores?.[cluster] ?? [];
    const terms = [
      ...new Set([...core, ...level.terms[cluster].slice(0, WORDS), state.term ?? level.terms[cluster][0]]),
    ];
    const chip = (
      term,
      rank,
    ) => html`${core.length > 0 && [0, core.length].includes(rank) && html`<span class="sx-hint">${rank ? "Loose:" : "Core:"}</span>`}
      <button type="button" class="sx-chip ${term === state.term && "sx-chosen"}" style="--share: ${100 * level.typicality[term]}%" data-click="${JSON.stringify({ type: "SelectTerm", term })}">${data.words[term]} <small>${data.termTotals[term].toLocaleString("en")}</small></button>`;
    return html`<div class="sx-heading"><b>Word group ${cluster}</b><span class="sx-hint">${plural(level.terms[cluster].length, "word")}${focus.cluster === null && " · most in excess"}</span></div>
      ${remarkView(level.remark("cluster", cluster))}<div class="sx-scroll sx-chips" data-key="${cluster}">${terms.map(chip)}</div>`;
  }

  reader(state) {
    const [{ level, data, text }, focus] = [this, this.focus(state)];
    const { segment, cluster } = focus;
    const [start, stop] = segment === null ? [focus.start, focus.stop] : level.table.units.slice(segment, segment + 2);
    if ((state.query || state.term !== null) && state.passage === null) {
      return concordanceView(
        text,
        state,
        between(focus.start, focus.stop),
        state.query ? state.unit : segment && start,
      );
    }
    if (segment === null && cluster === null && state.narrowed === null) return this.contents(state, focus);
    const title =
      segment === null ? `In ${this.range(state)}` : `${data.noun[0].toUpperCase()}${data.noun.slice(1)} ${segment}`;
    const about =
      segment !== null &&
      html`<div class="sx-hint">${level.segment(segment).label}</div>${remarkView(level.remark("segment", segment))}
      ${(cluster === null || !text.texts) && html`<p class="sx-hint">Key words: ${level.segment(segment).words.join(", ")}</p>`}`;
    if (!text.texts)
      return listing(state, title, [], null, {
        above: html`${about}<p class="sx-hint">This page was made without the text.</p>`,
      });
    const isMarked = (term) => level.clusterOf[term] === cluster;
    const isCell = cluster !== null && state.passage === null;
    const telling = isCell ? narrowed(data, state, level.tellingUnits(text, cluster, start, stop)) : [];
    const units = telling.length ? telling : narrowed(data, state, between(start, stop));
    const users =
      isCell &&
      usersView(
        data,
        state,
        between(start, stop),
        (unit) => text.termsOf(unit).filter(isMarked).length,
        (unit) => data.termsPerUnit[unit],
      );
    const hint = telling.length
      ? html`The most telling passages come first. ${button("Read in order", { type: "Read", unit: start })}`
      : "No word of this group occurs here.";
    const [above, hits] = [
      html`${about}${users}${isCell && html`<p class="sx-hint">${hint}</p>`}`,
      hitsOf(text, state),
    ];
    const opensAt = state.passage === null ? 0 : units.indexOf(state.passage) - 2;
    return listing(state, title, units, (unit) => text.passage(unit, isMarked, unit === state.passage, hits), {
      above,
      opensAt,
    });
  }

  contents(state, { start, stop, segments }) {
    const { level, data } = this;
    const entry = (
      segment,
    ) => html`<div class="sx-entry">${button(level.title("segment", segment), { type: "SelectPart", unit: level.table.units[segment], group: null })}
      <div>${level.segment(segment).words.slice(0, 6).join(", ")}</div></div>`;
    const parts = data.parts.filter((part) => part.start < stop && part.stop > start);
    const part = (own) => {
      const middle = (segment) => (level.table.units[segment] + level.table.units[segment + 1] - 1) >> 1;
      const inside =
        parts.length > 1
          ? segments.filter((segment) => middle(segment) >= own.start && middle(segment) < own.stop)
          : [];
      return html`<div class="sx-entry"><b>${button(own.label, { type: "Zoom", start: own.start, stop: own.stop })}</b><div>${own.words.join(", ")}</div>
        ${own.sentence && button(own.sentence, { type: "Read", unit: own.unit }, "sx-snippet sx-hint sx-quote")}
        ${own.firmness && html`<div class="sx-hint">Its start: ${own.firmness}.</div>`}
        ${inside.length > 0 && html`<details><summary class="sx-hint">${plural(inside.length, "segment")}</summary>${inside.map(entry)}</details>`}</div>`;
    };
    if (parts.length > 1) return listing(state, plural(parts.length, "main part"), parts, part);
    return listing(state, plural(segments.length, data.noun), segments, entry, { above: html`${parts.map(part)}` });
  }

  legend(state) {
    const pictures = this.data.texts.length > 1 ? ["Heatmap", "Panels"] : [];
    const tabs = pictures.map((name) =>
      tab(name, { type: "SetPicture", picture: name }, name === (state.picture ?? "Heatmap")),
    );
    return html`<span>${tabs}</span><span>fewer than chance <i class="sx-scale"></i> more than chance</span>
      ${this.data.isFirmCut && html`<span>▽ few refits find this cut</span><span>? no core of words stays together</span>`}`;
  }

  draw(state) {
    const [{ level, host }, focus] = [this, this.focus(state)];
    const size = {
      left: Math.max(90, Math.min(240, 0.24 * host.clientWidth)),
      width: host.clientWidth,
      height: host.clientHeight,
    };
    const { rows, panes, marks } =
      state.picture === "Panels" ? this.panels(state, focus, size) : this.heatmap(state, focus, size);
    morph(this.around, html`${marks}${panes.map((pane) => rowNames(level, rows, focus.cluster, pane))}`);
    const titles = (kind, totals) => upTo(totals.length).map((number) => level.title(kind, number));
    this.cells.paint(this.data.levels, {
      segmentEdges: level.table.segmentEdges,
      clusterEdges: level.table.clusterEdges,
      segmentTitles: titles("segment", level.table.segmentTotals),
      clusterTitles: titles("cluster", level.table.clusterTotals),
      background: level.background,
      measure: "cmi",
      unit: state.unit,
      leaf: state.group,
      cut: null,
      marks: state.term === null ? [] : hitsOf(this.text, state).map((hit) => hit.unit),
      parallels: [],
      rows,
      panes,
    });
  }

  heatmap(state, { start, stop, telling }, { left, width, height }) {
    const [{ level, data }, { table }, reach] = [this, this.level, Math.max(30, Math.min(70, 0.08 * height))];
    const rows = telling(state.window ? ROWS_IN_ZOOM : level.terms.length);
    const named = upTo(table.segmentTotals.length).filter((own) => level.remark("segment", own)?.name);
    const bands = Object.entries({
      "main parts": data.parts.map((part) => ({ ...part, title: part.words.slice(0, 3).join(", ") })),
      ranges: data.remarks
        .filter((own) => own.kind === "range" && own.place)
        .map(({ name, place }) => ({ title: name, start: place[0], stop: place[1] })),
      names: named.map((own) => ({
        title: level.title("segment", own),
        start: table.units[own],
        stop: table.units[own + 1],
      })),
    }).filter(([, spans]) => spans.length);
    const strips = stripsOf(data, state, [start, stop]);
    const [top, floor] = [reach + 17 * bands.length + 12, height - 66];
    const bottom = Math.max(top + 60, floor - sum(strips.map((own) => own.height)));
    const pane = { box: [left, top, width - left - reach - 4, bottom - top], start, stop };
    const middles = table.units.slice(1).map((edge, own) => (table.units[own] + edge) / 2);
    const marks = [
      tree(data.levels.segmentSteps, table.segmentEdges, middles, [left, 0, pane.box[2], reach], [start, stop], true),
      rows.length === level.terms.length &&
        tree(
          data.levels.clusterSteps,
          table.clusterEdges,
          rows.map((row) => row + 0.5),
          [width - reach - 2, top, reach, bottom - top],
          [0, rows.length],
          false,
        ),
      bands.map(([name, spans], number) => band(name, spans, pane, reach + 2 + 17 * number)),
      data.isFirmCut && cutMarks(data, table, pane, top - 9),
      strips.map((own, number) => strip(own, pane, bottom + sum(strips.slice(0, number).map((other) => other.height)))),
      ticks(data, pane, floor + 2),
    ];
    return { rows, panes: [pane], marks };
  }

  panels(state, { start, stop, telling }, { left, width, height }) {
    const texts = this.data.texts.filter(([, from, to]) => from < stop && to > start).slice(0, MOST_PANELS);
    const [step, strips] = [(height - 16) / texts.length, stripsOf(this.data, { ...state, split: "" }, [start, stop])];
    const body = Math.max(24, step - 17 - sum(strips.map((own) => own.height)));
    const panes = texts.map(([, from, to], number) => ({
      box: [left, number * step + 16, width - left - 4, body],
      start: from,
      stop: to,
    }));
    const marks = panes.map((pane, number) => [
      label(texts[number][0], [left, number * step + 1, pane.box[2], 14]),
      strips.map((own, place) => strip(own, pane, pane.box[1] + body + place * own.height)),
    ]);
    const ends = [
      label("0%", [left, height - 15, 40, 14]),
      label("100%", [width - 44, height - 15, 40, 14], "sx-row-name"),
    ];
    return { rows: telling(Math.max(2, Math.floor(body / 12))), panes, marks: [marks, ends] };
  }
}
