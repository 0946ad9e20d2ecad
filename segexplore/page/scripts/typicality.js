// Typical terms and cores at any level. This follows methods/grid/typicality.py and agreement.py,
// and a browser test holds the two together.

import { partAt, upTo } from "../../views/scripts/levels.js";
import { sum } from "./text.js";

let logFactorials = new Float64Array(1);

function tableLogFactorials(size) {
  if (size <= logFactorials.length) return;
  logFactorials = new Float64Array(size);
  for (let n = 1; n < size; n++) logFactorials[n] = logFactorials[n - 1] + Math.log(n);
}

function lnFactorial(n) {
  return logFactorials[Math.max(0, n)];
}

function logPartitions(nItems, most) {
  const nGroups = Math.min(most, nItems);
  if (nGroups <= 1) return 0;
  const alternating = [1];
  for (let j = 1, addend = 1; j < nGroups; j++) {
    addend /= -j;
    alternating.push(alternating.at(-1) + addend);
  }
  const logs = upTo(nGroups).map((place) => nItems * Math.log(place + 1) - lnFactorial(place + 1));
  const top = Math.max(...logs);
  return top + Math.log(sum(logs.map((log, place) => Math.exp(log - top) * alternating[nGroups - 1 - place])));
}

function partitionPrior(nTerms, nClusters, largest) {
  const listed = nTerms - largest;
  const listing = (listed + 1) * Math.log(nTerms) - lnFactorial(listed) + logPartitions(listed, nClusters - 1);
  return Math.min(logPartitions(nTerms, nClusters), nClusters < 3 ? Number.POSITIVE_INFINITY : listing);
}

function backgroundOf(sizes) {
  tableLogFactorials(sum(sizes) + 2);
  const [nTerms, largest] = [sum(sizes), Math.max(...sizes)];
  const hasOne = partitionPrior(nTerms, sizes.length, largest) < logPartitions(nTerms, sizes.length);
  return hasOne ? sizes.indexOf(largest) : null;
}

function meanPriorChanges(table, sizes) {
  const [nTerms, nSegments, known] = [sum(sizes), table.segmentTotals.length, new Map()];
  const [largest, runnerUp] = sizes.toSorted((a, b) => b - a);
  const prior = (nClusters, size) => {
    const key = `${nClusters},${size}`;
    if (!known.has(key)) known.set(key, partitionPrior(nTerms, nClusters, size));
    return known.get(key);
  };
  const cellPrior = (nClusters) =>
    lnFactorial(table.total + nClusters * nSegments - 1) - lnFactorial(nClusters * nSegments - 1);
  return sizes.map((size, home) => {
    const [left, nLeft] = [
      size === largest ? Math.max(runnerUp, largest - 1) : largest,
      sizes.length - Number(size === 1),
    ];
    const changes = sizes.map((other, cluster) => (cluster === home ? 0 : prior(nLeft, Math.max(left, other + 1))));
    return (
      sum(changes) / (sizes.length - 1) - prior(sizes.length, largest) + cellPrior(nLeft) - cellPrior(sizes.length)
    );
  });
}

function addCellRises({ starts, terms, amounts }, table, clusterOf, rises) {
  const [nClusters, here] = [table.clusterTotals.length, new Int32Array(rises.length)];
  for (let segment = 0; segment < table.segmentTotals.length; segment++) {
    const [first, stop] = [starts[table.segmentEdges[segment]], starts[table.segmentEdges[segment + 1]]];
    const [row, gains] = [table.counts.subarray(segment * nClusters, (segment + 1) * nClusters), new Map()];
    for (let entry = first; entry < stop; entry++) here[terms[entry]] += amounts[entry];
    for (let entry = first; entry < stop; entry++) {
      const [term, amount] = [terms[entry], here[terms[entry]]];
      if (!amount) continue;
      here[term] = 0;
      const gain = (count) => lnFactorial(count + amount) - lnFactorial(count);
      if (!gains.has(amount)) gains.set(amount, sum(row.map(gain)));
      const home = row[clusterOf[term]];
      rises[term] += gain(home - amount) - (gains.get(amount) - gain(home)) / (nClusters - 1);
    }
  }
}

