"""Headings are found by what recurs."""

import textwrap
import zipfile

import fpdf
import pytest

import segexplore as sx
from tests.text.layouts import PROSE, sections, talk, under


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


def test_han_numerals_that_count_up_are_headings(read):
    assert sections(read(under(["九", "十", "十一", "十二"]))) == ["九", "十", "十一", "十二"]


def test_headings_may_be_numbered_by_codes(read):
    headings = ["Respondent W1", "Respondent W2", "Respondent W3"]
    assert sections(read(under(headings))) == headings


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


def test_a_heading_may_have_a_footnote(read):
    assert len(sections(read(under(["CHAPTER I.", "CHAPTER II[1].", "CHAPTER III."])))) == 3


def test_letters_stand_under_their_dates(read):
    dates = [f"Am {day}. Mai" for day in (4, 10, 13, 15, 22, 26)]
    assert sections(read(under(dates))) == dates


def test_a_line_that_repeats_a_label_with_no_number_is_no_heading(read):
    acts = ["Erster Aufzug", "Zweiter Aufzug", "Dritter Aufzug"]
    rooms = ["ein Saal im Schloss", "ein Zimmer des Prinzen", "ein Garten vor der Stadt"]
    settings = [f"Die Szene: {room}." for room in rooms]
    lines = [line for pair in zip(acts, settings, strict=True) for line in (*pair, PROSE)]
    assert [name.split(" Die")[0] for name in sections(read(lines))] == acts


def test_an_essay_that_opens_with_a_subheading_is_named(tmp_path):
    headings = ["# Ferries", PROSE, "# Mills", "## Sacks", PROSE, "## Stones", PROSE]
    (tmp_path / "essays.md").write_text("\n\n".join(headings))
    assert sections(sx.read(tmp_path / "essays.md")) == ["Ferries", "Mills, Sacks", "Stones"]


def test_acts_belong_to_their_play_and_not_to_its_cast_list(tmp_path):
    play = ["# DRAMATIS PERSONAE", "A miller.", "## ACT I", PROSE, "## ACT II", PROSE]
    (tmp_path / "plays.md").write_text("\n\n".join(["# The Ferry", *play, "# The Mill", *play]))
    assert sections(sx.read(tmp_path / "plays.md"))[-1] == "The Mill, ACT II"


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


def test_a_sentence_with_space_above_it_is_no_heading_among_numbered_chapters(read):
    headings = [f"\n\n\nCHAPTER {number}" for number in range(1, 6)]
    headings[3:3] = ["\n\n\nA VOICE FROM THE FERRY. Bring the sacks down here!"]
    corpus = read(under(["\n\n\nSOURCES", *headings]))
    assert sections(corpus) == ["SOURCES", *(f"CHAPTER {number}" for number in range(1, 6))]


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


def test_a_scene_in_words_is_cited_with_its_act_even_if_only_one_act_has_it(read):
    scenes = [f"{number} Auftritt" for number in ("Erster", "Zweiter", "Dritter")]
    corpus = read(["Erster Aufzug", *under(scenes[:2]), "Zweiter Aufzug", *under(scenes)])
    assert sections(corpus)[-1] == "Zweiter Aufzug, Dritter Auftritt"


def test_one_line_that_ends_in_a_label_is_no_heading(read):
    corpus = read(under(["Act 1", "Act 2", "Opens the Letter.", "Act 3"]))
    assert sections(corpus) == ["Act 1", "Act 2", "Act 3"]


def test_a_line_inside_a_chapter_is_not_above_the_next_chapters(read):
    def part(number, lines):
        return [f"\n\nPART {number}", *under(f"\n\n{line}" for line in lines)]

    lines = ["CHAPTER 1", "A Stray Line", "CHAPTER 2", "CHAPTER 3"]
    corpus = read([*part(1, lines), *part(2, ["CHAPTER 1", "CHAPTER 2", "CHAPTER 3"])])
    assert "PART 1, CHAPTER 2" in sections(corpus)


def test_a_date_with_an_old_name_for_its_month_is_a_heading_among_others(read):
    dates = [*(f"Am {day}. Mai" for day in (4, 10, 13, 15, 22)), "Am 16. Junius", "Am 1. Julius"]
    dates += ["Den 19. Julius"]
    corpus = read(under(dates))
    assert sections(corpus) == dates
    assert corpus.doubts == ()


def test_a_title_in_capitals_may_open_with_a_quoted_word(read):
    titles = ["THE MILL", "“LUCK” AT THE MARKET", "THE FERRY", "THE HARBOUR"]
    assert sections(read(under(titles))) == titles


