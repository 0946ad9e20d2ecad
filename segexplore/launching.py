"""Starting JupyterLab or the app on this computer."""

import html
import tempfile
import threading
import webbrowser
from itertools import count
from pathlib import Path
from typing import Any

from segexplore.errors import SegexploreError

# Work is kept as it is done, so a kernel whose tab has been gone for this many seconds can go too.
_ORPHAN_SECONDS = 120
# Voilà's own pages fetch icon fonts from the network. The app uses none.
_TEMPLATES = Path(__file__).parent / "views" / "templates" / "voila"


def open_lab(file: Path | None, lab_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    code = f"import segexplore as sx\n\nexplorer = sx.explore({_argument(file)})\nexplorer"
    stem = "explore" if file is None else f"explore-{file.stem}"
    path = Path(f"{stem}.ipynb")
    numbers = count(2)
    while path.exists():
        path = Path(f"{stem}-{next(numbers)}.ipynb")
    _write_notebook(path, code, "Choose **Run ▸ Run All Cells** to open the explorer.")
    LabApp.launch_instance([str(path), *_encryption(), *lab_options])


def open_app(file: Path | None, voila_options: list[str]) -> None:
    from voila.app import Voila

    code = f"from segexplore.widgets.start import app\n\napp({_argument(file and file.resolve())})"
    # Only this account can read the folder. Voilà serves the notebook's own, which holds nothing else.
    with tempfile.TemporaryDirectory() as private:
        notebook = Path(private) / "served" / "segexplore.ipynb"
        notebook.parent.mkdir()
        _write_notebook(notebook, code)

        class App(Voila):
            def setup_template_dirs(self) -> None:
                super().setup_template_dirs()
                self.template_paths.insert(0, str(_TEMPLATES))

            def init_settings(self) -> dict[str, Any]:
                settings: dict[str, Any] = super().init_settings()
                # Jupyter's page for logging in has a list of folders of its own.
                settings["jinja2_env"].loader.searchpath.insert(0, str(_TEMPLATES))
                return settings

            def launch_browser(self) -> None:
                """Voilà's own launcher leaves the token out."""
                address = f"{self.connection_url}?token={self.identity_provider.token}"
                _open_in_browser(address, Path(private) / "open.html", self.browser or None)

        culling = [
            f"--MappingKernelManager.cull_idle_timeout={_ORPHAN_SECONDS}",
            f"--MappingKernelManager.cull_interval={_ORPHAN_SECONDS // 2}",
        ]
        options = ["--Voila.ip=127.0.0.1", "--token", *culling, *_encryption()]
        App.launch_instance([str(notebook), *options, *voila_options])


def _open_in_browser(address: str, page: Path, browser: str | None) -> None:
    """Other accounts can read a command line, so the token goes through a private file."""
    page.write_text(
        f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={html.escape(address)}">',
        encoding="utf-8",
    )
    try:
        chosen = webbrowser.get(browser)
    except webbrowser.Error:
        return  # The address has been printed, and can be opened by hand.
    threading.Thread(target=chosen.open, args=[page.as_uri()], daemon=True).start()


def _encryption() -> list[str]:
    """Without it, another account on the machine could read the text from the kernel's port."""
    import zmq
    from jupyter_server.services.kernels.kernelmanager import MappingKernelManager

    if "transport_encryption" in MappingKernelManager.class_traits() and zmq.has("curve"):
        return ["--MappingKernelManager.transport_encryption=auto"]
    return []


def _argument(file: Path | None) -> str:
    if file is not None and not file.exists():
        raise SegexploreError(f"There is no file or folder {file}.")
    return "" if file is None else repr(str(file))


def _write_notebook(path: Path, code: str, advice: str = "") -> None:
    from nbformat import v4, write

    cells = [*([v4.new_markdown_cell(advice)] if advice else []), v4.new_code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    with path.open("x", encoding="utf-8") as file:
        write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), file)
