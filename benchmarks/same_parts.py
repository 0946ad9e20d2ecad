"""Whether the same book gets the same main parts, in another format or with a few words missing."""

from itertools import combinations

import numpy as np

import segexplore as sx
from benchmarks.common import arguments


def thinned(corpus, seed):
    random = np.random.default_rng(seed)
    texts = [
        " ".join(w for w in text.split() if random.random() > 0.005) for text in corpus.units.text
    ]
    return sx.Corpus.from_texts(texts, language="english")


def cuts_of(corpus, seed):
    """As shares of the text."""
    cuts = sx.segment(corpus, seed=seed, progress=False).main_parts().boundaries
    before = np.append(0, corpus.units.text.str.len().cumsum())
    return before[cuts] / before[-1]


def agreement(one, other):
    is_near = np.abs(one[:, None] - other) <= 0.01
    return (is_near.any(axis=0).sum() + is_near.any(axis=1).sum()) / max(1, len(one) + len(other))


def main():
    books = arguments(__doc__).data / "books"
    gospels = sx.datasets.bible().between("Matthew", "John")
    bleak_house = sx.read(books / "bleak-house.txt.gz")
    copies = {
        "Pride and Prejudice": [sx.read(path) for path in sorted(books.glob("pride*"))],
        "Moby-Dick": [sx.read(path) for path in sorted(books.glob("moby*"))],
        "the Gospels": [thinned(gospels, seed) for seed in range(10, 14)],
        "Bleak House": [thinned(bleak_house, seed) for seed in range(3)],
    }
    for name, corpora in copies.items():
        answers = [cuts_of(corpus, seed) for seed, corpus in enumerate(corpora, start=1)]
        mean = np.mean([agreement(*pair) for pair in combinations(answers, 2)])
        print(
            f"{name}: agreement {mean:.2f}, parts {[len(cuts) + 1 for cuts in answers]}", flush=True
        )


if __name__ == "__main__":
    main()