def test_bold_type_alone_makes_a_heading(tmp_path):
    titles = ["At the mill", "On the way down", "At the market"]
    table = "<table><tr><td><b>Day</b></td><td><b>Sacks</b></td></tr></table>"
    text = f"<p>{PROSE}</p>" * 6
    page = "".join(f"<p><b>{title}</b></p>{text}{table}{text}" for title in titles)
    (tmp_path / "a.html").write_text(page)
    assert sections(sx.read(tmp_path / "a.html")) == titles


def test_a_chapter_that_an_epubs_contents_forgot_keeps_its_heading(tmp_path):
    titles = ["Mill", "Ferry", "Market", "Harbour", "Orchard", "Home"]
    points = "".join(
        f'<navPoint><navLabel>{title}</navLabel><content src="a.html#{title}"/></navPoint>'
        for title in titles
        if title != "Harbour"
    )
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as book:
        book.writestr("META-INF/container.xml", '<a><rootfile full-path="a.opf"/></a>')
        items = '<item id="a" href="a.html"/><item id="b" href="b.ncx"/>'
        book.writestr("a.opf", f'<package>{items}<itemref idref="a"/></package>')
        # Most EPUBs name a DTD here, which must not be loaded.
        book.writestr("b.ncx", f'<!DOCTYPE ncx SYSTEM "http://127.0.0.1/a.dtd"><ncx>{points}</ncx>')
        book.writestr("a.html", "".join(f'<h2 id="{t}">{t}</h2><p>{PROSE}</p>' for t in titles))
    assert sections(sx.read(tmp_path / "a.epub")) == titles


def test_a_tale_keeps_its_title_if_its_chapters_are_marked_alike(tmp_path):
    chapters = "".join(f"<h3>{number}</h3><p>{PROSE}</p>" for number in ("I", "II"))
    (tmp_path / "a.html").write_text(f"<h3>Mill</h3>{chapters}<h3>Ferry</h3>{chapters}")
    assert sections(sx.read(tmp_path / "a.html")) == [
        "Mill, I",
        "Mill, II",
        "Ferry, I",
        "Ferry, II",
    ]


def test_a_paragraph_in_a_headings_style_is_a_heading(tmp_path):
    titles = ["Sail at dawn.", "Count the sacks.", "Go home."]
    page = "".join(f'<p class="Heading_1">{title}</p><p>{PROSE}</p>' for title in titles)
    (tmp_path / "a.html").write_text(page)
    assert sections(sx.read(tmp_path / "a.html")) == titles


def test_a_line_in_the_middle_of_a_sentence_is_no_heading(read):
    nouns = ["Europäische Union", "Vereinigte Königreich", "Gemeinsame Politik"]
    opening = f"{PROSE * 4} Wir brauchen auch weiterhin die"
    assert sections(read([line for noun in nouns for line in (opening, noun, PROSE * 4)])) == []


def test_a_chapter_with_a_subheading_of_its_own_is_cited_with_its_book(tmp_path):
    page = "".join(
        f"# {book}\n\n{PROSE}\n\n" * (n == 1)
        + f"# {n}\n\n## {book} {part}\n\n{PROSE}\n\n## After {book} {part}\n\n{PROSE}\n\n"
        for book in ("Mills", "Ferries")
        for n, part in enumerate(["at dawn", "at noon"], start=1)
    )
    (tmp_path / "a.md").write_text(page)
    assert "Ferries, 2, Ferries at noon" in sections(sx.read(tmp_path / "a.md"))


def test_roman_numerals_may_be_typed_with_cyrillic_letters(read):
    numerals = ["VII", "VIII", "IХ", "Х", "ХI"]
    assert sections(read(under(numerals))) == numerals


def test_a_shooting_script_has_a_scene_between_two_numbers(read):
    titles = ["INT. MILL", "CLOSE-UP. ANN", "EXT. FERRY"]
    corpus = read(under(f"{n}  {title}     {n}" for n, title in enumerate(titles, start=1)))
    assert sections(corpus) == ["1 INT. MILL 1", "2 CLOSE-UP. ANN 2", "3 EXT. FERRY 3"]


def test_headings_that_no_blank_line_sets_off_are_found_if_there_are_many(read):
    titles = [f"The {name} Trade" for name in "Apple Flour Wool Salt Coal Timber".split()]
    body = textwrap.fill(PROSE, 80)
    corpus = read(["\n".join(f"{title}\n{body}" for title in titles)])
    assert sections(corpus) == titles
    assert set(corpus.units.text) == {PROSE.strip()}
    assert sections(read(["\n".join(f"{title}\n{body}" for title in titles[:3])])) == []


def test_bold_headings_may_end_in_a_colon_but_a_recurring_label_is_none(tmp_path):
    titles = ["The mill:", "The quay:", "The inn:"]
    blocks = (f"**{title}**\n\n{PROSE}\n\n**Answer:**\n\n" + f"{PROSE}\n\n" * 4 for title in titles)
    (tmp_path / "a.md").write_text("".join(blocks))
    assert sections(sx.read(tmp_path / "a.md")) == titles


