"""Speakers by words beside Khiops, many values, keyness by chance, and parallels."""

import numpy as np
import pandas as pd

import segexplore as sx
from benchmarks.common import arguments, gain, peak_megabytes, timed
from benchmarks.versus_khiops import train_khiops


def beside_khiops(data):
    reference = pd.read_csv(data / "speakers" / "reference.csv", index_col="table")
    for name, recorded in reference.iterrows():
        table = pd.read_csv(data / "speakers" / f"{name}.csv.gz", keep_default_na=False)
        units = table.terms.str.split().tolist()

        def fit(seed, units=units, table=table):
            corpus = sx.Corpus.from_tokens(units).with_columns({"speaker": table.value.tolist()})
            return sx.segment_by(corpus, "speaker", seed=seed, progress=False)

        fit(0)  # compile
        grids, seconds = zip(*(timed(fit, seed) for seed in range(5)), strict=True)
        theirs = train_khiops(table.value, units, "Categorical")[1]
        print(
            f"{name}: gains {[round(gain(grid)) for grid in grids]}, Khiops {recorded.khiops_gain}"
        )
        print(
            f"  {np.median(seconds):.2f} s, Khiops {theirs:.1f} s: {theirs / np.median(seconds):.0f} times",
            flush=True,
        )


def main():
    beside_khiops(arguments(__doc__).data)
    bible = sx.datasets.bible()
    addresses = sx.datasets.state_of_the_union()
    print(
        f"the presidents: {timed(sx.segment_by, addresses, 'president', progress=False)[1]:.1f} s"
    )
    runs = bible.with_columns({"run": np.arange(len(bible)) * 2000 // len(bible)})
    seconds = timed(sx.segment_by, runs, "run", progress=False)[1]
    print(f"the Bible in 2,000 values: {seconds:.1f} s, {peak_megabytes():.0f} MB")
    dates = pd.factorize(addresses.units.time)[0]
    for seed in range(3):
        sides = np.random.default_rng(seed).integers(2, size=dates.max() + 1)[dates]
        table = addresses.with_columns({"side": sides}).keyness("side", 0)
        common = table[table["count"] + table.count_against >= 100]
        print(
            f"addresses dealt at random: {(common.p < 0.01).mean():.1%} of common words have p < 0.01"
        )
    grid = sx.segment(bible, progress=False)
    (pairs, seconds) = timed(grid.parallels, n=10)
    labels = grid.segments.label
    print(
        f"parallels: {seconds:.2f} s",
        *(f"  {labels[a]} with {labels[b]}" for a, b in pairs[["segment", "other"]].to_numpy()),
        sep="\n",
    )
    for query in ("kingdom of heaven", "Holy Ghost", "bless* | curse"):
        print(f"search for {query}: {timed(bible.search, query)[1]:.3f} s")


if __name__ == "__main__":
    main()
