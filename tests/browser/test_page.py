"""An exported page, offline, beside the explorer that it comes from."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import segexplore as sx
from segexplore.exploration import events
from segexplore.results.grid.grid import level_of
from tests.browser.lab import Notebook, click_keyword
from tests.exploration.test_random_walk import RESULTS
from tests.samples import MARKUP, fit, planted, planted_tokens, send, subjects

CODE = """
import segexplore as sx
grid = sx.segment(sx.datasets.bible().between("Genesis", "Exodus"), progress=False)
e = sx.explore(grid.with_stability(n_refits=3, progress=False))
e.pin("water", "water* | river")
e.grid.to_html("page.html")
s, c = divmod(e.grid.cmi.argmax(), e.grid.n_clusters)
e
"""


class Page(Notebook):
    def settle(self):
        self.page.wait_for_timeout(100)


@contextmanager
def opened(browser, path, width=1366):
    with browser.new_context(offline=True, viewport={"width": width, "height": 768}) as context:
        page = Page(context.new_page(), path)
        errors = []
        page.page.on("pageerror", lambda error: errors.append(error))
        page.page.goto(path.as_uri())
        page.page.locator(".main-svg").first.wait_for()
        yield page
        assert not errors
        assert [
            url for url in page.requests if not url.startswith(("file:", "blob:", "data:"))
        ] == []


def shown(page):
    selectors = (
        ".sx-words .sx-heading b",
        ".sx-reader .sx-label",
        ".sx-reader mark",
        ".sx-reading",
    )
    return [
        [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]
        for selector in selectors
    ]


def click_cell(page, across, down):
    cells = page.locator(".sx-cells").first
    box = cells.bounding_box()
    cells.click(position={"x": across * box["width"], "y": down * box["height"]})


def test_the_same_clicks_give_the_same_words_and_passages(lab, browser):
    steps = [
        lambda view: click_cell(view.page, *reddest),
        lambda view: view.page.locator(".sx-reader mark").first.click(),
        lambda view: view.find("land of Egypt | flock*"),
        lambda view: view.page.locator(".sx-snippet").nth(2).click(),
        lambda view: view.find("gen 12.3"),
    ]
    with lab.notebook(CODE) as notebook:
        notebook.wait_for_cells()
        reddest = notebook.value(
            "[(e.grid.segments.start[s] + 20) / 2746, (c + 0.5) / e.grid.n_clusters]"
        )
        with opened(browser, lab.folder / "page.html") as page:
            for step in steps:
                for view in (notebook, page):
                    step(view)
                for _ in range(40):
                    notebook.settle()
                    if shown(notebook.page) == shown(page.page):
                        break
                assert shown(page.page) == shown(notebook.page), f"step {steps.index(step)}"
                assert shown(page.page)[1]


def test_every_stop_has_all_the_labels_of_python(browser, tmp_path):
    level = level_of(fit(planted(lengths=(14, 10, 20, 12, 16, 18, 20))[0]))
    with opened(browser, sx.Grid(level).to_html(tmp_path / "a.html")) as page:
        for stop in range(level.last_step + 1):
            page.page.locator(".sx-ratio input").fill(str(stop))
            wanted = level.at_step(level.last_step - stop)
            expect(page.page.locator(".sx-reading")).to_have_text(wanted.caption())
            # The end of a long label gives way to an ellipsis.
            starts = [wanted.label("cluster", row)[:24] for row in range(wanted.n_clusters)]
            labels = [re.compile(f"^{re.escape(start)}") for start in starts]
            expect(page.page.locator(".ytick").filter(has_text=re.compile(r"\w"))).to_have_text(
                labels
            )


@pytest.mark.parametrize("has_text", [True, False])
@pytest.mark.parametrize(
    "kind", ["grid-None-False", "grid-book-False", "cohesion-book-True", "values"]
)
def test_a_grids_page_can_be_clicked_through(browser, tmp_path, kind, has_text):
    explorer = sx.explore(RESULTS[kind]())
    explorer.grid = explorer.grid.with_names(segments={1: "Second"}, clusters={0: "First row"})
    explorer.pin("Ann", "Ann")
    send(explorer, events.SplitBy("who"))
    explorer.zoom(3, 70)
    with opened(browser, exported(explorer, tmp_path, has_text)) as view:
        page = view.page
        expect(page.locator(".sx-title")).to_contain_text("zoomed to")
        view.press("Zoom out")
        expect(page.locator(".sx-title")).to_contain_text("by who" if kind == "values" else " – ")
        click_cell(page, 0.01, 0.01)
        expect(page.locator(".sx-words")).to_contain_text("First row")
        assert bool(page.locator(".sx-passage").count()) == has_text
        page.locator(".sx-chip").first.click()
        expect(page.locator(".sx-reader")).to_contain_text("occurs")
        view.press("Back")
        page.locator(".sx-heatmap").press("ArrowRight")
        expect(page.locator(".sx-reader")).to_contain_text("Second")
        view.click(
            ".sx-heatmap", view.trace(".sx-heatmap", "LookUp")["x"][3], 2, ("xaxis", "yaxis9")
        )
        expect(page.locator(".sx-explorer")).to_contain_text(
            "“Ann” occurs" if has_text else "without the text"
        )
        page.locator(".sx-ratio input").fill("0")
        view.press("Names")
        page.locator(".sx-notes .sx-entry", has_text="Second").locator("button").click()
        expect(page.locator(".sx-reader")).to_contain_text("Second")
        if "book" in kind:
            view.press("Panels")
            expect(page.locator(".sx-cells")).to_have_count(3)
        drag(page, page.locator(".sx-cells").first)
        expect(page.locator(".sx-title")).to_contain_text("zoomed to")
        view.find("s1w0")
        view.press("Methods")
        expect(page.locator(".sx-record")).to_contain_text("segexplore")


def exported(explorer, folder, has_text):
    name = "page.html" if has_text else "page-without-text.html"
    (folder / name).write_bytes(explorer._content(name))
    return folder / name


def drag(page, area):
    box = area.bounding_box()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 0.5 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.7 * box["width"], box["y"] + 0.5 * box["height"], steps=4)
    page.mouse.up()


@pytest.mark.parametrize("width", [400, 1366])
def test_markup_stays_text_and_a_name_leads_to_its_segment(browser, tmp_path, width):
    texts = [f"😀 {' '.join(unit)} {MARKUP} </script>" for unit in planted_tokens()[0]]
    grid = fit(sx.Corpus.from_texts(texts, labels=[f"{n} {MARKUP}" for n in range(120)]))
    path = grid.with_names(segments={2: MARKUP}).coarsen(ratio=0).to_html(tmp_path / "a.html")
    with opened(browser, path, width) as page:
        page.press("Names")
        page.page.locator(".sx-notes button").click()
        expect(page.page.locator(".sx-passage").first).to_contain_text(f"50 {MARKUP} {texts[50]}")
        assert (
            page.page.locator(".sx-passage [data-term]").first.text_content() in texts[50].split()
        )
        assert page.page.evaluate(
            "[window.hacked, document.documentElement.scrollWidth <= innerWidth]"
        ) == [None, True]


@pytest.mark.parametrize("has_text", [True, False])
def test_a_timelines_page_keeps_the_zoom_and_can_be_clicked_through(browser, tmp_path, has_text):
    corpus = subjects()[0].with_columns({"who": ["A", "B"] * 200})
    explorer = sx.explore(corpus, progress=False)
    send(explorer, events.HideTopic(3))
    send(explorer, events.SplitBy("who"))
    explorer.zoom(2021, 2021)
    with opened(browser, exported(explorer, tmp_path, has_text)) as view:
        page = view.page
        expect(page.locator(".sx-title")).to_contain_text(f"zoomed to {explorer._now.in_view.name}")
        expect(page.locator(".sx-stage")).to_contain_text("3 of 4 topics shown")
        keyword = page.locator(".sx-timeline .textpoint").first
        word = keyword.text_content()
        click_keyword(page, keyword)
        expect(page.locator(".sx-reader")).to_contain_text(f"“{word}” occurs")
        expect(page.locator(".sx-narrowed")).to_contain_text("Only A")
        if has_text:
            page.locator(".sx-snippet").first.click()
            expect(page.locator(".sx-passage mark").first).to_have_text(word)
        view.press("Zoom out")
        click_keyword(page, page.locator(".annotation", has_text="1 t").first)
        view.press("All topics")
        page.locator(".sx-timeline").press("ArrowDown")
        expect(page.locator(".sx-words")).to_contain_text("Topic 0")
        drag(page, page.locator(".nsewdrag").first)
        expect(page.locator(".sx-title")).to_contain_text("zoomed to")
        view.press("Lines")
        expect(page.locator(".sx-timeline")).to_contain_text("% of documents")
