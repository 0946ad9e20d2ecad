"""Words that are counted, but name no subject. Only English has such a list."""

import numpy as np

from segexplore.text.tokenized import TokenizedText

_VAGUE_ENGLISH = """
    accordingly ago already also always ask asked came come consequently deem even ever every
    get go going gone good got great hereafter heretofore herewith however just keep know last let
    like likewise lot made make many may might much must never new next now often one put quite
    rather really said say says see seem several shall still take tell thereof thereto thing think
    three thus today together told tonight two upon us want way well whilst would year yet
""".split()


def is_vague(text: TokenizedText) -> np.ndarray:
    """For each term."""
    words = _VAGUE_ENGLISH if text.analyzer.language == "english" else []
    roots = set(map(text.analyzer.root, words))
    return np.array([term in roots for term in text.tokens.terms], dtype=bool)
