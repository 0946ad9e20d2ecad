"""The paper's Table 1 and weight curves (figures 5 to 7), and the time that a timeline takes."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import ttest_rel

import segexplore as sx
from benchmarks.common import arguments, peak_megabytes, print_table, timed

COLLECTIONS = {
    "e-mail": ("r-devel-2010-2011.mbox.gz", 10, 0.4),
    "news": ("reuters-1987.csv.gz", 30, 0.3),
}
CONSTRAINED = [(method, rule) for method in ("citcc", "trinmf") for rule in ("radius", "smoothed")]
WEIGHTS = (1e-7, 1e-3, 0.1, 1, 100)


def scores(timeline, seeds, method, rule="smoothed", weight=None):
    """Per topic, the mean over the seeds. As in the paper, the topics stay the same."""
    options = {"method": method, "boundary_rule": rule, "weight": weight}
    return (
        pd.concat(timeline.resegment(seed=seed, **options).scores for seed in range(seeds))
        .groupby("topic")
        .mean()
    )


def table(timeline, seeds):
    baseline = scores(timeline, 1, "baseline")
    rows = {"baseline": baseline.mean()}
    for method, rule in [*CONSTRAINED, ("grid", "smoothed")]:
        own = scores(timeline, seeds, method, rule)
        tests = {
            f"p {name}": ttest_rel(own[name], baseline[name], nan_policy="omit").pvalue
            for name in own
        }
        rows[method if method == "grid" else f"{method}, {rule}"] = pd.concat(
            [own.mean(), pd.Series(tests)]
        )
    return pd.DataFrame(rows).T[[*baseline, *tests]]


def speed(name, corpus, n_topics, threshold):
    def fit(part):
        return timed(
            sx.segment_topics,
            part,
            n_topics=n_topics,
            threshold=threshold,
            model="lda",
            progress=False,
        )

    fit(corpus[::50])  # compile
    (_, tenth) = fit(corpus[::10])
    (timeline, whole) = fit(corpus)
    largest = int(timeline.topics.n_documents.argmax())
    slowest = max(
        timed(timeline.resegment, topic=largest, method=m)[1] for m in ("grid", "citcc", "trinmf")
    )
    print(
        f"{name}: {whole:.1f} s, {whole / tenth:.1f} times a tenth of it; {peak_megabytes():.0f} MB;"
    )
    print(f"the slowest method cuts the largest topic again in {slowest:.2f} s", flush=True)
    return timeline


def main():
    options = arguments(
        __doc__,
        seeds={"type": int, "default": 10, "help": "0 measures only the speed"},
        plot={"default": "docs/images/weight-curves.png"},
    )
    timelines = {
        name: speed(name, sx.read(options.data / "collections" / file), *settings)
        for name, (file, *settings) in COLLECTIONS.items()
    }
    if not options.seeds:
        return
    for name, timeline in timelines.items():
        print(name)
        print_table(table(timeline, options.seeds), digits=4)
    figure = Figure(figsize=(11, 5.5), layout="constrained")
    for row, (name, timeline) in zip(figure.subplots(2, 3), timelines.items(), strict=True):
        for method, rule in CONSTRAINED:
            curves = pd.DataFrame(
                {w: scores(timeline, options.seeds, method, rule, w).mean() for w in WEIGHTS}
            ).T
            print(name, method, rule, curves.round(3).to_dict("list"), flush=True)
            for axes, score in zip(row, curves, strict=True):
                axes.plot(
                    np.log10(WEIGHTS),
                    curves[score],
                    "o-" if method == "citcc" else "s--",
                    label=f"{method}, {rule}",
                )
                axes.set(title=f"{name}: {score}", xlabel="log10 of the weight")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.savefig(options.plot, dpi=90)


if __name__ == "__main__":
    main()
