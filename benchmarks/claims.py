"""How often the timeline's cuts and the intervals are right, where the truth is known."""

import numpy as np
import pandas as pd

import segexplore as sx

N_RUNS = 200


def addresses_cut(seed: int | None) -> int:
    """Of 12 topics since 1945; with a seed, the dates are dealt among whole addresses."""
    units = sx.datasets.state_of_the_union().units
    units = units[units.time >= "1945"]
    dates = units.time.unique()
    dealt = dates if seed is None else np.random.default_rng(seed).permutation(dates)
    times = units.time.map(dict(zip(dates, dealt, strict=True)))
    corpus = sx.Corpus.from_texts(
        units.text, times=times, sections=units.section, language="english"
    )
    timeline = sx.segment_topics(corpus, n_topics=12, progress=False)
    return int((timeline.segments.groupby("topic").size() > 1).sum())


def speeches(random: np.random.Generator, shares: np.ndarray, concentration: float) -> sx.Corpus:
    """A speech a year for each row of ``shares``. Each has shares of its own, so words come in bursts."""
    words = np.array([f"w{number}" for number in range(shares.shape[1])])
    tokens = []
    years = []
    for year, usual in enumerate(shares, start=1950):
        own = random.dirichlet(concentration * usual)
        for _ in range(random.integers(3, 12)):
            tokens.append(random.choice(words, 40, p=own).tolist())
            years.append(str(year))
    return sx.Corpus.from_tokens(tokens, times=years, sections=years)


def interval_coverage(n_speeches: int) -> float:
    random = np.random.default_rng(0)
    shares = np.full((n_speeches, 100), 0.01)
    tables = [
        sx.trend(speeches(random, shares, 60), {"w": "w0"}, parts=1) for _ in range(2 * N_RUNS)
    ]
    table = pd.concat(tables)
    return float(((table.low <= 100) & (table.high >= 100)).mean())


def range_coverage(strength: float) -> tuple[float, float, float]:
    """The share of planted changes that are found; of those, the share in range; and its years."""
    random = np.random.default_rng(0)
    holds = []
    widths = []
    for _ in range(N_RUNS):
        change = random.integers(12, 38)
        shares = np.ones((50, 200))
        shares[change:, :30] += strength
        corpus = speeches(random, shares / shares.sum(axis=1, keepdims=True), 100)
        timeline = sx.segment_topics(corpus, topics=[0] * len(corpus), n_segments=2, progress=False)
        if len(timeline.segments) > 1:
            start = timeline.explain_cut(0, 1)
            holds.append(start.earliest.year <= 1950 + change <= start.latest.year)
            widths.append(start.latest.year - start.earliest.year)
    return len(holds) / N_RUNS, float(np.mean(holds)), float(np.median(widths))


if __name__ == "__main__":
    print("topics cut of 12, true dates:", addresses_cut(None), flush=True)
    print("with dealt dates:", [addresses_cut(seed) for seed in range(5)], flush=True)
    for n in (10, 30):
        print(
            f"intervals that hold the truth, {n} speeches: {interval_coverage(n):.1%}", flush=True
        )
    for strength in (1.0, 2.0):
        print(
            f"change of {strength}: found, in range, years:", range_coverage(strength), flush=True
        )
