import json

import numpy as np
import pytest

import segexplore as sx
from segexplore.progress import silent
from segexplore.text.sentence_model import SentenceModel, folder_of

TEXTS = ["The whale swims in the sea.", "The whale swims in a tank, far from any sea."]


@pytest.fixture
def declaring(tmp_path):
    """The real model's weights, in a folder with other settings."""
    real = folder_of("Xenova/all-MiniLM-L6-v2")

    def vectors(files, texts=TEXTS):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        (folder / "1_Pooling").mkdir(parents=True)
        (folder / "model.onnx").symlink_to(real / "onnx" / "model.onnx")
        (folder / "tokenizer.json").symlink_to(real / "tokenizer.json")
        for name, settings in files.items():
            (folder / name).write_text(json.dumps(settings))
        return SentenceModel(str(folder)).encode(texts, silent)

    return vectors


def test_the_length_and_the_prompt_are_the_models_own(declaring):
    assert not np.allclose(*declaring({}), atol=1e-3)
    assert np.allclose(*declaring({"sentence_bert_config.json": {"max_seq_length": 6}}), atol=1e-5)
    prompts = {"prompts": {"query": "query: ", "passage": "passage: "}}
    prefixed = declaring({}, [f"passage: {text}" for text in TEXTS])
    assert np.allclose(declaring({"config_sentence_transformers.json": prompts}), prefixed)


@pytest.mark.parametrize(
    ("flag", "mode"), [("cls_token", "cls"), ("max_tokens", "max"), ("lasttoken", "lasttoken")]
)
def test_pooling_is_the_models_own_and_ignores_padding(declaring, flag, mode):
    flags = {"pooling_mode_mean_tokens": False, f"pooling_mode_{flag}": True}
    pooled = declaring({"1_Pooling/config.json": flags})
    alone = declaring({"1_Pooling/config.json": {"pooling_mode": mode}}, TEXTS[:1])
    assert np.allclose(pooled[:1], alone, atol=1e-4)
    assert not np.allclose(pooled, declaring({}), atol=1e-2)


def test_a_model_that_cannot_be_followed_is_refused_with_the_cause(declaring):
    modules = [{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}]
    with pytest.raises(sx.SegexploreError, match="lacks its Dense module"):
        declaring({"modules.json": modules})
    with pytest.raises(sx.SegexploreError, match="pooling is cls and mean"):
        declaring({"1_Pooling/config.json": {"pooling_mode": ["cls", "mean"]}})