def test_captions_bullets_and_rows_are_no_headings(read):
    lines = ["The Mill", "Figure 2: Sacks", "The Quay", "• Apples", "Quay Road 13 13 12", "The Inn"]
    corpus = read(under(f"\n\n{line}" for line in lines))
    assert sections(corpus) == ["The Mill", "The Quay", "The Inn"]


def test_a_sentence_is_no_heading_where_wide_gaps_are_common(read):
    lines = ["Good evening to you all.", "A happy New Year.", "And so good night."]
    wide = (f"\n\n{text}" for line in lines for text in (line, PROSE, PROSE))
    corpus = read([paragraph for text in wide for paragraph in (text, PROSE, PROSE)])
    assert sections(corpus) == []


def read_markdown(folder, paragraphs):
    (folder / "a.md").write_text("\n\n".join(paragraphs))
    return sx.read(folder / "a.md", unit="paragraph")


def test_a_part_stands_above_bare_numerals_that_are_marked_alike(tmp_path):
    parts = (f"## PART {n}. {title}\n\n## I" for n, title in (("I", "Mill"), ("II", "Quay")))
    corpus = read_markdown(tmp_path, under(own for part in parts for own in (part, "## II")))
    assert sections(corpus)[1:3] == ["PART I. Mill, II", "PART II. Quay, I"]


def test_a_title_that_ends_in_book_is_no_part(tmp_path):
    headings = ["# Reading the Book", "# Chapter 1", "## Summary", "# Chapter 2", "## Summary"]
    assert sections(read_markdown(tmp_path, under(headings)))[-1] == "Chapter 2, Summary"


def test_a_bold_line_among_marked_headings_is_a_subheading(tmp_path):
    corpus = read_markdown(tmp_path, under(["# Mill", "# Quay", "# Inn", "**The Ferry**"]))
    assert sections(corpus) == ["Mill", "Quay", "Inn", "The Ferry"]


def test_hashes_with_no_space_make_a_heading_but_a_hashtag_alone_does_not(tmp_path):
    assert sections(read_markdown(tmp_path, [PROSE, *under(["#Mill", "##Quay"])])) == [
        "Mill",
        "Quay",
    ]
    assert sections(read_markdown(tmp_path, [PROSE, *under(["#mill"])])) == []


def test_titles_in_capitals_count_even_with_fewer_blank_lines_above(read):
    titles = ["\n\nTHE MILL", "\nTHE QUAY", "\n\nTHE INN", "\n\nTHE FERRY"]
    assert sections(read(under(titles))) == [title.strip() for title in titles]


def test_an_odt_has_headings_by_its_bold_styles(tmp_path):
    style = '<style name="P1"><text-properties font-weight="bold"/></style>'
    titles = ["The mill", "The quay", "The inn"]
    body = "".join(f'<p style-name="P1">{title}</p>' + f"<p>{PROSE}</p>" * 6 for title in titles)
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as archive:
        archive.writestr(
            "content.xml", f"<document>{style}<body><text>{body}</text></body></document>"
        )
    assert sections(sx.read(tmp_path / "a.odt")) == titles


def test_long_titles_in_capitals_stay_with_their_numbers(read):
    titles = ["OÙ L'AGENT PART", "OÙ, ENFIN, LE MEUNIER COMPTE SES SACS", "OÙ LE BAC ARRIVE"]
    numbered = list(zip(["I", "II", "III"], titles, strict=True))
    corpus = read(under(f"\n\n{number}\n\n{title}" for number, title in numbered))
    assert sections(corpus) == [" ".join(pair) for pair in numbered]


def test_parts_that_start_again_in_each_section_stand_below_it(read):
    headings = [own for n in ("I", "II", "III") for own in (f"SECTION {n}.", "PART I.", "PART II.")]
    assert sections(read(under(headings)))[-1] == "SECTION III., PART II."


def test_one_part_of_a_novel_may_be_dated_letters(read):
    letters = [f"_{day} de Marzo_." for day in (2, 9, 16, 23, 30)]
    corpus = read(under(["Part I", *letters, "Part II", "Part III"]))
    assert [name.removeprefix("Part I, ") for name in sections(corpus)[1:]] == [
        *(own.replace("_", "") for own in letters),
        "Part II",
        "Part III",
    ]


def test_a_statutes_sections_are_headings_and_numbered_captions_are_not(read):
    assert sections(read(under(f"Plate {n} The Mill in {1900 + n}" for n in range(1, 6)))) == []
    titles = ["§ 1 Name and Seat", "§ 2 Purpose", "§ 3 Members"]
    assert sections(read(under(titles))) == titles


def test_a_chapters_title_may_hold_a_number(read):
    titles = ["The Ferry", "Pier 12, Eastside", "The Flood"]
    book = under(f"Chapter {n}\n\n{title}" for n, title in enumerate(titles, start=1))
    assert sections(read(book))[1] == "Chapter 2 Pier 12, Eastside"


