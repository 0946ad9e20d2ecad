"""What may be misread is doubted, and an example corrects it."""

import json
import re

import pandas as pd
import pytest

import segexplore as sx
from segexplore.exploration.form import Form
from tests.text.layouts import PROSE, sections, speakers, talk, under


@pytest.mark.parametrize(
    ("paragraphs", "doubt"),
    [
        ([PROSE] * 500, "No headings"),
        (under(["Chapter 1", "Chapter 2", "Chapter 3"]) + [PROSE] * 400, "“Chapter 3” holds 9"),
        (under([f"Chapter {n}" for n in (1, 2, 3, 7, 8)]), "“Chapter 7” follows “Chapter 3”"),
        ([PROSE] * 30 + talk(["Host:", "Guest:"], 4), "has no speaker"),
        ([f'"{n}" "HOST" "The ferry is late."' for n in range(20)], "rows of a table"),
        ([PROSE] * 9 + ["ferry 12:3 14:7 22:1 mill 3:4 19:2 21:11 " * 9], "full of numbers"),
        (
            [f"{PROSE}[editor's remark] {'So. ' * n}" for n in range(20)],
            "The note “[editor's remark]”",
        ),
        (
            [own for n in range(1, 8) for own in (f"{n}) Why so?", *talk(["Ann:", "Tom:"], 1))],
            "Numbered questions",
        ),
        (
            [PROSE] * 40 + under(f"Chapter {n}" for n in range(1, 21)),
            "40% of the text stands before",
        ),
        (
            [*talk(["ANN:", "TOM:"], 10), *[PROSE] * 30, *talk(["ANN:"], 1)],
            "One turn of “TOM” holds 61%",
        ),
        ([*talk(["ANN:", "TOM:"], 10), "* * * * *", *[PROSE] * 8], "follows the last turn"),
        (
            talk(["Mr. KENT.", "Mr. WALLER."], 9) + talk(["Mr. WALLEE."], 1),
            "“Mr. WALLER” and “Mr. WALLEE” count as two",
        ),
        (
            talk(["Kentish.", "Walleran."], 12) + talk(["Wallerarn.", "Kentsh."], 1),
            "“Wallerarn” looks like",
        ),
        (
            [*under(f"Scene {n}" for n in (1, 2, 3)), "It is late.\nScene 4\nIt is night."],
            "“Scene 4” looks like",
        ),
        (talk(["ANN:", "TOM: The door shuts behind ANN."], 10), "in capitals, such as “ANN”"),
    ],
)
def test_what_may_be_misread_is_doubted_in_the_summary(read, paragraphs, doubt):
    corpus = read(paragraphs)
    assert doubt in corpus.doubts[0]
    assert corpus.doubts[0] in repr(corpus)


def test_examples_correct_the_reading_and_are_saved_and_repeated(read, tmp_path, monkeypatch):
    paragraphs = ["tape 1", *talk(["ana =>", "ben =>"]), "% a remark", "tape 2", *talk(["ana =>"])]
    assert speakers(read(paragraphs)) == []
    corpus = read(paragraphs, headings="tape 1", speakers="ana =>", skip="% a remark")
    assert sections(corpus) == ["tape 1", "tape 2"]
    assert speakers(corpus) == ["ana", "ben"]
    assert len(corpus) == 18
    grid = sx.load(sx.segment(corpus, n_segments=2, progress=False).save(tmp_path / "a.segx"))
    assert grid.corpus == corpus
    assert "headings=['tape 1'], speakers=['ana =>'], skip=['% a remark']" in sx.explore(
        grid
    ).script.replace('"', "'")


def test_notes_that_open_with_the_same_word_are_left_out_together(read):
    corpus = read(
        ["Enter ROSS", PROSE, "Enter a Doctor, with a lamp", "Enter, and be welcome."],
        skip="Enter ROSS",
    )
    assert corpus.units.text.tolist() == [PROSE.strip(), "Enter, and be welcome."]


def test_a_pattern_and_false_serve_as_examples(read):
    paragraphs = under(["Chapter 1", "Chapter 2", "an end"])
    assert sections(read(paragraphs, headings=re.compile("an .*"))) == ["an end"]
    assert sections(read(paragraphs, headings=False)) == []
    assert speakers(read(talk(["Host:", "Guest:"]), speakers=False)) == []


