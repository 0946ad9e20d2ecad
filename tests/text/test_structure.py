"""Headings and speakers: found by what recurs, doubted where they may be wrong, corrected by example."""

import re
import textwrap

import fpdf
import pandas as pd
import pytest

import segexplore as sx
from segexplore.exploration.form import Form

PROSE = "The ferry brings apples and flour to the market, and the miller counts his sacks. " * 3


@pytest.fixture
def read(tmp_path):
    def read(paragraphs, **options):
        (tmp_path / "text.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")
        return sx.read(tmp_path / "text.txt", unit="paragraph", language="english", **options)

    return read


def sections(corpus):
    return list(corpus.units.section.dropna().unique())


def speakers(corpus):
    return list(corpus.units.speaker.dropna().unique()) if "speaker" in corpus.units else []


def under(headings):
    return [paragraph for heading in headings for paragraph in (heading, PROSE, PROSE, PROSE)]


def talk(cues, n_rounds=6):
    return [f"{cue} {PROSE}" for _ in range(n_rounds) for cue in cues]


def test_a_first_heading_that_clings_to_the_title_is_found_by_its_number(read):
    corpus = read([f"THE FERRY\nI\n{PROSE}", *under(["II", "III", "IV"])])
    assert sections(corpus) == ["I", "II", "III", "IV"]
    assert corpus.doubts == ()


def test_numbered_endnotes_are_no_chapters(read):
    notes = [
        line for number in "123" for line in (number, "A note on the ferry and on its two masts.")
    ]
    assert sections(read(under(["I", "II", "III", "IV", "V"]) + notes)) == [
        "I",
        "II",
        "III",
        "IV",
        "V",
    ]


def test_a_scene_is_cited_with_its_act_even_if_its_title_is_unique(read):
    headings = ["ACT I", "SCENE I. A pier.", "SCENE II. A mill.", "ACT II", "SCENE I. A boat."]
    paragraphs = [part for h in headings for part in ([h] if "ACT" in h else under([h]))]
    assert sections(read(paragraphs))[-1] == "ACT II, SCENE I. A boat."


def test_a_speaker_who_is_named_in_full_once_is_one_person(read):
    assert speakers(read(talk(["Kim Moss:", "Guest:"], 1) + talk(["KM:", "Guest:"]))) == [
        "KM",
        "Guest",
    ]


def test_words_of_assent_are_no_speakers(read):
    assert speakers(read(talk(["Okay.", "Gotcha.", "", "", "Fine.", "", ""], 10))) == []


def test_the_numbers_of_stanzas_are_no_speakers(read):
    stanzas = [line for numeral in ["I", "II", "III", "IV"] * 4 for line in (numeral, PROSE)]
    assert speakers(read(stanzas)) == []


def test_names_in_small_capitals_are_speakers(read):
    assert speakers(read(talk(["lord elm.", "mrs. oak."]))) == ["LORD ELM", "MRS. OAK"]


def test_a_numbered_title_with_a_colon_is_no_speaker(read):
    assert speakers(read(talk(["Libro Primero:", "Libro Segundo:"]))) == []


def test_han_numerals_that_count_up_are_headings(read):
    assert sections(read(under(["九", "十", "十一", "十二"]))) == ["九", "十", "十一", "十二"]


def test_a_label_that_no_words_follow_is_no_speaker(read):
    assert speakers(read(["Contents:", PROSE, *talk(["Host:", "Guest:"])])) == ["Host", "Guest"]


def test_a_chat_loses_the_notices_that_its_phone_marks(read):
    said = [
        "Host: Good morning",
        "Guest: \u200eGuest joined using a link",
        "Guest: Hello there",
    ] * 3
    corpus = read([f"[13/01/2020, 10:0{n}:00] {line}" for n, line in enumerate(said)])
    assert set(corpus.units.text) == {"Good morning", "Hello there"}


