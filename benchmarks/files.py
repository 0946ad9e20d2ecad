"""How reading grows with the file, how soon a file past a limit is refused, and a page's size."""

import gzip
import resource
import subprocess
import sys
import tempfile
import zipfile
from html import escape
from pathlib import Path

import pandas as pd

import segexplore as sx
from benchmarks.common import print_table, timed


def cue(second, text):
    clock = f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"
    return f"{clock}.000 --> {clock}.900\n{text}"


def wrapped(texts, opening, closing):
    return "".join(f"{opening}{escape(text)}{closing}" for text in texts)


WRITERS = {
    "paragraphs.txt": "\n\n".join,
    "one-line.txt": " ".join,
    "book.md": "\n\n".join,
    "book.html": lambda texts: wrapped(texts, "<p>", "</p>"),
    "book.xml": lambda texts: (
        f"<TEI><text><body>{wrapped(texts, '<p>', '</p>')}</body></text></TEI>"
    ),
    "talk.vtt": lambda texts: "\n\n".join(["WEBVTT", *map(cue, range(len(texts)), texts)]),
    "table.csv": lambda texts: pd.DataFrame({"text": texts}).to_csv(),
    "table.jsonl": lambda texts: pd.DataFrame({"text": texts}).to_json(
        orient="records", lines=True
    ),
    "mail.mbox": lambda texts: wrapped(
        texts, "From x\nDate: 1 Jan 2020 10:00 +0000\nSubject: verse\n\n", "\n\n"
    ),
}


def growth(folder, texts):
    """The Bible once and ten times over, so that both files have the same words."""
    rows = {}
    for name, write in WRITERS.items():
        for times in (1, 10):
            (folder / name).write_text(write(texts * times), encoding="utf-8")
            rows[name, times] = timed(sx.read, folder / name)[1]
    table = pd.Series(rows).unstack()
    return table.assign(ratio=table[10] / table[1])


def oversized(folder):
    """With 1 GB, each passes another limit: bytes, words, packed bytes, rows and distinct words."""
    filler = b"word " * 18_000_000
    (folder / "large.txt").write_bytes(filler)
    (folder / "wordy.txt").write_bytes(b"a b.\n\n" * 2_500_000)
    (folder / "packed.txt.gz").write_bytes(gzip.compress(filler, 1))
    with zipfile.ZipFile(folder / "packed.epub", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("chapter.html", filler)
    (folder / "rows.csv").write_bytes(b"text\n" + b"word\n" * 1_000_000)
    distinct = [" ".join(f"w{line}x{n}" for n in range(200)) for line in range(5000)]
    (folder / "distinct.csv").write_text("\n".join(["text", *distinct]))
    names = ("large.txt", "wordy.txt", "packed.txt.gz", "packed.epub", "rows.csv", "distinct.csv")
    return [folder / name for name in names]


def refusal(path):
    """What the command says with 1 GB of address space."""
    command = [Path(sys.executable).with_name("segexplore"), "fit", path]
    return subprocess.run(
        command,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        capture_output=True,
        text=True,
        cwd=path.parent,
    ).stderr.strip()


def main():
    bible = sx.datasets.bible()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("Seconds to read the Bible's verses, once and ten times over")
        print_table(growth(folder, bible.units.text.tolist()), digits=1)
        for path in oversized(folder):
            message, seconds = timed(refusal, path)
            print(f"{seconds:.1f} s: {message}")
        page = sx.segment(bible, progress=False).to_html(folder / "bible.html")
        print(f"the Bible's page: {page.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
