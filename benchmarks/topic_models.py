"""Topics against people's categories, beside LDA and BERTopic's recipe; random dates; and speed."""

import warnings

import numpy as np
import pandas as pd
from sklearn.cluster import HDBSCAN, AgglomerativeClustering
from sklearn.metrics import adjusted_mutual_info_score

import segexplore as sx
from benchmarks.common import arguments, peak_megabytes, print_table, timed
from benchmarks.gold import sentence_vectors

N_TOPICS = 12


def ours(embedded=False, **options):
    def main_topics(corpus, vectors):
        embeddings = vectors if embedded else None
        timeline = sx.segment_topics(
            corpus, n_topics=N_TOPICS, embeddings=embeddings, progress=False, **options
        )
        return timeline.doc_topics.to_numpy().argmax(axis=1)

    return main_topics


def without_dates(corpus, _):
    undated = sx.Corpus.from_texts(corpus.units.text)
    topics = sx.find_topics(undated, n_topics=N_TOPICS, progress=False)
    return topics.doc_topics.to_numpy().argmax(axis=1)


def bertopic_recipe(_, vectors):
    """Its default UMAP and HDBSCAN, with the clusters merged to twelve. Outliers join the nearest."""
    from umap import UMAP

    points = UMAP(
        n_neighbors=15, n_components=5, min_dist=0, metric="cosine", random_state=0
    ).fit_transform(vectors)
    labels = HDBSCAN(min_cluster_size=10).fit_predict(points)
    centres = np.array([vectors[labels == own].mean(axis=0) for own in range(labels.max() + 1)])
    merged = AgglomerativeClustering(
        min(N_TOPICS, len(centres)), metric="cosine", linkage="average"
    ).fit_predict(centres)
    return merged[np.where(labels < 0, (vectors @ centres.T).argmax(axis=1), labels)]


MODELS = {
    "auto": ours(),
    "without dates": without_dates,
    "nmf": ours(model="nmf"),
    "lda": ours(model="lda"),
    "embeddings": ours(embedded=True),
    "UMAP and HDBSCAN": bertopic_recipe,
}


def overlap(model, corpus, vectors, seed):
    """The median Jaccard index of a topic and its best match, between two samples of 90%."""
    first, second = np.random.default_rng(seed).random((2, len(corpus))) < 0.9
    table = pd.crosstab(
        model(corpus[first], vectors[first])[second[first]],
        model(corpus[second], vectors[second])[first[second]],
    ).to_numpy()
    return np.median((table / (table.sum(axis=1)[:, None] + table.sum(axis=0) - table)).max(axis=1))


def quality(corpus):
    (vectors,) = sentence_vectors([(corpus.units.text.tolist(), None)])
    rows = {}
    for name, model in MODELS.items():
        repeats = np.median([overlap(model, corpus, vectors, seed) for seed in range(3)])
        topics, seconds = timed(model, corpus, vectors)
        agreement = adjusted_mutual_info_score(corpus.units.category.astype(str), topics)
        rows[name] = {"agreement": agreement, "repeats": repeats, "seconds": seconds}
    return pd.DataFrame(rows).T


def n_cut_at_random(texts, most_copies, seed):
    """Each copy has a word more, and comes within days."""
    random = np.random.default_rng(seed)
    originals = np.repeat(np.arange(len(texts)), random.integers(1, most_copies + 1, len(texts)))
    days = random.uniform(0, 1000, len(texts))[originals] + random.exponential(1, len(originals))
    words = random.choice(" ".join(texts[:200]).split(), len(originals))
    copies = [f"{texts[own]} {word}" for own, word in zip(originals, words, strict=True)]
    times = np.datetime64("2020-01-01") + (24 * days).astype("timedelta64[h]")
    timeline = sx.segment_topics(
        sx.Corpus.from_texts(copies, times=times), n_topics=N_TOPICS, progress=False
    )
    return (timeline.segments.segment == 1).sum()


def many_short(path):
    words = " ".join(pd.read_csv(path).text.dropna()).split()
    texts = [" ".join(words[start : start + 12]) for start in range(0, 2_400_000, 12)]
    del words
    corpus = sx.Corpus.from_texts(
        texts, times=np.datetime64("2020-01-01T00:00") + np.arange(len(texts))
    )
    timeline, seconds = timed(sx.segment_topics, corpus, progress=False)
    print(f"{len(corpus):,} short documents: {seconds:.1f} s, {peak_megabytes():.0f} MB")
    print(f"  all topics cut again: {timed(timeline.resegment, seed=1)[1]:.1f} s")


def main():
    folder = arguments(__doc__).data / "collections"
    warnings.simplefilter("ignore")
    many_short(folder / "reuters-1987.csv.gz")  # first, while the peak of memory is its own
    news = sx.read(folder / "reuters-1987.csv.gz")
    sx.segment_topics(news[::20], progress=False)  # compile
    for model in ("auto", "lda"):
        timeline, seconds = timed(
            sx.segment_topics, news, n_topics=N_TOPICS, model=model, progress=False
        )
        print(
            f"the news, {model}: {seconds:.1f} s; cut again: {timed(timeline.resegment, seed=1)[1]:.1f} s"
        )
    for name in ("reuters-labelled", "headlines-labelled"):
        corpus = sx.read(folder / f"{name}.csv.gz")
        print(name)
        print_table(quality(corpus))
        for copies in (1, 8):
            n_cut = sum(
                n_cut_at_random(corpus.units.text.tolist(), copies, seed) for seed in range(5)
            )
            print(
                f"random dates, up to {copies} copies: {n_cut} of {5 * N_TOPICS} topics are cut",
                flush=True,
            )


if __name__ == "__main__":
    main()
