// The text of a page: its passages with their marks, and finding words in them.

import { upTo } from "../../views/scripts/levels.js";
import { button, html } from "./markup.js";

const CONTEXT = 70; // characters on each side of a match

export function between(start, stop) {
  return upTo(Math.max(0, stop - start)).map((place) => start + place);
}

export class Passages {
  /** @param {string[] | null} texts */
  constructor(data, texts) {
    this.data = data;
    this.texts = texts;
    this.length = data.places.length;
    this.offsets = [0];
    for (const count of data.termsPerUnit ?? []) this.offsets.push(this.offsets.at(-1) + count);
    this.termOf = new Map(data.termOf);
    this.lastUses = { term: null, uses: [] };
    this.last = { query: "", hits: [] };
  }

  range(start, stop) {
    const first = this.data.places[start];
    const last = this.data.places[stop - 1];
    return first === last ? first : `${first} – ${last}`;
  }

  // Python counts letters where JavaScript counts halves of some.
  spansOf(unit) {
    const { gaps, lengths, termExceptions } = this.data;
    const text = this.texts[unit];
    const places = [0];
    for (const letter of text) places.push(places.at(-1) + letter.length);
    let position = 0;
    return between(this.offsets[unit], this.offsets[unit + 1]).map((token) => {
      const start = places[position + gaps[token]];
      position += gaps[token] + lengths[token];
      const stop = places[position];
      return { unit, start, stop, term: termExceptions[token] ?? this.termOf.get(text.slice(start, stop)) };
    });
  }

  usesOf(term) {
    if (term === this.lastUses.term) return this.lastUses.uses;
    const isException = Object.values(this.data.termExceptions).includes(term);
    const spellings = this.data.termOf.filter((entry) => entry[1] === term).map(([spelling]) => spelling);
    const mayUse = (unit) => isException || spellings.some((spelling) => this.texts[unit].includes(spelling));
    const spans = upTo(this.length)
      .filter(mayUse)
      .flatMap((unit) => this.spansOf(unit));
    this.lastUses = { term, uses: spans.filter((span) => span.term === term) };
    return this.lastUses.uses;
  }

  // The query language of `Corpus.search`.
  search(query) {
    if (query === this.last.query) return this.last.hits;
    const unspaced = `[${this.data.unspaced}]`;
    const letter = `(?:(?!${unspaced})[\\p{L}\\p{N}\\p{M}])`;
    const word = new RegExp(`${unspaced}\\p{M}*|(?:\\*|${letter})+`, "gu");
    const pattern = (typed, isQuoted) => {
      if (new RegExp(unspaced, "u").test(typed)) return typed;
      const isTyped = (spelling) => spelling.toLowerCase() === typed.toLowerCase();
      const family = isQuoted ? null : this.data.families.find((spellings) => spellings.some(isTyped));
      return `(?<!${letter})(?:${family?.join("|") ?? typed.replace(/\*+/g, `${letter}*`)})(?!${letter})`;
    };
    const phrases = query
      .normalize()
      .split("|")
      .map((phrase) =>
        phrase
          .split(/["“”„«»]/)
          .flatMap((piece, place) => (piece.match(word) ?? []).map((typed) => pattern(typed, place % 2))),
      )
      .filter((words) => words.length)
      .sort((a, b) => b.length - a.length);
    const matcher = new RegExp(phrases.map((words) => words.join("[^\\p{L}\\p{N}]*")).join("|"), "giu");
    const hits = this.texts.flatMap((text, unit) =>
      [...text.matchAll(matcher)]
        .filter(([match]) => match)
        .map(({ 0: match, index }) => ({ unit, start: index, stop: index + match.length })),
    );
    this.last = { query, hits };
    return hits;
  }

  // The first unit whose label or date begins so.
  locate(query) {
    const wanted = query.toLowerCase();
    const begins = (label) =>
      label.toLowerCase().startsWith(wanted) && !/[\p{L}\p{N}]/u.test(label[wanted.length] ?? "");
    const unit = (this.data.citations ?? []).findIndex(begins);
    return unit < 0 ? this.data.places.findIndex(begins) : unit;
  }

  // As in the explorer, words may be cut short or left out before a number: "gen 1.3", "Act 3.2".
  locateLoosely(query) {
    if (!/\d/.test(query)) return -1;
    const gap = "[^\\p{L}\\p{N}]";
    const pieces = (query.match(/\p{L}+|\d+/gu) ?? []).map((word, later) => {
      if (/\d/.test(word)) return `${later ? `${gap}+(?:\\p{L}+ )?` : ""}0*${word}`;
      return `${later ? `${gap}*` : ""}${word}\\p{L}*`;
    });
    const pattern = new RegExp(`^${pieces.join("")}(?![\\p{L}\\p{N}])`, "iu");
    return (this.data.citations ?? this.data.places).findIndex((label) => pattern.test(label));
  }

  passage(unit, isMarked, isChosen = false, hits = []) {
    const text = this.texts[unit];
    const found = hits.filter((hit) => hit.unit === unit);
    const apart = this.spansOf(unit).filter(
      (span) => !found.some((hit) => hit.start < span.stop && span.start < hit.stop),
    );
    let position = 0;
    const pieces = [...apart, ...found]
      .sort((a, b) => a.start - b.start)
      .map((span) => {
        const before = text.slice(position, span.start);
        const word = text.slice(span.start, span.stop);
        position = span.stop;
        if (found.includes(span)) return html`${before}<mark>${word}</mark>`;
        if (isMarked(span.term)) return html`${before}<mark data-term="${span.term}">${word}</mark>`;
        return html`${before}<span data-term="${span.term}">${word}</span>`;
      });
    const label = button(this.data.citations[unit], { type: "Read", unit }, "sx-link sx-label");
    return html`<p class="sx-passage ${isChosen && "sx-chosen"}">${label} <span dir="auto">${pieces}${text.slice(position)}</span></p>`;
  }

  // A match among its neighbours; or with no match, the passage's opening.
  snippet({ unit, start = 0, stop = 0 }) {
    const text = this.texts[unit];
    const from = Math.max(0, start - CONTEXT);
    const to = stop + (stop ? CONTEXT : 200);
    const before = from ? text.slice(from, start).replace(/^\S* /, "…") : text.slice(0, start);
    const after = to < text.length ? `${text.slice(stop, to).replace(/ \S*$/, "")}…` : text.slice(stop);
    const inside = html`<span class="sx-label">${this.data.citations[unit]}</span> <span dir="auto">${before}${stop > 0 && html`<mark>${text.slice(start, stop)}</mark>`}${after}</span>`;
    return button(inside, { type: "Read", unit }, "sx-snippet");
  }
}
