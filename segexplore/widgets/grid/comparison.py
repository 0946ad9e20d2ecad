"""This segmentation beside others, and how far its cuts can be trusted."""

from html import escape

import ipywidgets

from segexplore.errors import SegexploreError
from segexplore.results.grid.level import FIRM
from segexplore.results.grid.segment import segment
from segexplore.views import markup
from segexplore.views.strips import strips_figure
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import Notice, row, text_box


def comparison_view(state: GridState) -> ipywidgets.VBox:
    plot = state.plot(
        lambda width: strips_figure(
            state.level.text, state.scene.strips, state.scene.scores, state.scene.window, width
        ),
        {"passage": state.go_to},
        "sx-comparison",
        "Segmentations as aligned strips.",
    )

    def details() -> str:
        rows = [
            [escape(name), str(len(s.hits)), str(len(s.near_misses))]
            + [
                f"{value:.3f}".replace("nan", "–")
                for value in (s.precision, s.recall, s.pk, s.window_diff)
            ]
            for name, s in state.scene.scores.items()
        ]
        header = ("", "hits", "near misses", "precision", "recall", "Pk", "WindowDiff")
        html = (
            markup.table(header, rows)
            if rows
            else markup.hint("Add another segmentation to compare with.")
        )
        unit, contents = state.scene.anchor.unit, state.level.text
        if unit is None or not state.scene.anchor.at_unit:
            return html + markup.hint(
                "Lower Pk and WindowDiff are better. Click a mark to read the passage."
            )
        around = range(max(0, unit - 2), min(len(contents), unit + 2))
        passages = markup.scroller(markup.passage(contents, u, (), u == unit) for u in around)
        return (
            html
            + passages
            + markup.button("Cut here", "add", unit) * (unit not in state.level.edges)
        )

    actions = {"term": state.select_term, "unit": state.go_to, "add": state.add_cut}
    panel = state.panel(details, actions, "sx-agreement")

    def add_typed() -> None:
        places = [place.strip() for place in typed.value.split(",") if place.strip()]
        state.compare("your cuts", [int(place) if place.isdecimal() else place for place in places])

    typed = text_box("Your cuts", "Labels or unit numbers, with commas", 330)
    reference = state.control(
        ipywidgets.Dropdown(description="Reference", layout={"width": "240px"}),
        lambda: {"options": tuple(state.scene.strips), "value": state.scene.reference_name},
        lambda name: state.change(reference=name),
    )
    tolerance = state.control(
        ipywidgets.BoundedIntText(
            max=10**6, description="Near means within", layout={"width": "200px"}
        ),
        lambda: {"value": state.scene.tolerance},
        lambda units: state.change(tolerance=units),
    )
    buttons = row(
        state.button("Add another seed", lambda: _compare_refit(state, other_method=False)),
        state.button("Add the other method", lambda: _compare_refit(state, other_method=True)),
        state.button("Test stability", lambda: _test_stability(state)),
    )
    return ipywidgets.VBox(
        [
            row(reference, tolerance),
            plot,
            panel,
            buttons,
            row(typed, state.button("Add", add_typed)),
        ]
    )


def _compare_refit(state: GridState, *, other_method: bool) -> None:
    """Another fit, brought to the number of segments on screen."""
    settings, count = state.level.fit.settings, state.level.n_segments
    method = "grid" if (settings.method == "grid") != other_method else "cohesion"
    seed = next(s for s in range(settings.seed + 1, 10**9) if f"seed {s}" not in state.scene.others)
    if method == "cohesion" and not other_method:
        raise SegexploreError(
            "Cohesion is exact: every seed gives the same cuts. Test stability instead."
        )
    with state.working() as report:
        other = segment(
            state.grid.corpus,
            method=method,
            seed=seed,
            n_segments=count if other_method else None,
            progress=report,
        )
    state.compare(
        method if other_method else f"seed {seed}",
        other.coarsen(n_segments=min(count, other.n_segments)),
    )


def _test_stability(state: GridState) -> None:
    with state.working() as report:
        # One process: on Binder, more would share one core and too little memory.
        state.show(state.grid.with_stability(n_jobs=1, progress=report))
    state.notice = Notice(
        f"Cuts that fewer than {FIRM:.0%} of refits found now have hollow markers, "
        "and shaky word groups a question mark."
    )
