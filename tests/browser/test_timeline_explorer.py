"""The timeline explorer in real JupyterLab."""

import pytest
from playwright.sync_api import expect

import segexplore as sx
from tests.browser.lab import click_keyword, overlapping_labels


@pytest.fixture(scope="module")
def opened(lab):
    code = "import segexplore as sx\ne = sx.explore(sx.datasets.state_of_the_union()[-9000:], n_topics=6)\ne"
    with lab.notebook(code) as notebook:
        notebook.page.locator(".sx-timeline .textpoint").first.wait_for()
        notebook.run("opening = e._now")
        yield notebook


@pytest.fixture
def notebook(opened):
    opened.run("e._store.change(lambda _: opening)")
    opened.settle()
    opened.settle()
    return opened


def test_from_a_keyword_to_its_document(notebook):
    page = notebook.page
    keywords = notebook.page.locator(".sx-timeline .textpoint")
    assert page.locator(".sx-explorer").bounding_box()["height"] <= 560
    assert keywords.count() >= 50
    assert overlapping_labels(page, ".sx-timeline") == []
    word = keywords.nth(9).text_content()
    click_keyword(page, keywords.nth(9))
    expect(page.locator(".sx-reader")).to_contain_text(f"“{word}”")
    page.locator(".sx-snippet").first.click()
    expect(page.locator(".sx-reader .sx-passage mark").first).to_be_visible()
    assert notebook.value("e.selection.document") is not None

    notebook.press("Open this topic")
    notebook.press("View")
    notebook.page.get_by_text("More", exact=True).click()
    notebook.choose("Method", "citcc")
    notebook.until("(e.timeline.settings.method == 'citcc').sum() == 1")
    notebook.press("Export")
    assert b"<svg" in notebook.download("SVG")


def test_names_in_a_topics_grid_are_kept_and_saved(notebook, tmp_path):
    page = notebook.page
    notebook.run("e.select(topic=1)")
    notebook.press("Topic as a grid")
    notebook.wait_for_cells()
    page.locator(".sx-cells").click(position={"x": 3, "y": 3})
    notebook.fill("Segment name", "Early years")
    notebook.press("‹ Back to the timeline")
    notebook.press("Topic as a grid")
    expect(page.get_by_label("Segment name")).to_have_value("Early years")
    expect(page.locator(".sx-title")).to_contain_text("The topic “")
    notebook.press("Export")
    (tmp_path / "kept.segx").write_bytes(notebook.download("Save"))
    notebook.press("‹ Back to the timeline")
    notebook.press("Export")
    assert b"Early years" in notebook.tables()["notes-in-grids.csv"]
    assert sx.explore(tmp_path / "kept.segx").open_grid(1).grid.segments.name[0] == "Early years"


def test_merging_two_topics_and_undoing_it(notebook):
    notebook.run("e.select(topic=1)")
    notebook.fill("Topic name", "Mine")
    notebook.choose("Merge with", "4")
    notebook.until("e.timeline.n_topics == 5")
    expect(notebook.page.locator(".sx-timeline .annotation")).to_have_count(5)
    notebook.page.get_by_role("button", name="Hide").dblclick()
    expect(notebook.page.locator(".sx-timeline .annotation")).to_have_count(4)
    for _ in range(2):
        notebook.press("Undo")
    notebook.until("e.timeline.n_topics == 6 and e.timeline.topics.name[1] == 'Mine'")


def test_the_baseline_zooms_with_the_timeline_and_takes_clicks(notebook):
    page = notebook.page
    notebook.run("e.show_baseline()")
    expect(page.locator(".sx-timeline")).to_contain_text("The baseline")
    keyword = page.locator(".sx-timeline .textpoint").last
    word = keyword.text_content()
    click_keyword(page, keyword)
    expect(page.locator(".sx-reader")).to_contain_text(f"“{word}”")
    page.mouse.move(*notebook.hover(".sx-timeline", 100, 50))
    page.mouse.down()
    page.mouse.move(*notebook.hover(".sx-timeline", 300, 50), steps=4)
    page.mouse.up()
    expect(page.locator(".sx-zoom")).to_contain_text("Zoomed to")
    notebook.press("Zoom out")
    notebook.until("e._now.window == (0, 1)")


def test_settings_reach_all_topics_and_return_to_automatic(notebook):
    notebook.run("e.timeline = e.timeline.resegment(topic=0, method='citcc')")
    notebook.press("View")
    notebook.page.get_by_text("More", exact=True).click()
    notebook.choose("Method", "citcc")
    notebook.until("(e.timeline.settings.method == 'citcc').all()")
    notebook.fill("Near, in days", 9)
    notebook.until("(e.timeline.settings.near == 9).all()")
    notebook.fill("Near, in days", "")
    notebook.until("(e.timeline.settings.near > 9).all()")


def test_a_pinned_theme_is_drawn_as_lines_with_intervals_and_found_by_its_name(notebook):
    page = notebook.page
    notebook.run("e.pin('Health talk', 'health*')")
    notebook.find("health talk")
    expect(page.locator(".sx-rates")).to_contain_text("95% interval")
    notebook.press("Lines")
    expect(page.locator(".sx-timeline")).to_contain_text("Health talk, per 10,000 words")
    notebook.press("Stream")
    expect(page.locator(".sx-timeline .textpoint").first).to_be_visible()
