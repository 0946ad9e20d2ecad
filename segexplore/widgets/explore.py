"""The one call that opens an explorer."""

from typing import Any

import ipywidgets

from segexplore.exploration.opening import result_of
from segexplore.widgets.by_result import explorer_for


def explore(source: Any = None, **options: Any) -> ipywidgets.Widget:
    """Show a result; or read and fit a file, folder or corpus first.

    Parameters
    ----------
    source
        Any result, a `Corpus` or a path. A text with dates becomes a timeline, any other a
        grid. With no source, a form offers the demo texts, an upload and a paste box.
    options
        Those of `read`, and of `segment` or `segment_topics`. With ``by``, a column, its values
        are grouped as by `segment_by`.

    Returns
    -------
    widget
        The result's explorer. Or the form, whose ``explorer`` attribute is the one that it has opened.
    """
    if source is not None:
        return explorer_for(result_of(source, **options))
    from segexplore.widgets.start import Start  # A text that is given need not wait for the form.

    return Start()
