"""Errors in the words of a screen, which names its own controls and never a Python argument."""

from segexplore.errors import BadValueError, OptionError, SegexploreError

# The options of `read`, and what the form calls them.
READING_CONTROLS = {
    "kind": "Read as",
    "reference": "Reference",
    "form": "Numbers are",
    "unit": "Unit",
    "language": "Language",
    "text": "Text column",
    "time": "Date column",
    "dayfirst": "Date order",
    "encoding": "Encoding",
}
# The options of `segment_topics`, and what the View panel calls them.
TOPIC_CONTROLS = {
    "n_topics": "Topics",
    "method": "Method",
    "n_segments": "Most periods",
    "boundary_rule": "Boundary rule",
    "weight": "Constraint weight",
    "near": "Near, in days",
    "far": "Far, in days",
}


def in_an_explorer(error: SegexploreError) -> str:
    labels = READING_CONTROLS | TOPIC_CONTROLS
    if isinstance(error, BadValueError) and error.option in labels:
        return f"“{labels[error.option]}” {error.demand}"
    return error._cause


def on_the_form(error: SegexploreError) -> str:
    if isinstance(error, OptionError) and error.option in READING_CONTROLS:
        return f"{error._cause} Choose under “{READING_CONTROLS[error.option]}”."
    return in_an_explorer(error)
