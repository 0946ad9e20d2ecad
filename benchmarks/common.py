"""What the benchmarks share."""

import argparse
import gzip
import time
from pathlib import Path

import segexplore as sx

KHIOPS_TEXTS = ("jonah", "alice", "genesis", "gospels", "bible")


def arguments(description, **options):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder (see docs/benchmarks.md)")
    for name, settings in options.items():
        parser.add_argument(f"--{name}", **settings)
    return parser.parse_args()


def timed(function, *args, **options):
    start = time.perf_counter()
    result = function(*args, **options)
    return result, time.perf_counter() - start


def khiops_terms(data, name):
    with gzip.open(data / "khiops" / f"{name}.txt.gz", "rt", encoding="utf-8") as file:
        return [line.split() for line in file]


def fit_tokens(units, **options):
    return sx.segment(sx.Corpus.from_tokens(units), method="grid", progress=False, **options)


def gain(grid):
    return grid.null_cost - grid.cost


def peak_megabytes():
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def print_table(frame, digits=3):
    print(frame.round(digits).to_string(), end="\n\n", flush=True)
