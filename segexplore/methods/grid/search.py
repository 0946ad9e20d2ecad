"""The schedule of the search: descend from a fine grid, kick, anneal, settle.

Terms and cuts adapt to each other, so every part of a grid looks worth its price and greedy moves
stall. The schedule therefore changes the grid's size by force, and judges only after the rest has
adapted. Its constants were chosen on novels, verse, mail and speeches of 4,000 to 4 million points.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import sqrt

import numpy as np

from segexplore.methods.grid.draft import Draft, Problem
from segexplore.methods.grid.term_moves import RARE
from segexplore.progress import Report, silent
from segexplore.text.words.tokens import sum_rows

_WARM = 0.65
_SHRINK = 0.08
# Novels do best if segments are charged more than the prior asks; long texts do not.
_MARKUPS = (1.0, 1.35, 1.2)
_VERSE = 6  # points per block
# From this many points on, the kernels take far longer than the Python around them.
_LONG = 100_000
_VERY_LONG = 250_000
_TOLERANCE = 3.0  # An accepted kick may lose this many nats, on average.
_TINY = 8000  # With fewer points, the starts end far apart, and each takes next to no time.
_ROOM = 2  # A later start is this many times as fine as the best grid so far.
# On a very long text, kicks go on while the last two rounds add this share of the gain.
_PAYS = 0.001


@dataclass(frozen=True)
class Found:
    edges: np.ndarray
    cluster_of: np.ndarray
    interrupted: bool = False


def search(
    problem: Problem,
    *,
    n_segments: int | None = None,
    seed: int = 0,
    effort: float = 1.0,
    report: Report = silent,
) -> Found:
    """The best grid that the schedule finds; on an interrupt, the best so far."""
    schedule = Schedule(problem, n_segments, np.random.default_rng(seed), effort, report)
    try:
        schedule.run()
    except KeyboardInterrupt:
        if schedule.best is None:
            edges = problem.even_edges(1 if len(problem.walls) else n_segments or 1)
            return Found(edges, np.zeros(problem.n_terms, dtype=np.uint32), interrupted=True)
        best = schedule.take_merges(schedule.best.copy())
        return Found(best.edges, best.cluster_of, interrupted=True)
    assert schedule.best is not None
    return Found(schedule.best.edges, schedule.best.cluster_of)


class Schedule:
    def __init__(
        self,
        problem: Problem,
        n_segments: int | None,
        random: np.random.Generator,
        effort: float,
        report: Report,
    ) -> None:
        self.problem = problem
        self.fixed = n_segments
        self.random = random
        self.effort = effort
        self.report = report
        self.best: Draft | None = None
        self.best_cost = np.inf
        # Small texts are cheap and rugged, so they get more starts and more kicks.
        n_points = problem.criterion.n_points
        self.scale = sqrt(n_points)
        most_starts = len(_MARKUPS) * (3 if n_points < _TINY else 1)
        self.n_starts = max(1, round(effort * min(most_starts, 600 / self.scale)))
        self.n_kicks = round(
            effort * min(75 if n_points < _TINY else 42, max(8, 6000 / self.scale))
        )
        # On a very long text the cost is smooth, so each lowest point is soon certain.
        self.is_smooth = n_points >= _VERY_LONG
        if n_points < _VERSE * problem.n_blocks and self.n_starts > 1:
            # Lines of verse bear many cuts, which one long walk finds better than several starts.
            self.n_starts = 1
            self.n_kicks = round(3 * self.n_kicks)
        self.n_abreast = 2 if n_points >= _LONG else 1
        self.has_two_cores = self.n_abreast > 1 and _count_cores() > 1
        self.n_cooling_sweeps = round(effort * 30)
        self.done = 0.0
        self.work = 10 * self.n_starts + self.n_kicks + self.n_cooling_sweeps / 8

    def run(self) -> None:
        for start in range(self.n_starts):
            self.offer(self.descend(self.fine_grid(), _MARKUPS[start % len(_MARKUPS)]))
        assert self.best is not None
        self.kick_about(self.best)
        self.anneal(self.best.copy())
        self.settle(self.best.copy())
        if self.fixed is None and not len(self.problem.walls):
            self.try_one_segment(self.best)

    @property
    def gain(self) -> float:
        return float(self.problem.criterion.null_cost - self.best_cost)

    def offer(self, draft: Draft) -> float:
        cost = draft.cost()
        if cost < self.best_cost and self.fixed in (None, draft.n_segments):
            self.best = draft.copy()
            self.best_cost = cost
        return cost

    def advance(self, work: float) -> None:
        self.done += work
        self.report(min(1.0, self.done / self.work), "Searching")

    def fine_grid(self) -> Draft:
        problem = self.problem
        side = max(2, int(0.7 * self.scale))
        if self.best is not None:
            side = min(side, _ROOM * max(12, *self.best.counts.shape))
        n_segments = min(problem.n_blocks, max(side, self.fixed or 0))
        # Time goes with the number of clusters, which therefore grows slowly on long texts.
        n_clusters = min(side, int(29 * self.scale**0.4), 10 + 5 * n_segments)
        cluster_of = self.random.integers(1, n_clusters + 1, size=problem.n_terms)
        cluster_of[problem.term_totals <= RARE] = 0
        draft = self.new_draft(n_segments, cluster_of)
        for sweep in range(3):
            draft.sweep(_WARM, every_term=sweep < 2 or not self.is_smooth)
        while self.fixed and draft.n_segments > self.fixed:
            draft.merge_clusters(draft.n_clusters - 10 - 5 * draft.n_segments, forced=True)
            draft.resegment(n_segments=max(self.fixed, int(0.8 * draft.n_segments)))
            draft.sweep(_WARM)
        self.advance(2)
        return draft

    def new_draft(self, n_segments: int, cluster_of: np.ndarray) -> Draft:
        return Draft(self.problem, self.problem.even_edges(n_segments), cluster_of, self.random)

    def descend(self, draft: Draft, markup: float) -> Draft:
        """Force clusters to merge until well past the best size, and return the best grid."""
        best = draft.copy()
        best_cost = self.offer(draft)
        work_left = 8.0
        overshoot = 0.88 if self.is_smooth else 0.75
        while draft.n_clusters > max(1, min(overshoot * best.n_clusters, best.n_clusters - 4)):
            draft.merge_clusters(max(1, round(_SHRINK * draft.n_clusters)), forced=True)
            for _ in range(2):
                draft.sweep(_WARM)
            draft.resegment(n_segments=self.fixed, markup=markup)
            cost = self.offer(draft)
            if cost < best_cost:
                best = draft.copy()
                best_cost = cost
            self.advance(0.1 * work_left)
            work_left *= 0.9
        self.advance(work_left)
        return _quench(best)

    def kick_about(self, draft: Draft) -> None:
        """Walk by kicks, keeping to a direction of size (segments, clusters) while it pays."""
        cost = self.offer(draft)
        direction = self.random.normal(size=2)
        gains = [self.gain]
        for _ in range(self.n_kicks // self.n_abreast):
            kicked, direction = self.best_kick(draft, direction)
            kicked_cost = self.offer(kicked)
            accepted = kicked_cost < cost + _TOLERANCE * self.random.exponential()
            if accepted:
                draft = kicked
                cost = kicked_cost
            direction = (0.7 if accepted else -0.5) * direction + 0.75 * self.random.normal(size=2)
            self.advance(self.n_abreast)
            gains.append(self.gain)
            if (
                self.is_smooth
                and gains[2:]
                and gains[-1] - gains[-3] < _PAYS / self.effort * gains[-1]
            ):
                return

    def best_kick(self, draft: Draft, direction: np.ndarray) -> tuple[Draft, np.ndarray]:
        """On a long text two kicks run abreast. Each has its own seed, so threads change nothing."""
        if self.n_abreast == 1:
            return self.kick(draft.copy(), direction), direction
        twins = [draft.copy(), draft.copy()]
        directions = [direction, self.random.normal(size=2)]
        for twin, random in zip(twins, self.random.spawn(2), strict=True):
            twin.draw_from(random)
        with ThreadPoolExecutor(1) as beside:
            second = (
                beside.submit(self.kick, twins[1], directions[1]) if self.has_two_cores else None
            )
            kicked = [self.kick(twins[0], direction)]
            kicked.append(second.result() if second else self.kick(twins[1], directions[1]))
        return min(zip(kicked, directions, strict=True), key=lambda pair: pair[0].cost())

    def kick(self, draft: Draft, direction: np.ndarray) -> Draft:
        """Resize the grid, and let new clusters compete with the old ones for their places."""
        n_segments = self.fixed or _resized(draft.n_segments, direction[0], 1.0)
        n_clusters = _resized(draft.n_clusters, direction[1], 0.4)
        n_new = round(draft.n_clusters * draft.random.uniform(0.08, 0.22))
        if n_segments != draft.n_segments:
            draft.resegment(n_segments=n_segments)
        n_seeds = max(1, n_new, n_clusters - draft.n_clusters)
        # In a very long text, a widely spread term joins no new cluster, and is the slowest to score.
        draft.seed_clusters(n_seeds, wakes_all=not self.is_smooth)
        for _ in range(1 if self.is_smooth else 2):
            draft.sweep(_WARM)
        draft.merge_clusters(draft.n_clusters - n_clusters, forced=True)
        if not self.is_smooth:
            draft.resegment(n_segments=draft.n_segments)
        draft.sweep(_WARM)
        return _quench(draft)

    def anneal(self, draft: Draft) -> None:
        for sweep, temperature in enumerate(np.linspace(1.0, 0.0, self.n_cooling_sweeps).tolist()):
            draft.sweep(temperature)
            if sweep % 4 == 3:
                draft.resegment(n_segments=self.fixed)
            self.advance(1 / 8)
        self.offer(draft)

    def settle(self, draft: Draft) -> None:
        """End on a grid that no merge improves, so that the hierarchy starts at its best."""
        for _ in range(1 if self.is_smooth else 2):
            draft.sweep(0.0, every_term=True)
        self.offer(draft)
        assert self.best is not None
        self.offer(self.take_merges(self.best.copy()))

    def take_merges(self, draft: Draft) -> Draft:
        while draft.merge_clusters(1, forced=False) or (not self.fixed and draft.merge_segments()):
            pass
        return draft

    def try_one_segment(self, best: Draft) -> None:
        """Grouping terms by frequency alone earns a gain, which any cut has to beat."""
        problem = self.problem
        whole = np.array([0, problem.n_blocks])
        by_frequency = np.log2(problem.term_totals).astype(np.int64)
        rough = min(
            (
                self.take_merges(Draft(problem, whole, cluster_of, self.random))
                for cluster_of in (by_frequency, np.zeros_like(by_frequency))
            ),
            key=Draft.cost,
        )
        null_cost = problem.criterion.null_cost
        if null_cost - self.offer(rough) >= 0.5 * (null_cost - self.best_cost):
            flat = Problem(sum_rows(problem.block_counts, whole))
            rival = Schedule(flat, 1, self.random, self.effort / 3, silent)
            rival.run()
            assert rival.best is not None
            for cluster_of in (rival.best.cluster_of, best.cluster_of):
                draft = Draft(problem, whole, cluster_of, self.random)
                while draft.merge_clusters(draft.n_clusters // 4, forced=False):
                    pass
                self.settle(self.take_merges(draft))


def _count_cores() -> int:
    import joblib  # It takes a while, and only a long text needs it.

    return int(joblib.cpu_count())


def _resized(count: int, direction: float, spread: float) -> int:
    return max(2, round(count + direction * spread * max(sqrt(count), 0.05 * count)))


def _quench(draft: Draft) -> Draft:
    for temperature in (0.3, 0.15, 0.0):
        draft.sweep(temperature)
    return draft
