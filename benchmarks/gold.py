"""The gold segmentations, and sentence vectors for them."""

import hashlib
import json
import lzma
import tarfile
import tempfile
from pathlib import Path

import numpy as np

from segexplore.progress import silent
from segexplore.text.embeddings import vectors_of

MODEL = "Xenova/all-MiniLM-L6-v2"  # the ONNX export of sentence-transformers' model


def gold_documents(data, name):
    """Sentences and cuts. "choi" is the 3-11 set, and "tuning" Choi's other 300 documents."""
    documents = []
    with tarfile.open(
        data / "gold" / f"{'clinical' if name == 'clinical' else 'choi'}.tar.xz"
    ) as archive:
        for member in archive:
            if member.name.endswith(".ref") and (
                name == "clinical" or ("3-11" in member.name) == (name == "choi")
            ):
                sentences = []
                cuts = set()
                for line in archive.extractfile(member).read().decode("latin-1").splitlines():
                    if line.startswith("====="):
                        cuts.add(len(sentences))
                    elif line.strip():
                        sentences.append(line.strip())
                documents.append((sentences, sorted(cuts - {0, len(sentences)})))
    return documents


def sentence_vectors(documents):
    """A matrix per document, kept in the temporary folder between runs."""
    distinct = sorted(
        {s for sentences, _ in documents for s in sentences}, key=lambda s: (len(s), s)
    )
    cache = (
        Path(tempfile.gettempdir())
        / f"minilm-{hashlib.sha256(repr(distinct).encode()).hexdigest()[:12]}.npy"
    )
    if not cache.exists():
        np.save(cache, vectors_of(MODEL, distinct, silent))
    vectors = dict(zip(distinct, np.load(cache), strict=True))
    return [np.array([vectors[s] for s in sentences]) for sentences, _ in documents]


def natural_sets(data):
    """Texts with the sections that their authors or annotators gave them."""
    with lzma.open(data / "gold" / "natural.json.xz") as file:
        sets = {
            name: [(d["units"], d["cuts"]) for d in own] for name, own in json.load(file).items()
        }
    return sets | {"clinical": gold_documents(data, "clinical")}
