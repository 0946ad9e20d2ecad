"""An exported page, offline, beside the explorer that it comes from."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import segexplore as sx
from segexplore.results.grid.grid import level_of
from tests.browser.lab import Notebook, click_keyword
from tests.samples import MARKUP, fit, planted_tokens, subjects

CODE = """
import segexplore as sx
grid = sx.segment(sx.datasets.bible().between("Genesis", "Exodus"), progress=False)
e = sx.explore(grid.with_stability(n_refits=3, progress=False))
e.pin("water", "water* | river")
e.grid.to_html("page.html")
e
"""


class Page(Notebook):
    def settle(self):
        self.page.wait_for_timeout(100)


@contextmanager
def opened(browser, path, width=1366):
    with browser.new_context(offline=True, viewport={"width": width, "height": 768}) as context:
        page, errors = Page(context.new_page(), path), []
        page.page.on("pageerror", lambda error: errors.append(error))
        page.page.goto(path.as_uri())
        page.page.locator(".sx-reader").wait_for()
        yield page
        assert not errors
        assert [
            url for url in page.requests if not url.startswith(("file:", "blob:", "data:"))
        ] == []


def shown(page):
    selectors = (".sx-words .sx-chip", ".sx-reader .sx-label", ".sx-reader mark", ".sx-reading")
    return [
        [" ".join(text.split()) for text in page.locator(own).all_text_contents()]
        for own in selectors
    ]


def test_the_same_clicks_give_the_same_words_and_passages(lab, browser):
    def click(across, down):
        def act(view):
            box = view.page.locator(".sx-cells").bounding_box()
            view.page.locator(".sx-cells").click(
                position={"x": across * box["width"], "y": down * box["height"]}
            )

        return act

    def slide(key, times):
        return lambda view: [
            view.page.locator(".sx-ratio :is(input, .noUi-handle)").press(key) for _ in range(times)
        ]

    steps = [
        click(0.09, 0.12),
        slide("ArrowRight", 40),
        click(0.43, 0.52),
        lambda view: view.page.locator(".sx-chip").nth(1).click(),
        slide("ArrowLeft", 55),
        lambda view: view.find("land of Egypt | flock*"),
        lambda view: view.page.locator(".sx-snippet").nth(2).click(),
        lambda view: view.choose("Split by", "section"),
        lambda view: view.find("gen 12.3"),
        click(0.8, 0.93),
    ]
    with lab.notebook(CODE) as notebook:
        notebook.wait_for_cells()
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
            expect(page.page.locator(".sx-users")).to_contain_text("Exodus")
            page.page.locator(".sx-part").first.click()
            expect(page.page.locator(".sx-title")).to_contain_text("zoomed to Genesis 1:1")


def test_every_level_has_the_labels_of_python(browser, genesis, tmp_path):
    level = level_of(genesis)
    with opened(browser, genesis.to_html(tmp_path / "a.html", include_text=False)) as page:
        for value in range(0, len(level.fit.shares), 7):
            page.page.locator(".sx-ratio input").fill(str(value))
            own = level.at_step(len(level.fit.shares) - 1 - value)
            labels = page.page.locator("button.sx-row-name").all_text_contents()
            assert labels
            assert set(labels) <= {own.label("cluster", n) for n in range(own.n_clusters)}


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


def test_a_timelines_keyword_leads_to_its_document(browser, tmp_path):
    timeline = sx.segment_topics(subjects()[0], progress=False)
    with opened(browser, timeline.to_html(tmp_path / "a.html")) as page:
        keyword = page.page.locator(".sx-timeline .textpoint").first
        word = keyword.text_content()
        click_keyword(page.page, keyword)
        page.page.locator(".sx-snippet").first.click()
        expect(page.page.locator(".sx-passage mark").first).to_have_text(word)
