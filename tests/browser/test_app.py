"""`segexplore app`: the form and the explorer, with no cells."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

import segexplore as sx
from tests.browser.lab import free_port
from tests.browser.test_page import Page


@contextmanager
def app(browser, folder, *arguments):
    port = free_port()
    log = folder / "app.log"
    command = [
        Path(sys.executable).with_name("segexplore"),
        "app",
        *arguments,
        "--no-browser",
        f"--port={port}",
    ]
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        for _ in range(300):
            if address := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", log.read_text()):
                break
            time.sleep(0.2)
        assert address, log.read_text()
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            page = Page(context.new_page(), None)
            page.page.goto(address[0])
            yield page
    finally:
        server.terminate()
        server.wait(30)


def test_a_book_is_uploaded_a_part_is_named_and_the_result_is_downloaded(browser, bible, tmp_path):
    (tmp_path / "book.txt").write_text("\n\n".join(bible.between("Genesis").units.text))
    with app(browser, tmp_path) as view:
        page = view.page
        expect(page.get_by_text("Choose a text")).to_be_visible(timeout=90_000)
        view.upload(tmp_path / "book.txt")
        view.press("Explore")
        view.wait_for_cells()
        assert page.locator(".sx-explorer").bounding_box()["height"] > 600
        page.locator(".sx-cells").click(position={"x": 3, "y": 3})
        view.fill("Segment name", "Creation")
        view.press("Export")
        (tmp_path / "kept.segx").write_bytes(view.download("Save"))
        assert sx.load(tmp_path / "kept.segx").segments.name[0] == "Creation"
        assert view.download("Figure").startswith(b"%PDF")
        assert [
            url for url in view.requests if url.startswith("http") and "//127.0.0.1:" not in url
        ] == []
