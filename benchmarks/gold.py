"""The gold segmentations, and sentence vectors for them."""

import hashlib
import tarfile
import tempfile
from pathlib import Path

import numpy as np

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
                sentences, cuts = [], set()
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
        np.save(cache, _encode(distinct))
    vectors = dict(zip(distinct, np.load(cache), strict=True))
    return [np.array([vectors[s] for s in sentences]) for sentences, _ in documents]


def _encode(sentences):
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(256)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    vectors = []
    for start in range(0, len(sentences), 32):
        batch = tokenizer.encode_batch(sentences[start : start + 32])
        ids, mask = np.array([e.ids for e in batch]), np.array([e.attention_mask for e in batch])
        states = model.run(
            None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        )[0]
        vectors.append((states * mask[:, :, None]).sum(axis=1))
    vectors = np.concatenate(vectors)
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
