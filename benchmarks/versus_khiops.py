"""Our search beside Khiops: gain against time, from tokens to grid, on one core and on all."""

import os
import tempfile
from pathlib import Path

import pandas as pd
from khiops import core as khiops
from matplotlib.figure import Figure

from benchmarks.common import (
    KHIOPS_TEXTS,
    arguments,
    fit_tokens,
    gain,
    khiops_terms,
    print_table,
    timed,
)
from benchmarks.khiops_reports import rescored

EFFORTS = (0.1, 0.3, 3.0)


def train_khiops(positions, units, kind):
    """Its report and its seconds. ``kind`` is the type of the positions."""
    with tempfile.TemporaryDirectory() as name:
        table, dictionary, report = (Path(name) / f for f in ("p.tsv", "p.kdic", "p.khcj"))
        points = (
            f"{own}\t{term}\n" for own, unit in zip(positions, units, strict=True) for term in unit
        )
        table.write_text("position\tword\n" + "".join(points), encoding="utf-8")
        dictionary.write_text(f"Dictionary P\n{{\n{kind} position;\nCategorical word;\n}};\n")
        _, seconds = timed(
            khiops.train_coclustering,
            *(str(dictionary), "P", str(table), ["position", "word"], str(report)),
            max_cores=len(os.sched_getaffinity(0)),
        )
        return report.read_bytes(), seconds


def run_khiops(units):
    report, seconds = train_khiops(range(1, len(units) + 1), units, "Numerical")
    level, _ = rescored(report, units)
    return level.fit.criterion.null_cost - level.cost, seconds


def compare(texts, reference, live):
    """Where Khiops is not run, its recorded time is scaled by the live and recorded Alice runs.

    A shared machine's speed drifts, so each seed's fits follow an Alice run of their own.
    """
    theirs = {name: run_khiops(texts[name]) for name in live - {"alice"}}
    runs = []
    for seed in range(5):
        theirs["alice"] = run_khiops(texts["alice"])
        scale = theirs["alice"][1] / reference.khiops_cpu_s["alice"]
        for name, units in texts.items():
            recorded = reference.khiops_gain[name], scale * reference.khiops_cpu_s[name]
            grid, seconds = timed(fit_tokens, units, seed=seed)
            runs.append((name, seed, gain(grid), seconds, *theirs.get(name, recorded)))
    columns = ["text", "seed", "gain", "seconds", "their_gain", "their_seconds"]
    rows = {}
    for name, own in pd.DataFrame(runs, columns=columns).groupby("text", sort=False):
        finished = reference.khiops_finished[name] == "yes"
        ratios = own.their_seconds / own.seconds
        rows[name] = {
            "Khiops run": "live" if name in live else "scaled" if finished else "lower bound",
            "Khiops gain": own.their_gain.max(),
            "Khiops s": own.their_seconds.median(),
            **{f"seed {run.seed}": run.gain for run in own.itertuples()},
            "worst/Khiops": own.gain.min() / own.their_gain.max(),
            "worst/trial": own.gain.min() / reference.trial_gain[name],
            "median s": own.seconds.median(),
            "times faster": ratios.median(),
            "least": ratios.min(),
            "most": ratios.max(),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def second_core(units, cores):
    rows = {}
    for seed in range(5):
        for allowed in ({min(cores)}, cores):
            os.sched_setaffinity(0, allowed)
            grid, seconds = timed(fit_tokens, units, seed=seed)
            rows[len(allowed), seed] = {"gain": gain(grid), "seconds": seconds}
    return pd.DataFrame(rows).T.rename_axis(["cores", "seed"]).unstack("cores")


def plot(texts, table, path):
    figure = Figure(figsize=(12, 2.8), layout="constrained")
    for axes, (name, row) in zip(figure.subplots(1, len(table)), table.iterrows(), strict=True):
        fits = [timed(fit_tokens, texts[name], effort=effort) for effort in EFFORTS]
        default = row["median s"], row.filter(like="seed").median()
        curve = sorted([default, *((seconds, gain(grid)) for grid, seconds in fits)])
        axes.plot(*zip(*curve, strict=True), "o-", label="segexplore, effort 0.1 to 3")
        marker = ">" if row["Khiops run"] == "lower bound" else "s"
        axes.plot(row["Khiops s"], row["Khiops gain"], marker, color="#d55e00", label="Khiops")
        title = f"{name}\nKhiops: {row['Khiops run']}"
        axes.set(title=title, xscale="log", xlabel="seconds, one core")
    figure.axes[0].set_ylabel("gain, nats")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(path, dpi=100)


def main():
    options = arguments(
        __doc__,
        live={"nargs": "+", "default": KHIOPS_TEXTS[:4], "help": "texts to run Khiops on"},
        plot={"default": "docs/images/gain-against-time.png"},
    )
    reference = pd.read_csv(options.data / "khiops" / "reference.csv", index_col="text")
    texts = {name: khiops_terms(options.data, name) for name in KHIOPS_TEXTS}
    fit_tokens(texts["jonah"])  # compile

    cores = os.sched_getaffinity(0)
    print("The Bible, on one core and on all")
    print_table(second_core(texts["bible"], cores))
    os.sched_setaffinity(0, {min(cores)})
    print("One core")
    table = compare(texts, reference, {"alice", *options.live})
    print_table(table)
    plot(texts, table, options.plot)


if __name__ == "__main__":
    main()
