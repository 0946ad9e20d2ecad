"""Figures, methods paragraphs and tables for an article."""

import base64
import gzip
import re
from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import segexplore as sx
from segexplore.views.strips.strip import Strip
from tests.samples import MARKUP, subjects


def words_of(figure):
    return [own.get_text() for own in figure.findobj(Text) if own.get_text().strip()]


def faults(figure):
    """Text that leaves the sheet, and upright text that overlaps."""
    FigureCanvasAgg(figure).draw()
    texts = [
        *figure.texts,
        *(
            t
            for axes in figure.axes
            for t in (*axes.texts, *axes.get_xticklabels(), *axes.get_yticklabels())
        ),
    ]
    boxes = [(own, own.get_window_extent().padded(-1)) for own in texts if own.get_text().strip()]
    outside = [
        own
        for own, box in boxes
        if not all(figure.bbox.contains(*corner) for corner in box.corners())
    ]
    upright = [(own, box) for own, box in boxes if not own.get_rotation()]
    return outside + [
        (a, b) for (a, one), (b, other) in combinations(upright, 2) if one.overlaps(other)
    ]


@pytest.fixture(scope="module")
def gospels(bible):
    texts = {name: bible.between(name) for name in ("Mark", "John")}
    return sx.segment(sx.Corpus.concat(texts), within="source", progress=False)


@pytest.mark.parametrize("width", [85, 170])
@pytest.mark.parametrize("options", [{}, {"greyscale": True, "trees": False}, {"panels": True}])
def test_a_grid_fits_its_sheet(gospels, width, options):
    figure = gospels.plot(width=width, themes={"parables": "parable"}, **options)
    assert figure.get_figwidth() * 25.4 == pytest.approx(width)
    assert "parables" in words_of(figure)
    assert faults(figure) == []


def test_a_timeline_fits_its_sheet_and_says_what_it_leaves_out():
    figure = sx.segment_topics(subjects()[0], progress=False).plot(
        rows=2, between=(2021, 2022), height=90
    )
    assert faults(figure) == []
    assert "2021-01" in figure.texts[0].get_text()
    assert "2 of 4 topics" in figure.texts[1].get_text()


def test_the_title_names_the_part_and_text_stays_text(genesis, tmp_path):
    named = genesis.coarsen(n_segments=9, n_clusters=9).with_names(
        clusters={1: "$x^2$ <b>", 2: MARKUP}
    )
    figure = named.plot(between=("Genesis 6", "Genesis 9"), rows=[1, 2])
    assert "Genesis 6:1 – Genesis 9:29" in figure.texts[0].get_text()
    figure.savefig(tmp_path / "a.svg")
    figure.savefig(tmp_path / "a.pdf")
    assert ">$x^2$ &lt;b&gt;</text>" in (tmp_path / "a.svg").read_text()
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes()
    for options in ({"rows": []}, {"width": 3}, {"panels": True}, {"between": "Nowhere"}):
        with pytest.raises(sx.SegexploreError):
            named.plot(**options)


def test_the_explorer_exports_for_readers_who_have_only_the_file(genesis):
    explorer = sx.explore(genesis)
    assert explorer._repr_mimebundle_()["image/png"].startswith("iVBOR")
    assert explorer._content("figure.pdf").startswith(b"%PDF")
    assert "word group 0: CMI (nats)" in explorer._content("cmi.csv").decode().splitlines()[0]
    paragraph, references, _ = explorer.grid.methods_record().split("\n\n")
    assert "1,533 verses" in paragraph
    assert "Boullé, M. (2011)" in references


def test_a_page_without_the_text_has_no_titles(tmp_path):
    units = subjects()[0].units
    titles = [f"Secret subject {n}" for n in range(len(units))]
    corpus = sx.Corpus.from_texts(
        units.text,
        times=["1900-01-01", *units.time[1:].astype(str)],
        labels=titles,
        sections=titles,
    )
    for result in (
        sx.segment_topics(corpus, progress=False),
        sx.segment(corpus, n_segments=3, progress=False).main_parts(2),
    ):
        page = result.to_html(tmp_path / "a.html", include_text=False).read_text(encoding="utf-8")
        data = gzip.decompress(base64.b64decode(re.search('id="data">([^<]*)', page)[1])).decode()
        assert "Secret" not in page + data
        assert '"gaps"' not in data


def test_a_drawing_refuses_what_it_cannot_draw(genesis, monkeypatch):
    stars = {
        "type": "scatter",
        "mode": "markers",
        "x": [1],
        "y": [0.5],
        "marker": {"symbol": "star"},
    }
    monkeypatch.setattr(
        "segexplore.views.scene.GRID_STRIPS", [lambda _: [Strip("new", 9, [stars])]]
    )
    with pytest.raises(NotImplementedError, match="star"):
        genesis.plot()


def test_a_long_title_stays_on_the_sheet(genesis):
    assert faults(genesis.plot(width=85, title="A title that goes on and on " * 6)) == []
