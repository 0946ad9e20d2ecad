"""Seeded generators that return the truth along with the data."""

import json

import numpy as np

import segexplore as sx

MARKUP = "<img src=x onerror=window.hacked=1><b>bold</b> $x^2$ &amp;"


def planted_tokens(lengths=(30, 20, 40, 30), words=12, per_unit=10, purity=0.7, seed=0):
    """Each segment favours its own words, named like "s2w7"; "common" ones are everywhere."""
    random = np.random.default_rng(seed)

    def token(segment):
        prefix = f"s{segment}w" if random.random() < purity else "common"
        return f"{prefix}{random.integers(words)}"

    units = [[token(s) for _ in range(per_unit)] for s, n in enumerate(lengths) for _ in range(n)]
    return units, np.cumsum(lengths)[:-1].tolist()


def planted(**options):
    units, cuts = planted_tokens(**options)
    return sx.Corpus.from_tokens(units), cuts


def noise(n_units=200, per_unit=10, n_terms=150, seed=0):
    """Words of very different frequencies, drawn alike everywhere."""
    weights = 1 / np.arange(1, n_terms + 1)
    draws = np.random.default_rng(seed).choice(
        n_terms, (n_units, per_unit), p=weights / weights.sum()
    )
    return sx.Corpus.from_tokens([[f"w{term}" for term in unit] for unit in draws])


def fit(corpus, **options):
    return sx.segment(corpus, **{"method": "grid", "progress": False, **options})


def dated(changes=(0.27, 0.62), size=600, seed=0):
    """A flat layer over 1,000 days whose vocabulary changes at these shares of the span."""
    random = np.random.default_rng(seed)
    positions = np.sort(random.random(size))
    lengths = np.diff([0, *np.searchsorted(positions, changes), size])
    units, _ = planted_tokens(lengths, words=30, per_unit=20, purity=0.4, seed=seed)
    times = np.datetime64("2000-01-01") + (positions * 24_000).astype("timedelta64[h]")
    return sx.Corpus.from_tokens(units, times=times)


def frame_of(explorer, size=(620, 470)):
    """What a newly opened view of the explorer would be sent."""
    screen = explorer._screen
    sent = []
    screen._views.clear()
    screen.send = lambda _, buffers=(): sent.extend(buffers)
    sizes = dict.fromkeys(["heatmap", "timeline", "scores"], size)
    screen._receive(
        {"type": "Watch", "view": "", "serial": 0, "sizes": sizes, "insists": False}, []
    )
    return json.loads(sent[0])


def send(widget, event, *buffers):
    """Do what a browser's event does, in an explorer or a form."""
    widget._handle(event, getattr(widget._store.state, "stamp", 0), list(buffers))


def subjects(n_topics=4, size=400, copies=1, seed=0):
    """Documents on planted subjects, at random dates. Copies differ by a word, and come soon."""
    random = np.random.default_rng(seed)
    units = []
    days = []
    truth = []
    weights = 1 / np.arange(5, 85)
    for _ in range(size):
        topic = random.integers(n_topics)
        day = random.uniform(0, 1000)
        words = [f"t{topic}w{w}" for w in random.choice(80, 12, p=weights / weights.sum())]
        words += [f"common{w}" for w in random.integers(200, size=6)]
        for _ in range(random.integers(1, 2 * copies)):
            units.append([*words, f"common{random.integers(200)}"])
            days.append(day + random.exponential(2))
            truth.append(topic)
    times = np.datetime64("2020-01-01") + (24 * np.array(days)).astype("timedelta64[h]")
    return sx.Corpus.from_tokens(units, times=times), np.array(truth)[
        np.argsort(times, kind="stable")
    ]


def planted_study(n_texts=5):
    """Texts and systems. In each text, "late" cuts one unit later than in the one before."""
    texts = {}
    systems = {"gold": {}, "late": {}}
    for seed in range(n_texts):
        units, cuts = planted_tokens(lengths=(8, 6, 9, 7), seed=seed)
        texts[f"t{seed}"] = [" ".join(unit) + "." for unit in units]
        systems["gold"][f"t{seed}"] = cuts
        systems["late"][f"t{seed}"] = [cut + seed for cut in cuts]
    return texts, systems


def interviews(n_people=8, seed=0):
    """Each person answers "Q" on three subjects, with much chatter and a long story of their own."""
    random = np.random.default_rng(seed)
    talks = {}
    for person in range(n_people):
        turns = []
        for number in range(14):
            subject = (
                f"own{person}" if number % 4 == 3 else ["mine", "church", "school"][number % 4]
            )
            words = " ".join(f"{subject}{'abcdefgh'[word]}" for word in random.integers(8, size=14))
            turns += [("Q", f"And what about thing {number}?"), (f"P{person}", f"Well, {words}.")]
            turns += [("Q", "Right."), (f"P{person}", "Oh yes, right.")]
        speakers, texts = zip(*turns, strict=True)
        talks[f"talk {person}"] = sx.Corpus.from_texts(texts).with_columns({"speaker": speakers})
    return sx.Corpus.concat(talks)