function meanMoveCosts(data, table, clusterOf, sizes) {
  tableLogFactorials(2 * table.total + clusterOf.length + table.counts.length + 2);
  const [rises, growths] = [new Float64Array(clusterOf.length), new Map()];
  addCellRises(data.termCounts, table, clusterOf, rises);
  const [weights, priors] = [
    sizes.map((size, cluster) => table.clusterTotals[cluster] + size),
    meanPriorChanges(table, sizes),
  ];
  return rises.map((rise, term) => {
    const [home, amount] = [clusterOf[term], data.termTotals[term]];
    const growth = (cluster) =>
      lnFactorial(weights[cluster] + amount) - lnFactorial(weights[cluster] - 1) - Math.log(sizes[cluster]);
    if (!growths.has(amount)) growths.set(amount, sum(upTo(sizes.length).map(growth)));
    const leaving =
      lnFactorial(weights[home] - amount - 2) - lnFactorial(weights[home] - 1) + Math.log(Math.max(sizes[home] - 1, 1));
    return rise + (growths.get(amount) - growth(home)) / (sizes.length - 1) + leaving + priors[home];
  });
}

// Each term's cluster and typicality, and each cluster's terms from the most typical down.
export function typicalTerms(data, table) {
  const ofLeaf = upTo(table.clusterEdges.at(-1)).map((leaf) => partAt(table.clusterEdges, leaf));
  const clusterOf = data.leafOf.map((leaf) => ofLeaf[leaf]);
  const terms = upTo(table.clusterTotals.length).map(() => []);
  for (const [term, cluster] of clusterOf.entries()) terms[cluster].push(term);
  const sizes = terms.map((own) => own.length);
  const rises = sizes.length === 1 ? data.termTotals : meanMoveCosts(data, table, clusterOf, sizes);
  const tops = terms.map((own) => own.reduce((top, term) => Math.max(top, rises[term]), Number.NEGATIVE_INFINITY));
  const typicality = clusterOf.map((cluster, term) => {
    if (rises[term] === tops[cluster]) return 1;
    return tops[cluster] > 0 ? Math.max(0, rises[term] / tops[cluster]) : 0;
  });
  for (const own of terms) own.sort((a, b) => typicality[b] - typicality[a] || data.termTotals[b] - data.termTotals[a]);
  return { clusterOf, typicality, terms, background: backgroundOf(sizes) };
}

// Every node of a tree as [first, stop], the leaves first and then one for each gap.
export function nodesOf(steps) {
  const parents = steps.map((step, gap) => {
    let [first, stop] = [gap, gap + 2];
    while (first > 0 && steps[first - 1] < step) first--;
    while (stop <= steps.length && steps[stop - 1] < step) stop++;
    return [first, stop];
  });
  return [...upTo(steps.length + 1).map((leaf) => [leaf, leaf + 1]), ...parents];
}

export function coresOf(refits, clusters) {
  const sizes = clusters.map((terms) => terms.length).sort((a, b) => a - b);
  const usual = (sizes[(sizes.length - 1) >> 1] + sizes[sizes.length >> 1]) / 2;
  const votes = clusters.map((terms) => terms.slice(0, 30).map(() => 0));
  for (const { leaves, steps } of refits) {
    const before = new Int32Array(steps.length + 2);
    for (const leaf of leaves) before[leaf + 1]++;
    for (let leaf = 1; leaf < before.length; leaf++) before[leaf] += before[leaf - 1];
    const nodes = nodesOf(steps).map(([first, stop]) => ({ first, stop, size: before[stop] - before[first] }));
    clusters.forEach((terms, cluster) => {
      const isIn = (node, term) => leaves[term] >= node.first && leaves[term] < node.stop;
      let best = { held: 0, size: 0 };
      for (const node of nodes) {
        if (node.size > 1.5 * Math.max(terms.length, usual) || node.stop - node.first > steps.length) continue;
        const held = terms.slice(0, 10).filter((term) => isIn(node, term)).length;
        if (held > best.held || (held === best.held && node.size >= best.size)) best = { ...node, held };
      }
      if (best.held < Math.min(2, terms.length)) return;
      votes[cluster] = votes[cluster].map((count, rank) => count + Number(isIn(best, terms[rank])));
    });
  }
  return clusters.map((terms, cluster) => {
    const core = terms.slice(0, 30).filter((_, rank) => votes[cluster][rank] >= 0.8 * refits.length - 1e-9);
    return core.length >= Math.min(4, terms.length) ? core : [];
  });
}