@pytest.mark.parametrize(
    ("paragraphs", "doubt"),
    [
        ([PROSE] * 500, "No headings"),
        (under(["Chapter 1", "Chapter 2", "Chapter 3"]) + [PROSE] * 400, "“Chapter 3” holds 9"),
        (under([f"Chapter {n}" for n in (1, 2, 3, 7, 8)]), "“Chapter 7” follows “Chapter 3”"),
        ([PROSE] * 30 + talk(["Host:", "Guest:"], 4), "has no speaker"),
        ([f'"{n}" "HOST" "The ferry is late."' for n in range(20)], "rows of a table"),
        ([PROSE] * 9 + ["ferry 12:3 14:7 22:1 mill 3:4 19:2 21:11 " * 9], "full of numbers"),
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


def test_a_speaker_of_one_speech_is_known_by_the_words_of_other_names(read):
    names = ["First Witch", "Second Witch", "First Lord"] * 4 + ["Second Lord"]
    assert speakers(read([part for name in names for part in (name, PROSE)]))[-1] == "Second Lord"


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


def test_a_double_spaced_file_has_the_paragraphs_of_a_clean_one(read):
    lines = [line for _ in range(9) for line in textwrap.wrap(PROSE, 60)]
    assert read(lines).units.text.tolist() == [PROSE.strip()] * 9


def test_page_numbers_are_no_headings_and_no_text(read):
    corpus = read(under([f"Page {number} of 6" for number in range(1, 7)]))
    assert (sections(corpus), set(corpus.units.text)) == ([], {PROSE.strip()})


def test_headings_may_be_numbered_by_codes(read):
    headings = ["Respondent W1", "Respondent W2", "Respondent W3"]
    assert sections(read(under(headings))) == headings


def test_headings_that_read_like_sentences_are_doubted(read):
    lines = ["\n\nI can't go on", "\n\nAnd you know it", "\n\nSo we wait here"]
    assert "read like sentences" in read(under(lines)).doubts[0]


def test_larger_type_shows_the_headings_of_a_pdf_with_no_outline(tmp_path):
    questions = ["What do you grow?", "Who buys it?", "Has that changed?"]
    document = fpdf.FPDF()
    for question, crop in zip(questions, ("apples", "pears", "plums"), strict=True):
        document.add_page()
        for text, size in ((question, 16), (PROSE.replace("apples", crop) * 4, 11)):
            document.set_font("helvetica", size=size)
            document.multi_cell(0, 8, text, new_x="LMARGIN")
    document.output(tmp_path / "talk.pdf")
    assert sections(sx.read(tmp_path / "talk.pdf")) == questions


def test_the_text_column_is_the_one_with_free_text(tmp_path, bible):
    choice = "The same long choice of a menu; " * 9
    verses = bible.units.text[:40].str.replace("\t", " ")
    rows = [f"{choice}\tmail/{n:0200x}.html\t{verse}" for n, verse in enumerate(verses)]
    (tmp_path / "a.tsv").write_text("\n".join(["q1\tfile\tq2", *rows]), encoding="utf-8")
    assert sx.read(tmp_path / "a.tsv").units.text.tolist() == verses.tolist()


def test_youtube_captions_are_read(tmp_path):
    (tmp_path / "a.sbv").write_text(
        "0:00:01.000,0:00:02.500\nThe ferry\n\n0:00:02.500,0:00:04.000\nis late.\n"
    )
    assert sx.read(tmp_path / "a.sbv").units.text.tolist() == ["The ferry is late."]


def test_initials_that_are_numerals_and_a_second_style_of_cue_are_speakers(read):
    assert speakers(read(talk(["I –", "C –"], 10))) == ["I", "C"]
    corpus = read(talk(["ANNA.", "BEN.", "ANNA.", "BEN.", "ANNA -- [softly.] --"], 9))
    assert (corpus.units.speaker.value_counts()["ANNA"], corpus.doubts) == (27, ())


def test_a_heading_may_have_a_footnote(read):
    assert len(sections(read(under(["CHAPTER I.", "CHAPTER II[1].", "CHAPTER III."])))) == 3


def test_a_running_head_may_cling_to_the_page_before(read):
    pages = [
        f"and so on. {PROSE * 2}It goes" + ("\n" if n % 5 else "\n\n") + f"Record of {n} May 2012"
        for n in range(1, 16)
    ]
    assert read(pages).search("Record").empty


def test_a_mistyped_cue_and_badly_nested_tags_keep_their_speaker(tmp_path):
    turns = [
        f"<p>{name}: That was in the year {1970 + n}.</p>"
        for n, name in enumerate(["Ann", "Bob"] * 6)
    ]
    turns += [
        "<p>Ann.&#9;We wrote it.</p>",
        "<p>Bob; Yes, certainly.</p>",
        "<b><p>Ann</b>: How so?</p>",
    ]
    (tmp_path / "talk.html").write_text("".join(turns))
    assert sx.read(tmp_path / "talk.html").units[["speaker", "text"]].values[-3:].tolist() == [
        ["Ann", "We wrote it."],
        ["Bob", "Yes, certainly."],
        ["Ann", "How so?"],
    ]


def test_short_timed_lines_are_no_speakers(tmp_path):
    said = [
        "Yeah.",
        "Cool.",
        *(f"And then we went to see the harbour for time {n}." for n in range(8)),
    ]
    lines = [f"[{n:02}:00.000 --> {n:02}:05.000]  {said[n % 10]}" for n in range(50)]
    (tmp_path / "talk.txt").write_text("\n".join(lines))
    assert "speaker" not in sx.read(tmp_path / "talk.txt").units


@pytest.mark.parametrize(
    ("name", "content", "doubt"),
    [
        (
            "book.md",
            "".join(
                f"# Chapter {n}\n\nIt rained.\n\n" + "# Your father\n\nI wept.\n\n" * (n == 4)
                for n in range(1, 11)
            ),
            "“Your father” stands between “Chapter 4” and “Chapter 5”",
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


def test_a_long_direction_keeps_its_cue_and_a_row_of_stars_ends_a_speech(tmp_path):
    turns = [f"{name}: We sail on day {n}." for n, name in enumerate(["ANN", "BOB"] * 6)]
    turns += [
        "ANN (lifting her head, and\nseizing him by the arm): It is he!",
        "* * * * *",
        "They wed.",
    ]
    (tmp_path / "play.txt").write_text("\n\n".join(turns))
    speakers = sx.read(tmp_path / "play.txt").units.set_index("text").speaker
    assert speakers["It is he!"] == "ANN"
    assert pd.isna(speakers["They wed."])


def test_a_placeholder_or_a_name_is_not_taken_for_the_text_in_silence(tmp_path):
    news = [f"The ship {name} sailed to {name}land" for name in map(chr, range(97, 123))] * 4
    pd.DataFrame({"content": "ONLY IN PAID PLANS", "description": news}).to_csv(tmp_path / "a.csv")
    pd.DataFrame({"Page.Name": "The Daily", "Link.Text": news}).to_csv(tmp_path / "b.csv")
    for name in ("a.csv", "b.csv"):
        assert sx.read(tmp_path / name).units.text.tolist() == news
    assert "1 different text" in sx.read(tmp_path / "b.csv", text="Page.Name").doubts[0]


def test_letters_stand_under_their_dates(read):
    dates = [f"Am {day}. Mai" for day in (4, 10, 13, 15, 22, 26)]
    assert sections(read(under(dates))) == dates


def test_a_line_that_repeats_a_label_with_no_number_is_no_heading(read):
    acts = ["Erster Aufzug", "Zweiter Aufzug", "Dritter Aufzug"]
    rooms = ["ein Saal im Schloss", "ein Zimmer des Prinzen", "ein Garten vor der Stadt"]
    settings = [f"Die Szene: {room}." for room in rooms]
    lines = [line for pair in zip(acts, settings, strict=True) for line in (*pair, PROSE)]
    assert [name.split(" Die")[0] for name in sections(read(lines))] == acts


def test_contents_at_the_end_are_known_by_the_titles_that_they_repeat(read):
    titles = ["The Ferry", "The Mill", "The Market", "The Flood", "The Bridge"]
    headings = [f"CHAPTER {number}. {title}" for number, title in enumerate(titles, 1)]
    corpus = read([*under(headings), "\n".join(f"{title}   {len(title)}" for title in titles)])
    assert set(corpus.units.text) == {PROSE.strip()}


def test_words_broken_at_the_ends_of_lines_are_whole_in_a_copied_text(read):
    broken = "The mil- ler is well- known at the mar- ket."
    corpus = read([PROSE, "It is well-known.", *[broken] * 6])
    assert corpus.units.text.iloc[-1] == "The miller is well-known at the market."
    listed = "We sell pre- and post-war maps."
    assert read([PROSE, *[listed] * 12]).units.text.iloc[-1] == listed


def test_stage_directions_are_nobodys_words_unless_they_are_asked_for(read):
    scene = [
        "MARA. [Rising slowly.] The ferry is late (as it always is), my dear.",
        "_She crosses to the window._",
        "OSWIN. It will come (_coughs_) before dark.  [Exit.",
    ]
    play = ["ACT I", *scene * 4, "ACT II", *scene * 4]
    assert set(read(play).units.text) == {
        "The ferry is late (as it always is), my dear.",
        "It will come before dark.",
    }
    assert "Rising slowly" in read(play, skip=False).units.text[0]


def test_a_screenplay_has_no_page_marks_and_no_speaker_at_the_margin(read):
    def scene(number):
        speeches = [f"{' ' * 25}{name}\n{' ' * 12}Look at it." for name in ("PROF. HALE", "MARA")]
        marks = [f"{' ' * 60}(CONTINUED)", f"{' ' * 66}{number}."]
        return ["EXT. QUAY - DAY", PROSE, *speeches * 12, "KITCHEN", PROSE, *marks]

    corpus = read([line for number in range(2, 6) for line in scene(number)])
    assert speakers(corpus) == ["PROF. HALE", "MARA"]
    assert set(corpus.units.text) == {PROSE.strip(), "Look at it.", "KITCHEN"}
    assert corpus.doubts == ()


def test_one_speaker_who_is_named_in_every_line(read):
    assert speakers(read(talk(["Mara Quill:"], n_rounds=30))) == ["Mara Quill"]


def test_a_chats_message_runs_over_blank_lines(read):
    said = "Notice\n\nThe ferry is late.\n\n10:30 is the new time."
    lines = [
        f"5/2{day}/22, 6:56 PM - {name}: {said}" for day in "123" for name in ("Mara", "Oswin")
    ]
    corpus = read(lines + [line.split("\n")[0] for line in lines] * 5)
    assert corpus.units.text.tolist().count("Notice The ferry is late. 10:30 is the new time.") == 6


def test_a_screenplay_with_no_blank_lines_has_its_scenes_and_a_doubt(read):
    speeches = "MARA\nLook at it.\nOSWIN\nI see it.\n" * 12
    corpus = read([f"EXT. QUAY - DAY\n{speeches}INT. MILL - NIGHT\n{speeches}"])
    assert sections(corpus) == ["EXT. QUAY - DAY", "INT. MILL - NIGHT"]
    assert speakers(corpus) == ["MARA", "OSWIN"]
    assert "action" in corpus.doubts[0]


def test_a_label_that_nobody_answers_is_no_speaker(read):
    advice = [line for _ in range(30) for line in (PROSE, PROSE, PROSE, f"Advice: {PROSE}")]
    assert speakers(read([f"Definition: {PROSE}", *advice])) == []


def test_an_essay_that_opens_with_a_subheading_is_named(tmp_path):
    headings = ["# Ferries", PROSE, "# Mills", "## Sacks", PROSE, "## Stones", PROSE]
    (tmp_path / "essays.md").write_text("\n\n".join(headings))
    assert sections(sx.read(tmp_path / "essays.md")) == ["Ferries", "Mills, Sacks", "Stones"]


def test_a_novels_reported_speech_has_no_speakers(read):
    story = [f'Said I: "{PROSE}"', PROSE, PROSE, f'Said Dick: "{PROSE}"', PROSE] * 12
    assert speakers(read(story)) == []


def test_a_speaker_who_is_introduced_with_a_long_role(read):
    role = "FORMER MASTER OF THE HARBOUR AND CANDIDATE FOR THE MILL AND THE MARKET"
    corpus = read([*talk(["HOST:"], 2), f"MARA QUILL, {role}: Thanks.", *talk(["HOST:", "QUILL:"])])
    assert corpus.units.loc[2, ["speaker", "text"]].tolist() == ["QUILL", "Thanks."]


def test_acts_belong_to_their_play_and_not_to_its_cast_list(tmp_path):
    play = ["# DRAMATIS PERSONAE", "A miller.", "## ACT I", PROSE, "## ACT II", PROSE]
    (tmp_path / "plays.md").write_text("\n\n".join(["# The Ferry", *play, "# The Mill", *play]))
    assert sections(sx.read(tmp_path / "plays.md"))[-1] == "The Mill, ACT II"


def test_a_direction_with_no_brackets_is_known_by_telling_of_a_character(read):
    scene = ["MARA. The ferry is late.", "OSWIN. It will come."] * 10
    extra = ["Mara goes to the window.", "You know it, Mara."]
    units = read(["ACT I", *scene, *extra, "ACT II", *scene]).units
    assert extra[0] not in units.text.tolist()
    assert units.speaker[units.text == extra[1]].tolist() == ["OSWIN"]


def test_interviews_stand_under_their_lines_in_brackets(read):
    pupils = ["Pupil Mara", "Pupil Oswin", "Pupil Tam"]
    corpus = read([line for pupil in pupils for line in (f"[{pupil}]", *talk(["Q:", "A:"], 2))])
    assert sections(corpus) == pupils


def test_a_chapter_keeps_its_number_if_its_title_is_marked_alike(tmp_path):
    chapters = [
        f"# CHAPTER {n}\n\n# {title}\n\n{PROSE}" for n, title in (("I", "Ferries"), ("II", "Mills"))
    ]
    (tmp_path / "book.md").write_text("\n\n".join(chapters))
    assert sections(sx.read(tmp_path / "book.md")) == ["CHAPTER I Ferries", "CHAPTER II Mills"]


def test_markdown_headings_in_a_text_file(read):
    titles = ["ferries", "mills", "markets"]
    assert sections(read([PROSE, *(f"## {title}\n{PROSE}" for title in titles)])) == titles


def test_someone_who_speaks_once_in_a_play_with_cues_in_capitals(read):
    scene = ["MARA. The ferry is late.", "OSWIN. It will come."] * 10
    play = ["TAM. A miller.", "ACT I", *scene, "HAROLD. What name, madam?", "ACT II", *scene]
    assert speakers(read(play)) == ["MARA", "OSWIN", "HAROLD"]


def test_the_last_entry_of_the_contents_is_no_heading(read):
    titles = ["CHAPTER 1. Ferry", "CHAPTER 2. Mill", "CHAPTER 3. Quay", "Epilogue"]
    chapters = under([f"\n\n{title}" for title in titles])
    assert sections(read(["CONTENTS", *titles, f"\n\n{PROSE}", *chapters])) == titles


def test_speakers_who_are_numbers_in_braces(read):
    assert speakers(read(talk(["{000}:", "{104}:"]))) == ["{000}", "{104}"]


def test_a_cue_inside_the_paragraphs_is_doubted(read):
    turns = [f"Interviewer: Was the ferry late on day {day}? Quill:Yes." for day in range(30)]
    assert "“Quill:” stands inside 30 paragraphs" in read(turns).doubts[0]


def test_a_known_name_in_capitals_is_a_cue_with_another_mark_too(read):
    scene = ["MARA. The ferry is late.", "OSWIN. It will come."] * 10
    units = read([*scene, "MARA.--and then?", "OSWIN, Here!"]).units
    assert units.speaker.tolist()[-2:] == ["MARA", "OSWIN"]


def test_a_footnote_with_a_star_is_left_out(read):
    assert set(read([*[PROSE] * 8, "(*) The translator adds this."]).units.text) == {PROSE.strip()}


def test_a_sentence_with_space_above_it_is_no_heading_among_numbered_chapters(read):
    headings = [f"\n\n\nCHAPTER {number}" for number in range(1, 6)]
    headings[3:3] = ["\n\n\nA VOICE FROM THE FERRY. Bring the sacks down here!"]
    corpus = read(under(["\n\n\nSOURCES", *headings]))
    assert sections(corpus) == ["SOURCES", *(f"CHAPTER {number}" for number in range(1, 6))]


def test_a_cue_with_a_doubled_colon_is_still_a_cue(read):
    corpus = read([*talk(["Ann:", "Bob:"]), "Ann:: That was all."])
    assert corpus.units[["speaker", "text"]].iloc[-1].tolist() == ["Ann", "That was all."]


@pytest.mark.parametrize(
    "headings",
    [
        ["一 渡口", "二 磨坊", "三 市场", "四 苹果"],
        ["The Ferry Chapter1", "The Ferry Chapter 2", "The Ferry Chapter 3", "The Ferry Chapter 4"],
    ],
)
def test_a_number_may_have_a_title_on_either_side(read, headings):
    assert sections(read(under(headings))) == headings


def test_a_title_that_is_printed_three_times_is_one_heading(read):
    paragraphs = (
        under(["Chapter 1", "Chapter 2"]) + ["Chapter 3"] * 2 + under(["Chapter 3", "Chapter 4"])
    )
    assert sections(read(paragraphs)) == [f"Chapter {number}" for number in range(1, 5)]


def test_a_chapter_that_opens_with_a_subheading_keeps_its_number(read):
    headings = ["## 1", "## 2\n\n### The mill", "### The market", "## 3"]
    assert sections(read(under(headings))) == ["1", "2, The mill", "The market", "3"]


def test_labels_over_lists_are_no_speakers(read):
    steps = [
        f"{label}:\n\n• Flour and apples.\n• Two sacks." for label in ("Ingredients", "Method")
    ]
    assert speakers(read(steps * 6)) == []


def test_a_chat_with_korean_dates_has_its_speakers_and_times(tmp_path):
    lines = [f"2020년 3월 4일 오후 1:{10 + n}, 사용자{n % 2} : 배가 늦었어요" for n in range(8)]
    (tmp_path / "chat.txt").write_text(
        "\n".join(["2020년 3월 4일 오후 1:10", *lines]), encoding="utf-8"
    )
    units = sx.read(tmp_path / "chat.txt").units
    assert units.text.tolist() == ["배가 늦었어요"] * 8
    assert units.speaker.tolist() == ["사용자0", "사용자1"] * 4
    assert units.time[0] == pd.Timestamp("2020-03-04 13:10")
