"""Limits follow the memory, and work that is shared among workers gives the same corpus."""

import gzip

import pandas as pd
import pytest

import segexplore as sx
from segexplore.memory import MB, container_limits
from segexplore.text import limits
from segexplore.text.search import word_index
from segexplore.text.words import numbering


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setenv("MEM_LIMIT", str(512 * MB))


def test_each_limit_follows_the_memory_and_is_named(tmp_path, little_memory):
    most = limits.FILE_BYTES.most
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(most + 1)
    (tmp_path / "packed.txt.gz").write_bytes(gzip.compress(b"a" * MB) * (most // MB + 1))
    (tmp_path / "wordy.txt").write_text("a " * (limits.WORDS.most + 100))
    (tmp_path / "rows.csv").write_text("text\n" + "a\n" * (limits.ROWS.most + 1))
    pd.DataFrame({"text": ["a" * 10_000] * (most // 9000)}).to_parquet(tmp_path / "packed.parquet")
    for path in tmp_path.iterdir():
        with pytest.raises(
            sx.SegexploreError, match=r"more than [\d,]+ \w+, the limit for the 0.5 GB"
        ):
            sx.read(path)


def test_too_many_matches_are_counted_but_not_listed(bible, little_memory):
    with pytest.raises(sx.SegexploreError, match=r"There are [\d,]+ matches.*limit"):
        bible.search("*")
    assert len(bible.containing("*")) == len(bible)


@pytest.mark.parametrize(
    ("group", "file"),
    [
        ("0::/pods/mine", "pods/memory.max"),
        ("0::/", "memory.max"),
        ("4:memory:/mine", "memory/mine/memory.limit_in_bytes"),
    ],
)
def test_a_containers_limit_is_found(tmp_path, group, file):
    for name, content in {"proc/self/cgroup": group, f"sys/fs/cgroup/{file}": "1234\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(content)
    assert container_limits(tmp_path) == [1234]


def test_parquet_is_read_as_the_same_table_in_csv(tmp_path, bible):
    table = bible.between("Ruth").units[["text"]].rename(columns={"text": "Body"})
    table["date"] = pd.date_range("2020-01-01", periods=len(table), tz="UTC")
    table.to_csv(tmp_path / "a.csv", index=False)
    table.to_parquet(tmp_path / "a.parquet")
    assert sx.read(tmp_path / "a.parquet") == sx.read(tmp_path / "a.csv")


@pytest.mark.parametrize("tokenizer", [None, lambda text: text.lower().split()[1:]])
def test_a_long_texts_quicker_index_finds_the_same(bible, monkeypatch, tokenizer):
    texts = [*bible.between("Ruth").units.text, "", "Don’t mail ruth@moab.org #field", "白鲸在海里"]
    queries = ["Ruth", "don't | #field", "the law | mother in law", "Naomi's", "鲸在", "*ing"]

    def found():
        corpus = sx.Corpus.from_texts(texts, tokenizer=tokenizer)
        return pd.concat(map(corpus.search, queries))

    usual = found()
    monkeypatch.setattr(word_index, "_LONG", 0)
    monkeypatch.setattr(numbering, "_CHECKED_EVERY", 100)
    assert len(usual) > 40
    assert found().equals(usual)
