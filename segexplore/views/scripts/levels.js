// Any level of a grid, from its finest counts and its two trees.

const MOST_SORTED = 8000; // So many cells show how strong a strong one is.
const RED = [208, 52, 44];
const BLUE = [40, 116, 196];

export function unpack({ dtype, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new { u2: Uint16Array, i4: Int32Array, f4: Float32Array, f8: Float64Array }[dtype](bytes.buffer);
}

export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}

// The number of the part that holds a place, given where the parts begin.
export function partAt(edges, place) {
  return Math.max(
    0,
    Math.min(
      edges.length - 2,
      edges.findLastIndex((edge) => edge <= place),
    ),
  );
}

function edgesAfter(steps, merges) {
  return [0, ...steps.flatMap((step, gap) => (step >= merges ? [gap + 1] : [])), steps.length + 1];
}

// The edges of the segments and of the clusters, where the slider has this value.
export function edgesAtValue({ merges, segmentSteps, clusterSteps }, value) {
  return [segmentSteps, clusterSteps].map((steps) => edgesAfter(steps, merges[Math.min(value, merges.length - 1)]));
}

export class Table {
  constructor(levels, segmentEdges, clusterEdges) {
    const nSegments = segmentEdges.length - 1;
    const nClusters = clusterEdges.length - 1;
    const nLeaves = clusterEdges.at(-1);
    this.segmentEdges = segmentEdges;
    this.clusterEdges = clusterEdges;
    this.units = segmentEdges.map((leaf) => levels.units[leaf]);
    this.counts = new Float64Array(nSegments * nClusters);
    this.segmentTotals = new Float64Array(nSegments);
    this.clusterTotals = new Float64Array(nClusters);
    for (let segment = 0; segment < nSegments; segment++) {
      for (let row = segmentEdges[segment]; row < segmentEdges[segment + 1]; row++) {
        for (let leaf = 0, cluster = 0; leaf < nLeaves; leaf++) {
          if (leaf === clusterEdges[cluster + 1]) cluster++;
          const count = levels.counts[row * nLeaves + leaf];
          this.counts[segment * nClusters + cluster] += count;
          this.segmentTotals[segment] += count;
          this.clusterTotals[cluster] += count;
        }
      }
    }
    this.total = this.segmentTotals.reduce((sum, count) => sum + count);
  }

  count(segment, cluster) {
    return this.counts[segment * this.clusterTotals.length + cluster];
  }

  expected(segment, cluster) {
    return (this.segmentTotals[segment] * this.clusterTotals[cluster]) / this.total;
  }

  value(measure, segment, cluster) {
    const count = this.count(segment, cluster);
    if (measure === "count") return count;
    const ratio = count / this.expected(segment, cluster);
    if (measure === "ratio") return Math.log2(Math.max(ratio, 1 / 8));
    if (measure === "deviance") {
      const surplus = count - this.expected(segment, cluster);
      return Math.sign(surplus) * Math.sqrt(2 * Math.max(0, (count ? count * Math.log(ratio) : 0) - surplus));
    }
    return count ? (count / this.total) * Math.log(ratio) : 0;
  }

  segmentsIn(start, stop) {
    const first = partAt(this.units, start);
    return upTo(partAt(this.units, stop - 1) - first + 1).map((place) => first + place);
  }

  // The clusters most in excess in these segments, and the selected one, in tree order.
  tellingClusters(segments, count, background, selected) {
    const surplus = upTo(this.clusterTotals.length).map((cluster) => {
      if (cluster === selected) return Number.MAX_VALUE;
      if (cluster === background) return -1;
      return segments.reduce((sum, segment) => sum + Math.max(0, this.value("cmi", segment, cluster)), 0);
    });
    const ranked = upTo(surplus.length).sort((a, b) => surplus[b] - surplus[a]);
    return ranked.slice(0, count).sort((a, b) => a - b);
  }

  // Rows x segments, scaled so that 1 is a full colour. A few extreme cells, or the huge
  // background, would wash out all the others.
  strengths(measure, segments, rows, background) {
    const values = new Float32Array(rows.length * segments.length);
    const sample = new Float32Array(values.length);
    const stride = Math.ceil(values.length / MOST_SORTED);
    let size = 0;
    rows.forEach((cluster, row) => {
      for (let column = 0; column < segments.length; column++) {
        const value = this.value(measure, segments[column], cluster);
        values[row * segments.length + column] = value;
        const isSampled = (row + column) % stride === 0;
        if (isSampled && (cluster !== background || rows.length === 1)) sample[size++] = Math.abs(value);
      }
    });
    const sorted = sample.subarray(0, size).sort();
    const usual = sorted[Math.round((size > 2000 ? 0.99 : 0.97) * (size - 1))];
    const limit = measure === "ratio" ? 3 : Math.max(usual || sorted[size - 1], 1e-12);
    for (let cell = 0; cell < values.length; cell++) values[cell] /= limit;
    return values;
  }
}

// A pixel, as four bytes in one number. It is see-through, so it suits light and dark pages.
export function colourOf(strength) {
  const [red, green, blue] = strength > 0 ? RED : BLUE;
  const size = Math.min(1, Math.abs(strength));
  const opacity = size < 0.25 ? 1.8 * size : 0.45 + (0.55 * (size - 0.25)) / 0.75;
  return ((Math.round(255 * opacity) << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

export function explainCell(table, segment, cluster, isOfTopics) {
  const count = table.count(segment, cluster);
  const expected = table.expected(segment, cluster);
  const ratio = count / expected;
  let verdict = "about as many as chance would give";
  if (ratio >= 1.1) verdict = `${ratio.toFixed(1)} times what chance would give`;
  if (ratio <= 0.9) verdict = `${Math.round(100 * ratio)}% of what chance would give`;
  const [written, ending] = [count.toLocaleString("en"), count === 1 ? "" : "s"];
  return [
    isOfTopics ? `This topic has ${written} word${ending} here:` : `These words occur ${written} time${ending} here:`,
    `${verdict} (${expected.toFixed(expected < 10 ? 1 : 0)}).`,
  ];
}
