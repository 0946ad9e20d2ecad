"""Mailboxes: a row per message, without quotations, signatures and archive notices."""

import email
import re
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parsedate_to_datetime

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.readers import html
from segexplore.text.readers.base import Document, File
from segexplore.text.wording import plural

_ENVELOPE = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|\n)From .*\n(?=[\w-]+:)")
_QUOTED = re.compile(r"^[ \t]*(?:\w{0,12}>(?!From )|\|).*\n?", re.MULTILINE)
_ATTRIBUTION = re.compile(
    r"^(?:(?:On|Am|Le) .*\n)?.*(?:wrote|writes|schrieb.*|écrit) ?:[ \t]*$", re.MULTILINE
)
_TRAILER = re.compile(
    r"^(?:-- ?|_{20,}|-+ ?(?:Original Message|next part).*|From: .*\n(?:Sent|Date): .*)[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
# What a mailing list's archive leaves in the place of an attachment.
_NOTICE = re.compile(
    r"^An? [\w -]+ was scrubbed\.\.\.[ \t]*(?:\n(?:Name|Type|Size|Desc|URL|From|Subject|Date) ?:.*)*"
    r"|\[\[(?:alternative [\w/]+ version deleted|elided \w+ spam)\]\]",
    re.MULTILINE | re.IGNORECASE,
)


def read(file: File) -> Document:
    # Each message declares its own encoding, so the bytes are kept unless the whole file is UTF-16.
    data = file.text().encode() if b"\0" in file.data[:100] else file.data
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    rows, trimmed = [], 0
    for raw in _ENVELOPE.split(data)[1:]:
        message = email.message_from_bytes(raw)
        body = _body(message, file)
        own = _TRAILER.split(_NOTICE.sub("", body))[0]
        own = _ATTRIBUTION.sub("", _QUOTED.sub("", own))
        trimmed += own != body
        own = re.sub(r"\n\s*\n", "\n\n", own.replace("\n>From ", "\nFrom ")).strip()
        rows.append(
            (
                own,
                _header(message, "Subject") or "(no subject)",
                _date(message),
                _header(message, "From"),
            )
        )
    if not rows:
        raise SegexploreError(
            f'{file.name} has no messages: in an mbox, each begins with a "From " line.'
        )
    table = pd.DataFrame(rows, columns=["text", "label", "time", "sender"], dtype=object)
    left_out = [f"quotations, signatures and notices in {plural(trimmed, 'message')}"] * bool(
        trimmed
    )
    return Document(table=table, left_out=left_out, unit="message")


def _body(message: Message, file: File) -> str:
    parts = [part for part in message.walk() if part.get_content_disposition() != "attachment"]
    for kind in ("text/plain", "text/html"):
        for part in parts:
            payload = part.get_payload(decode=True)
            if part.get_content_type() == kind and isinstance(payload, bytes):
                try:
                    text = File(
                        file.name, payload, file.encoding or part.get_content_charset()
                    ).text()
                except SegexploreError:  # mail often declares the wrong character set
                    text = File(file.name, payload.replace(b"\0", b"")).text()
                if kind == "text/html":
                    text = re.sub(r"(?is)<blockquote.*</blockquote>", "", text)
                    text = "\n\n".join(block.text for block in html.blocks_of(text))
                return text
    return ""


def _header(message: Message, name: str) -> str:
    parts = decode_header(message.get(name, ""))
    try:
        text = str(
            make_header([(part, "utf-8" if c == "unknown-8bit" else c) for part, c in parts])
        )
    except (LookupError, UnicodeError):
        text = str(message.get(name))
    return " ".join(text.split())


def _date(message: Message) -> object:
    try:
        return parsedate_to_datetime(str(message.get("Date", "")))
    except (ValueError, OverflowError):
        return None
