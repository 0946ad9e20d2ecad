"""The kinds of grid. `OneText` is the plain one, and each other kind overrides what differs."""

from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.kinds.one_text import OneText
from segexplore.results.grid.kinds.parts import MainParts, MainPartsOfTexts
from segexplore.results.grid.kinds.texts import SeveralTexts
from segexplore.results.grid.kinds.values import Values
from segexplore.results.grid.settings import MAIN_PARTS


def kind_of(fit: GridFit) -> OneText:
    settings = fit.settings
    if settings.by:
        return Values(fit)
    if settings.has_revision(MAIN_PARTS):
        return MainPartsOfTexts(fit) if settings.within else MainParts(fit)
    return SeveralTexts(fit) if settings.within else OneText(fit)
