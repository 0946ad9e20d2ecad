"""Random sequences of work on an exploration, with no widget."""

import numpy as np
import pytest

import segexplore as sx
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.script import script_of
from segexplore.results.bookmark import Edit
from segexplore.results.grid.grid import Grid, level_of
from tests.samples import fit, planted


class Person:
    """Does things at random, and remembers what was written and not deleted."""

    def __init__(self, seed, folder):
        self.random, self.path = np.random.default_rng(seed), folder / "work.segx"
        self.opened = fit(planted(lengths=(14, 10, 20, 12, 16), seed=seed)[0])
        self.now = GridExploration.of(level_of(self.opened))
        self.written, self.rivals, self.serial = set(), set(), 0

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def part(self):
        axis = self.pick(["segment", "cluster"])
        return axis, self.pick(self.now.level.nodes(axis))

    def write(self):
        (axis, node), field = self.part(), self.pick(["name", "note"])
        self.serial += 1
        text = self.pick([f"text {self.serial}"] * 3 + [""])
        self.written -= {getattr(self.now.remarks.on(axis, node), field)}
        self.written |= {text} - {""}
        self.now = self.now.writing(axis, node, **{field: text})

    def name_range(self):
        self.serial += 1
        self.now = self.zoomed().naming_range(f"text {self.serial}")
        self.written.add(f"text {self.serial}")

    def remove(self):
        if self.now.remarks:
            remark = self.pick(list(self.now.remarks))
            self.written -= {remark.name, remark.note}
            self.now = self.now.without_remark(remark)

    def place(self):
        if self.now.remarks.unplaced:
            self.now = self.zoomed().selecting(0, 0).placing(self.pick(self.now.remarks.unplaced))

    def coarsen(self):
        self.now = self.now.at_level(
            self.now.level.at_step(self.pick(range(len(self.now.fit.shares))))
        )

    def show_node(self):
        axis = self.pick(["segment", "cluster"])
        self.now = self.now.showing_node(axis, self.pick(self.now.level.tree(axis).nodes))

    def edit(self):
        terms = self.now.edited_corpus.vocabulary.term.to_numpy(dtype=str)
        self.now = self.now.editing(Edit("ignore", (self.pick(terms),)))

    def zoomed(self):
        size = len(self.now.text)
        return self.now.zoomed(self.pick(range(1, 2 + size // 4)), size)

    def refit(self):
        self.now = self.now.refitted()

    def refit_part(self):
        self.now = self.zoomed().refitted(part=True)

    def cut(self):
        self.now = self.now.with_cut(self.pick(range(1, len(self.now.text))))

    def compare(self):
        self.serial += 1
        self.now = self.now.comparing(f"rival {self.serial}", [3])
        self.rivals.add(f"rival {self.serial}")

    def undo(self):
        self.now = self.now.undone()

    def save_and_load(self):
        before = self.now
        self.opened = sx.load(Grid(before.level).save(self.path))
        self.now = GridExploration.of(level_of(self.opened))
        assert Grid(self.now.level) == Grid(before.level)
        assert self.now.bookmark == before.bookmark

    def check(self):
        kept = [text for remark in self.now.remarks for text in (remark.name, remark.note) if text]
        assert sorted(kept) == sorted(self.written)
        assert self.rivals <= set(self.now.segmentations)

    def check_script(self):
        names, screen = {"sx": sx, "grid": self.opened}, Grid(self.now.level)
        exec(script_of(self.now), names)
        assert names["grid"].corpus == screen.corpus
        assert names["grid"].word_clusters.equals(screen.word_clusters)
        assert names["grid"].segments.equals(screen.segments)
        assert names["grid"].clusters.equals(screen.clusters)
        assert set(level_of(names["grid"]).remarks.ranges) == set(self.now.remarks.ranges)


ACTIONS = "write write write write name_range remove place coarsen show_node edit refit refit_part"
ACTIONS += " cut compare undo undo undo save_and_load"


@pytest.mark.parametrize("seed", range(8))
def test_no_name_is_lost_and_the_script_gives_the_screen(seed, tmp_path):
    person = Person(seed, tmp_path)
    for _ in range(40):
        try:
            getattr(person, person.pick(ACTIONS.split()))()
        except sx.SegexploreError as refusal:
            assert "nothing to undo" in str(refusal) or "already has" in str(refusal)
        person.check()
        person.check_script()
