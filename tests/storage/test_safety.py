"""No file of the user's is replaced, and no damaged file gets past `load` or `read`."""

import io
import json
import os
import random
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import segexplore as sx
from tests.samples import dated, fit, frame_of, planted

SAVED = Path(__file__).parent / "saved"
UNTIDY = Path(__file__).parent.parent / "text" / "untidy"
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))


@pytest.fixture(scope="module")
def grid():
    return fit(planted()[0])


@pytest.fixture
def writers(grid):
    return {
        "segx": grid.save,
        "html": grid.to_html,
        "csv": lambda path: sx.write_csv(grid.segments, path),
    }


@pytest.mark.parametrize("kind", ["segx", "html", "csv"])
def test_only_an_empty_file_or_one_of_its_own_kind_is_replaced(writers, kind, tmp_path):
    write = writers[kind]
    path = tmp_path / f"a.{kind}"
    others = [writers[other](tmp_path / other).read_bytes() for other in writers if other != kind]
    for mine in (b"My book", b"text,date\nMine,1990\n", b"<!DOCTYPE html><p>Mine", *others[:1]):
        path.write_bytes(mine)
        with pytest.raises(sx.SegexploreError, match="not replaced"):
            write(path)
        assert path.read_bytes() == mine
    path.write_bytes(b"")
    assert write(write(path)).stat().st_size
    path.chmod(0o444)
    with pytest.raises(sx.SegexploreError, match="read-only"):
        write(path)
    for no_path in (None, "", 3, tmp_path, tmp_path / "a" / "b", "x" * 5000, "a\0b"):
        with pytest.raises(sx.SegexploreError):
            write(no_path)


def test_a_file_name_that_is_not_utf_8_can_be_read_shown_and_saved(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    for name in (b"\xe9t\xe9.txt", b"b.txt"):
        (folder / os.fsdecode(name)).write_text("\n\n".join(planted()[0].units.text))
    for source in (folder, folder / os.fsdecode(b"\xe9t\xe9.txt")):
        grid = sx.segment(sx.read(source), progress=False)
        assert frame_of(sx.explore(grid))["figures"]
        assert grid.to_html(tmp_path / "a.html").exists()
        assert sx.load(grid.save(tmp_path / os.fsdecode(b"\xe9.segx"))) == grid


def test_a_folder_that_cannot_be_entered_and_a_huge_seed_get_our_errors(
    grid, tmp_path, monkeypatch
):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied", str(tmp_path))

    with pytest.raises(sx.SegexploreError, match="seed"):
        sx.segment_topics(dated(), seed=2**63)
    with monkeypatch.context() as patch:  # the tests may run as root, whom no folder refuses
        for name in ("os.scandir", "os.listdir", "io.open", "pathlib.Path.stat"):
            patch.setattr(name, refuse)
        for attempt in (
            lambda: sx.read(tmp_path),
            lambda: sx.load(tmp_path / "a"),
            lambda: grid.save(tmp_path / "a"),
        ):
            with pytest.raises(sx.SegexploreError, match="Permission denied"):
                attempt()


def damaged(value, chance):
    """The value with one thing changed, somewhere inside it."""
    if isinstance(value, np.ndarray) and value.size:
        changed = value.copy()
        changed.flat[chance.randrange(value.size)] = np.array(
            chance.choice([-7, 0, 1, 10**6])
        ).astype(value.dtype)
        return chance.choice([changed, value[:-1], value[::-1], value[None], value.astype(float)])
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = damaged(value[key], chance)
        return value
    if isinstance(value, list) and chance.random() < 0.6:
        return value[: len(value) // 2]
    return chance.choice([None, -1, 10**6, "x", [], 0.5])


def rewritten(path, change, target):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:

        def fetch(entry):
            return (
                np.load(io.BytesIO(old.read(entry["array"]))) if set(entry) == {"array"} else entry
            )

        def store(array):
            with new.open(name := f"{len(new.namelist())}.npy", "w") as member:
                np.save(member, array)
            return {"array": name}

        new.writestr("format.json", old.read("format.json"))
        record = change(json.loads(old.read("result.json"), object_hook=fetch))
        new.writestr("result.json", json.dumps(record, default=store))
    return target


@pytest.mark.parametrize("key", ["terms", "offsets", "spellings", "term_ids"])
def test_parts_that_disagree_are_refused(key, tmp_path):
    def shorten(record):
        record["corpus"][key] = record["corpus"][key][:-1]
        return record

    with pytest.raises(sx.SegexploreError, match="damaged"):
        sx.load(rewritten(SAVED / "grid-1.segx", shorten, tmp_path / "a.segx"))


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.segx")), ids=lambda path: path.stem)
def test_a_damaged_result_is_refused_or_works(path, tmp_path):
    n_refused = 0
    for seed in range(60 * ROUNDS):
        target = rewritten(
            path,
            lambda record, seed=seed: damaged(record, random.Random(seed)),
            tmp_path / "a.segx",
        )
        try:
            result = sx.load(target)
        except sx.SegexploreError:
            n_refused += 1
            continue
        table = {sx.Topics: "topics", sx.Comparison: "scores"}.get(type(result), "segments")
        assert len(getattr(result, table)) and result.methods_record() and repr(result), seed
        assert frame_of(sx.explore(result))["figures"], seed
    assert n_refused > 20 * ROUNDS


def test_a_damaged_text_is_refused_or_read(tmp_path):
    paths = sorted(own for own in UNTIDY.glob("*.*") if own.is_file() and own.suffix != ".toml")
    n_read = 0
    for seed, path in enumerate(paths * 2 * ROUNDS):
        chance = random.Random(seed)
        content = bytearray(path.read_bytes())
        for _ in range(chance.choice([1, 3, 20])):
            start = chance.randrange(len(content) + 1)
            pieces = [
                b"",
                chance.randbytes(2),
                content[chance.randrange(start + 1) : start][:200],
                b"\n\n",
            ]
            content[start : start + chance.choice([0, 1, 30])] = chance.choice(pieces)
        (tmp_path / path.name).write_bytes(content)
        with suppress(sx.SegexploreError), warnings.catch_warnings(action="ignore"):
            n_read += isinstance(sx.read(tmp_path / path.name).units, pd.DataFrame)
    assert n_read > len(paths) // 2
