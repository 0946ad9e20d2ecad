"""The headers of exported tables, in words and with units, for a reader who has only the file."""

import pandas as pd

_HEADERS = {
    "cluster": "word group",
    "start": "first unit (from 0)",
    "stop": "unit after the last",
    "unit": "unit (from 0)",
    "start_time": "first date",
    "end_time": "last date",
    "count": "occurrences",
    "expected": "occurrences expected",
    "n_terms": "distinct terms",
    "n_documents": "documents",
    "n_words": "running words",
    "n_cases": "cases",
    "largest_case_share": "share of its largest case (0 to 1)",
    "n_segments": "segments",
    "n_clusters": "word groups",
    "background": "is the background",
    "support": "support in refits (0 to 1)",
    "typicality": "typicality (0 to 1)",
    "similarity": "similarity (cosine, 0 to 1)",
    "share": "share (0 to 1)",
    "low": "95% interval from",
    "high": "95% interval to",
    "margin": "lead of its first cut (nats)",
    "rival": "cuts of a rival answer (units)",
    "other": "other segment",
    "rate": "occurrences per 10,000 words",
    "dissimilarity": "rise in cost (nats)",
    "ratio": "information ratio",
    "information_kept": "mutual information kept (0 to 1)",
    "left": "text before",
    "right": "text after",
}
_OWN = {
    "themes": {"words": "running words"},
    "rates": {
        "words": "running words",
        "to_second": "ratio to the next row",
        "ratio_low": "ratio's 95% interval from",
        "ratio_high": "ratio's 95% interval to",
        "after": "the change likely came after",
        "by": "the change likely came by",
        "rate_before": "per 10,000 words before",
        "rate_after": "per 10,000 words after",
    },
    "parallels": {"words": "shared words"},
    "clusters": {"words": "typical words"},
    "merges": {
        "first": "first leaf",
        "middle": "first leaf of the second",
        "stop": "leaf after the last",
    },
    "scores": {
        "completeness": "completeness (F-measure)",
        "distinctiveness": "distinctiveness (nats)",
        "alignment": "alignment (share of the time span)",
    },
    "settings": {
        "boundary_rule": "boundary rule",
        "weight": "constraint weight",
        "n_segments": "most segments",
        "n_word_clusters": "word clusters",
        "near": "near (days)",
        "far": "far (days)",
        "window": "window (documents)",
        "radius_share": "share within the radius (0 to 1)",
    },
}
_NUMBERED = {
    "cmi": "word group {}: CMI (nats)",
    "sections": "word group {}: CMI (nats)",
    "counts": "word group {}: occurrences",
    "shares": "topic {}: mean weight in the documents (0 to 1)",
}


def with_headers_in_words(table: pd.DataFrame, name: str) -> pd.DataFrame:
    headers = _HEADERS | _OWN.get(name, {})
    if name == "documents":  # Its other columns are the user's own, and keep their names.
        headers = {"unit": headers["unit"], "share": "weight of its main topic (0 to 1)"}
    elif name in ("quotations", "cases-by-themes"):
        headers = {
            "unit": headers["unit"],
            "start": "first character (from 0)",
            "stop": "character after the last",
        }
    elif name == "segments":
        headers |= {"words": "key words", "label": "range"}
        if "end" in table:
            headers |= {"start": "first date", "end": "last date"}
    renamed = table.rename(columns=_NUMBERED[name].format if name in _NUMBERED else headers)
    return renamed.rename_axis(index=headers.get(table.index.name, table.index.name))
