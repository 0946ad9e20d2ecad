"""Small invented files, each of a kind that people really bring. `untidy/expected.toml` has the right results."""

import tomllib
from pathlib import Path

import pytest

import segexplore as sx

FOLDER = Path(__file__).with_name("untidy")
CASES = tomllib.loads((FOLDER / "expected.toml").read_text(encoding="utf-8"))


REFUSED = [name for name in CASES if "refused" in CASES[name]]
EXACT = {"units", "language", "speakers", "sections", "n_sections", "times", "counts"}
OTHER_CHECKS = {"has", "lacks", "counted", "uncounted", "last_label"}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_is_refused_for_its_cause(name):
    with pytest.raises(sx.SegexploreError) as refusal:
        sx.read(FOLDER / name)
    assert CASES[name]["refused"] in str(refusal.value).replace(name, "").lower()


@pytest.mark.filterwarnings("ignore::segexplore.SegexploreWarning")
@pytest.mark.parametrize("name", [name for name in CASES if name not in REFUSED])
def test_a_file_is_read_rightly(name):
    wanted = CASES[name]
    assert wanted and set(wanted) <= EXACT | OTHER_CHECKS
    corpus = sx.read(FOLDER / name)
    units = corpus.units
    vocabulary = corpus.vocabulary
    text = " ".join(" ".join(units.text).split())
    counts = vocabulary.groupby(vocabulary.word.str.lower())["count"].sum()
    times = units.time.dropna().dt.strftime("%Y-%m-%d %H:%M").str.removesuffix(" 00:00")
    found = {
        "units": len(corpus),
        "language": corpus.language,
        "speakers": list(units.speaker.dropna().unique()) if "speaker" in units else [],
        "sections": list(units.section.dropna().unique()),
        "n_sections": units.section.nunique(),
        "times": times.tolist(),
        "counts": {word: counts.get(word, 0) for word in wanted.get("counts", ())},
    }
    assert {key: found[key] for key in wanted if key in found} == {
        k: wanted[k] for k in wanted if k in found
    }
    assert all(words in text for words in wanted.get("has", ()))
    assert not any(words in text for words in wanted.get("lacks", ()))
    assert set(wanted.get("counted", ())) <= set(counts.index)
    assert not set(wanted.get("uncounted", ())) & set(counts.index)
    assert wanted.get("last_label", "") in units.label.iloc[-1]
