"""From the score table to a verdict, in real JupyterLab."""

from playwright.sync_api import expect

import segexplore as sx

CODE = """
import segexplore as sx
bible = sx.datasets.bible()
books = {name: bible.between(name) for name in ("Ruth", "Jonah", "Esther", "Joel")}
def chapters(book):
    return [unit for unit, label in enumerate(book.units.label) if label.endswith(":1")]
systems = {"chapters": chapters, "twenties": lambda book: range(0, len(book), 20)}
e = sx.explore(sx.compare(books, systems, reference="chapters", main_parts=False))
e
"""


def test_the_worst_text_is_opened_judged_saved_and_reopened(lab):
    with lab.notebook(CODE) as notebook:
        page = notebook.page
        expect(page.locator(".sx-summary")).to_contain_text("equal slices", timeout=90_000)
        worst = notebook.value(
            "e.comparison.scores.query('system == \"twenties\"').set_index('text').pk.idxmax()"
        )
        first = page.locator(".sx-texts button").first
        expect(first).to_have_text(worst)
        first.dblclick()
        notebook.wait_for_cells()
        page.keyboard.press("n")
        expect(page.locator(".sx-reader")).to_contain_text("Disagreement 1 of")
        expect(page.locator(".sx-disputed")).to_be_in_viewport()
        page.keyboard.press("1")
        notebook.fill("Verdict note", "not a new scene")
        page.keyboard.press("n")
        expect(page.locator(".sx-reader")).to_contain_text("Disagreement 2 of")
        notebook.press("‹ Scores")
        expect(page.locator(".sx-verdicts")).to_contain_text("1 reference right")
        notebook.press("Export")
        (lab.folder / "judged.segx").write_bytes(notebook.download("Save"))
        judged = sx.load(lab.folder / "judged.segx").disagreements.query("note != ''")
        assert judged[["text", "verdict"]].values.tolist() == [[worst, "reference right"]]
        notebook.run("e.children = [sx.explore('judged.segx')]")
        expect(page.locator(".sx-texts")).to_contain_text("1 judged")
