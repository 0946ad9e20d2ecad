"""A vector for each unit: the user's own, or those of a sentence model that the user names."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.progress import Report

_MOST_TOKENS = 256  # Sentence models are not trained on longer units.
_BATCH = 16
_WEIGHTS = ("onnx/model.onnx", "model.onnx")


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


class _SentenceModel:
    """An ONNX export, with the mean of its token vectors. It encodes no text twice."""

    def __init__(self, name: str) -> None:
        # Its telemetry starts while it is imported, before any call could turn that off.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            from tokenizers import Tokenizer

            tokenizer, weights = _files_of(name)
        except ImportError as error:
            raise SegexploreError(
                'A named model needs an extra: pip install "segexplore[embeddings]".'
            ) from error
        onnxruntime.disable_telemetry_events()
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = onnxruntime.InferenceSession(str(weights))
        except Exception as error:  # Neither library has a class for its errors.
            raise SegexploreError(f"The model {name!r} is damaged: {error}") from error
        self._tokenizer.enable_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._known: dict[str, np.ndarray] = {}

    def encode(self, texts: list[str], report: Report) -> np.ndarray:
        # Texts of like length share a batch, so little is padding.
        new = sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(new), _BATCH):
            report(start / len(new), "Reading with the model")
            batch = new[start : start + _BATCH]
            self._known.update(zip(batch, self._directions(batch), strict=True))
        return np.array([self._known[text] for text in texts])

    def _directions(self, texts: list[str]) -> np.ndarray:
        encoded = self._tokenizer.encode_batch(texts)
        ids = np.array([encoding.ids for encoding in encoded], dtype=np.int64)
        mask = np.array([encoding.attention_mask for encoding in encoded], dtype=np.int64)
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        inputs = {slot.name: offered[slot.name] for slot in self._session.get_inputs()}
        vectors = self._session.run(None, inputs)[0]
        if vectors.ndim == 3:
            vectors = (vectors * mask[:, :, None]).sum(axis=1)
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


_model = lru_cache(maxsize=1)(_SentenceModel)


def _files_of(name: str) -> tuple[Path, Path]:
    folder = Path(name).expanduser()
    if folder.is_dir():
        weights = [folder / file for file in _WEIGHTS if (folder / file).is_file()]
        if not weights or not (folder / "tokenizer.json").is_file():
            raise SegexploreError(f"The folder {name!r} needs tokenizer.json and model.onnx.")
        return folder / "tokenizer.json", weights[0]
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "tokenizer.json")), Path(
            hf_hub_download(name, _WEIGHTS[0])
        )
    except Exception as error:  # The hub and its HTTP client have errors of many classes.
        raise SegexploreError(
            f"{name!r} is no folder, and could not be downloaded from the Hugging Face hub "
            f"({type(error).__name__}). Check the network and the name. The model needs an ONNX "
            'export, as "Xenova/all-MiniLM-L6-v2" has.'
        ) from error
