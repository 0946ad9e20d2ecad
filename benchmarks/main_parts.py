"""Main parts against people's sections, beside no cuts and ruptures on sentence vectors.

Constants, also ruptures' penalty, are chosen on the even documents. The odd ones are reported.
"""

import numpy as np
import pandas as pd
import ruptures

import segexplore as sx
from benchmarks.common import arguments, print_table
from benchmarks.gold import natural_sets, sentence_vectors

PENALTIES = (1, 1.5, 2, 2.5, 3, 4, 6)


def pk(cuts, units, gold):
    return sx.evaluate(cuts, gold, n_units=len(units)).pk


def scores(documents, vectors, penalty):
    rows = []
    for (units, gold), own in zip(documents, vectors, strict=True):
        grid = sx.segment(sx.Corpus.from_texts(units), progress=False)
        answers = {
            "main_parts": grid.main_parts().boundaries,
            "segment": grid.boundaries,
            "no cuts": [],
            "ruptures": kernel_cpd(own, penalty),
        }
        rows.append({name: pk(cuts, units, gold) for name, cuts in answers.items()})
    return pd.DataFrame(rows).mean()


def kernel_cpd(vectors, penalty):
    return ruptures.KernelCPD("cosine").fit(vectors.astype(float)).predict(pen=penalty)[:-1]


def best_penalty(sets, vectors):
    def error(penalty, name):
        pairs = zip(sets[name][::2], vectors[name][::2], strict=True)
        return np.mean([pk(kernel_cpd(own, penalty), *document) for document, own in pairs])

    return min(PENALTIES, key=lambda penalty: np.mean([error(penalty, name) for name in sets]))


def firmness(data):
    for name in ("moby-dick.txt.gz", "pride-and-prejudice.txt"):
        corpus = sx.read(data / "books" / name)
        print(f"{name}, {len(corpus)} units")
        for seed in range(6):
            grid = sx.segment(corpus, seed=seed, progress=False)
            parts = grid.main_parts(3).segments
            count = min(16, grid.n_clusters)
            tested = grid.with_stability(progress=False).coarsen(n_segments=12, n_clusters=count)
            n_cores = tested.clusters.core.map(bool).sum()
            print(
                f"  cuts {parts.start[1:].tolist()}, rivals {parts.rival[1:].tolist()}, {n_cores} of {count} cores"
            )
        random = np.random.default_rng(0)
        texts = corpus.units.text.to_numpy()
        starts = random.integers(len(texts) - 15, size=200)
        samples = [
            random.permutation(texts[start : start + 8 + n % 8]) for n, start in enumerate(starts)
        ]
        are_cut = [
            sx.segment(sx.Corpus.from_texts(own), progress=False).n_segments > 1 for own in samples
        ]
        print(f"  {np.mean(are_cut):.1%} of 200 shuffled runs of 8 to 15 paragraphs are cut")


def main():
    data = arguments(__doc__).data
    sets = natural_sets(data)
    vectors = {name: sentence_vectors(documents) for name, documents in sets.items()}
    penalty = best_penalty(sets, vectors)
    for title, half in (("odd", slice(1, None, 2)), ("even", slice(0, None, 2))):
        table = pd.DataFrame(
            {name: scores(sets[name][half], vectors[name][half], penalty) for name in sets}
        )
        print(f"Pk on the {title} documents; ruptures' penalty is {penalty}")
        print_table(table.assign(mean=table.mean(axis=1)))
    firmness(data)


if __name__ == "__main__":
    main()
