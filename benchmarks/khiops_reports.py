"""Rescore Khiops' partitions by our criterion, and compare its typicalities with ours."""

import gzip
import json

import numpy as np
import pandas as pd

import segexplore as sx
from benchmarks.common import KHIOPS_TEXTS, arguments, khiops_terms, print_table
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.results.grid.settings import Settings
from segexplore.text.corpus import text_of


def rescored(report_text, units):
    """Khiops' grid as one of ours, and its typicality of each term."""
    partitions = json.loads(report_text)["coclusteringReport"]["dimensionPartitions"]
    positions, words = sorted(partitions, key=lambda partition: partition["name"])
    text = text_of(sx.Corpus.from_tokens(units))
    # Positions count from 1, and an interval includes its upper bound.
    cuts = [int(interval["bounds"][1]) for interval in positions["intervals"][:-1]]
    cluster_of = np.zeros(len(text.tokens.terms), dtype=int)
    typicality = np.zeros(len(cluster_of))
    for number, group in enumerate(words["valueGroups"]):
        for term, value in zip(group["values"], group["valueTypicalities"], strict=True):
            if term in text.tokens.term_numbers:
                cluster_of[text.tokens.term_numbers[term]] = number
                typicality[text.tokens.term_numbers[term]] = value
    fit = GridFit.build(text, np.array([0, *cuts, len(units)]), cluster_of, Settings())
    return Level.finest(fit), typicality


def main():
    data = arguments(__doc__).data
    reference = pd.read_csv(data / "khiops" / "reference.csv", index_col="text")
    rows = {}
    for name in KHIOPS_TEXTS[:-1]:
        report = gzip.decompress((data / "khiops" / f"{name}.khcj.gz").read_bytes())
        level, theirs = rescored(report, khiops_terms(data, name))
        listed = level.cluster_of != level.background
        rows[name] = {
            "our cost": level.cost,
            "recorded cost": reference.khiops_cost[name],
            "difference": level.cost - reference.khiops_cost[name],
            "largest typicality difference": np.abs(level.typicality - theirs)[listed].max(),
        }
    print_table(pd.DataFrame(rows).T, digits=5)


if __name__ == "__main__":
    main()
