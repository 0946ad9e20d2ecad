"""Both methods beside TextTiling, ruptures on sentence vectors and equal slices, on gold cuts."""

from contextlib import suppress

import numpy as np
import pandas as pd
import ruptures
from nltk.tokenize import TextTilingTokenizer

import segexplore as sx
from benchmarks.common import arguments, print_table, timed
from benchmarks.gold import gold_documents, sentence_vectors
from segexplore.text.files.splitting import sentences as split_sentences
from segexplore.text.files.splitting import unwrapped
from segexplore.text.words.stopwords import default_stopwords


def ours(counted=True, embedded=False, **options):
    def cuts(sentences, vectors, count):
        given = {
            "n_segments": count if counted else None,
            "embeddings": vectors if embedded else None,
        }
        return sx.segment(
            sx.Corpus.from_texts(sentences), progress=False, **given, **options
        ).boundaries

    return cuts


def kernel_cpd(sentences, vectors, count):
    return (
        ruptures.KernelCPD("cosine", min_size=min(2, len(sentences) // count))
        .fit(vectors)
        .predict(n_bkps=count - 1)
        if count > 1
        else []
    )


def text_tiling(sentences, vectors, count):
    with suppress(ValueError):  # too short for its window
        tiles = TextTilingTokenizer(stopwords=default_stopwords("english")).tokenize(
            "\n\n".join(sentences)
        )
        return np.cumsum([tile.strip().count("\n\n") + 1 for tile in tiles])[:-1]
    return []


def equal_slices(sentences, vectors, count):
    return np.linspace(0, len(sentences), count + 1).astype(int)


FAST = {
    "default, count given": ours(),
    "default, no count": ours(counted=False),
    "cohesion, count given": ours(method="cohesion"),
    "embeddings, count given": ours(embedded=True),
    "embeddings, no count": ours(counted=False, embedded=True),
    "ruptures KernelCPD, count given": kernel_cpd,
    "equal slices, count given": equal_slices,
}
SLOW = {"grid, count given": ours(method="grid"), "TextTiling, no count": text_tiling}


def score(method, documents):
    rows = []
    for sentences, gold, vectors in documents:
        cuts, seconds = timed(method, sentences, vectors, len(gold) + 1)
        scores = sx.evaluate(cuts, gold, n_units=len(sentences))
        rows.append((scores.pk, scores.window_diff, seconds))
    pk, window_diff, seconds = np.array(rows).T
    return {
        "documents": len(rows),
        "Pk": pk.mean(),
        "WindowDiff": window_diff.mean(),
        "median s": np.median(seconds),
    }


def spliced_news(data, count=100):
    texts = (
        pd.read_csv(data / "collections" / "reuters-1987.csv.gz")
        .text.dropna()
        .sample(frac=1, random_state=0)
    )
    articles = (
        parts for text in texts if 5 <= len(parts := list(split_sentences(unwrapped(text)))) <= 20
    )
    for _ in range(count):
        chosen = [next(articles) for _ in range(10)]
        yield (
            [s for article in chosen for s in article],
            np.cumsum(list(map(len, chosen)))[:-1],
            None,
        )


def bible_books():
    bible = sx.datasets.bible()
    rows = {}
    for seed in range(5):
        grid = sx.segment(bible, seed=seed, progress=False)
        fixed = sx.segment(bible, seed=seed, n_segments=66, progress=False)
        for how, result in (("coarsened", grid.coarsen(n_segments=66)), ("fitted", fixed)):
            scores = sx.evaluate(result, tolerance=5)
            rows[how, seed] = {
                "exact": len(scores.hits),
                "within 5": len(scores.hits + scores.near_misses),
            }
    return pd.DataFrame(rows).sort_index(axis=1)


def main():
    options = arguments(
        __doc__,
        every={"type": int, "default": 10, "help": "the slow methods get every n-th document"},
    )
    for name in ("choi", "clinical"):
        gold = gold_documents(options.data, name)
        documents = [
            (*pair, vectors) for pair, vectors in zip(gold, sentence_vectors(gold), strict=True)
        ]
        rows = {title: score(method, documents) for title, method in FAST.items()}
        rows |= {
            title: score(method, documents[:: options.every]) for title, method in SLOW.items()
        }
        print(name, "(the times leave out making the vectors)")
        print_table(pd.DataFrame(rows).T, digits=4)
    news = list(spliced_news(options.data))
    print("spliced news")
    print_table(
        pd.DataFrame({title: score(FAST[title], news) for title in list(FAST)[:2]}).T, digits=4
    )
    print(
        "Published Pk: Choi, count given, U00 0.10, BayesSeg 0.109, C99 0.12; no count, U00 0.11, C99 0.13,"
    )
    print("TextTiling 0.46. Clinical, count given, BayesSeg 0.339, U00 0.370.\n")
    print("The Bible's book ends at 66 segments (the paper: 13 exact, 21 within five verses)")
    print_table(bible_books())


if __name__ == "__main__":
    main()
