import joblib
import pytest
from distributed import Client

import segexplore as sx
from segexplore.text.words import numbering
from tests.samples import fit, planted

OPTIONS = {"method": "grid", "progress": False}


def test_one_bad_corpus_does_not_lose_the_others():
    good = planted()[0]
    shelf = {"good": good, "empty": sx.Corpus.from_texts([]), "wrong": "a string"}
    with pytest.warns(sx.SegexploreWarning) as caught:
        results = sx.segment_many(shelf, n_jobs=2, **OPTIONS)
    assert results["good"] == fit(good)
    assert "empty" in str(results["empty"])
    assert isinstance(results["wrong"], sx.SegexploreError)
    assert "'empty'" in str(caught[0].message)


def test_a_dask_cluster_gives_the_same_grids():
    shelf = [planted(seed=seed, purity=0.3)[0] for seed in range(3)]
    with (
        Client(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as client,
        joblib.parallel_config(backend="dask"),
    ):
        grids = sx.segment_many(shelf, **OPTIONS)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) > 0
    assert grids == [fit(corpus) for corpus in shelf]


def test_a_folder_is_read_on_a_dask_cluster_with_the_same_result(tmp_path, bible, monkeypatch):
    for book in ("Ruth", "Jonah", "Joel"):
        verses = bible.between(book).units.text
        (tmp_path / f"{book}.txt").write_text("\n\n".join([f"Tape {book}", *verses]))
    alone = sx.read(tmp_path, skip="Tape Ruth")
    monkeypatch.setattr(numbering, "_BATCH", 5000)
    with (
        Client(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as client,
        joblib.parallel_config(backend="dask"),
    ):
        shared = sx.read(tmp_path, skip="Tape Ruth")
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) > 3
    assert shared == alone
    assert repr(shared) == repr(alone)
    assert shared.vocabulary.equals(alone.vocabulary)