def test_an_example_that_is_like_no_line_is_refused(read):
    with pytest.raises(sx.SegexploreError, match="is like “Canto 4”"):
        read(under(["Chapter 1", "Chapter 2"]), headings="Canto 4")


def test_the_form_keeps_its_reading_when_a_correction_fails_and_takes_one_back():
    form = Form.of_files({"a.txt": "\n\n".join(under(["Chapter 1", "Chapter 2"])).encode()})
    failed = form.with_correction("headings", "Canto 4")
    assert failed.message.is_error
    assert failed.chosen is form.chosen
    plain = form.with_correction("headings", "")
    assert sections(plain.chosen) == []
    assert plain.with_correction("headings", "").chosen == form.chosen


def test_headings_that_read_like_sentences_are_doubted(read):
    lines = ["\n\nI can't go on", "\n\nAnd you know it", "\n\nSo we wait here"]
    assert "read like sentences" in read(under(lines)).doubts[0]


def test_the_text_column_is_the_one_with_free_text(tmp_path, bible):
    choice = "The same long choice of a menu; " * 9
    verses = bible.units.text[:40].str.replace("\t", " ")
    rows = [f"{choice}\tmail/{n:0200x}.html\t{verse}" for n, verse in enumerate(verses)]
    (tmp_path / "a.tsv").write_text("\n".join(["q1\tfile\tq2", *rows]), encoding="utf-8")
    assert sx.read(tmp_path / "a.tsv").units.text.tolist() == verses.tolist()


@pytest.mark.parametrize(
    ("name", "content", "doubt"),
    [
        (
            "book.md",
            "".join(
                f"# Chapter {n}\n\nIt rained.\n\n" + "# Your father\n\nI wept.\n\n" * (n == 4)
                for n in range(1, 11)
            ),
            "“Your father” stands in the middle of “Chapter 4”",
        ),
        (
            "talk.txt",
            "".join(
                f"And what did you do in {1960 + n}?\n\nWe sailed for {n} days.\n\n"
                for n in range(12)
            ),
            "as in an interview",
        ),
        (
            "news.csv",
            "text\n" + "<p><strong>The ship sailed</strong></p>\n" * 4,
            "Markup such as <p>",
        ),
        (
            "film.srt",
            "".join(
                f"{n}\n00:{n // 60:02}:{n % 60:02},000 --> 00:{n // 60:02}:{n % 60:02},900\n"
                + f"{'ABCDEFGHJK'[n // 8 % 10]}ANNA: " * (n % 8 == 0)
                + f"We sail at dawn on day {n}.\n\n"
                for n in range(240)
            ),
            "hold until the next",
        ),
    ],
    ids=["intruder", "questions", "markup", "voices"],
)
def test_what_cannot_be_told_for_sure_is_doubted(tmp_path, name, content, doubt):
    (tmp_path / name).write_text(content)
    assert doubt in " ".join(sx.read(tmp_path / name).doubts)


def test_a_placeholder_or_a_name_is_not_taken_for_the_text_in_silence(tmp_path):
    news = [f"The ship {name} sailed to {name}land" for name in map(chr, range(97, 123))] * 4
    pd.DataFrame({"content": "ONLY IN PAID PLANS", "description": news}).to_csv(tmp_path / "a.csv")
    pd.DataFrame({"Page.Name": "The Daily", "Link.Text": news}).to_csv(tmp_path / "b.csv")
    for name in ("a.csv", "b.csv"):
        assert sx.read(tmp_path / name).units.text.tolist() == news
    assert "1 different text" in sx.read(tmp_path / "b.csv", text="Page.Name").doubts[0]


def test_a_screenplay_with_no_blank_lines_has_its_scenes_and_a_doubt(read):
    speeches = "MARA\nLook at it.\nOSWIN\nI see it.\n" * 12
    corpus = read([f"EXT. QUAY - DAY\n{speeches}INT. MILL - NIGHT\n{speeches}"])
    assert sections(corpus) == ["EXT. QUAY - DAY", "INT. MILL - NIGHT"]
    assert speakers(corpus) == ["MARA", "OSWIN"]
    assert "action" in corpus.doubts[0]


