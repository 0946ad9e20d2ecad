"""The grid explorer in real JupyterLab. Python only sets the scene and checks the outcome."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import overlapping_labels
from tests.samples import MARKUP

HEATMAP = ".sx-heatmap"


@pytest.fixture(scope="module")
def opened(lab):
    code = (
        "import segexplore as sx\ngrid = sx.segment(sx.datasets.bible())\ne = sx.explore(grid)\ne"
    )
    with lab.notebook(code) as notebook:
        notebook.page.locator(".hm image").wait_for()
        notebook.run("first, opening = e.grid, e._state.scene")
        yield notebook


@pytest.fixture
def notebook(opened):
    opened.run("e._state.history.clear(); e._state.scene = opening; e._state.act(lambda: None)")
    opened.tab("Read")
    return opened


def text(notebook, style):
    return expect(notebook.page.locator(style))


def find(notebook, query):
    notebook.page.locator(".sx-find input").fill(query)
    notebook.press("Find")


def drag_slider_to_the_end(notebook):
    page = notebook.page
    page.locator(".sx-ratio .noUi-handle").hover()
    track = page.locator(".sx-ratio .noUi-base").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=25)
    page.mouse.up()
    text(notebook, ".sx-reading").to_contain_text("keep 100%")


def zoom(notebook, first, last):
    notebook.tab("View")
    notebook.page.get_by_label("Zoom from").select_option(first)
    notebook.settle()
    notebook.page.get_by_label("through").select_option(last)
    notebook.press("Zoom")


def test_the_slider_and_a_click_change_the_heatmap_and_the_words(notebook):
    page = notebook.page
    for style in ("ratio", "heatmap", "words", "reader", "timeline"):
        text(notebook, f".sx-{style}").to_have_count(1)
    picture = page.locator(".hm image").get_attribute("href")
    page.locator(".sx-ratio .noUi-handle").press("ArrowLeft")
    expect(page.locator(".hm image")).not_to_have_attribute("href", picture)
    assert notebook.value("sum(first.counts.shape) - sum(e.grid.counts.shape)") == 1

    row = notebook.value("e.grid.cluster_of('disciples')")
    notebook.hover(HEATMAP, 24000, row)
    text(notebook, ".hovertext").to_contain_text("times what chance would give")
    notebook.click(HEATMAP, 24000, row)
    text(notebook, ".sx-words").to_contain_text("disciples")
    text(notebook, ".sx-reader").to_contain_text("most telling")
    assert notebook.value("e.selection.cluster") == row
    page.locator(HEATMAP).press("ArrowUp")
    notebook.until(f"e.selection.cluster == {row - 1}")


def test_from_a_word_to_its_passage_and_back(notebook):
    page = notebook.page
    find(notebook, "Pharisee")
    text(notebook, ".sx-reader").to_contain_text("“Pharisees” occurs 100 times")
    notebook.press("Next ›")
    text(notebook, ".sx-reader").to_contain_text("21–40 of 100")
    page.locator(".sx-snippet").first.click()
    text(notebook, ".sx-reader .sx-chosen").to_contain_text("Pharisee")
    page.locator(".sx-reader .sx-chosen mark", has_text="Pharisee").first.click()
    notebook.until("e.selection.term == 'pharise'")
    find(notebook, "Luke 3")
    text(notebook, ".sx-reader .sx-chosen").to_contain_text("Luke 3:1")
    find(notebook, "the")
    text(notebook, ".sx-status").to_contain_text("stop word")


def test_why_this_cut(notebook):
    notebook.click(HEATMAP, 23145, 5, ("xaxis", "yaxis3"))
    for said in ("before Matthew 1:1", "Malachi 4:6", "Jesus", "nats"):
        text(notebook, ".sx-reader").to_contain_text(said)


def test_folding_one_node(notebook):
    nodes, before = notebook.trace(HEATMAP, "segment node"), notebook.value("e.grid.counts.shape")
    root = nodes["y"].index(max(nodes["y"]))
    place = (HEATMAP, nodes["x"][root], nodes["y"][root], ("xaxis", "yaxis2"))
    notebook.hover(*place)
    text(notebook, ".hovertext").to_contain_text("dissimilarity")
    notebook.click(*place)
    notebook.until(f"e.grid.counts.shape == (1, {before[1]}) and e.selection.segment == 0")
    notebook.tab("View")
    notebook.press("Unfold segment 0")
    notebook.until(f"e.grid.counts.shape == (2, {before[1]})")


def test_the_timeline_selects_too(notebook):
    notebook.tab("Segments")
    notebook.click(".sx-timeline", 15000, 0.05, ("xaxis", "yaxis2"))
    text(notebook, ".sx-reader").to_contain_text("Job 1:1")


def test_zoom_by_dragging_then_refit_edit_and_undo(notebook):
    page = notebook.page
    start, end = notebook.hover(HEATMAP, 23300, 3), notebook.hover(HEATMAP, 26800, 3)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()
    notebook.until("e.window and abs(e.window[0] - 23300) < 150")
    notebook.press("Refit this part")
    notebook.until("len(e.grid.corpus) < 4000")
    notebook.tab("Vocabulary")
    for words, button in [
        ("Jesus", "Ignore"),
        ("Simon, Peter", "Merge"),
        ("holy ghost", "Join phrase"),
    ]:
        notebook.fill("Words", words)
        notebook.press(button)
    text(notebook, ".sx-script").to_contain_text(".ignore('Jesus').merge_words('Simon', 'Peter')")
    notebook.press("Refit")
    notebook.until("'holi ghost' in e.grid.word_clusters and 'jesus' not in e.grid.word_clusters")
    notebook.press("Undo refit")
    notebook.until("'jesus' in e.grid.word_clusters")


def test_measures_names_and_downloads(notebook):
    zoom(notebook, "Genesis", "Deuteronomy")
    notebook.page.get_by_label("Colour by").select_option("Observed / expected")
    text(notebook, HEATMAP).to_contain_text("observed / expected")
    notebook.click(HEATMAP, 500, 2)
    notebook.tab("Names")
    notebook.fill("Segment name", "=Beginnings")
    notebook.fill("Word group note", "Look again")
    notebook.fill("Name the zoomed range", "Pentateuch")
    notebook.press("Name range")
    notebook.press("Zoom out")
    text(notebook, HEATMAP).to_contain_text("Pentateuch")
    notebook.tab("Export")
    assert b"'=Beginnings" in notebook.download("segments.csv")
    assert b"Look again" in notebook.download("clusters.csv")
    assert b"Pentateuch" in notebook.download("sections.csv")
    assert b"seed: 0" in notebook.download("methods.txt")
    assert b"observed / expected" in notebook.download("heatmap.svg")
    assert notebook.download("heatmap.png").startswith(b"\x89PNG")


def test_a_name_is_kept_when_the_next_cell_is_clicked_without_enter(notebook):
    notebook.run("e.grid = e.grid.coarsen(n_segments=3, n_clusters=4)")
    notebook.tab("Names")
    notebook.click(HEATMAP, 5000, 1)
    for name, next_place in [("Law", 18000), ("Poets", 27000), ("Gospel", 5000)]:
        notebook.page.get_by_label("Segment name").fill(name)
        notebook.click(HEATMAP, next_place, 1)
    notebook.until("e.grid.segments.name.tolist() == ['Law', 'Poets', 'Gospel']")
    text(notebook, HEATMAP).to_contain_text("Poets")


def test_typed_words_stand_alone_and_a_slip_is_seen(notebook):
    page = notebook.page
    notebook.run("e.find('ark')")
    notebook.tab("Vocabulary")
    page.set_viewport_size({"width": 1280, "height": 500})
    page.get_by_label("Words", exact=True).press_sequentially("Josef")
    notebook.press("Ignore")
    text(notebook, ".sx-error").to_contain_text("“Josef” does not occur")
    expect(page.locator(".sx-error")).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 1500})
    notebook.press("Refit now")
    text(notebook, ".sx-error").to_contain_text("Nothing was done with “Josef”")
    notebook.fill("Words", "")
    notebook.press("Ignore")
    text(notebook, ".sx-script").to_contain_text(".ignore('ark')")


def test_the_papers_three_figures_by_mouse(notebook):
    page = notebook.page
    drag_slider_to_the_end(notebook)
    notebook.hover(HEATMAP, 100, 5)
    assert len(notebook.trace(HEATMAP, "cell")["x"]) == notebook.value("grid.n_segments") + 1
    page.locator(f"{HEATMAP} .ytick", has_text="disciples").wait_for()

    zoom(notebook, "Matthew", "John")
    passion = page.locator(f"{HEATMAP} .ytick", has_text="Pilate").bounding_box()
    x, _ = notebook.hover(HEATMAP, 24150, 0)
    page.mouse.move(x, passion["y"] + passion["height"] / 2, steps=3)
    page.wait_for_timeout(200)
    page.mouse.click(x, passion["y"] + passion["height"] / 2)
    text(notebook, ".sx-words").to_contain_text("crucified")
    text(notebook, ".sx-sections tbody tr").to_have_count(4)

    notebook.press("Zoom out")
    page.locator(".sx-ratio .noUi-base").click(position={"x": 1, "y": 1})
    notebook.settle()
    for label, count in (("Segments", 3), ("Word groups", 4)):
        box = page.get_by_role("spinbutton", name=label)
        while (value := int(box.input_value())) != count:  # the box's own arrows
            size = box.bounding_box()
            box.hover()
            box.click(
                position={
                    "x": size["width"] - 14,
                    "y": size["height"] * (0.35 if value < count else 0.65),
                }
            )
            expect(box).not_to_have_value(str(value))
            page.locator(".sx-reading").click()
            notebook.settle()
    text(notebook, ".sx-reading").to_contain_text("3 segments × 4 word groups")
    notebook.tab("Segments")
    for span in ("Job 1:1 – Malachi 4:6", "Matthew 1:1 – Revelation 22:21"):
        text(notebook, ".sx-explorer").to_contain_text(span)


@pytest.mark.parametrize("ratio", [0.05, 0.6, 1])
def test_labels_neither_overlap_nor_stick_out(notebook, ratio):
    notebook.run(f"e.ratio = {ratio}")
    notebook.tab("Segments")
    assert overlapping_labels(notebook.page, HEATMAP) == []
    assert overlapping_labels(notebook.page, ".sx-timeline") == []


def test_nothing_goes_to_the_network(notebook, lab):
    assert [
        url for url in notebook.requests if not url.startswith((lab.address, "blob:", "data:"))
    ] == []


def test_markup_stays_text_and_two_explorers_keep_apart(lab):
    code = f"""
