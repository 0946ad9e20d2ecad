"""Our criterion on a partition that Khiops made of a small invented text."""

import json
from pathlib import Path

import numpy as np
import pytest

import segexplore as sx
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.results.grid.settings import Settings
from segexplore.text.corpus import text_of
from tests.samples import fit

REPORT = json.loads(Path(__file__).with_name("khiops_partition.json").read_text())


def test_our_cost_and_typicalities_are_those_of_khiops_and_our_grid_is_no_worse():
    corpus = sx.Corpus.from_tokens([unit.split() for unit in REPORT["units"]])
    text = text_of(corpus)
    reported = {t: (k, own) for k, group in enumerate(REPORT["groups"]) for t, own in group.items()}
    clusters, typicalities = map(np.array, zip(*map(reported.get, text.tokens.terms), strict=True))
    edges = np.array([0, *REPORT["cuts"], len(text)])
    level = Level.finest(GridFit.build(text, edges, clusters, Settings()))
    # The two differ in how they code the grid's size, which is ln N + ln V here.
    size_code = np.log(level.counts.sum() * len(clusters))
    assert 0 < level.cost - REPORT["cost"] < size_code
    assert level.fit.null_cost - size_code + np.log(2) == pytest.approx(
        REPORT["null_cost"], abs=0.01
    )
    assert level.typicality == pytest.approx(typicalities, abs=1e-4)
    assert fit(corpus).cost <= level.cost + 1e-6