def test_a_label_that_is_once_inside_each_line_is_doubted_and_an_example_makes_it_a_cue(read):
    turns = [f"Interviewer: Was the ferry late on day {day}? Quill:Yes." for day in range(30)]
    assert "“Quill:” stands inside a line 30 times" in read(turns).doubts[0]
    assert (
        read(turns, speakers="Interviewer:").units.speaker.tolist() == ["Interviewer", "Quill"] * 30
    )
    assert not speakers(
        read([f"{PROSE}Why count? Methods: We counted. Results: Two were wet."] * 30)
    )


def test_codes_and_a_single_year_raise_no_doubt(read, tmp_path):
    assert not read(talk(["Participant A:", "Host:"], 9) + talk(["Participant C:"], 1)).doubts
    texts = [PROSE.replace("apples", f"{number} apples") * 5 for number in range(12)]
    table = pd.DataFrame({"text": texts, "year": 2020, "speaker": ["P1.1", "P11"] * 6})
    table.to_csv(tmp_path / "a.csv", index=False)
    assert not sx.read(tmp_path / "a.csv").doubts


def test_lines_in_capitals_between_turns_are_doubted(read):
    lines = [
        line for n in range(12) for line in (*talk(["Ann:", "Ben:"], 2), "IN THE MILL"[n % 2 :])
    ]
    assert "count as the last speaker's words" in " ".join(read(lines).doubts)


def test_numbers_that_start_again_under_no_heading_are_doubted(read):
    corpus = read(under(f"Chapter {number}" for number in "123412"))
    assert "The heading of a part may be missed" in " ".join(corpus.doubts)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("[Verse 1: Ann] We sail", "a note in brackets"),
        ("Itâ\x80\x99s late", "garbled"),
        ("A caf&eacute;s door", "Markup"),
        ("Mills &amp; sacks [applause]", ""),
    ],
)
def test_a_tables_texts_are_doubted_only_for_what_is_counted(tmp_path, text, doubt):
    pd.DataFrame({"text": [f"{text} {n}." for n in range(12)]}).to_json(tmp_path / "a.json")
    doubts = " ".join(sx.read(tmp_path / "a.json").doubts)
    assert doubt in doubts
    assert bool(doubts) == bool(doubt)


def test_lists_of_one_form_are_all_read_and_others_are_doubted(tmp_path):
    posts = [{"text": PROSE}] * 3
    (tmp_path / "a.json").write_text(json.dumps({"spring": posts, "autumn": posts}))
    assert sx.read(tmp_path / "a.json").units.group.tolist() == ["spring"] * 3 + ["autumn"] * 3
    (tmp_path / "a.json").write_text(json.dumps({"posts": posts, "notes": [{"note": PROSE}] * 2}))
    assert "has 60% of its words" in " ".join(sx.read(tmp_path / "a.json").doubts)


def test_a_column_that_is_mostly_empty_is_doubted(tmp_path):
    table = pd.DataFrame({"title": list("abcde"), "body": [PROSE, "Sail.", "", "", ""]})
    table.to_csv(tmp_path / "a.csv", index=False)
    assert "empty in 3 of 5 rows" in " ".join(sx.read(tmp_path / "a.csv").doubts)


def test_json_in_a_text_file_is_doubted(read):
    assert "Markup" in " ".join(read(['{"text":"We sail.","code":"414"},'] * 9).doubts)


def test_headings_that_take_turns_stay_headings_if_the_user_says_so(tmp_path):
    (tmp_path / "a.md").write_text(f"## Morning\n\n{PROSE}\n\n## Evening\n\n{PROSE}\n\n" * 8)
    corpus = sx.read(tmp_path / "a.md", headings="Morning")
    assert (len(sections(corpus)), speakers(corpus)) == (16, [])


def test_timed_cues_in_one_long_line_are_doubted(read):
    line = "".join(f"Unknown Speaker 0:{n} {PROSE}" for n in range(10, 30))
    assert "stand inside the text" in " ".join(read([line]).doubts)


