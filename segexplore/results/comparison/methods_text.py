"""How a comparison was made, for an article."""

from segexplore.results.comparison.study import Entries
from segexplore.results.methods_text import methods_record
from segexplore.text.wording import plural


def comparison_methods(entries: Entries) -> str:
    said = [
        f"The segmentations of {plural(len(entries.texts), 'text')} by {', '.join(entries.systems)} "
        f"were compared with segexplore {entries.version}. The baselines were {', '.join(entries.baselines)}."
    ]
    if entries.reference is None:
        said.append(
            "A segmentation's cohesion is the share of its shifts round the text whose segments "
            "share fewer words."
        )
    else:
        said.append(
            f"Each was scored against “{entries.reference}” by Pk (Beeferman et al. 1999) and WindowDiff "
            "(Pevzner and Hearst 2002), with a window of half the reference's mean segment length; "
            "by boundary similarity; and by the precision and recall of exact matches."
        )
    said.append(
        "Means are over texts, with Student's 95% intervals and paired tests against the best system, "
        "which are not corrected for their number. Agreement is Fleiss' pi on boundary similarity, "
        "in which a cut that is off by one unit earns half (Fournier 2013)."
    )
    said.append("A chunk's boundary is its start, also where it overlaps the one before.")
    if n_inside := int(entries.scores["n_inside"].sum()):
        said.append(f"Boundaries inside a unit ({n_inside:,}) were moved to its nearer end.")
    if any(text.target.written is not None for text in entries.texts):
        said.append("The units were the texts' lines and sentences.")
    return methods_record(
        said, [f"reference: {entries.reference or 'none'}", *map(str, entries.problems)]
    )
