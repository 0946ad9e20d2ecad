"""From uploaded interviews to quotations and a project, in real JupyterLab."""

import io
import re
import zipfile

from playwright.sync_api import expect

from tests.samples import interviews

# This finds the two ends of some characters of a passage on screen.
ENDS = """(passage, [first, last]) => {
    const letters = [];
    const nodes = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
        let offset = 0;
        for (const letter of nodes.currentNode.data) {
            letters.push([nodes.currentNode, offset, (offset += letter.length)]);
        }
    }
    const boxOf = ([node, start, stop]) => {
        const range = new Range();
        range.setStart(node, start);
        range.setEnd(node, stop);
        return range.getBoundingClientRect();
    };
    const [from, to] = [boxOf(letters[first]), boxOf(letters[last])];
    return [[from.left + 1, from.top + 6], [to.right - 1, to.top + 6]];
}"""


def drag_over(page, passage, start, stop):
    passage.scroll_into_view_if_needed()
    first, last = passage.evaluate(ENDS, [start, stop - 1])
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last, steps=4)
    page.mouse.up()


def test_two_quotations_are_kept_with_the_mouse_outlive_a_reload_and_are_handed_on(lab, tmp_path):
    for name, talk in interviews().units.groupby("source"):
        lines = [
            f"{turn.speaker}: {turn.text.replace('Well,', 'Well 😀')}" for turn in talk.itertuples()
        ]
        (tmp_path / f"{name}.txt").write_text("\n\n".join(lines), encoding="utf-8")
    with lab.notebook("import segexplore as sx\nform = sx.explore()\nform") as notebook:
        page = notebook.page
        page.get_by_text("Choose a text").wait_for(timeout=90_000)
        notebook.upload(*sorted(tmp_path.glob("*.txt")))
        expect(page.get_by_label("The questions of Q")).to_have_value("uncounted")
        notebook.press("Explore")
        notebook.wait_for_cells()
        page.locator(".sx-reader .sx-entry button").first.click()
        wanted = []
        for number, (start, stop) in enumerate([(7, 12), (5, 11)]):
            passage = page.locator("[data-unit]").nth(number)
            whole = passage.text_content()
            # Half a word becomes the whole.
            wanted.append((whole[start:stop] + re.match(r"\w*", whole[stop:])[0]).strip())
            drag_over(page, passage, start, stop)
            expect(page.get_by_label("Theme", exact=True)).to_be_visible()
            page.keyboard.type("Work\n")
            expect(page.locator(".sx-tag")).to_have_count(number + 1)
        assert notebook.value("form.explorer.topics.quotations.text.tolist()") == wanted
        notebook.run("form.explorer._keeper.flush()")
        notebook.command("docmanager:save")
        page.reload()
        page.get_by_text("| Idle").wait_for(timeout=90_000)
        notebook.command("notebook:run-all-cells")
        expect(page.locator(".sx-tag")).to_have_count(2, timeout=90_000)
        notebook.press("Export")
        with zipfile.ZipFile(io.BytesIO(notebook.download("Project"))) as archive:
            assert archive.read("project.qde").count(b"<Coding ") == 2
            assert len(archive.namelist()) == 9

        notebook.press("Read")
        notebook.press("Suggest for a theme")
        notebook.fill("For the theme", "Run")
        for keys in ("Working style\n", "k"):
            drag_over(page, page.locator("[data-unit]").first, 7, 12)
            expect(page.get_by_label("Theme", exact=True)).to_be_visible()
            page.keyboard.type(keys)
            expect(page.get_by_label("Theme", exact=True)).to_have_count(0)
        themes = notebook.value("sorted(form.explorer.topics.quotations.theme)")
        assert themes == ["Run", "Work", "Work", "Working style"]

        notebook.press("Names")
        names = page.get_by_label("Theme name")
        names.nth(0).fill("Half typed")
        names.nth(1).fill("Changed")
        names.nth(1).press("Enter")
        notebook.until("'Changed' in set(form.explorer.topics.quotations.theme)")
        notebook.settle()
        expect(names.nth(0)).to_have_value("Half typed")
