"""Generated files: each word of the body comes out exactly once, whole and in order, and no other."""

import io
import itertools
import random
import re
import zipfile
from email.message import EmailMessage

import pytest

import segexplore as sx


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.body = []
        self.fresh = map("".join, itertools.product("bdfgklmp", "aeiou", "nrst", "aéo", "lmn"))

    def word(self):
        self.body.append(next(self.fresh))
        return self.body[-1]

    def several(self, make, between=""):
        return between.join(make() for _ in range(self.random.randint(1, 5)))

    def one_of(self, *patterns):
        """In a pattern, {w} is a word and {a} and {b} are its halves."""
        word = self.word()
        return self.random.choice(patterns).format(w=word, a=word[:2], b=word[2:])

    def tei(self):
        def inline():
            return self.one_of(
                "{w}",
                "<hi>{a}</hi>{b}",
                "{a}-\n<lb break='no'/>{b}",
                "{a}<note>stray <p>stray</p></note>{b}",
                "{a}<choice> <sic>stray</sic> <corr>{b}</corr> </choice>",
                "<app><rdg>stray</rdg><lem>{w}</lem></app>",
                "<subst><del>stray</del><add>{w}</add></subst>",
                "<w>{w}</w><pc>,</pc>",
                "<quote><lg><l>{w}</l></lg></quote>",
                "{w}<lb/>",
            )

        def block():
            frames = [
                "<p>{}</p>",
                "<l>{}</l>",
                "{} ",
                "<closer>{}</closer>",
                "<stage>stray</stage><ab>{}</ab>",
            ]
            frames.append("<sp><speaker>Stray</speaker><p>{}</p></sp>")
            return self.random.choice(frames).format(self.several(inline, " "))

        body = self.several(lambda: f"<div><head>Stray</head>{self.several(block)}</div>")
        return f"<TEI><teiHeader>stray</teiHeader><text><body>{body}</body></text></TEI>".encode()

    def html(self):
        def inline():
            return self.one_of(
                "{w}",
                "<i>{a}</i>{b}",
                "{a}<span role='doc-pagebreak'>stray</span>{b}",
                "{a}<span epub:type='pagebreak'/>{b}",
                "{w}<a epub:type='noteref'>stray</a>",
                "{w}<br/>",
                "{a}<!-- stray -->{b}",
            )

        def block():
            tag = self.random.choice(["p", "div", "li", "main", "figure", "blockquote", "summary"])
            return f"<{tag}>{self.several(inline, ' ')}</{tag}><p hidden>stray</p>"

        return f"<html><head><title>stray</title></head><body>{self.several(block)}</body></html>".encode()

    def epub(self):
        pages = [self.html() for _ in range(3)]
        buffer = io.BytesIO()
        items = "".join(
            f'<item id="i{n}" href="{n}.xhtml"/><itemref idref="i{n}"/>' for n in range(3)
        )
        with zipfile.ZipFile(buffer, "w") as book:
            book.writestr(
                "META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>'
            )
            book.writestr("a.opf", f"<package>{items}</package>")
            for number, page in enumerate(pages):
                book.writestr(f"{number}.xhtml", page)
        return buffer.getvalue()

    def vtt(self):
        rolls = self.random.random() < 0.5
        cues = []
        last = " "
        for second in range(12):
            line = self.several(
                lambda: self.one_of("{w}", "<I>{w}</I>", "<00:00:01.000><c>{w}</c>", "{w}."), " "
            )
            cues.append(
                f"stray\n00:{second:02}.000 --> 00:{second:02}.900\n{last}\n{line}\n\nNOTE stray\n"
            )
            last = line if rolls else " "
        return "\n".join(["WEBVTT\n", *cues]).encode()

    def mbox(self):
        def mail():
            message = EmailMessage()
            charset = self.random.choice(["utf-8", "iso-8859-1"])
            lines = [self.several(self.word, " ") for _ in range(2)]
            plain = f"{lines[0]}\n\nOn 1 May, Stray wrote:\n> stray\n\n{lines[1]}\n-- \nstray"
            markup = f"<p>{lines[0]}</p><blockquote>stray</blockquote><p>{lines[1]}</p>"
            encoding = self.random.choice(["base64", "quoted-printable"])
            if self.random.random() < 0.5:
                message.set_content(plain, charset=charset, cte=encoding)
                message.add_alternative(markup, subtype="html")
            else:
                message.set_content(markup, subtype="html", charset=charset, cte=encoding)
            message.add_attachment("stray", filename="a.txt")
            message.add_attachment(self.word(), disposition="inline")
            return f"From a@example.org Thu Apr  1 00:38:53 2010\n{message.as_string()}\n"

        return self.several(mail).encode()


@pytest.mark.parametrize("form", ["tei", "html", "epub", "vtt", "mbox"])
def test_each_word_of_the_body_is_read_once(form, tmp_path):
    for seed in range(25):
        writer = Writer(seed)
        path = tmp_path / f"a.{form}"
        path.write_bytes(getattr(writer, form)())
        units = sx.read(path, language="english").units
        assert re.findall(r"\w+", " ".join(units.text)) == writer.body, seed


@pytest.mark.parametrize(
    ("linked", "kept"),
    [
        ("<i>old</i> harbour", " old harbour"),
        ("12", ""),
        ("xiv", ""),
        ("[note a]", ""),
        ("Note 3", ""),
    ],
)
def test_a_link_to_a_note_keeps_its_words_and_loses_its_mark(tmp_path, linked, kept):
    markup = f'<p>We went to the <a epub:type="noteref" href="#n">{linked}</a> again.</p>'
    (tmp_path / "a.html").write_text(markup)
    assert sx.read(tmp_path / "a.html").units.text.tolist() == [f"We went to the{kept} again."]


def test_subtitles_may_be_saved_as_text(tmp_path):
    cues = [f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n<i>It is late.</i>\n\n" for n in (1, 2, 3)]
    (tmp_path / "a.txt").write_text("".join(cues), encoding="utf-8-sig")
    assert sx.read(tmp_path / "a.txt").units.text.tolist() == ["It is late."] * 3


def test_a_transcript_that_only_begins_as_subtitles_loses_nothing(tmp_path):
    cues = [
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\nIt is late.\n\nWe wait.\n\n" for n in (1, 2, 3)
    ]
    (tmp_path / "a.txt").write_text("".join(cues))
    assert " ".join(sx.read(tmp_path / "a.txt").units.text).count("We wait.") == 3
