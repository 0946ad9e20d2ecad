"""Mailboxes: a row per message, with its sender's own words only."""

import codecs
import email
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import Message
from email.utils import parsedate_to_datetime

import pandas as pd
import webencodings

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File
from segexplore.text.files.readers.html import Collector
from segexplore.text.wording import plural

# A "From " line before a header. One with no date could be prose, so it needs a known header.
_ENVELOPE = re.compile(
    rb"(?:\A(?:\xef\xbb\xbf)?|\n)From (?:\S+ .*\d.*\n(?=[\w-]+:)|.*\n(?=(?i:"
    rb"date|from|to|subject|received|return-path|message-id|mime-version|content-type|x-[\w-]+):))"
)
_ADDRESS = re.compile(r"[\w.+=-]+(?:@| at )[\w-]+(?:\.[\w-]+)+")
_QUOTED = re.compile(r"[ \t]*(?:\w{0,12}>(?!From )|\|)")
_WROTE = re.compile(
    r"(?i)(?:wrote|writes|schrieb|[é?]crit|escribió|scritto|schreef|skrev|escreveu|писал)[^:]{0,90}:\s*$"
)
_DATED = re.compile(r"\s*(?:On|Am|Le|El|Il|Op|Den|Em) .*\d|\s*\d{4}/\d\d?/\d\d?,? ")
_YEAR_AND_TIME = re.compile(r"\b\d{4},? (?:\w+ )?\d\d?:\d\d")
# Mailman puts fourteen dashes around "next part", in whatever language.
_TRAILER = re.compile(
    r"^(?:-- |_{20,}|-{14} [^-]+ -{14}|-+ ?(?:Original Message|Forwarded message|next part|Ursprüngliche Nachricht).*|"
    r"-{5}[^\W\d][^\n-]{5,30}-{5}(?=\s+\w+\W?:)|"
    r"Begin forwarded message:|(?:From|Von|De) ?: .*\n(?:Sent|Date|Gesendet|Envoyé|Enviado) ?: .*|"
    r"-{4,} ?\w[^\n-]{5,30}-{4,}\n(?:From|Von|De|Da|Van|Od|От) ?: .*|"
    r"Sent from my \w+)[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
# Some programs drop the space from a signature's mark. Then only what follows tells it from a rule.
_BARE_SIGNATURE = re.compile(
    r"^--\n(?:.{0,80}(?<![a-z]{3}[.!?])(?:\n|\Z)){1,10}\s*\Z", re.MULTILINE
)
# What a mailing list's archive leaves in the place of an attachment.
_NOTICE = re.compile(
    r"^An? [\w -]+ was scrubbed\.\.\.[ \t]*(?:\n(?:Name|Type|Size|Desc|URL|From|Subject|Date) ?:.*)*"
    r"|\[\[(?:alternative [\w/]+ version deleted|elided \w+ spam)\]\]",
    re.MULTILINE | re.IGNORECASE,
)
_SIGNED = re.compile(
    r"(?ms)^-----BEGIN PGP SIGNED MESSAGE-----\n(?:\w+: [^\n]*\n)*(.*?)"
    r"(?:^-----BEGIN PGP SIGNATURE-----.*?(?:^-----END PGP SIGNATURE-----|\Z)|\Z)"
)
_LONGEST_SIGNATURE = 30  # lines
_REPEATS = 4
_FOOTER = 0.1  # A line that ends this share of all messages is nobody's own.
_SUPERSETS = {"euc-kr": "cp949", "gbk": "gb18030", "shift_jis": "cp932"}
_HEADERS = HeaderRegistry(default_class=UnstructuredHeader, use_default_map=False)


def read(file: File) -> Document:
    # Each message declares its own encoding, so the bytes are kept unless the whole file is UTF-16.
    data = file.text().encode() if b"\0" in file.data[:100] else file.data
    data = _with_plain_line_ends(data)
    rows = []
    document = Document(unit="message")
    faults = Counter[str]()
    opening, *messages = _ENVELOPE.split(data)
    if opening.removeprefix(codecs.BOM_UTF8).strip():
        document.doubts.append(
            "The file has text before its first “From ” line, which is left out."
        )
    for number, raw in enumerate(messages, start=1):
        try:
            rows.append(_row(email.message_from_bytes(raw), file, faults))
        except Exception as error:  # Whatever is wrong with one message, the others are read.
            document.left_out.append(f"message {number}, which cannot be read ({error})")
    if not rows:
        raise SegexploreError(
            f'{file.name} has no messages: in an mbox, each begins with a "From " line.'
        )
    document.table = pd.DataFrame(rows, columns=["text", "label", "time", "sender"], dtype=object)
    document.table["sender"] = _one_name_for_each_address(document.table["sender"])
    # A list's footer comes after the sender's own signature, so it goes first.
    least = max(_REPEATS, _FOOTER * len(rows))
    texts = pd.Series(_without_closing_lines(document.table["text"], least), dtype=object)
    texts = texts.groupby(document.table["sender"]).transform(_without_closing_lines)
    faults["closing lines that their sender or the list repeats"] = int(
        (texts != document.table["text"]).sum()
    )
    document.table["text"] = texts.astype(object)
    if n_empty := int((texts == "").sum()):
        document.left_out.append(
            f"all of {plural(n_empty, 'message')} with only quotations or attachments"
        )
    document.encoding = file.encoding or "as each message declares"
    document.left_out += [
        f"{what} in {plural(count, 'message')}" for what, count in faults.items() if count
    ]
    return document


def is_mailbox(file: File) -> bool:
    """A mailing list's archive is often saved as .txt."""
    return bool(_ENVELOPE.match(_with_plain_line_ends(file.data[:2000])))


def _with_plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _one_name_for_each_address(senders: pd.Series) -> pd.Series:
    """People change how their name is written, so the commonest way stands for the address."""
    addresses = senders.map(lambda sender: (_ADDRESS.search(sender) or [sender])[0].casefold())
    commonest = senders.groupby(addresses).agg(lambda names: Counter(names).most_common(1)[0][0])
    return addresses.map(commonest).astype(object)


def _without_closing_lines(texts: pd.Series, least: float = _REPEATS) -> list[str]:
    """A signature with no mark is known by the lines that end these messages again and again."""
    messages = [text.split("\n") for text in texts]
    endings = ({line.strip() for line in lines[-_LONGEST_SIGNATURE:]} for lines in messages)
    uses = Counter(line for ending in endings for line in ending)
    bodies = []
    for text, lines in zip(texts, messages, strict=True):
        while lines and (uses[lines[-1].strip()] >= least or not lines[-1].strip()):
            lines.pop()
        # A message that is sent several times is no signature.
        bodies.append("\n".join(lines).rstrip() or text)
    return bodies


def _row(message: Message, file: File, faults: Counter[str]) -> tuple[object, ...]:
    parts = list(_own_parts(message, file))
    bodies = [_own_words(part) for part in parts]
    faults["quotations, signatures and notices"] += bodies != parts
    text = re.sub(r"\n\s*\n", "\n\n", "\n\n".join(bodies)).strip()
    faults["characters that fit no encoding"] += "\ufffd" in text
    text = re.sub(r"(?m)^>From ", "From ", text)
    return (
        text,
        _header(message, "Subject") or "(no subject)",
        _date(message),
        _header(message, "From"),
    )


def _own_parts(part: Message, file: File) -> Iterator[str]:
    """Every inline text, but one of each set of alternatives, and no enclosed message."""
    kind = part.get_content_type()
    payload = part.get_payload()
    if part.get_content_disposition() == "attachment" or kind.startswith("message/"):
        return
    if isinstance(payload, list):
        children = [child for child in payload if isinstance(child, Message)]
        if kind == "multipart/alternative":
            children.sort(key=lambda child: child.get_content_type() != "text/plain")
            versions = (list(_own_parts(child, file)) for child in children)
            yield from next((texts for texts in versions if "".join(texts).strip()), [])
        else:
            for child in children:
                yield from _own_parts(child, file)
    elif kind == "text/html":
        collector = _MailCollector()
        collector.feed(_decoded(part, file))
        yield "\n\n".join(paragraph.text for paragraph in collector.paragraphs)
    elif kind == "text/plain" and not part.get_filename():
        text = _decoded(part, file)
        if str(part.get_param("format")).lower() == "flowed":
            space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", rf"\1{space}", text)
        yield text


class _MailCollector(Collector):
    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._is_quotation(
            tag, attributes
        ):  # Quotations get the marks that plain mail has, so that the same rules apply.
            self.close()
            self.data(">")
            self.close()
        super().start(tag, attributes)

    def leaves_out(self, tag: str, attributes: Mapping[str, str]) -> str | None:
        return "" if self._is_quotation(tag, attributes) else super().leaves_out(tag, attributes)

    @staticmethod
    def _is_quotation(tag: str, attributes: Mapping[str, str]) -> bool:
        return tag == "blockquote" or bool(
            re.search("yahoo_quoted|_signature", attributes.get("class", ""))
        )


def _decoded(part: Message, file: File) -> str:
    """Labels mean what they mean to browsers, as they do to mail programs: gb2312 is GBK."""
    payload = part.get_payload(decode=True)
    label = file.encoding or part.get_content_charset()
    assert isinstance(payload, bytes)
    declared = webencodings.lookup(label) if label and label != "us-ascii" else None
    if declared is None or file.encoding:
        return File(file.name, payload, file.encoding).text() if payload.strip() else ""
    codec = _SUPERSETS.get(declared.name, declared.codec_info.name)
    return payload.decode(codec, errors="replace").replace("\r\n", "\n")


def _own_words(body: str) -> str:
    # A signed message has a frame, inside which each line that opens with a dash gets another.
    body = _SIGNED.sub(lambda signed: re.sub(r"(?m)^- ", "", signed[1]), body)
    text = _TRAILER.split(_NOTICE.sub("", body).replace("\n\nSent: ", "\nSent: "))[0]
    kept: list[str] = []
    for line in text.split("\n"):
        if not _QUOTED.match(line):
            kept.append(line)
            continue
        # The line that announces a quotation goes with it, even if it was wrapped.
        last = next((n for n in reversed(range(len(kept))) if kept[n].strip()), None)
        if last is not None and len(kept[last]) < 200 and _announces(kept[last]):
            first = last
            if last and _is_dated(kept[last - 1]) and not _is_dated(kept[last]):
                first = last - 1
            del kept[first:]
    return _BARE_SIGNATURE.sub("", "\n".join(kept))


def _announces(line: str) -> bool:
    """An archive may have spoilt the accent in the word for "wrote", so a date and a colon serve too."""
    is_open = line.rstrip().endswith((":", "..."))
    return bool(_WROTE.search(line) or (is_open and (_DATED.match(line) or _ADDRESS.search(line))))


def _is_dated(line: str) -> bool:
    return bool(_DATED.match(line) or _YEAR_AND_TIME.search(line))


def _header(message: Message, name: str) -> str:
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    return " ".join(str(_HEADERS(name, " ".join(raw.split()))).split())


def _date(message: Message) -> object:
    try:
        return parsedate_to_datetime(str(message.get("Date", "")))
    except (ValueError, OverflowError):
        return None