def test_an_afterword_is_a_section_in_chinese_too(read):
    titles = ["第一回 渡口", "第二回 磨坊", "第三回 集市", "附录一：年表", "后记"]
    assert sections(read(under(titles))) == titles


def test_numbered_sentences_that_are_marked_as_headings_are_the_text(tmp_path):
    theses = [f"{number} The ferry brings apples to the market." for number in range(1, 21)]
    (tmp_path / "a.md").write_text("".join(f"## {thesis} {{.unnumbered}}\n\n" for thesis in theses))
    assert sx.read(tmp_path / "a.md", unit="paragraph").units.text.tolist() == theses


def test_the_line_before_each_new_count_names_a_part(read):
    parts = ['ON "TIDES," AND THE LIKE.', 'ON "FLOUR," AND THE LIKE.']
    book = [line for part in parts for line in (part, *under(["1.", "2.", "3."]))]
    assert sections(read(book)) == [f"{part}, {n}." for part in parts for n in (1, 2, 3)]


def test_a_title_may_have_less_space_above_it_than_the_others(read):
    titles = ["\n\nThe Ferry", "\n\nThe Mill", "\nThe harbour plan", "\n\nThe Flood"]
    assert sections(read(under(titles))) == [title.strip() for title in titles]


def test_the_end_of_one_tale_does_not_name_the_next(read):
    tale = [*under(["Chapter 1", "Chapter 2", "Chapter 3"]), "THE END"]
    assert not any("END" in section for section in sections(read(tale * 3)))


def test_a_plain_title_before_each_new_count_names_a_part(read):
    book = [line for part in ("Ferries", "Mills") for line in (part, *under(["1.", "2.", "3."]))]
    assert sections(read(book))[3] == "Mills, 1."


def test_a_page_above_a_rule_is_no_heading(tmp_path):
    (tmp_path / "a.md").write_text("".join(f"{PROSE * 2}\n{n}\n------\n\n" for n in range(1, 13)))
    assert len(sx.read(tmp_path / "a.md").search("ferry")) == 72


def test_the_scenes_of_the_one_act_that_has_any_are_cited_with_it(read):
    play = under(["ACT I", "ACT II\n\nSCENE I", "SCENE II", "ACT III"])
    assert sections(read(play)) == ["ACT I", "ACT II, SCENE I", "ACT II, SCENE II", "ACT III"]


def test_a_number_may_come_before_its_label(read):
    play = under(f"{act}. Akt\n\n1. Szene\n\n{PROSE}\n\n2. Szene" for act in (1, 2, 3))
    assert sections(read(play))[-2:] == ["3. Akt, 1. Szene", "3. Akt, 2. Szene"]


def test_a_numbered_title_may_be_a_word_that_labels_parts(read):
    titles = ["1. Length", "2. Area", "3. Volume", "4. Weight", "5. Time"]
    corpus = read(under(titles))
    assert (sections(corpus), corpus.doubts) == (titles, ())


def test_aozoras_notes_say_which_lines_are_headings(tmp_path):
    titles = ["はしがき", "第一の手記", "あとがき"]
    lines = [
        f"［＃３字下げ］{own}［＃「{own}」は大見出し］\n　船は港に着いた。\n" for own in titles
    ]
    (tmp_path / "a.txt").write_text("".join(lines), encoding="utf-8")
    units = sx.read(tmp_path / "a.txt").units
    assert (units.section.tolist(), set(units.text)) == (titles, {"船は港に着いた。"})


def test_a_diarys_dates_in_bold_are_headings(tmp_path):
    days = [f"{day} de janeiro" for day in (9, 10, 12, 15)]
    entries = "".join(f"<p><b>{day}</b></p><p>{PROSE}</p>" for day in days)
    (tmp_path / "a.html").write_text(
        f"<h1>One</h1><p>{PROSE}</p><h1>Two</h1><p>{PROSE}</p><h1>1888</h1><p>{PROSE}</p>{entries}"
    )
    assert [
        name.removeprefix("1888, ") for name in sections(sx.read(tmp_path / "a.html"))[3:]
    ] == days


def test_chapters_that_are_numbered_in_words_are_cited_with_their_part(read):
    titles = iter(["Night", "The Duel", "A Feast", "The Fire"])
    book = [
        own
        for part in ("One", "Two")
        for own in (f"Part {part}", *under(f"Chapter {n}. {next(titles)}" for n in ("One", "Two")))
    ]
    assert sections(read(book))[-1] == "Part Two, Chapter Two. The Fire"


def test_a_number_may_come_before_a_russian_label(read):
    titles = [f"{number} глава" for number in range(1, 7)]
    assert sections(read(under(titles))) == titles
