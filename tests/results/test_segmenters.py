"""`compare`: every form of a segmentation, the scores, and files of segmentations."""

import io
import json
import warnings
import zipfile
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import segexplore as sx
from segexplore.cli import main
from segexplore.exploration import events as ev
from segexplore.widgets.start import Start
from tests.samples import MARKUP, planted_study, send

MEASURES = ["pk", "window_diff", "boundary_similarity", "precision", "recall", "f1", "n_segments"]
# Hearst's seven coders of the Stargazer article, as sizes of segments.
STARGAZER = [
    [2, 3, 3, 1, 3, 6, 3],
    [2, 8, 2, 4, 2, 3],
    [2, 1, 2, 3, 1, 3, 1, 3, 2, 2, 1],
    [2, 1, 4, 1, 1, 3, 1, 4, 3, 1],
    [3, 2, 4, 3, 5, 4],
    [2, 3, 4, 2, 2, 5, 3],
    [2, 3, 2, 2, 3, 1, 3, 2, 3],
]


def compared(texts, systems, **options):
    return sx.compare(texts, systems, **{"main_parts": False, "progress": False, **options})


def test_similarity_and_agreement_are_fourniers():
    coders = {str(number): {"text": sizes} for number, sizes in enumerate(STARGAZER)}
    comparison = compared({"text": ["word"] * 21}, coders, reference="0", form="sizes")
    similarity = comparison.summary.boundary_similarity[1:7]
    assert similarity.tolist() == pytest.approx([0.5, 0.6, 0.45, 2 / 3, 9 / 14, 11 / 16])
    assert comparison.agreement == pytest.approx(0.46445, abs=1e-5)


@given(
    st.lists(st.text("ab é😀", min_size=1, max_size=6).filter(str.strip), min_size=4, max_size=14),
    st.data(),
)
def test_all_forms_of_a_segmentation_score_alike(units, data):
    n = len(units)
    cuts, gold = (sorted(data.draw(st.sets(st.integers(1, n - 1)))) for _ in range(2))
    edges = [0, *cuts, n]
    offsets = [0, *accumulate(len(unit) + 1 for unit in units)]
    forms = {
        "cuts": cuts,
        "sizes": np.diff(edges),
        "starts": [unit in edges for unit in range(n)],
        "ends": [int(unit + 1 in edges) for unit in range(n)],
        "offsets": [offsets[cut] for cut in cuts],
        "chunks": ["".join(units[start:stop]).replace(" ", "") for start, stop in pairwise(edges)],
    }
    systems = {"gold": {"a": gold}} | {form: {"a": value} for form, value in forms.items()}
    scores = compared({"a": units}, systems, reference="gold", form={f: f for f in forms}).scores
    assert len(scores[scores.system.isin(forms)][MEASURES].drop_duplicates()) == 1
    alone = sx.evaluate(cuts, gold, n_units=n)
    assert scores.set_index("system").loc["cuts", "pk"] == alone.pk


def test_chunks_may_overlap_and_their_faults_are_reported():
    units = ["Ships sail far.", "Whales swim deep.", "Bread bakes.", "Wine ages well."]
    systems = {
        "overlap": lambda own: [" ".join(own[:3]), " ".join(own[2:])],
        "inside": {"a": ["Ships sail far. Wha", "les swim deep. Bread bakes. Wine ages well."]},
        "lossy": {"a": ["Ships sail far.", "Nothing like it", "Wine ages well."]},
    }
    with pytest.warns(sx.SegexploreWarning, match="“a”, system “lossy”"):
        comparison = compared({"a": units}, systems)
    assert comparison.disagreements.cut_by.tolist() == [["inside"], ["overlap"], ["lossy"]]
    assert comparison.summary.n_inside["inside"] == 1
    assert comparison.problems.problem.str.contains("Nothing like it|leave out 26").sum() == 2


def test_flags_are_never_taken_for_cuts():
    with pytest.raises(sx.SegexploreError, match='form="starts"'):
        sx.evaluate([0, 0, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 0], n_units=8)
    with pytest.raises(sx.SegexploreError, match=r"“a”, system “mine”.*flags"):
        compared({"a": list("abcd")}, {"mine": {"a": [0, 0, 1, 0]}})


