"""Words that are counted, but name no subject. Only English has such a list."""

import numpy as np

from segexplore.text.tokenized import TokenizedText

_VAGUE_ENGLISH = """
    accordingly ago already also always ask asked came come consequently deem even ever every
    get go going gone good got great hereafter heretofore herewith however just keep know last let
    like likewise lot made make many may might mr mrs ms much must never new next now often one put quite
    rather really said say says see seem several shall still take tell thereof thereto thing think
    three thus today together told tonight two upon us want way well whilst would year yet
""".split()
_SPOKEN_ENGLISH = """
    absolutely actually ah alright anybody anything anyway around back basically bit certainly course
    couple definitely else er everybody everything exactly fact gee gonna gosh gotta guess guy happen
    hm hmm huh indeed kind kinda laugh laughter least little look maybe mean mhm mm mmm nobody nope
    nothing obviously oh ok okay people perhaps point pretty probably question recall remember right
    somebody somehow someone something sometimes somewhere sorry sort stuff suppose sure talk thank
    thought time try uh uhm um unclear use wanna whatever whole wow yeah yep yes yup
""".split()
_BRIEF_TURN = 4  # words
_IN_BRIEF_TURNS = 0.2  # Chatter has over this share of its uses in such turns.


def is_vague(text: TokenizedText) -> np.ndarray:
    """For each term."""
    return text.remembered("vague", lambda: _is_listed(text, _VAGUE_ENGLISH))


def _is_listed(text: TokenizedText, english: list[str]) -> np.ndarray:
    words = english if text.analyzer.language == "english" else []
    roots = set(map(text.analyzer.root, words))
    return np.array([term in roots for term in text.tokens.terms], dtype=bool)


def is_chatter(text: TokenizedText) -> np.ndarray:
    """For each term, whether it only keeps a talk going: by a list, or by standing in the briefest turns."""
    is_listed = _is_listed(text, _SPOKEN_ENGLISH)
    tokens = text.tokens
    is_brief = np.diff(tokens.offsets) <= _BRIEF_TURN
    if tokens.counts[is_brief].sum() > tokens.term_totals.sum() / 4:
        return is_listed  # Where most turns are brief, their words are the subject.
    in_brief_turns = tokens.counts[is_brief].sum(axis=0)
    return is_listed | (
        (in_brief_turns >= 3) & (in_brief_turns > _IN_BRIEF_TURNS * tokens.term_totals)
    )
