"""`compare` beside segeval, and real chunkers on the Wikipedia and meetings sets."""

import json

import numpy as np
import segeval
from langchain_text_splitters import CharacterTextSplitter, RecursiveCharacterTextSplitter
from nltk.tokenize import TextTilingTokenizer

import segexplore as sx
from benchmarks.common import arguments, print_table, timed
from benchmarks.gold import natural_sets
from segexplore.exploration.actions.comparing import opening
from segexplore.text.words.stopwords import default_stopwords
from segexplore.views.pictures.look import Size
from segexplore.views.screens.comparison import comparison_frame
from segexplore.views.screens.frame import Keeping

SYSTEMS = ["gold", "a", "b", "c", "d", "e"]


def random_case(n_texts):
    random = np.random.default_rng(0)
    lengths = random.integers(20, 200, n_texts).tolist()
    texts = {number: ["word"] * length for number, length in enumerate(lengths)}

    def cuts(length):
        return sorted(set(random.integers(1, length, 1 + length // 8).tolist()))

    return texts, {name: dict(enumerate(map(cuts, lengths))) for name in SYSTEMS}


def ours(texts, systems):
    comparison = sx.compare(texts, systems, reference="gold", progress=False)
    return comparison, comparison.scores


def as_sizes(texts, systems):
    return {
        str(n): {name: np.diff([0, *own[n], len(units)]).tolist() for name, own in systems.items()}
        for n, units in texts.items()
    }


def by_segeval(sizes):
    measures = (segeval.pk, segeval.window_diff, segeval.boundary_similarity)
    return np.array(
        [
            [float(measure(own[name], own["gold"])) for measure in measures]
            for own in sizes.values()
            for name in SYSTEMS[1:]
        ]
    )


def beside_segeval(data):
    coders = json.loads((data / "gold" / "stargazer.json").read_text())["sizes"]
    systems = {coder: {"stargazer": sizes} for coder, sizes in coders["stargazer"].items()}
    agreement = sx.compare(
        {"stargazer": ["word"] * 21}, systems, form="sizes", progress=False
    ).agreement
    print("Stargazer's pi:", agreement, float(segeval.fleiss_pi_linear(segeval.Dataset(coders))))
    texts, systems = random_case(100)
    theirs = float(segeval.fleiss_pi_linear(segeval.Dataset(as_sizes(texts, systems))))
    print("pi of 100 random texts:", ours(texts, systems)[0].agreement, theirs)
    texts, systems = random_case(1000)
    (_, scores), seconds = timed(ours, texts, systems)
    wanted, their_seconds = timed(by_segeval, as_sizes(texts, systems))
    found = scores[scores.system.isin(SYSTEMS[1:])][["pk", "window_diff", "boundary_similarity"]]
    print("largest differences from segeval:", (found - wanted).abs().max().to_dict())
    print(f"1,000 texts, 5 systems: {seconds:.2f} s, {their_seconds / seconds:.0f} times sooner")
    print(f"10,000 texts take {timed(ours, *random_case(10_000))[1] / seconds:.1f} times as long\n")


def chunker(splitter):
    return lambda units: splitter.split_text("\n".join(units))


def text_tiling(units):
    tiler = TextTilingTokenizer(stopwords=default_stopwords("english"))
    return tiler.tokenize("\n\n".join(units))


def seconds_to_open(comparison):
    """From the click to the frame and its figure, for the twenty worst texts."""
    now = sx.explore(comparison)._now

    def show(number):
        for picture in comparison_frame(opening(now, number), Keeping()).pictures.values():
            picture.figure(Size(800, 480))

    return [timed(show, number)[1] for number in now.order[:21]][1:]


def main():
    options = arguments(__doc__, texts={"type": int, "default": 40, "help": "of each set"})
    beside_segeval(options.data)
    for name, documents in natural_sets(options.data).items():
        if not name.startswith(("wiki", "meet")):
            continue
        texts = {number: units for number, (units, _) in enumerate(documents[: options.texts])}
        # The chunkers are told how long a true segment is on average.
        size = sum(len(" ".join(units)) for units, _ in documents) // sum(
            len(c) + 1 for _, c in documents
        )
        systems = {
            "gold": {number: cuts for number, (_, cuts) in enumerate(documents)},
            "recursive": chunker(RecursiveCharacterTextSplitter(chunk_size=size, chunk_overlap=0)),
            "character": chunker(
                CharacterTextSplitter(" ", chunk_size=size, chunk_overlap=size // 10)
            ),
            "TextTiling": text_tiling,
        }
        comparison = sx.compare(
            texts, systems, reference="gold", main_parts=True, n_jobs=2, progress=False
        )
        print(name)
        columns = [
            "n_texts",
            "pk",
            "pk_low",
            "pk_high",
            "boundary_similarity",
            "n_segments",
            "n_inside",
        ]
        print_table(comparison.summary[columns])
        seconds = seconds_to_open(comparison)
        print(f"a text opens in {np.median(seconds):.2f} s, and at most {max(seconds):.2f} s\n")


if __name__ == "__main__":
    main()