import segexplore as sx
markup = {MARKUP!r}
units = [[markup, "x"] * 5] * 9 + [["<i>y", "z"] * 5] * 9
corpus = sx.Corpus.from_tokens(units, labels=[markup] * 18, sections=[markup, "<u>", "</div>"] * 6)
grid = sx.segment(corpus).with_names(segments={{0: markup}}, cluster_notes={{0: markup}}, ranges={{markup: (0, 9)}})
e, other = sx.explore(grid), sx.explore(grid)
display(e, other, e.trees)
"""
    with lab.notebook(code, height=2600) as notebook:
        page = notebook.page
        expect(page.locator(".hm image")).to_have_count(2)
        notebook.click(HEATMAP, 4, 0)
        notebook.hover(HEATMAP, 5, 0)
        expect(page.locator(".hovertext")).to_contain_text(MARKUP)
        for style in (".sx-words", ".sx-reader"):
            expect(page.locator(style).first).to_contain_text(MARKUP)
        for title in ("Segments", "View", "Vocabulary", "Names", "Export"):
            notebook.tab(title)
        expect(page.locator(".sx-trees .scatterlayer .trace").first).to_be_attached()
        assert page.locator(".sx-explorer :is(img, i:not(.fa), u, mjx-container)").count() == 0
        assert page.evaluate("window.hacked") is None
        assert notebook.value("[e.selection.segment, other.selection.segment]") == [0, None]
