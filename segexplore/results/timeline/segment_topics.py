"""From a dated corpus to a timeline."""

import warnings
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from segexplore.errors import (
    OptionError,
    SegexploreWarning,
)
from segexplore.kernel import announcing_compilation
from segexplore.methods.topics.constraints import Links
from segexplore.methods.topics.material import dated_material
from segexplore.methods.topics.settings import TopicSettings
from segexplore.progress import Progress, reporting
from segexplore.results.grid.segment import check_has_terms
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.timeline import Timeline
from segexplore.results.topics.find_topics import check_count_was_met, recipe_of
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.embeddings import vectors_of
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.samples import samples_of
from segexplore.text.wording import plural


def segment_topics(
    corpus: Corpus,
    *,
    n_topics: int | None = None,
    model: str = "auto",
    embeddings: Any = None,
    method: str = "auto",
    boundary_rule: str = "smoothed",
    weight: float | None = None,
    seed: int = 0,
    progress: Progress = True,
    topics: Any = None,
    threshold: float = 0.3,
    n_segments: int | None = None,
    n_word_clusters: int | None = None,
    near: float | str | timedelta | None = None,
    far: float | str | timedelta | None = None,
    window: int | None = None,
    radius_share: float | None = None,
    links: Sequence[Links] = (),
    sample: str | None = None,
) -> Timeline:
    """Find a dated collection's topics, and cut each where its content changes.

    Whatever is None is derived from the data; ``timeline.settings`` has the values used.

    Parameters
    ----------
    model
        ``"nmf"``, ``"lda"`` (the paper's), or ``"auto"``: NMF's topics, settled by k-means.
    embeddings
        As for `segment`. The topics then follow meaning, and not only shared words.
    method
        ``"grid"``, ``"citcc"``, ``"trinmf"`` or ``"baseline"``. ``"auto"`` is the grid method,
        or CITCC if there are ``links``.
    topics
        In place of a model: a units x topics matrix, gensim's lists, or a topic number per unit,
        in the order of ``corpus.units`` (which is time order).
    threshold
        A document belongs to its largest topic, and to each with a share above this.
    sample
        The column whose values are independent, such as speeches or interviews. By default, units
        of one file or section and one date are one sample. ``timeline.settings`` names it.
    n_segments
        The most segments per topic, which is also the number of document clusters.
    boundary_rule, window, radius_share
        For CITCC and tri-NMF: ``"smoothed"`` labels over a window of documents, or the
        ``"radius"`` that holds a share of each cluster.
    weight, near, far, links, n_word_clusters
        For CITCC and tri-NMF: documents within ``near`` days must link, those beyond ``far`` days
        cannot, and ``weight`` is how much that and your own `Links` count.

    Examples
    --------
    >>> import segexplore as sx
    >>> recent = sx.datasets.state_of_the_union()[-1500:]
    >>> sx.segment_topics(recent, n_topics=2, progress=False).n_topics
    2
    """
    text = text_of(corpus)
    check_has_dates(text)
    settings = TopicSettings().changed(
        method=method,
        boundary_rule=boundary_rule,
        weight=weight,
        n_segments=n_segments,
        n_word_clusters=n_word_clusters,
        near=near,
        far=far,
        window=window,
        radius_share=radius_share,
        links=links,
        seed=seed,
        sample=sample,
    )
    samples_of(text, sample)  # A wrong column is refused before the long work starts.
    recipe = recipe_of(dated_material(text), n_topics, model, threshold, seed, embeddings, topics)
    with reporting(progress) as report, announcing_compilation(report):
        vectors = (
            None if embeddings is None else vectors_of(embeddings, text.texts.tolist(), report)
        )
        fit = TopicFit.build(text, recipe, settings, report, vectors=vectors, given=topics)
    check_count_was_met(fit, n_topics)
    if undated := len(text) - text.n_dated:
        message = f"Left out of the timeline: {plural(undated, 'document')} without a date."
        warnings.warn(message, SegexploreWarning, stacklevel=2)
    return Timeline(fit)


def check_has_dates(text: TokenizedText) -> None:
    check_has_terms(text)
    documents = dated_material(text).documents
    if not len(documents) or text.times[documents[0]] == text.times[documents[-1]]:
        problem = "one single date" if len(documents) else "no dates"
        raise OptionError(
            f"A timeline needs at least two dates, and this text has {problem}.",
            "time",
            "Give times= or time=, or cut it by position with sx.segment.",
        )