@pytest.mark.parametrize(
    ("line", "example"),
    [("Notice from sender withdrawn", None), ("MODERATOR: Go on.", "MODERATOR:")],
)
def test_a_repeated_line_among_the_commonest_words_is_doubted_and_can_be_skipped(
    tmp_path, bible, line, example
):
    verses = bible.units.text[:30].tolist()
    table = pd.DataFrame({"text": [f"{verse}\n{line}" for verse in verses], "topic": line})
    table.to_csv(tmp_path / "a.csv", index=False)
    assert f"“{example or line}” opens or fills 30 lines" in sx.read(tmp_path / "a.csv").doubts[0]
    corpus = sx.read(tmp_path / "a.csv", skip=example or line)
    assert corpus.units.text.tolist() == verses
    assert set(corpus.units.topic) == {line}
    assert not corpus.doubts
    assert corpus.left_out[0].endswith("(30)")
    with pytest.raises(sx.SegexploreError, match="No line"):
        sx.read(tmp_path / "a.csv", skip="Footer of no row")


def test_files_with_the_year_last_are_dated_by_the_day_or_else_doubted(tmp_path):
    for name in ("01.10-12-2007", "02.11-12-2007"):
        (tmp_path / f"{name}.txt").write_text(PROSE)
    assert "Only the years" in sx.read(tmp_path).doubts[0]
    assert sx.read(tmp_path, dayfirst=True).units.time.dt.day.tolist() == [10, 11]
    (tmp_path / "03.27-12-2007.txt").write_text(PROSE)
    corpus = sx.read(tmp_path)
    assert (corpus.units.time.dt.day.tolist(), corpus.doubts) == ([10, 11, 27], ())


def test_a_reading_that_takes_most_of_the_text_is_doubted(read):
    corpus = read([PROSE, f"[{PROSE * 4}]", PROSE] * 6)
    assert "67% of the text was taken" in " ".join(corpus.doubts)


def test_a_records_fields_in_a_running_text_are_doubted(read):
    fields = [f"Field {letter}: None" for letter in "abcdefghijkl"]
    assert "12 lines are fields" in " ".join(read([PROSE] * 9 + fields).doubts)


def test_action_inside_speeches_is_doubted(read):
    turns = [f"{name.upper()}: We sail. {name} turns the wheel." for name in ("Mara", "Ned") * 6]
    assert "12 speeches tell of their own speaker" in " ".join(read(turns).doubts)


def test_rows_with_a_blank_speaker_are_doubted(tmp_path):
    table = pd.DataFrame({"speaker": ["Mara", None, "Ned", "Mara"], "text": PROSE})
    table.to_csv(tmp_path / "a.csv", index=False)
    assert "1 row, with 25% of the text" in " ".join(sx.read(tmp_path / "a.csv").doubts)


def test_a_gap_between_the_only_two_numbers_is_doubted(tmp_path):
    (tmp_path / "a.md").write_text("\n\n".join(under(["# 1 Mill", "# 3 Quay"])))
    assert "“3 Quay” follows “1 Mill”" in " ".join(sx.read(tmp_path / "a.md").doubts)


def test_a_second_language_is_doubted(read):
    german = "Der Müller und die Fähre sind in der Stadt, und das ist die Zeit, in der das Mehl ist knapp."
    assert "may be in German" in " ".join(read([PROSE] * 3 + [german] * 20).doubts)


def test_speech_that_a_heading_cuts_from_its_speaker_is_doubted(tmp_path):
    pages = (
        text for n in range(6) for text in (f"## Sheet {n + 1}", PROSE, *talk(["Mara:", "Ned:"], 2))
    )
    (tmp_path / "a.md").write_text("\n\n".join(pages))
    assert "between the turns has no speaker" in " ".join(sx.read(tmp_path / "a.md").doubts)


def test_a_folder_is_read_in_spite_of_a_schema_and_says_so(tmp_path):
    (tmp_path / "b.xml").write_text("<grammar><note>An identifier.</note><text/></grammar>")
    with pytest.raises(sx.SegexploreError, match="XML but not TEI"):
        sx.read(tmp_path)
    (tmp_path / "a.txt").write_text(PROSE)
    corpus = sx.read(tmp_path)
    assert set(corpus.units.source) == {"a"}
    assert corpus.doubts[0].startswith("b.xml: It is left out.")


