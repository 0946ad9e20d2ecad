"""The form in real JupyterLab, on a server with default settings."""

import numpy as np
import pytest
from playwright.sync_api import expect

import segexplore as sx


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.notebook(
        "import segexplore as sx\nform = sx.explore()\nform", height=1100
    ) as notebook:
        yield notebook


def test_upload_explore_and_keep_the_work_when_another_text_is_opened(notebook, bible, tmp_path):
    page = notebook.page
    units = bible.between("Ruth").units
    chapters = units.groupby(units.label.str[5]).text
    book = "\n\n".join(f"Chapter {number}\n\n" + "\n\n".join(texts) for number, texts in chapters)
    (tmp_path / "ruth.txt").write_text(book, encoding="utf-8")
    notebook.upload(tmp_path / "ruth.txt")
    expect(page.locator(".sx-preview")).to_contain_text("sections: 4")
    notebook.choose("Unit", "paragraph")
    expect(page.locator(".sx-preview")).to_contain_text("85 paragraphs")
    notebook.press("Explore")
    notebook.wait_for_cells()

    notebook.press("Compare")
    notebook.fill("Your cuts", "Chapter 2, 11")
    expect(page.locator(".sx-agreement")).to_contain_text("your cuts")
    notebook.click(".sx-heatmap", 11, 0.5, ("xaxis", "yaxis8"))
    expect(page.locator(".sx-reader")).to_contain_text("Cut by your cuts")
    notebook.press("Chapter 1 ¶12")
    expect(page.locator(".sx-reader .sx-chosen")).to_contain_text("Chapter 1 ¶12")
    notebook.press("Cut before this passage")
    notebook.until("11 in form.explorer.grid.boundaries and form.explorer.grid.method == 'given'")
    page.locator(".sx-cells").click(position={"x": 2, "y": 2})
    notebook.fill("Segment name", "Famine")

    notebook.press("Explore")
    expect(page.get_by_label("Segment name")).to_have_value("Famine")
    notebook.press("Genesis")
    notebook.press("Explore")
    expect(page.locator(".sx-title")).to_contain_text("Genesis 1:1")
    expect(page.locator(".sx-notice").first).to_contain_text("What you did before")
    page.get_by_text("Your earlier work (").click()
    notebook.press("ruth.txt")
    expect(page.get_by_label("Segment name")).to_have_value("Famine")

    page.get_by_placeholder("paste a text").fill("A first text.")
    notebook.press("Use pasted text")
    expect(page.locator(".sx-preview")).to_contain_text("A first text.")
    page.get_by_placeholder("paste a text").fill("Another text.")
    notebook.settle()
    expect(page.locator(".sx-preview")).to_contain_text("A first text.")


def test_a_file_of_over_ten_megabytes_arrives(notebook, bible, tmp_path):
    vectors = np.random.default_rng(0).random((85, 50_000))
    grid = sx.segment(bible.between("Ruth"), n_segments=3, embeddings=vectors, progress=False)
    path = grid.with_names(segments={0: "Sent in pieces"}).save(tmp_path / "large.segx")
    assert path.stat().st_size > 12 * 2**20
    notebook.upload(path)
    expect(notebook.page.locator(".sx-progress").first).to_contain_text("Uploading")
    expect(notebook.page.locator(".sx-explorer")).to_contain_text("Sent in pieces")


def test_a_paste_of_over_ten_megabytes_arrives(notebook):
    box = notebook.page.get_by_placeholder("paste a text")
    # Laying out so much text would take a browser minutes, and is not what is being tested.
    box.evaluate("box => { box.hidden = true; box.value = 'A whale swam.'.padEnd(11e6) }")
    notebook.press("Use pasted text")
    expect(notebook.page.locator(".sx-preview")).to_contain_text("A whale swam.")


def test_columns_are_chosen_from_menus(notebook, tmp_path):
    (tmp_path / "a.csv").write_text(
        "text,sent date,due date\nwhale,01/02/2020,2021-01-01\nship,02/03/2020,2021-02-01\n"
    )
    notebook.upload(tmp_path / "a.csv")
    error = expect(notebook.page.locator(".sx-error"))
    error.to_contain_text("Choose under “Date column”")
    notebook.choose("Date column", "sent date")
    error.to_contain_text("Choose under “Date order”")
    notebook.choose("Date column", "(no dates)")
    notebook.until("form.corpus is not None and form.corpus.units.time.isna().all()")


def test_a_heading_and_a_speaker_are_corrected_by_example_and_saved(notebook, bible, tmp_path):
    page = notebook.page
    lines = []
    for number, text in enumerate(bible.between("Ruth").units.text):
        lines += [f"tape {number // 30 + 1}"] * (number % 30 == 0)
        lines.append(f"{('ana', 'ben')[number % 2]} => {text}")
    (tmp_path / "tapes.txt").write_text("\n\n".join(lines), encoding="utf-8")
    notebook.upload(tmp_path / "tapes.txt")
    expect(page.get_by_label("Speakers", exact=True)).to_contain_text("Speakers: 0")
    page.locator(".sx-line", has_text="ana =>").first.click()
    notebook.press("A speaker")
    expect(page.get_by_label("Speakers", exact=True)).to_contain_text("ben (4")
    page.locator(".sx-line", has_text="tape 1").click()
    page.get_by_role("button", name="A heading").dblclick()
    expect(page.locator(".sx-correction")).to_have_count(2)
    expect(page.get_by_label("Headings", exact=True)).to_contain_text("tape 3")
    notebook.choose("Show", "its parts, as one text")
    notebook.press("Explore")
    expect(page.locator(".sx-title")).to_contain_text("tape 1")
    notebook.press("Export")
    (tmp_path / "kept.segx").write_bytes(notebook.download("Save"))
    units = sx.load(tmp_path / "kept.segx").corpus.units
    assert list(units.section.unique()) == ["tape 1", "tape 2", "tape 3"]
    assert list(units.speaker.unique()) == ["ana", "ben"]
