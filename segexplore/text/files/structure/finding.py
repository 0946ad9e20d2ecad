"""From a reader's paragraphs to headings, speakers and what is left out, step by step."""

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import furniture, plays
from segexplore.text.files.structure.articles import split_articles
from segexplore.text.files.structure.broken_words import join_copied_words
from segexplore.text.files.structure.contents import leave_out_contents, leave_out_index
from segexplore.text.files.structure.doubts.running_text import doubts_about
from segexplore.text.files.structure.examples import Corrections
from segexplore.text.files.structure.fields import split_records
from segexplore.text.files.structure.headings.glued import (
    with_glued_headings,
    with_lines_like_apart,
)
from segexplore.text.files.structure.headings.marking import (
    mark_bold_subheadings,
    mark_headings,
    mark_headings_like,
    unmark_prose,
)
from segexplore.text.files.structure.headings.ranks import (
    mark_parts_before_restarts,
    put_intruders_beside,
    put_numbers_below,
    put_parts_above,
    put_titles_below,
    with_missing_headings,
)
from segexplore.text.files.structure.matter import leave_out_footnotes
from segexplore.text.files.structure.skipping import leave_out_lines, skip_in_document
from segexplore.text.files.structure.speakers import casting, cues, inner_cues, turns
from segexplore.text.files.structure.speakers.cast import Cast
from segexplore.text.files.structure.speakers.names import forget_scattered_labels

# With fewer of its own, a file may have its headings only in bold or capitals.
_ENOUGH_HEADINGS = 3
_MOST_TAKEN = 0.6
_FEW_LETTERS = 3000


def find_structure(document: Document, corrections: Corrections) -> None:
    """Cues come before headings, because a name on a line of its own looks like a title."""
    # Word processors put no-break spaces into cues and headings, where nobody sees them.
    for paragraph in document.paragraphs:
        paragraph.text = paragraph.text.replace("\N{NO-BREAK SPACE}", " ")
    skip_in_document(document, corrections)
    if not corrections.headings:
        unmark_prose(document.paragraphs)
    n_letters = _n_letters(document.paragraphs)
    is_inferred = not document.is_marked_up
    if is_inferred and corrections.skip != []:
        furniture.leave_out_furniture(document)
        join_copied_words(document.paragraphs)
    if (
        is_inferred
        and not (corrections.headings or corrections.speakers)
        and (split_records(document) or split_articles(document))
    ):
        return
    has_own_headings = _headings_by_example(document, corrections)
    is_screenplay = is_inferred and not has_own_headings and plays.mark_scenes(document)
    if is_screenplay and corrections.skip != []:
        leave_out_lines(
            document, lambda line: bool(plays.PAGE_MARK.fullmatch(line)), "page numbers and marks"
        )
    has_cues = find_speakers(document, corrections)
    if is_inferred and not is_screenplay and document.unit is None and document.paragraphs:
        if not has_own_headings:
            _infer_headings(document, has_cues)
        if corrections.skip != []:
            leave_out_contents(document)
            leave_out_index(document)
            leave_out_footnotes(document)
        document.paragraphs = with_missing_headings(document.paragraphs)
        put_parts_above(document.paragraphs)
        put_numbers_below(document.paragraphs)
        put_titles_below(document.paragraphs)
        plays.put_cast_lists_below(document.paragraphs)
    if has_cues:
        plays.forget_cues_before_the_play(document.paragraphs)
        turns.extend_turns(document.paragraphs, is_screenplay)
        if not (is_screenplay or corrections.speakers):
            forget_scattered_labels(document.paragraphs)
    if has_cues and corrections.skip != []:
        if plays.is_play(document.paragraphs):
            plays.leave_out_directions(document)
        plays.leave_out_narration(document)
        furniture.leave_out_recurring_notes(document)
    if is_inferred:
        document.doubts += doubts_about(document.paragraphs, corrections)
    # Whatever the rules above have done, they should not have taken most of a text.
    lost = 1 - _n_letters(document.paragraphs) / max(1, n_letters)
    if lost > _MOST_TAKEN and n_letters > _FEW_LETTERS and document.unit is None:
        document.doubts.append(
            f"{lost:.0%} of the text was taken for names or headings, or was left out."
        )


def _n_letters(paragraphs: list[Paragraph]) -> int:
    """Marks count too, which is quicker and near enough."""
    return sum(len(own.text) - own.text.count(" ") for own in paragraphs if not own.depth)


def find_speakers(document: Document, corrections: Corrections) -> bool:
    """Whether the text was split at cues. Speakers that the format itself names are left as they are."""
    paragraphs = document.paragraphs
    cast = None
    if corrections.speakers != [] and not document.is_marked_up:
        inner_cues.put_on_new_lines(paragraphs, is_surely_a_talk=bool(corrections.speakers))
    if corrections.speakers == []:
        for paragraph in paragraphs:
            paragraph.speaker = ""
    elif corrections.speakers:
        cast, used = casting.cast_like(paragraphs, corrections.speakers)
        corrections.used.update(("speakers", example) for example in used)
        cast = cast if used else None
    is_open = corrections.speakers != [] and not any(paragraph.speaker for paragraph in paragraphs)
    if cast is None and is_open and document.unit != "line":
        if not (corrections.headings or document.has_kinds_as_headings):
            casting.take_headings_as_cues(paragraphs)
        cast = casting.cast_of(paragraphs, plays.is_screenplay(paragraphs))
    if cast is None and is_open and cues.has_time_codes(paragraphs):
        cast = Cast([], set())
    if cast is not None:
        turns.split_turns(document, cast)
    return cast is not None


def _headings_by_example(document: Document, corrections: Corrections) -> bool:
    """Whether the user has settled this file's headings."""
    if corrections.headings == []:
        for paragraph in document.paragraphs:
            paragraph.depth = 0
        return True
    if not corrections.headings or not document.paragraphs:
        return False
    for example in corrections.headings:
        document.paragraphs = with_lines_like_apart(document.paragraphs, example)
    used = mark_headings_like(document.paragraphs, corrections.headings)
    corrections.used.update(("headings", example) for example in used)
    return bool(used)


def _lacks_headings(paragraphs: list[Paragraph]) -> bool:
    return sum(paragraph.depth > 0 for paragraph in paragraphs) < _ENOUGH_HEADINGS


def _infer_headings(document: Document, has_cues: bool) -> None:
    if not _lacks_headings(document.paragraphs):
        # In a play, a bold line is more likely the name of someone who speaks only once.
        if not plays.is_play(document.paragraphs):
            mark_bold_subheadings(document.paragraphs)
        return
    mark_headings(document.paragraphs)
    if _lacks_headings(document.paragraphs) and not has_cues:
        document.paragraphs = with_glued_headings(document.paragraphs)
    mark_parts_before_restarts(document.paragraphs)
    put_intruders_beside(document.paragraphs)
