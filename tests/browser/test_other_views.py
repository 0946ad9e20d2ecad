"""The timeline, the form, the comparison and the exported pages, in a real browser."""

from playwright.sync_api import expect

import segexplore as sx
from tests.browser.lab import hover, overlapping_labels
from tests.samples import MARKUP, fit


def click_keyword(page, keyword):
    keyword.scroll_into_view_if_needed()
    box = keyword.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*middle, steps=3)
    page.wait_for_timeout(300)
    page.mouse.click(*middle)


def test_from_a_keyword_to_its_document(lab):
    code = (
        "import segexplore as sx\ne = sx.explore(sx.datasets.state_of_the_union(), n_topics=8)\ne"
    )
    with lab.notebook(code) as notebook:
        page, keywords = notebook.page, notebook.page.locator(".sx-timeline .textpoint")
        keywords.first.wait_for()
        notebook.settle()
        notebook.settle()
        assert keywords.count() >= 50
        assert overlapping_labels(page, ".sx-timeline") == []
        word = keywords.nth(9).text_content()
        click_keyword(page, keywords.nth(9))
        expect(page.locator(".sx-reader")).to_contain_text(f"“{word}” occurs")
        page.locator(".sx-snippet").first.click()
        expect(page.locator(".sx-reader .sx-passage mark").first).to_be_visible()
        assert notebook.value("e.selection.document") is not None

        notebook.press("Open this topic")
        notebook.tab("Settings")
        page.get_by_label("Method").select_option("citcc")
        notebook.until("(e.timeline.settings.method == 'citcc').sum() == 1")
        page.get_by_text("Show the baseline").click()
        expect(page.locator(".sx-scores")).to_contain_text("completeness")
        expect(page.locator(".sx-baseline .textpoint").first).to_be_visible()
        notebook.tab("Export")
        assert b"<svg" in notebook.download("timeline.svg")
        notebook.press("Topic as a grid")
        expect(page.locator(".sx-heatmap .hm image")).to_be_visible(timeout=60_000)
        notebook.press("‹ Back to the timeline")
        expect(keywords.first).to_be_visible()


def test_upload_explore_compare_cut_and_download(lab, bible, tmp_path):
    units = bible.between("Ruth").units
    chapters = units.groupby(units.label.str[5]).text
    book = "\n\n".join(f"Chapter {number}\n\n" + "\n\n".join(texts) for number, texts in chapters)
    (tmp_path / "ruth.txt").write_text(book, encoding="utf-8")

    def upload(name):
        with page.expect_file_chooser() as chooser:
            page.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / name)

    with lab.notebook(
        "import segexplore as sx\nform = sx.explore()\nform", height=2000
    ) as notebook:
        page = notebook.page
        upload("ruth.txt")
        expect(page.locator(".sx-preview")).to_contain_text("sections: 4")
        page.get_by_label("Unit").select_option("paragraph")
        expect(page.locator(".sx-preview")).to_contain_text("85 paragraphs")
        notebook.press("Explore")
        page.locator(".hm image").wait_for()

        notebook.tab("Compare")
        expect(page.locator(".sx-agreement")).to_contain_text("WindowDiff")
        notebook.fill("Your cuts", "Chapter 2, 11")
        notebook.press("Add")
        expect(page.locator(".sx-agreement")).to_contain_text("your cuts")
        notebook.click(".sx-comparison", 11, 2)
        expect(page.locator(".sx-agreement .sx-chosen")).to_contain_text("Chapter 1 ¶12")
        notebook.press("Cut here")
        notebook.until(
            "11 in form.explorer.grid.boundaries and form.explorer.grid.method == 'given'"
        )

        notebook.tab("Export")
        (tmp_path / "kept.segx").write_bytes(notebook.download("result.segx"))
        assert 11 in sx.load(tmp_path / "kept.segx").boundaries
        notebook.run("before = form.explorer")
        upload("kept.segx")
        notebook.until("form.explorer is not before and form.explorer.grid == before.grid")

        page.get_by_placeholder("paste a text").fill("A first text.")
        notebook.press("Use pasted text")
        expect(page.locator(".sx-preview")).to_contain_text("A first text.")
        page.get_by_placeholder("paste a text").fill("Another text.")
        expect(page.get_by_role("button", name="Explore", exact=True)).to_be_hidden()


def test_exported_pages_work_offline_and_keep_markup_as_text(browser, tmp_path):
    hostile = f"</script>{MARKUP}"
    units = [[hostile, "x"] * 5] * 9 + [["y", "z"] * 5] * 9 + [["v", "w"] * 5] * 9
    corpus = sx.Corpus.from_tokens(units, labels=[hostile] * 27, times=range(1900, 1927))
    fit(corpus).with_names(segments={0: hostile}).to_html(tmp_path / "grid.html")
    timeline = sx.segment_topics(corpus, progress=False).with_names(topics={0: hostile})
    timeline.to_html(tmp_path / "timeline.html")

    page, errors = (
        browser.new_context(offline=True, viewport={"width": 1400, "height": 900}).new_page(),
        [],
    )
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "grid.html").as_uri())
    expect(page.locator(".sx-reader")).to_contain_text(hostile)
    page.mouse.click(*hover(page, ".sx-heatmap", 13, 1))
    expect(page.locator(".sx-reader mark").first).to_have_text("y")
    page.locator(".sx-ratio input").press("ArrowLeft")
    expect(page.locator(".sx-ratio")).not_to_contain_text("3 segments × 3")
    assert page.locator("body img").count() == 0

    page.goto((tmp_path / "timeline.html").as_uri())
    click_keyword(page, page.locator(".textpoint", has_text="x").last)
    expect(page.locator(".sx-snippet").first).to_contain_text(hostile)
    assert (errors, page.locator("body img").count(), page.evaluate("window.hacked")) == (
        [],
        0,
        None,
    )
    page.close()
