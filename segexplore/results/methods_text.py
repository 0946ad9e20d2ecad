"""How a result was made: a paragraph for an article, its references, and every setting."""

from itertools import compress

import numpy as np
import pandas as pd

from segexplore.methods.topics.changes import MOST_SAMPLES
from segexplore.results.bookmark import Bookmark
from segexplore.results.grid.level import FIRM, Level
from segexplore.results.grid.main_parts import contents, how_chosen, part_supports
from segexplore.results.grid.method_table import CRITERION
from segexplore.results.grid.settings import MAIN_PARTS
from segexplore.results.grid.tables import caveats
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.topics.across_cases import FEWEST_USES, TYPICAL_TERMS, CaseFit
from segexplore.results.topics.topic_set import TopicSet
from segexplore.text.summary import describe
from segexplore.text.tokenized import ORIGIN, SUBSETS, TokenizedText
from segexplore.text.units.cases import SLICES
from segexplore.text.units.samples import samples_of
from segexplore.text.wording import listed, plural

# How the paragraph cites a work, and its entry in the list.
_REFERENCES = {
    "Beeferman et al. 1999": "Beeferman, D., Berger, A. and Lafferty, J. (1999). Statistical models for "
    "text segmentation. Machine Learning 34, 177–210.",
    "Blei et al. 2003": "Blei, D. M., Ng, A. Y. and Jordan, M. I. (2003). Latent Dirichlet allocation. "
    "Journal of Machine Learning Research 3, 993–1022.",
    "Boullé 2011": "Boullé, M. (2011). Data grid models for preparation and modeling in supervised "
    "learning. In Hands-On Pattern Recognition: Challenges in Machine Learning 1, 99–130. Microtome.",
    "Fournier 2013": "Fournier, C. (2013). Evaluating text segmentation using boundary edit distance. "
    "Proceedings of ACL 2013, 1702–1712.",
    "Gay et al.": "Gay, D., Guigourès, R., Boullé, M. and Clérot, F. Exploratory text segmentation "
    "through joint distribution estimation.",
    "Lee and Seung 1999": "Lee, D. D. and Seung, H. S. (1999). Learning the parts of objects by "
    "non-negative matrix factorization. Nature 401, 788–791.",
    "Pan et al. 2013": "Pan, S., Zhou, M., Song, Y., Qian, W., Wang, F. and Liu, S. (2013). Optimizing "
    "temporal topic segmentation for intelligent text visualization. Proceedings of the International "
    "Conference on Intelligent User Interfaces (IUI ’13). ACM.",
    "Pevzner and Hearst 2002": "Pevzner, L. and Hearst, M. A. (2002). A critique and improvement of an "
    "evaluation metric for text segmentation. Computational Linguistics 28, 19–36.",
    "Utiyama and Isahara 2001": "Utiyama, M. and Isahara, H. (2001). A statistical model for "
    "domain-independent text segmentation. Proceedings of ACL 2001, 499–506.",
}
_NMF = "non-negative factorisation of tf-idf weights (Lee and Seung 1999)"
_TOPICS_BY = {
    "auto": f"found by {_NMF}, refined by k-means",
    "nmf": f"found by {_NMF}",
    "lda": "found by latent Dirichlet allocation (Blei et al. 2003)",
    "given": "given as a matrix",
}
_PERIODS_BY = {
    "grid": "the words of its samples, where they showed a change beyond chance",
    "citcc": "constrained information-theoretic co-clustering",
    "trinmf": "constrained non-negative tri-factorisation",
    "baseline": "the layer's valleys and fixed intervals",
}


def grid_methods(level: Level) -> str:
    fit = level.fit
    settings = level.fit.settings
    said = [_about_text(fit.text, settings.version), *fit.kind.methods_sentences()]
    n_segments, n_clusters = fit.counts.shape
    said.append(
        f"The result has {plural(n_segments, fit.kind.segment_noun)} and {plural(n_clusters, 'word group')}."
    )
    if not level.is_finest:
        measure = (
            " of the criterion's gain" if fit.follows_criterion and level.slider_ratio >= 0 else ""
        )
        said.append(
            f"It is reported at a coarser level of its merge hierarchy, where {level.caption()}{measure}."
        )
    if len(parts := contents(fit)) > 1 and not settings.has_revision(MAIN_PARTS):
        said.append(f"{how_chosen(fit)} There are {len(parts)}.")
    said += _about_themes(fit.text, level.bookmark, None)
    if level.support:
        said.append(
            f"Stability was tested in {plural(level.support.n_refits, 'refit')} on 80% of the words"
            f"{fit.kind.tolerance_words(level.support)}."
        )
        said += _firm_findings(level)
    details = [
        f"method: {settings.method}. {settings.reason}".strip(),
        f"seed: {settings.seed}; effort: {settings.effort}; n_segments: {settings.n_segments}",
        f"cost: {fit.hierarchy.costs[0]:.2f} nats, against {fit.null_cost:.2f} for no grid",
    ]
    return methods_record([*said, *caveats(level)], [*describe(fit.text), *details])


def _firm_findings(level: Level) -> list[str]:
    cuts = [] if level.cut_support is None else level.cut_support.tolist()
    is_own = np.isin(level.edges[1:-1], level.fit.kind.walls, invert=True)
    found = {
        "its cuts": list(compress(cuts, is_own)),
        "the cuts between main parts": list(part_supports(level).values()),
    }
    return [
        f"Of {what}, {sum(share >= FIRM for share in shares)} of {len(shares)} "
        f"were found in at least {FIRM:.0%} of the refits."
        for what, shares in found.items()
        if shares
    ]


