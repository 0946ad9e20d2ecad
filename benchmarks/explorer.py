"""In a real browser: from a slider key to the painted cells and labels, and the memory of reruns."""

import tempfile

import numpy as np

from tests.browser.lab import chromium, jupyter_lab

CELL = "import segexplore as sx\ne = sx.explore(sx.datasets.bible())\ne"
BUSY = "import time\nstop = time.time() + 14\nwhile time.time() < stop: pass"
# Each clock stops when the frame with that change has been painted.
TIME_NEXT_KEY = """() => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    const painted = (target, name, isDone) => new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (!isDone()) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        });
        observer.observe(target, { attributeFilter: [name] });
    });
    const [cells, host] = [".sx-cells", ".sx-heatmap"].map((style) => document.querySelector(style));
    window.toCells = painted(cells, "data-cells", () => true);
    window.toLabels = painted(host, "class", () => !host.classList.contains("sx-behind"));
}"""


def key_latencies(page, clocks, presses=20):
    times = []
    for _ in range(presses):
        page.evaluate(TIME_NEXT_KEY)
        page.keyboard.press("ArrowLeft")
        times.append([page.evaluate(f"window.{clock}") for clock in clocks])
        page.wait_for_timeout(350)
    return np.median(times, axis=0)


def at_the_finest_level(notebook):
    notebook.run("e.ratio = 1; e.select(segment=9, cluster=9)")
    notebook.settle()
    notebook.page.locator(".sx-ratio .noUi-handle").focus()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter_lab(folder, browser) as lab,
    ):
        for width, height in ((1366, 768), (1920, 1080)):
            with lab.notebook(CELL, width=width, height=height) as notebook:
                page = notebook.page
                notebook.wait_for_cells()
                if width > 1366:
                    notebook.press("Full window")
                at_the_finest_level(notebook)
                cells, labels = key_latencies(page, ["toCells", "toLabels"])
                kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
                page.evaluate(f"(code) => {{ {kernel}.requestExecute({{ code }}) }}", BUSY)
                (busy,) = key_latencies(page, ["toCells"])
                print(
                    f"{width} px, medians: cells {cells:.0f} ms, labels {labels:.0f} ms, busy {busy:.0f} ms"
                )
        with lab.notebook(CELL) as notebook:
            for _ in range(19):
                notebook.command("notebook:run-all-cells")
            peak = notebook.value("__import__('resource').getrusage(0).ru_maxrss") / 1024
            print(f"kernel's peak after 20 runs of the cell: {peak:.0f} MB")


if __name__ == "__main__":
    main()
