// One level of a grid with its words and titles, as results/grid/level.py has them.

import { Table } from "../../views/scripts/levels.js";
import { remarkOn } from "./sides.js";
import { between, sum } from "./text.js";
import { coresOf, typicalTerms } from "./typicality.js";

export class Level {
  constructor(data, segmentEdges, clusterEdges) {
    this.data = data;
    this.table = new Table(data.levels, segmentEdges, clusterEdges);
    const { clusterOf, typicality, terms, background } = typicalTerms(data, this.table);
    this.clusterOf = clusterOf;
    this.typicality = typicality;
    this.terms = terms;
    this.background = background;
    this.cores = data.refits.length
      ? coresOf(data.refits, terms).map((core, own) => (own === background ? [] : core))
      : null;
  }

  node(kind, number) {
    return (kind === "segment" ? this.table.segmentEdges : this.table.clusterEdges).slice(number, number + 2);
  }

  remark(kind, number) {
    return remarkOn(this.data, kind, this.node(kind, number));
  }

  segment(number) {
    return this.data.segments[this.node("segment", number).join()];
  }

  title(kind, number) {
    const name = this.remark(kind, number)?.name;
    if (name || kind === "segment") return name || this.segment(number).label;
    const terms = this.cores?.[number].length ? this.cores[number] : this.terms[number];
    const words = terms
      .slice(0, 3)
      .map((term) => this.data.words[term])
      .join(", ");
    return number === this.background ? `background (${words})` : words;
  }

  rowName(cluster) {
    const isShaky = this.cores && !this.cores[cluster].length && cluster !== this.background;
    return `${isShaky ? "? " : ""}${this.title("cluster", cluster)}`;
  }

  // A unit tells more the more distinct and typical its words are, for its length.
  tellingUnits(text, cluster, start, stop) {
    const scored = between(start, stop).map((unit) => {
      const terms = text.termsOf(unit);
      const own = terms.filter((term) => this.clusterOf[term] === cluster).sort((a, b) => a - b);
      const weight = (term) =>
        Math.sqrt(own.lastIndexOf(term) - own.indexOf(term) + 1) * Math.sqrt(this.typicality[term] + 1e-3);
      return { unit, score: sum([...new Set(own)].map(weight)) / Math.sqrt(terms.length + 10) };
    });
    return scored
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score)
      .map(({ unit }) => unit);
  }
}