def topics_methods(fit: CaseFit) -> str:
    material = fit.material
    said = _about_topics(fit)
    cases = "equal slices" if fit.cases.column == SLICES else f"the values of “{fit.cases.column}”"
    said.append(f"The cases were {cases} ({len(fit.table.codes):,}).")
    if "speaker" in fit.text.units and fit.text.is_uncounted.any():
        is_silent = pd.Series(fit.text.is_uncounted).groupby(fit.text.units["speaker"]).all()
        if names := list(map(str, is_silent.index[is_silent])):
            said.append(f"The words of {listed(names)} were not counted.")
    if material.is_pooled:
        said.append(
            f"Each case's short units were pooled, which gave {plural(material.n_passages, 'passage')}."
        )
    if n_masked := int((~material.is_subject).sum()):
        said.append(
            f"The model left out {plural(n_masked, 'term')} that were chatter or mostly one case's own."
        )
    if material.is_pooled:
        said.append(
            f"A case was said to have a topic if its passages on that topic used the topic's {TYPICAL_TERMS} "
            f"leading terms at least {FEWEST_USES} times, so a case with only a stray passage was not counted."
        )
    said += _about_themes(fit.text, fit.bookmark, None)
    return methods_record([*said, *_topic_caveats(fit)], describe(fit.text))


def timeline_methods(fit: TopicFit, settings: pd.DataFrame) -> str:
    said = _about_topics(fit)
    methods = " or by ".join(_PERIODS_BY[method] for method in settings["method"].unique())
    said.append(f"Following Pan et al. 2013, each topic was cut into periods, by {methods}.")
    if nouns := settings["sample"][settings["method"] == "grid"].unique().tolist():
        said.append(
            f"Each {' or '.join(nouns)} was taken as one independent sample. Up to {MOST_SAMPLES} "
            "samples of several documents were split where shuffles of them gave p ≤ 0.01; "
            f"others were cut by {CRITERION}."
        )
    if limit := fit.at_the_limit():
        said.append(f"There may be more changes, since {limit}.")
    said += _about_themes(fit.text, fit.bookmark, fit.segmentations[0].settings.sample)
    if fit.bookmark.themes:
        said.append(
            "A theme's clearest change was the best step or stretch in its samples' rates, kept where "
            "shuffles gave p ≤ 0.01, with the range of dates that a likelihood ratio does not rule out."
        )
    if fit.bookmark.zoom:
        said.append(
            f"The explorer's figure and rates were of {fit.span_of(fit.bookmark.zoom).name}, "
            "but the topics were found in the whole collection."
        )
    details = [*describe(fit.text), settings.round(2).to_string()]
    return methods_record([*said, *_topic_caveats(fit)], details)


def _about_themes(text: TokenizedText, bookmark: Bookmark, sample: str | None) -> list[str]:
    if not bookmark.themes:
        return []
    queries = [
        f"“{query}”" if name == query else f"“{query}” ({name})" for name, query in bookmark.themes
    ]
    split = f", for each value of “{bookmark.split}”" if bookmark.split else ""
    return [
        f"Themes were counted as the matches of {'; '.join(queries)}, per 10,000 running words{split}.",
        "Their 95% intervals are by the jackknife on a log scale, with each "
        f"{samples_of(text, sample).noun} as one sample.",
    ]


def _about_topics(fit: TopicSet) -> list[str]:
    recipe = fit.recipe
    how = (
        _TOPICS_BY[recipe.model] if fit.vectors is None else "found by k-means on sentence vectors"
    )
    seed = "" if recipe.model == "given" else f" (random seed {recipe.seed})"
    count = sum(topic.n_merged for topic in fit.topics)
    said = [_about_text(fit.text, fit.version)]
    said.append(f"Its {plural(count, 'topic')} {'was' if count == 1 else 'were'} {how}{seed}.")
    if count > len(fit.topics):
        said.append(f"Merging by hand left {len(fit.topics)}.")
    said.append(
        f"A document belongs to its largest topic, and to any with a share above {recipe.threshold:g}."
    )
    return said


def _topic_caveats(fit: TopicSet) -> list[str]:
    said = []
    if any(topic.support is not None for topic in fit.topics):
        said.append("The topics' stability was tested by refits on 90% of the documents.")
    if left_out := fit.left_out():
        said.append(f"Left out: {', '.join(left_out)}.")
    return [*said, *fit.caveats()]


def _about_text(text: TokenizedText, version: str) -> str:
    name = f"“{text.source.name}”" if text.source.name else "The text"
    if any(edit.startswith(SUBSETS) for edit in text.edits):
        name = f"A part of {name.replace('The text', 'the text')}"
    size = f"{plural(len(text), text.source.unit)}, {plural(len(text.tokens.term_ids), 'word')}"
    for fact in text.source.facts:
        size += f", from {fact.removeprefix(ORIGIN)}" if fact.startswith(ORIGIN) else ""
    edited = ", after the edits that are listed below" if text.edits else ""
    return (
        f"{name} ({size}) was analysed with segexplore {version}. Its words were counted as "
        f"{plural(len(text.tokens.terms), 'distinct term')} ({text.analyzer.describe()}){edited}."
    )


def methods_record(sentences: list[str], details: list[str]) -> str:
    paragraph = " ".join(sentences)
    cited = [entry for short, entry in _REFERENCES.items() if short in paragraph]
    references = ["", "References", *cited] if cited else []
    return "\n".join([paragraph, *references, "", "Settings", *details])