def test_a_speaker_who_is_named_twice_in_a_row_casts_doubt_on_what_is_between(read):
    turns = [*talk(["Host:", "Guest:"], 1), "~ Is the ferry late?", *talk(["Guest:"], 1)]
    assert "“~ Is the ferry late?” between" in read(turns * 8).doubts[0]
    assert read([*talk(["Host:", "Guest:", "Guest:"], 1), PROSE] * 8).doubts == ()


def test_a_talk_under_the_last_entry_of_a_list_is_doubted(read):
    annexes = [line for n in (1, 2, 3) for line in (f"Section {n}", PROSE)]
    assert "“Section 3” holds" in read([*annexes, *talk(["Host:", "Guest:"], 50)]).doubts[0]


def test_a_line_with_the_word_of_the_headings_is_doubted(read):
    acts = ["FIRST ACT", "SECOND ACT", "THIRD ACT", "FOURTH ACT OF THE COMEDY"]
    assert "“FOURTH ACT OF THE COMEDY” looks like" in read(under(acts)).doubts[0]


def test_a_column_with_far_more_words_than_the_one_named_text_is_pointed_out(tmp_path):
    rows = {"text": ["Mark 8", "Acts 20"], "body": [PROSE, PROSE.upper()]}
    pd.DataFrame(rows).to_csv(tmp_path / "a.csv", index=False)
    assert "“body” has far more words" in sx.read(tmp_path / "a.csv").doubts[0]
    assert sx.read(tmp_path / "a.csv", text="text").doubts == ()


def test_a_notice_in_most_files_of_a_folder_is_doubted(tmp_path):
    notice = "This copy comes with no warranty, and you may pass it on to anyone. " * 3
    for number in range(5):
        (tmp_path / f"{number}.txt").write_text(f"{number} {PROSE}\n\n{notice}")
    assert "stands in 5 files" in sx.read(tmp_path).doubts[0]


def test_a_long_commentary_in_brackets_is_not_left_out_in_silence(read):
    assert (
        "50% of the text is in square brackets"
        in read([PROSE, f"[{PROSE}]", PROSE, f"[{PROSE}]", "Yes."] * 15).doubts[0]
    )


@pytest.mark.parametrize("other", ["ANN", "Ann.", "Ａｎｎ"])
def test_two_spellings_of_a_tables_speaker_are_doubted(tmp_path, other):
    rows = f"speaker,text\nAnn,The ferry is late.\nTom,It often is.\n{other},So we walk.\n"
    (tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    (doubt,) = sx.read(tmp_path / "a.csv").doubts
    assert doubt.startswith(f"“Ann” and “{other}” count as two speakers.")


def test_years_that_were_not_read_are_doubted(tmp_path):
    (tmp_path / "a.csv").write_text("jaar,text\n1990,The ferry is late.\nca. 1991,It often is.\n")
    (doubt,) = sx.read(tmp_path / "a.csv").doubts
    assert "not all of “jaar” are plain years" in doubt
    assert not sx.read(tmp_path / "a.csv", time=False).doubts


def test_long_texts_of_one_day_are_doubted(tmp_path):
    times = [f"2025-10-24T17:{minute}:00" for minute in range(10, 30)]
    texts = [PROSE.replace("apples", f"apples at {time}") * 5 for time in times]
    pd.DataFrame({"text": texts, "scraped_at": times}).to_csv(tmp_path / "a.csv", index=False)
    assert "all 20 texts are of one day" in sx.read(tmp_path / "a.csv").doubts[0]
    assert not sx.read(tmp_path / "a.csv", time="scraped_at").doubts


def test_a_passage_in_most_of_a_tables_texts_is_doubted(tmp_path):
    texts = [f"{PROSE} Interview {number} begins." for number in range(20)]
    pd.DataFrame({"text": texts}).to_csv(tmp_path / "a.csv", index=False)
    assert "same passage, “The ferry brings" in sx.read(tmp_path / "a.csv").doubts[0]
