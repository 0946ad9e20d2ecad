"""A sentence model's ONNX export, run as the model's own files declare."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.progress import Report

# Most sentence models are trained on no more, so this serves if one does not say.
_USUAL_TOKENS = 256
_BATCH = 16
_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_PLAIN_MODULES = ("Transformer", "Pooling", "Normalize")
# A unit is a document and no question, so of several prompts the first of these is taken.
_PROMPTS = ("clustering", "Clustering", "document", "passage")
_WHOLE_OUTPUT = "sentence_embedding"
_INPUTS = ("input_ids", "attention_mask", "token_type_ids", "position_ids")

# Each takes texts x tokens x dimensions, and which of the tokens count.
_POOLINGS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "cls": lambda tokens, mask: tokens[:, 0],
    "max": lambda tokens, mask: np.where(mask[:, :, None], tokens, -np.inf).max(axis=1),
    "mean": lambda tokens, mask: (tokens * mask[:, :, None]).sum(axis=1),
    "mean_sqrt_len": lambda tokens, mask: (tokens * mask[:, :, None]).sum(axis=1),
    "weightedmean": lambda tokens, mask: (tokens * (mask * _places(mask))[:, :, None]).sum(axis=1),
    "lasttoken": lambda tokens, mask: tokens[
        np.arange(len(mask)), (mask * _places(mask)).argmax(axis=1)
    ],
}


def _places(mask: np.ndarray) -> np.ndarray:
    return np.arange(1, mask.shape[1] + 1)


class Declared(NamedTuple):
    """``other_modules`` change the pooled vector, so only an export that holds them can be run."""

    poolings: list[str]
    most_tokens: int
    prompt: str
    pools_prompt: bool
    lowers_case: bool
    other_modules: list[str]


class SentenceModel:
    """It encodes no text twice."""

    def __init__(self, name: str) -> None:
        # Its telemetry starts while it is imported, before any call could turn that off.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            from tokenizers import Tokenizer

            folder = folder_of(name)
        except ImportError as error:
            raise SegexploreError(
                'A named model needs an extra: pip install "segexplore[embeddings]".'
            ) from error
        onnxruntime.disable_telemetry_events()
        weights = [folder / file for file in _WEIGHTS if (folder / file).is_file()]
        if not weights or not (folder / "tokenizer.json").is_file():
            raise SegexploreError(
                f"The model {name!r} needs tokenizer.json and model.onnx, as "
                '"Xenova/all-MiniLM-L6-v2" has them.'
            )
        try:
            self._declared = declared_in(folder)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = onnxruntime.InferenceSession(str(weights[0]))
        except Exception as error:  # Neither library has a class for its errors.
            raise SegexploreError(f"The model {name!r} is damaged: {error}") from error
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = _WHOLE_OUTPUT if _WHOLE_OUTPUT in outputs else outputs[0]
        self._inputs = [slot.name for slot in self._session.get_inputs()]
        if obstacle := self._obstacle():
            raise SegexploreError(f"The model {name!r} cannot be used: {obstacle}.")
        self._tokenizer.enable_padding()
        self._tokenizer.enable_truncation(self._declared.most_tokens)
        self._known: dict[str, np.ndarray] = {}

    def _obstacle(self) -> str:
        declared = self._declared
        if unknown := [name for name in self._inputs if name not in _INPUTS]:
            return f"it asks for the input {unknown[0]}"
        if self._output == _WHOLE_OUTPUT:
            return ""
        if declared.other_modules:
            return f"its ONNX export lacks its {declared.other_modules[0]} module"
        if len(declared.poolings) != 1 or declared.poolings[0] not in _POOLINGS:
            return f"its pooling is {' and '.join(declared.poolings) or 'not named'}"
        return ""

    def encode(self, texts: list[str], report: Report) -> np.ndarray:
        # Texts of like length share a batch, so little is padding.
        new = sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(new), _BATCH):
            report(start / len(new), "Reading with the model")
            batch = new[start : start + _BATCH]
            self._known.update(zip(batch, self._directions(batch), strict=True))
        return np.array([self._known[text] for text in texts])

    def _directions(self, texts: list[str]) -> np.ndarray:
        declared = self._declared
        texts = [declared.prompt + text for text in texts]
        encoded = self._tokenizer.encode_batch(
            [text.lower() for text in texts] if declared.lowers_case else texts
        )
        ids = np.array([encoding.ids for encoding in encoded], dtype=np.int64)
        mask = np.array([encoding.attention_mask for encoding in encoded], dtype=np.int64)
        positions = np.tile(np.arange(ids.shape[1], dtype=np.int64), (len(ids), 1))
        offered = dict(zip(_INPUTS, (ids, mask, np.zeros_like(ids), positions), strict=True))
        (vectors,) = self._session.run(
            [self._output], {name: offered[name] for name in self._inputs}
        )
        if vectors.ndim == 3:
            if declared.prompt and not declared.pools_prompt:
                mask[:, : len(self._tokenizer.encode(declared.prompt).ids) - 1] = 0
            vectors = _POOLINGS[declared.poolings[0]](vectors, mask)
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def declared_in(folder: Path) -> Declared:
    """These are the files that sentence-transformers writes."""

    def settings(name: str) -> Any:
        path = folder / name
        return json.loads(path.read_bytes()) if path.is_file() else {}

    modules = {own["type"].rpartition(".")[2]: own["path"] for own in settings("modules.json")}
    pooling = settings(f"{modules.get('Pooling', '1_Pooling')}/config.json")
    transformer = settings("sentence_bert_config.json")
    general = settings("config_sentence_transformers.json")
    prompts = general.get("prompts") or {}
    prompt_names = (general.get("default_prompt_name"), *_PROMPTS)
    lengths = [
        settings("tokenizer_config.json").get("model_max_length"),
        settings("config.json").get("max_position_embeddings"),
        None if modules else _USUAL_TOKENS,
    ]
    longest = min(filter(None, lengths), default=_USUAL_TOKENS)
    return Declared(
        poolings=_poolings_in(pooling) if pooling else ["mean"],
        most_tokens=int(transformer.get("max_seq_length") or longest),
        prompt=next((prompts[name] for name in prompt_names if prompts.get(name)), ""),
        pools_prompt=pooling.get("include_prompt", True),
        lowers_case=transformer.get("do_lower_case", False),
        other_modules=[kind for kind in modules if kind not in _PLAIN_MODULES],
    )


def _poolings_in(settings: dict[str, Any]) -> list[str]:
    """Newer files name the mode, and older ones have a flag for each."""
    if named := settings.get("pooling_mode"):
        return [named] if isinstance(named, str) else list(named)
    flagged = [key for key, is_on in settings.items() if key.startswith("pooling_mode_") and is_on]
    modes = [key.removeprefix("pooling_mode_") for key in flagged]
    return [mode.removesuffix("_tokens").removesuffix("_token") for mode in modes]


def folder_of(name: str) -> Path:
    folder = Path(name).expanduser()
    if folder.is_dir():
        return folder
    from huggingface_hub import snapshot_download

    # A large model has its weights beside the graph, in model.onnx_data or model.onnx.data.
    wanted = ["*.json", *(f"{file}*" for file in _WEIGHTS)]
    try:
        return Path(snapshot_download(name, allow_patterns=wanted))
    except Exception as error:  # The hub and its HTTP client have errors of many classes.
        raise SegexploreError(
            f"{name!r} is no folder, and could not be downloaded from the Hugging Face hub "
            f"({type(error).__name__}). Check the network and the name."
        ) from error
