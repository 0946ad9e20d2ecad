"""In a real browser: from a slider key to the repainted heatmap, and the memory of reruns."""

import tempfile

import numpy as np

from tests.browser.lab import chromium, jupyter_lab

CELL = "import segexplore as sx\ne = sx.explore(sx.datasets.bible())\ne"
# The cells are laid after the labels and trees. The clock stops when that frame has been painted.
TIME_NEXT_KEY = """() => { window.latency = new Promise((resolve, reject) => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    const cells = document.querySelector(".sx-heatmap .sx-cells");
    setTimeout(() => reject(new Error("The heatmap did not change")), 10000);
    const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(cells, { attributes: true });
}); }"""


def key_latencies(notebook, presses=20):
    times = []
    for _ in range(presses):
        notebook.page.evaluate(TIME_NEXT_KEY)
        notebook.page.locator(".sx-ratio .noUi-handle").press("ArrowLeft")
        times.append(notebook.page.evaluate("window.latency"))
        notebook.settle()
    return times


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter_lab(folder, browser) as lab,
    ):
        for width in (1280, 1920):
            with lab.notebook(CELL, width=width, height=1080) as notebook:
                notebook.page.locator(".hm image").wait_for()
                for what, code in (
                    ("nothing", "e.select()"),
                    ("a cell", "e.select(segment=9, cluster=9)"),
                ):
                    notebook.run(f"e.ratio = 1; {code}")
                    notebook.settle()
                    times = key_latencies(notebook)
                    print(
                        f"{width} px, finest levels, {what} selected: median {np.median(times):.0f} ms, "
                        f"90% within {np.quantile(times, 0.9):.0f} ms, slowest {max(times):.0f} ms"
                    )
        with lab.notebook(CELL) as notebook:
            for _ in range(19):
                notebook.command("notebook:run-all-cells")
            peak = notebook.value("__import__('resource').getrusage(0).ru_maxrss") / 1024
            print(f"kernel's peak after 20 runs of the cell: {peak:.0f} MB")


if __name__ == "__main__":
    main()
