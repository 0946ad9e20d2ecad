"""A split, panels and a parallel in real JupyterLab."""

from playwright.sync_api import expect

CODE = """
import segexplore as sx
bible = sx.datasets.bible()
gospels = sx.Corpus.concat({name: bible.between(name) for name in ("Mark", "Luke", "John")})
e = sx.explore(gospels, within="source")
e.ratio = 1
e
"""


def test_a_split_the_panels_and_a_parallel(lab):
    with lab.notebook(CODE) as notebook:
        page = notebook.page
        notebook.wait_for_cells()
        notebook.choose("Split by", "source")
        expect(page.locator(".sx-heatmap .y9tick")).to_have_count(3)
        notebook.find("parable")
        expect(page.locator(".sx-users tr", has_text="John").locator("td").nth(1)).to_have_text("1")
        page.locator(".sx-users").get_by_role("button", name="John").click()
        expect(page.locator(".sx-snippet")).to_have_count(1)
        notebook.press("Compare")
        notebook.choose("Of", "John")
        page.locator(".sx-keyness").get_by_role("button", name="Jews").click()
        expect(page.locator(".sx-snippet").first).to_contain_text("John")
        notebook.press("Show all")

        notebook.press("Panels")
        expect(page.locator(".sx-cells")).to_have_count(3)
        page.locator(".sx-cells").nth(1).click()
        notebook.until("e.grid.segments.label[e.selection.segment].startswith('Luke')")
        notebook.find("Mark 14:22")
        page.locator(".sx-parallels summary button").click()
        expect(page.locator(".sx-beside > div").nth(1)).to_contain_text("This is my body")
        assert page.locator(".sx-arcs path").get_attribute("d")
