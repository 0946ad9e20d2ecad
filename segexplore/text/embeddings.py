"""A vector for each unit: the user's own, or those of a sentence model that the user names."""

import os
from functools import lru_cache
from typing import Any

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.progress import Report
from segexplore.text.sentence_model import SentenceModel

_model = lru_cache(maxsize=1)(SentenceModel)


def vectors_of(embeddings: Any, texts: list[str], report: Report) -> np.ndarray:
    if isinstance(embeddings, str | os.PathLike):
        report(0.0, "Opening the model")
        embeddings = _model(os.fspath(embeddings)).encode(texts, report)
    elif hasattr(embeddings, "encode"):
        embeddings = embeddings.encode(texts)
    wanted = (
        f"embeddings must be a finite vector for each of the {len(texts)} units, "
        "a model's name or folder, or a model with .encode"
    )
    try:
        vectors = np.array(embeddings, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise SegexploreError(f"{wanted}.") from error
    is_matrix = vectors.ndim == 2 and len(vectors) == len(texts) and vectors.size
    if not is_matrix or not np.isfinite(vectors).all():
        raise SegexploreError(f"{wanted}; these have the shape {vectors.shape}.")
    return vectors
