"""Each notebook's time and peak memory, and the memory of the three largest open together."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import nbclient
import nbformat
import pandas as pd
import psutil

from benchmarks.common import print_table, timed

NOTEBOOKS = sorted(Path(__file__).parent.parent.glob("notebooks/[0-9]*.ipynb"))
PEAK = "print(__import__('resource').getrusage(0).ru_maxrss / 1024)"


def run(path, stack):
    """Run a notebook, leave its kernel open until ``stack`` closes, and return its peak in MB."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
    client = nbclient.NotebookClient(notebook, store_widget_state=False)
    stack.enter_context(client.setup_kernel(cwd=stack.enter_context(tempfile.TemporaryDirectory())))
    for number, cell in enumerate(notebook.cells):
        client.execute_cell(cell, number)
    return float(notebook.cells[-1].outputs[0].text)


def main():
    rows = {}
    for path in NOTEBOOKS:
        with ExitStack() as stack:
            megabytes, seconds = timed(run, path, stack)
        rows[path] = {"seconds": seconds, "peak MB": megabytes}
    table = pd.DataFrame(rows).T
    print_table(table.rename(index=lambda path: path.stem), digits=1)

    with ExitStack() as stack:
        peaks = [run(path, stack) for path in table["peak MB"].nlargest(3).index]
        held = sum(kernel.memory_info().rss for kernel in psutil.Process().children(recursive=True))
    print(f"three kernels hold {held / 2**20:.0f} MB; their peaks add up to {sum(peaks):.0f} MB")


if __name__ == "__main__":
    main()
