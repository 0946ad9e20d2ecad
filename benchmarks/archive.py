"""A newspaper's archive of 200,000 documents of 500 words: to a timeline, a search and some clicks."""

import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

import segexplore as sx
from benchmarks.common import arguments, timed
from segexplore.exploration import events
from tests.samples import frame_of, send

N_FILES = 40
PER_FILE = 5000
LENGTH = 500


def write_archive(data, folder):
    """Runs of Reuters' words, in their order. One word in 100 is invented, to make a large vocabulary."""
    news = pd.read_csv(data / "collections" / "reuters-1987.csv.gz")
    words = np.array(" ".join(news.text.dropna()).split(), dtype=object)
    random = np.random.default_rng(0)
    letters = random.choice(list("abcdefghiklmnoprstuv"), (400_000, 8))
    invented = np.array(list(map("".join, letters)), dtype=object)
    starts = np.sort(random.integers(len(words) - LENGTH, size=N_FILES * PER_FILE))
    days = np.datetime64("1990-01-01") + np.arange(len(starts)) // 20
    for number, own in enumerate(np.split(np.arange(len(starts)), N_FILES)):
        documents = words[starts[own, None] + np.arange(LENGTH)]
        is_invented = random.random(documents.shape) < 0.01
        documents[is_invented] = random.choice(invented, is_invented.sum())
        table = pd.DataFrame({"date": days[own], "text": list(map(" ".join, documents))})
        table.to_csv(folder / f"part-{number}.csv", index=False)


def watch_memory(peaks):
    """The workers count too."""
    own = psutil.Process()
    while True:
        peaks.append(sum(one.memory_info().rss for one in [own, *own.children(recursive=True)]))
        time.sleep(0.1)


def measure(folder):
    peaks = []
    threading.Thread(target=watch_memory, args=[peaks], daemon=True).start()
    corpus, reading = timed(sx.read, folder)
    timeline, fitting = timed(sx.segment_topics, corpus, progress=False)
    explorer = sx.explore(timeline)
    _, drawing = timed(frame_of, explorer)
    print(repr(corpus).splitlines()[0])
    print(f"reading {reading:.0f} s, fitting {fitting:.0f} s, the first picture {drawing:.1f} s")
    print(f"peak so far: {max(peaks) / 2**30:.1f} GB", flush=True)
    keyword = int(explorer._now.fit.segmentations[0].keywords[0][0])
    actions = {
        "the first search": lambda: explorer.find("oil"),
        "a phrase": lambda: explorer.find("interest rate"),
        "a click on a topic": lambda: explorer.select(topic=1),
        "a click on a period": lambda: explorer.select(topic=2, segment=1),
        "a click on a word": lambda: send(explorer, events.SelectTerm(keyword)),
        "a click on a document": lambda: send(explorer, events.Read(100_000)),
    }
    for name, action in actions.items():
        print(f"{name}: {timed(action)[1] + timed(frame_of, explorer)[1]:.2f} s", flush=True)
    print(f"peak: {max(peaks) / 2**30:.1f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        write_archive(arguments(__doc__).data, Path(name))
        measure(Path(name))
