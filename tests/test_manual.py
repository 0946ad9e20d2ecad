"""The notebooks and the examples run, and the packaging files agree."""

import re
import shutil
import tomllib
from pathlib import Path

import nbclient
import nbformat
import pytest
import yaml

ROOT = Path(__file__).parent.parent
# A screen is drawn only when a browser asks for it.
DRAW_ALL_SCREENS = """
from ipywidgets.widgets.widget import _instances
from segexplore.widgets.screen import Screen
for screen in [widget for widget in _instances.values() if isinstance(widget, Screen)]:
    frame = screen._frame_of(screen._store.state)
    assert "sx-error" not in frame.html
    assert all(picture.figure(sx.views.pictures.look.Size(600, 400)) for picture in frame.pictures.values())
"""
PAGES = [
    page
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    if "```python" in page.read_text(encoding="utf-8")
]


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("notebooks/[0-9]*.ipynb")), ids=lambda path: path.stem
)
def test_notebooks_run(path, tmp_path):
    notebook = nbformat.read(shutil.copy(path, tmp_path), as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(DRAW_ALL_SCREENS))
    nbclient.execute(notebook, cwd=tmp_path)
    assert "widgets" not in nbformat.read(path, as_version=4).metadata


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, bible):
    monkeypatch.chdir(tmp_path)
    Path("my-book.txt").write_text(
        "\n\n".join(bible.between("Genesis").units.text), encoding="utf-8"
    )
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert "sx" in names


def test_environments_leave_the_dependency_list_to_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    local, binder = (
        yaml.safe_load((ROOT / f"{f}environment.yml").read_text())["dependencies"]
        for f in ("", "binder/")
    )
    python = binder[0].removeprefix("python=")
    assert binder == [f"python={python}", "pip"]
    assert local == [*binder, {"pip": ["-e .[formats]"]}]
    assert int(python.split(".")[1]) >= int(project["requires-python"].split(".")[1])
    assert "formats" in project["optional-dependencies"]
    assert '".[formats]"' in (ROOT / "binder" / "postBuild").read_text()