def test_one_bad_text_does_not_lose_the_rest():
    texts, systems = planted_study()
    systems["late"]["t1"] = [999]
    systems["fragile"] = lambda units: [1 // ("s0w" in units[1]) * 3]
    with pytest.warns(sx.SegexploreWarning):
        comparison = compared(texts | {"empty": []}, systems, reference="gold")
    assert comparison.summary.n_texts[["gold", "late"]].tolist() == [5, 4]
    assert {("t1", "late"), ("empty", "")} <= set(
        comparison.problems.set_index(["text", "system"]).index
    )


def test_means_have_intervals_a_paired_test_and_baselines():
    texts, systems = planted_study(6)
    summary = compared(
        texts, systems | {"same": systems["gold"]}, reference="gold", main_parts=True
    ).summary
    assert summary.index[-3:].tolist() == ["no cuts", "equal slices", "our main parts"]
    assert summary.pk_low["late"] < summary.pk["late"] < summary.pk_high["late"]
    assert summary.pk_p["late"] < 0.05
    assert summary.pk["our main parts"] < summary.pk["no cuts"]


def test_with_no_reference_true_cuts_are_more_cohesive_than_chance():
    summary = compared(*planted_study()).summary
    assert summary.cohesion["gold"] > 0.95 > summary.cohesion["late"]


def test_verdicts_are_counted_saved_and_exported(tmp_path):
    texts, systems = planted_study()
    explorer = sx.explore(compared(texts, systems, reference="gold"))
    assert explorer._now.order[0] in (3, 4)
    explorer.open_text("t2")
    send(explorer, ev.Step(1))
    send(explorer, ev.Judge(8, "cut", MARKUP))
    send(explorer, ev.Step(1))
    send(explorer, ev.Judge(10, "cut"))
    assert explorer._now.inner.anchor.place == 10
    (tmp_path / "a.segx").write_bytes(explorer._content("result.segx"))
    loaded = sx.load(tmp_path / "a.segx")
    judged = loaded.disagreements.query("verdict != ''")
    assert loaded == explorer.comparison
    assert judged.verdict.tolist() == ["reference right", "system right"]
    assert judged.note.tolist() == [MARKUP, ""]
    reopened = sx.explore(loaded)
    assert "1 reference right, 1 system right" in reopened._screen._frame_of(reopened._now).html
    assert "late" in [text.get_text() for text in loaded.plot().axes[0].get_yticklabels()]


def test_a_grid_explorer_takes_the_same_forms_and_a_reference():
    texts, _ = planted_study(1)
    explorer = sx.explore(sx.Corpus.from_texts(texts["t0"]), progress=False)
    explorer.compare("gold", [8, 6, 9, 7], form="sizes", reference=True)
    explorer.compare("chunker", [" ".join(texts["t0"][:8]), " ".join(texts["t0"][8:])])
    rivalry = explorer._now.rivalry
    assert (rivalry.scores["chunker"].hits, rivalry.disagreements) == ((8,), [14, 23])


def choi_text(units, cuts):
    lines = [
        f"{'=' * 10}\n{unit}" if number in (0, *cuts) else unit for number, unit in enumerate(units)
    ]
    return "\n".join([*lines, "=" * 10, ""])


def test_json_lines_and_chois_folders_give_the_same_scores(tmp_path, capsys):
    texts, systems = planted_study()
    records = [
        {"id": name, "sentences": units, **{system: cuts[name] for system, cuts in systems.items()}}
        for name, units in texts.items()
    ]
    (tmp_path / "a.jsonl").write_text("\n".join([*map(json.dumps, records), "{broken"]))
    for system, cuts in systems.items():
        (tmp_path / "choi" / system).mkdir(parents=True)
        for name, units in texts.items():
            (tmp_path / "choi" / system / f"{name}.ref").write_text(choi_text(units, cuts[name]))
    wanted = compared(texts, systems, reference="gold")
    for name in ("a.jsonl", "choi"):
        output = tmp_path / f"{name}.segx"
        with warnings.catch_warnings(action="ignore"):
            assert (
                main(["compare", str(tmp_path / name), "--no-main-parts", "-o", str(output)]) == 0
            )
        assert sx.load(output) == wanted
    assert "“line 6”" in capsys.readouterr().out
    form = Start()
    send(form, ev.Upload("a.jsonl", True, True), (tmp_path / "a.jsonl").read_bytes())
    send(form, ev.Explore())
    assert form.explorer.comparison == wanted


def test_cuts_that_may_count_a_strings_lines_are_doubted():
    texts = {"a": "Ships sail. Whales swim.\nBread bakes.\nWine ages."}
    with pytest.warns(sx.SegexploreWarning, match="4 sentences. If they count its 3 lines"):
        sx.compare(texts, {"gold": {"a": [2]}}, main_parts=False)


def test_cuts_that_were_saved_with_a_decimal_point_are_a_system(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"units": ["a", "b", "c"], "gold": [2], "mine": [2.0]}')
    assert sx.compare(tmp_path / "a.jsonl", main_parts=False).summary.f1["mine"] == 1


def test_the_tables_hold_what_was_written_and_quoted_in_any_text():
    texts, systems = planted_study(3)
    explorer = sx.explore(sx.compare(texts, systems, reference="gold", main_parts=False))
    for name in ("t2", "t0"):
        explorer.open_text(name)
        send(explorer, ev.Pick(((1, 0, 4),)))
        send(explorer, ev.Quote("Odd"))
    send(explorer, ev.Write("segment", 0, 1, "name", "Opening"))
    explorer.open_text(None)
    with zipfile.ZipFile(io.BytesIO(explorer._content("tables.zip"))) as archive:
        notes = pd.read_csv(archive.open("notes-in-texts.csv"))
        quotations = pd.read_csv(archive.open("quotations-in-texts.csv"))
    assert notes[["text", "name"]].values.tolist() == [["t0", "Opening"]]
    assert quotations[["text", "theme", "quotation"]].values.tolist() == [
        [name, "Odd", texts[name][1].split()[0]] for name in ("t0", "t2")
    ]
