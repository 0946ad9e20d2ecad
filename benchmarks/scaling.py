"""Start-up, the steps around a fit, and how time and memory grow with the text."""

import os
import subprocess
import sys
import tempfile
import time

import pandas as pd

import segexplore as sx
from benchmarks.common import arguments, peak_megabytes, timed
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.grid import level_of


def in_new_process(setup, statement, **environment):
    script = f"import time\n{setup}\nstart = time.perf_counter()\n{statement}\nprint(time.perf_counter() - start)"
    return float(
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    )


def fit(corpus):
    return timed(sx.segment, corpus, method="grid", progress=False)


def main():
    data = arguments(__doc__).data
    print(f"import: {in_new_process('', 'import segexplore'):.3f} s")
    small = "import segexplore as sx\ncorpus = sx.datasets.bible()[:300]"
    with tempfile.TemporaryDirectory() as cache:
        for what in ("first fit ever", "first fit of a later process"):
            first = "sx.segment(corpus, method='grid', progress=False)"
            print(f"{what}: {in_new_process(small, first, NUMBA_CACHE_DIR=cache):.1f} s")

    bible = sx.datasets.bible()
    print(f"tokenising the Bible: {timed(sx.Corpus.from_texts, bible.units.text)[1]:.2f} s")
    fit(bible[:300])
    (_, tenth) = fit(bible[: len(bible) // 10])
    (grid, whole) = fit(bible)
    print(
        f"first tenth {tenth:.2f} s, whole {whole:.2f} s: {whole / tenth:.1f} times; {peak_megabytes():.0f} MB"
    )
    fitted = level_of(grid).fit
    parts = fitted.text, fitted.edges, fitted.cluster_of, fitted.settings
    print(f"hierarchy: {timed(GridFit.build, *parts)[1]:.2f} s")
    slowest = max(timed(lambda r=r: grid.coarsen(ratio=r).cmi)[1] for r in (0.999, 0.9, 0.5))
    print(f"coarsen, with its CMI: {1000 * slowest:.1f} ms")

    print(f"stability: {timed(grid.with_stability, progress=False)[1]:.1f} s")
    sx.segment(bible[:300], method="cohesion", progress=False)  # compile
    short, long = (
        timed(sx.segment, own, method="cohesion", progress=False)[1]
        for own in (bible[: len(bible) // 10], bible)
    )
    print(f"cohesion: first tenth {short:.2f} s, whole {long:.2f} s: {long / short:.1f} times")

    files = [*data.glob("books/*.txt"), *data.glob("collections/*")]
    others = [sx.datasets.state_of_the_union(), *map(sx.read, sorted(files))]
    texts = pd.concat([corpus.units.text for corpus in (bible, *others)])
    start = time.perf_counter()
    joined = sx.Corpus.from_texts(texts)
    _, seconds = fit(joined)
    size = joined.vocabulary["count"].sum() / bible.vocabulary["count"].sum()
    print(
        f"{size:.1f} Bibles of differing text: fit {seconds:.1f} s ({seconds / whole:.1f} times), "
        f"{time.perf_counter() - start:.1f} s with tokenising; {peak_megabytes():.0f} MB"
    )

    shelf = [bible[start : start + 4000] for start in range(0, 28000, 1000)]
    for n_jobs in (1, -1):
        seconds = timed(sx.segment_many, shelf, n_jobs=n_jobs, progress=False)[1]
        print(f"segment_many of {len(shelf)} texts, n_jobs={n_jobs}: {seconds:.1f} s")


if __name__ == "__main__":
    main()
