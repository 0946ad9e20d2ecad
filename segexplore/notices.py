"""This package's warnings as a calm note in a notebook, where Python's own look like a crash."""

import warnings
from typing import Any

from markupsafe import Markup

from segexplore.errors import SegexploreWarning
from segexplore.progress import in_notebook

_NOTE = Markup('<div role="note" style="border-left: 3px solid #e69f00; padding: 2px 8px">{}</div>')


def show_warnings_as_notes() -> None:
    """Filters still apply, and other warnings are shown as before."""
    if not in_notebook():
        return
    from IPython.display import display

    show_other = warnings.showwarning

    def show(message: Any, category: type[Warning], *others: Any, **options: Any) -> None:
        if issubclass(category, SegexploreWarning):
            display({"text/html": str(_NOTE.format(message)), "text/plain": str(message)}, raw=True)
        else:
            show_other(message, category, *others, **options)

    warnings.showwarning = show
