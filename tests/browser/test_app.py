"""`segexplore app`: the form and the explorer, with no cells."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import zmq
from playwright.sync_api import expect

import segexplore as sx
from tests.browser.lab import free_port
from tests.browser.test_page import Page
from tests.samples import subjects


@contextmanager
def app(context, folder):
    """Start the app as a person does, and open what it hands to the system's browser."""
    handed = folder / "address.txt"
    handed.unlink(missing_ok=True)
    opener = folder / "browser.py"
    opener.write_text(f"import sys\nopen({str(handed)!r}, 'w').write(sys.argv[1])")
    environment = os.environ | {
        "BROWSER": f"{sys.executable} {opener} %s",
        "SEGEXPLORE_KEPT": str(folder / "kept"),
        "TMPDIR": str(folder),
    }
    command = [Path(sys.executable).with_name("segexplore"), "app", f"--port={free_port()}"]
    with (folder / "app.log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        for _ in range(300):
            if handed.exists() and handed.read_text():
                break
            time.sleep(0.2)
        view = Page(context.new_page(), None)
        view.page.goto(handed.read_text())
        expect(view.page.get_by_text("Choose a text")).to_be_visible(timeout=90_000)
        yield view
    finally:
        server.terminate()
        server.wait(30)


def test_work_in_the_app_outlives_a_reload_going_back_and_a_restart(browser, bible, tmp_path):
    (tmp_path / "book.txt").write_text("\n\n".join(bible.between("Genesis").units.text))
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        with app(context, tmp_path) as view:
            page = view.page
            view.upload(tmp_path / "book.txt")
            view.press("Explore")
            view.wait_for_cells()
            assert page.locator(".sx-explorer").bounding_box()["height"] > 600
            page.locator(".sx-cells").click(position={"x": 3, "y": 3})
            view.fill("Segment name", "Creation")
            (connection,) = tmp_path.glob("voila_*/kernel-*.json")
            assert "curve_publickey" in json.loads(connection.read_text()) or not zmq.has("curve")

            page.reload()
            expect(page.get_by_label("Segment name")).to_have_value("Creation", timeout=90_000)
            view.fill("Segment note", "Six days")
            address = page.url
            page.goto("about:blank")
            page.go_back()
            expect(page.get_by_label("Segment note")).to_have_value("Six days", timeout=90_000)

            view.press("Export")
            (tmp_path / "kept.segx").write_bytes(view.download("Save"))
            assert sx.load(tmp_path / "kept.segx").segments.name[0] == "Creation"
            assert view.download("Figure").startswith(b"%PDF")
            stranger = Page(browser.new_page(), None)
            stranger.page.goto(address.split("?")[0])
            expect(stranger.page.locator("body")).to_contain_text("printed in the terminal")
            stranger.page.close()
        view.press("Read")
        expect(page.locator(".sx-explorer")).to_contain_text("Python has stopped")
        requests = view.requests + stranger.requests
        assert [
            url for url in requests if url.startswith("http") and "//127.0.0.1:" not in url
        ] == []

        with app(context, tmp_path) as view:
            expect(view.page.locator(".sx-recent")).to_contain_text("Your earlier work (1)")
            view.press("book.txt")
            expect(view.page.get_by_label("Segment note")).to_have_value("Six days")


def test_the_browsers_back_leads_from_a_grid_to_its_timeline(browser, tmp_path):
    sx.segment_topics(subjects()[0], progress=False).save(tmp_path / "topics.segx")
    with browser.new_context() as context, app(context, tmp_path) as view:
        page = view.page
        way_back = page.locator(".sx-way-back")
        view.upload(tmp_path / "topics.segx")
        # On a busy machine, more frames arrive before the browser has stepped back.
        page.evaluate("() => { history.back = () => setTimeout(() => history.go(-1), 700) }")

        def click_and_go_on():
            way_back.click()
            expect(way_back).to_have_count(0)
            view.press("View")
            view.press("Read")

        for leave in (page.go_back, click_and_go_on, page.go_back):
            view.press("Collection as a grid")
            page.wait_for_function("history.state", timeout=60_000)
            expect(way_back).to_be_visible()
            leave()
            expect(way_back).to_have_count(0)
            page.wait_for_function("!history.state")
            page.wait_for_timeout(700)
        page.go_forward()
        expect(way_back).to_be_visible()
        way_back.click()
        expect(way_back).to_have_count(0)
        view.press("Export")
        with page.expect_download() as download:
            view.press("Save")
        assert download.value.suggested_filename == "Your-text-result.segx"
