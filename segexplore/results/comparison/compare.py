"""From texts and systems, in any form, to a comparison."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from segexplore.errors import OptionError, SegexploreError, SegexploreWarning, check_choice
from segexplore.garbage import uncollected
from segexplore.parallel import in_parallel
from segexplore.progress import Progress
from segexplore.results.comparison.baselines import with_main_parts, with_plain_baselines
from segexplore.results.comparison.comparison import Comparison
from segexplore.results.comparison.forms import AUTO, FORMS, Placed, Target, placed_in
from segexplore.results.comparison.study import ComparedText, Entries, Problem, Study
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files.segmented import Segmented, read_segmented
from segexplore.text.files.splitting import sentences
from segexplore.text.units.columns import as_list, as_text
from segexplore.text.wording import plural

_FEW_TEXTS = 20  # So few texts are fitted in a second or two.


def compare(
    texts: Mapping[Any, Any] | str | os.PathLike[str],
    systems: Mapping[str, Any] | None = None,
    *,
    reference: str | None = None,
    form: str | Mapping[str, str] = "auto",
    main_parts: bool | None = None,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> Comparison:
    """Score several segmenters, chunkers or coders over many texts.

    Parameters
    ----------
    texts
        A name -> a corpus, a list of units, or a string, whose lines and sentences are its units.
        Or the path of a JSON Lines file or of a folder in Choi's format, which brings its systems.
    systems
        A name -> a mapping of each text's name to its segmentation, or a function. A function is
        called with each text as you gave it.
    reference
        The system to score the others against. With none, each is scored by its cohesion.
    form
        For all systems, or by their names: ``"cuts"``, ``"sizes"``, ``"starts"`` or ``"ends"`` (a
        flag for each unit), ``"offsets"`` (characters, with one between two units) or ``"chunks"``.
        ``"auto"`` takes whole numbers as cuts and strings as chunks. A boundary inside a unit goes
        to that unit's nearer end. Where chunks overlap, the boundary is where the later one starts.
    main_parts
        Whether our own main parts are a baseline. That fits every text, so by default they are
        one only for up to 20 texts.
    n_jobs
        Worker processes for the functions and the fits. By default those of
        ``joblib.parallel_config``, or else none.

    Returns
    -------
    Comparison
        A system that fails on a text is left out for that text, with a warning.

    Examples
    --------
    >>> texts = {"a": ["Ships sail.", "Whales swim.", "Bread bakes.", "Wine ages."]}
    >>> comparison = compare(texts, {"gold": {"a": [2]}, "mine": {"a": [3]}}, reference="gold")
    >>> float(comparison.summary.boundary_similarity["mine"])
    0.5
    """
    if not isinstance(systems, Mapping | None):
        raise SegexploreError('Give the systems by name, such as {"gold": cuts, "mine": function}.')
    if isinstance(texts, str | os.PathLike):
        given = read_segmented(texts)
        reference = given.reference if reference is None else reference
    elif isinstance(texts, Mapping):
        given = Segmented("", dict(texts), {})
    else:
        raise SegexploreError('Give the texts by name, such as {"first": units, "second": units}.')
    given = replace(given, systems={**given.systems, **(systems or {})})
    entries = entries_of(given, reference, form, n_jobs, progress)
    if len(entries.texts) <= _FEW_TEXTS if main_parts is None else main_parts:
        entries = with_main_parts(entries, n_jobs, progress)
    if entries.problems:
        warnings.warn(
            f"{plural(len(entries.problems), 'problem')}, listed in comparison.problems. {entries.problems[0]}",
            SegexploreWarning,
            stacklevel=2,
        )
    return Comparison(Study(entries))


@uncollected()
def entries_of(
    given: Segmented,
    reference: str | None,
    form: str | Mapping[str, str],
    n_jobs: int | None,
    progress: Progress,
) -> Entries:
    systems = _checked_systems(given)
    if reference is not None:
        reference = check_choice("reference", as_text(reference), systems)
    forms = _forms_of(form, systems)
    failures: list[tuple[str, str, SegexploreError]] = [
        (place, "", SegexploreError(problem)) for place, problem in given.unread
    ]
    targets = {}
    for key, text in given.texts.items():
        try:
            targets[key] = _target_of(text)
        except SegexploreError as error:
            failures.append((as_text(key), "", error))
    placed: dict[Any, dict[str, Placed]] = {key: {} for key in targets}
    for name, system in systems.items():
        answers = system
        if not isinstance(system, Mapping):
            jobs = [(system, given.texts[key]) for key in targets]
            stage = f"Running {name}"
            results = in_parallel(
                _attempt, jobs, n_jobs, progress, stage=stage, unless_configured=1
            )
            answers = dict(zip(targets, results, strict=True))
        for key, target in targets.items():
            try:
                placed[key][name] = _placed(target, answers.get(key), forms[name])
            except SegexploreError as error:
                failures.append((as_text(key), name, error))
        if not any(name in own for own in placed.values()):
            raise _located(
                *next(failure for failure in failures if failure[1] == name or not targets)
            )
    texts = [ComparedText(as_text(key), targets[key], own) for key, own in placed.items() if own]
    problems = [Problem(text, system, error._cause) for text, system, error in failures]
    for text in texts:
        problems += [
            Problem(text.name, name, flaw)
            for name, own in text.placed.items()
            for flaw in own.flaws
        ]
    return with_plain_baselines(
        Entries(tuple(texts), tuple(systems), (), reference, tuple(problems), given.name)
    )


def _checked_systems(given: Segmented) -> dict[str, Any]:
    if not given.texts or not given.systems:
        raise SegexploreError("A comparison needs at least one text and one system.")
    for what, names in (("texts", given.texts), ("systems", given.systems)):
        if len(set(map(as_text, names))) < len(names):
            raise SegexploreError(f"Two {what} have names that are written alike. Rename one.")
    for name, system in given.systems.items():
        if not isinstance(system, Mapping) and not callable(system):
            raise SegexploreError(
                f"The system “{name}” must be a function, or map each text's name to its segmentation."
            )
    return {as_text(name): system for name, system in given.systems.items()}


def _forms_of(form: str | Mapping[str, str], systems: Mapping[str, Any]) -> dict[str, str]:
    named = form if isinstance(form, Mapping) else dict.fromkeys(systems, form)
    forms = dict.fromkeys(systems, AUTO)
    for system, own in named.items():
        name = check_choice("A system in form", as_text(system), systems)
        forms[name] = check_choice("form", own, FORMS)
    return forms


def _target_of(text: Any) -> Target:
    if isinstance(text, Corpus):
        target = Target(text_of(text).texts, tokenized=text_of(text))
    elif isinstance(text, str):
        units = [unit for line in as_text(text).splitlines() for unit in sentences(line)]
        target = Target(units, written=text)
    else:
        units = as_list("A text", text)
        target = Target(
            units if set(map(type, units)) == {str} else [as_text(unit) for unit in units]
        )
    if not len(target.units):
        raise SegexploreError("It is empty.")
    return target


def _attempt(function: Any, text: Any) -> Any:
    try:
        answer = function(list(text) if isinstance(text, list) else text)
        # A generator may fail only once it runs.
        return list(answer) if hasattr(answer, "__next__") else answer
    except Exception as error:  # The user's function may raise anything, and the other texts go on.
        return SegexploreError(f"It raised {type(error).__name__}: {error}")


def _placed(target: Target, answer: Any, form: str) -> Placed:
    if answer is None:
        raise SegexploreError("It has no segmentation of this text.")
    if isinstance(answer, SegexploreError):
        raise answer
    return placed_in(target, answer, form)


def _located(text: str, system: str, error: SegexploreError) -> OptionError:
    cure = str(error).removeprefix(error._cause).strip()
    return OptionError(str(Problem(text, system, error._cause)), getattr(error, "option", ""), cure)
