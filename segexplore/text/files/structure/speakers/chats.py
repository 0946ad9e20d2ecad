"""A chat's turns as dated messages, without the program's own notices."""

import re
from contextlib import suppress

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.units.dates import parse_times

_NOTICE = re.compile(
    r"(?s)\u200e.*|(?:<[^<>]{3,80}>|\S+\.\w{3,4} \([^()]+\)|(?:.{1,100} • .{1,20} )?\u200e?\w+ omitted|"
    r"(?:(?:This message was|You) deleted(?: this message)?|Waiting for this message|"
    r"Se eliminó este mensaje|Eliminaste este mensaje|Mensagem apagada|Ce message a été supprimé|"
    r"Diese Nachricht wurde gelöscht|Questo messaggio è stato eliminato|Dit bericht is verwijderd|"
    r"(?:Pesan ini (?:telah )?dihapus|Menunggu pesan ini))\.?|null)"
)
_REMARK = re.compile(r"\s*(?:\u200e?<[^<>]{3,60}>|\u200e\w+ omitted)$")


def as_messages(document: Document) -> None:
    """A message runs over blank lines, up to the next dated line."""
    messages: list[Paragraph] = []
    for paragraph in document.paragraphs:
        if messages and not paragraph.opens_turn:
            messages[-1].text += f"\n{paragraph.text}"
        else:
            messages.append(paragraph)
    notices = set()
    for place, message in enumerate(messages):
        if not message.speaker or _NOTICE.fullmatch(message.text.strip()):
            notices.add(place)
        else:
            message.text = _REMARK.sub("", message.text)
    _settle_dates(messages, notices)
    document.paragraphs = messages
    document.drop(notices, "the chat's notices and attachments")
    document.unit = "message"


def _settle_dates(messages: list[Paragraph], notices: set[int]) -> None:
    """Only a notice may have a day above 12, which shows whether the day or the month comes first."""
    days = [message.date.partition(" ")[0] for message in messages]
    try:
        parse_times(list({day for place, day in enumerate(days) if place not in notices}))
    except SegexploreError:
        with suppress(SegexploreError):
            times = parse_times([message.date for message in messages])
            for message, time in zip(messages, times, strict=True):
                message.date = message.date and str(time)
