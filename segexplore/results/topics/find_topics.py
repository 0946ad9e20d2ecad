"""From a corpus to its topics. A timeline starts in the same way."""

import warnings
from typing import Any

from segexplore.errors import (
    SegexploreError,
    SegexploreWarning,
    check_choice,
    check_integer,
    check_number,
    check_seed,
)
from segexplore.methods.topics.extraction import GIVEN, Recipe
from segexplore.methods.topics.material import Material
from segexplore.methods.topics.models import MODELS
from segexplore.progress import Progress, reporting
from segexplore.results.grid.segment import check_has_terms
from segexplore.results.topics.across_cases import CaseFit, material_by
from segexplore.results.topics.topic_set import TopicSet
from segexplore.results.topics.topics import Topics
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.embeddings import vectors_of
from segexplore.text.units.grouping import grouping_by

_MOST_TOPICS = 500


def find_topics(
    corpus: Corpus,
    *,
    by: str | None = None,
    n_topics: int | None = None,
    model: str = "auto",
    embeddings: Any = None,
    topics: Any = None,
    threshold: float = 0.3,
    seed: int = 0,
    progress: Progress = True,
) -> Topics:
    """Find the topics that run across interviews, survey answers or books. It needs no dates.

    Parameters
    ----------
    by
        The column whose values are the cases. By default they are the files, or else the
        sections, or else equal slices.
    n_topics, model, embeddings, topics, threshold, seed
        As in `segment_topics`.

    Examples
    --------
    >>> corpus = Corpus.from_texts(["whale ship sea", "bread wine oil"] * 30)
    >>> find_topics(corpus, n_topics=2, progress=False).topics.n_documents.tolist()
    [30, 30]
    """
    text = text_of(corpus)
    check_has_terms(text)
    column = "" if by is None else grouping_by(text, by).column
    recipe = recipe_of(
        material_by(text, column), n_topics, model, threshold, seed, embeddings, topics
    )
    with reporting(progress) as report:
        vectors = (
            None if embeddings is None else vectors_of(embeddings, text.texts.tolist(), report)
        )
        fit = CaseFit.build(text, column, recipe, report, vectors=vectors, given=topics)
    check_count_was_met(fit, n_topics)
    return Topics(fit)


def recipe_of(
    material: Material,
    n_topics: int | None,
    model: str,
    threshold: float,
    seed: int,
    embeddings: Any,
    topics: Any,
) -> Recipe:
    model = check_choice("model", model, MODELS)
    if embeddings is not None and (model != "auto" or topics is not None):
        raise SegexploreError(
            "embeddings= makes the topics itself, so leave out model= and topics=."
        )
    threshold = check_number("threshold", threshold, 0, 1)
    if topics is not None:
        return Recipe(GIVEN, None, threshold)
    count = None if n_topics is None else check_topic_count(material, n_topics)
    return Recipe(model, count, threshold, check_seed(0 if seed is None else seed))


def check_topic_count(material: Material, n_topics: Any) -> int:
    return check_integer("n_topics", n_topics, 1, min(_MOST_TOPICS, material.n_passages))


def check_count_was_met(fit: TopicSet, n_topics: int | None) -> None:
    if fit.recipe.model == GIVEN and n_topics not in (None, len(fit.topics)):
        raise SegexploreError(f"topics= has {len(fit.topics)} topics, so leave n_topics out.")
    if len(fit.topics) < (fit.recipe.n_topics or 0):
        warnings.warn(fit.caveats()[0], SegexploreWarning, stacklevel=3)
