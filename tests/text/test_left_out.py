"""What stands on the page but is not the text is left out, and nothing else is."""

import textwrap

import pytest

import segexplore as sx
from tests.text.layouts import PROSE, epub_of, sections, speakers, talk, under


def test_a_double_spaced_file_has_the_paragraphs_of_a_clean_one(read):
    lines = [line for _ in range(9) for line in textwrap.wrap(PROSE, 60)]
    assert read(lines).units.text.tolist() == [PROSE.strip()] * 9


def test_page_numbers_are_no_headings_and_no_text(read):
    corpus = read(under([f"Page {number} of 6" for number in range(1, 7)]))
    assert (sections(corpus), set(corpus.units.text)) == ([], {PROSE.strip()})


def test_a_running_head_may_cling_to_the_page_before(read):
    pages = [
        f"and so on. {PROSE * 2}It goes" + ("\n" if n % 5 else "\n\n") + f"Record of {n} May 2012"
        for n in range(1, 16)
    ]
    assert read(pages).search("Record").empty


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


def test_the_last_entry_of_the_contents_is_no_heading(read):
    titles = ["CHAPTER 1. Ferry", "CHAPTER 2. Mill", "CHAPTER 3. Quay", "Epilogue"]
    chapters = under([f"\n\n{title}" for title in titles])
    assert sections(read(["CONTENTS", *titles, f"\n\n{PROSE}", *chapters])) == titles


def test_a_footnote_with_a_star_is_left_out(read):
    assert set(read([*[PROSE] * 8, "(*) The translator adds this."]).units.text) == {PROSE.strip()}


def test_short_numbered_maxims_are_no_contents(read):
    maxims = [f"He who has {n} sacks wants one more of them." for n in ("two", "six", "ten")]
    opening = [line for pair in zip("123", maxims, strict=True) for line in pair]
    corpus = read([*opening, *under("123")])
    assert corpus.units.text[:3].tolist() == maxims


def test_the_contents_may_have_titles_that_the_chapters_lack(read):
    chapters = [f"CHAPTER {number}." for number in ("I", "II", "III", "IV", "V")]
    entries = [f"{chapter} MILLS--SACKS." for chapter in chapters]
    corpus = read(
        [*under(["PREFACE"]), "VOLUME I.", *entries, *under(f"\n\n{c}" for c in chapters)]
    )
    assert not corpus.units.text.str.contains("MILLS").any()


def test_the_heads_of_facing_pages_are_left_out(read):
    heads = [f"Miller {page}" if page % 2 else f"{page} WORKS AND SACKS" for page in range(22, 32)]
    corpus = read([line for head in heads for line in (head, PROSE * 15)])
    assert set(corpus.units.text) == {(PROSE * 15).strip()}


def test_a_misspelt_running_head_is_left_out_too(read):
    heads = ["THE FERRYMAN"] * 24 + ["THE FERRYNAN"]
    corpus = read([line for head in heads for line in (PROSE * 2, head, "and he counts on.")])
    assert not corpus.units.text.str.contains("FERRY").any()
    assert sections(corpus) == []


def test_a_japanese_e_text_loses_its_readings_and_notes(tmp_path):
    lines = [
        f"［＃８字下げ］{n}［＃「{n}」は中見出し］\n{'船《ふね》は｜朝《あさ》に出る。' * 9}"
        for n in "一二三"
    ]
    (tmp_path / "a.txt").write_text("\n".join([*lines, "底本：「船」"]), encoding="utf-8")
    corpus = sx.read(tmp_path / "a.txt")
    assert set(corpus.units.text) == {"船は朝に出る。"}
    assert sections(corpus) == ["一", "二", "三"]


def test_endnotes_are_known_by_their_ids(tmp_path):
    (tmp_path / "a.html").write_text('<p>We sail.</p><div id="c1fn2"><p>Ibid., p. 148.</p></div>')
    assert sx.read(tmp_path / "a.html").units.text.tolist() == ["We sail."]


def test_an_exported_article_has_its_headline_and_its_last_line(tmp_path):
    titles = ["Rain", "Why the mill is shut, and who is to blame for it.", "Sacks"]
    page = ""
    for day, (title, paper) in enumerate(zip(titles, ["Post", "Bugle", "Star"], strict=True), 1):
        lines = [paper, f"March {day}, 2015", f"Copyright 2015 The {paper} and its heirs"]
        lines += ["Length: 50 words", "Body", PROSE, f"Write to the {paper}", "End of Document"]
        page += f"<h2>{title}</h2>" + "".join(f"<p>{line}</p>" for line in lines)
    (tmp_path / "a.html").write_text(page)
    units = sx.read(tmp_path / "a.html").units
    assert units.label.tolist() == titles
    assert units.text[0] == f"{PROSE.strip()}\n\nWrite to the Post"


def test_minutes_with_dated_reports_are_no_news_export(read):
    lines = talk(["Mayor:", "Clerk:"], 9)
    for day in (2, 4, 9):
        lines += ["REPORT", f"DATED MARCH {day}, 2015", f"Item {day}", f"Chair: {PROSE}"]
    corpus = read(lines)
    assert speakers(corpus) == ["Mayor", "Clerk", "Chair"]


def test_double_spaced_lines_are_joined_even_if_few_end_a_sentence(read):
    lines = textwrap.wrap(f"{PROSE} And so " * 9, 67)
    assert len(read(lines)) < len(lines) / 5


def test_a_note_in_brackets_may_run_over_two_paragraphs(read):
    assert len(read([PROSE, "[The mill burns.", "Ann runs off.]", PROSE, PROSE, PROSE])) == 4


def test_a_chats_caption_stays_without_the_mark_of_its_picture(tmp_path):
    line = "[13/02/2023, 11:48:01] Ann: Our mill \u200eimage omitted\n"
    (tmp_path / "chat.txt").write_text(line * 3, encoding="utf-8")
    assert set(sx.read(tmp_path / "chat.txt").units.text) == {"Our mill"}


def test_a_raised_number_is_no_part_of_its_word(tmp_path):
    (tmp_path / "a.html").write_text("<p>The mill<sup>12</sup> is shut.</p>")
    assert len(sx.read(tmp_path / "a.html").search("mill")) == 1


def test_a_daily_column_keeps_its_title_and_its_subheadings(tmp_path):
    lines = []
    for day in (13, 14, 15):
        lines += [f"Markets to watch on January {day}", "526 words", f"{day} January 2026", "Wire"]
        lines += [
            "Copyright 2026 Wire",
            *[PROSE] * 12,
            "OIL PRICES",
            PROSE,
            "(Compiled by the desk)",
        ]
        lines += [f"Document A{day}"]
    (tmp_path / "a.txt").write_text("\n\n".join(lines))
    units = sx.read(tmp_path / "a.txt").units
    assert units.label[1] == "Markets to watch on January 14"
    assert units.text.str.contains("OIL PRICES").all()


def test_a_japanese_e_text_goes_on_after_the_colophon_of_its_first_work(tmp_path):
    works = ["船［＃注］は朝に出る。", "底本：「船」", *["馬は夜に帰る。"] * 500]
    (tmp_path / "a.txt").write_text("\n".join(works), encoding="utf-8")
    assert sx.read(tmp_path / "a.txt").units.text.tolist().count("馬は夜に帰る。") == 500


def test_a_bracket_that_closes_after_a_heading_does_not_take_the_heading(tmp_path):
    (tmp_path / "a.md").write_text(
        f"{PROSE}\n\n[The mill burns.\n\n# Ferry\n\nAnn runs.]\n\n{PROSE}"
    )
    assert sections(sx.read(tmp_path / "a.md")) == ["Ferry"]


@pytest.mark.parametrize("main", ["main", "div id='content'", "div role='main'"])
def test_a_web_page_loses_what_stands_around_its_main_part(tmp_path, main):
    page = f"<p>Search this site</p><{main}><h1>Ferry</h1><p>{PROSE * 6}</p></{main.split()[0]}>"
    (tmp_path / "a.html").write_text(
        f"<nav>Home</nav>{page}<h2>Share</h2><p>By post</p><p>{PROSE}</p>"
    )
    corpus = sx.read(tmp_path / "a.html", unit="paragraph")
    assert corpus.units.text.tolist() == [(PROSE * 6).strip(), PROSE.strip()]
    assert "around the page's main part (3)" in repr(corpus)


def test_a_list_of_links_is_a_menu_unless_the_page_has_little_else(tmp_path):
    links = "".join(f"<li><a href='{name}'>The {name}</a></li>" for name in ("mill", "quay", "inn"))
    (tmp_path / "a.html").write_text(f"<ul>{links}</ul><p>{PROSE}</p>")
    assert len(sx.read(tmp_path / "a.html", unit="paragraph")) == 1
    (tmp_path / "a.html").write_text(f"<ul>{links}</ul>")
    assert len(sx.read(tmp_path / "a.html", unit="paragraph")) == 3


def test_one_article_of_several_is_not_a_pages_main_part(tmp_path):
    (tmp_path / "a.html").write_text("<nav>Home</nav>" + "<article>We sail.</article>" * 3)
    assert len(sx.read(tmp_path / "a.html", unit="paragraph")) == 3


def test_a_bad_id_in_tei_loses_nothing_but_a_broken_tag_is_refused(tmp_path):
    body = '<p xml:id="1 a">We sail.</p><p xml:id="b">We row.</p><p xml:id="b">We land.</p>'
    (tmp_path / "a.xml").write_text(f"<TEI><text>{body}</text></TEI>")
    assert sx.read(tmp_path / "a.xml").units.text.tolist() == ["We sail.", "We row.", "We land."]
    (tmp_path / "a.xml").write_text(f"<TEI><text>{body}<p></text></TEI>")
    with pytest.raises(sx.SegexploreError, match=r"tag mismatch.*line 1"):
        sx.read(tmp_path / "a.xml")


def test_a_long_interjection_goes_with_the_short_ones(read):
    long = "(Applause from the left – Oswin\nBirch [Millers]: You have forgotten the apples and the flour!)"
    turns = [text for turn in talk(["Mara:", "Ned:"], 3) for text in (turn, "(Applause from all)")]
    assert set(read([*turns, long]).units.text) == {PROSE.strip()}


def test_a_page_number_that_clings_to_its_paragraph_is_left_out(read):
    pages = (f"{PROSE * 2}It goes\n\n{n}\non to the quay." for n in range(11, 30))
    corpus = read([f"{PROSE * 2}It goes", "10", "on to the quay.", *pages])
    assert not corpus.units.text.str.contains(r"\d").any()


def test_a_pictures_caption_is_left_out(tmp_path):
    figures = "<figcaption>A mill</figcaption><div class='figure__caption'>A quay</div>"
    (tmp_path / "a.html").write_text(f"<p>{PROSE}</p>{figures}")
    corpus = sx.read(tmp_path / "a.html", unit="paragraph")
    assert (len(corpus), corpus.left_out) == (1, ("captions (2)",))


def test_a_signed_message_keeps_only_its_own_words(tmp_path):
    (tmp_path / "a.mbox").write_text(
        "From a@example.org Thu Apr  1 00:38:53 2010\nSubject: Ferry\n\n"
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\nWe sail.\n- -- \nMara\n"
        "-----BEGIN PGP SIGNATURE-----\nVersion: 1\n\niD8DBQ\n-----END PGP SIGNATURE-----\n"
    )
    assert sx.read(tmp_path / "a.mbox").units.text.tolist() == ["We sail."]


def test_records_of_fields_between_rules_become_dated_articles(read):
    lines = []
    for day in (13, 14, 15):
        lines += ["_" * 40, f"Ferry news {day}", "Abstract: None.", f"Full text: {PROSE}"]
        lines += [f"Mara: {PROSE}" * (day == 13) or PROSE, PROSE, *["CREDIT: Ned"] * (day == 14)]
        lines += ["Section: Trade", f"Publication\xa0date: Mar\xa0{day}, 2022", "Database: Wire"]
    units = read([*lines, "_" * 40, "Contact us"], unit="auto").units
    assert units.label.tolist() == ["Ferry news 13", "Ferry news 14", "Ferry news 15"]
    assert units.time.dt.day.tolist() == [13, 14, 15]
    assert units.text[1].split() == (PROSE * 3).split()
    assert "Mara:" in units.text[0]


def test_what_many_files_leave_out_is_said_once(tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.html").write_text(f"<p>{PROSE}</p><figcaption>A mill</figcaption>")
    assert sx.read(tmp_path).left_out == ("a.html, b.html and 2 more: captions (4)",)


def test_long_descriptions_in_round_brackets_are_left_out_of_a_films_transcript(read):
    turns = talk(
        ["MARA: (She climbs the mast and looks far out over the grey sea for a sail.)", "NED:"], 24
    )
    assert set(read(turns).units.text) == {PROSE.strip()}


@pytest.mark.parametrize(
    "quotation",
    [
        "----- Message d'origine ----\nDe : Ned\n\nWho sails?",
        "2007/8/3, the ferry list <\nferry at example.org>:\n> Who sails?",
    ],
)
def test_a_quotation_goes_with_the_line_that_announces_it(tmp_path, quotation):
    envelope = "From a@example.org Thu Apr  1 00:38:53 2010\nSubject: Ferry\n\n"
    (tmp_path / "a.mbox").write_text(f"{envelope}We sail.\n\n{quotation}\n")
    assert sx.read(tmp_path / "a.mbox").units.text.tolist() == ["We sail."]


def test_a_file_that_has_only_apparatus_is_not_called_empty(tmp_path):
    (tmp_path / "a.html").write_text("<nav>Home</nav>")
    with pytest.raises(sx.SegexploreError, match="no text but what is left out: navigation"):
        sx.read(tmp_path / "a.html")


def test_an_articles_title_is_neither_a_copyright_line_nor_its_number(read):
    titles = ["FERRY LATE", "MILL BURNS", "INN OPENS"]
    lines = []
    for number, title in enumerate(titles, 1):
        lines += [f"{number} of 3 DOCUMENTS", "The Wire", f"November {number}, 2000", title]
        lines += ["LENGTH: 93 words", PROSE, "LANGUAGE: English", "Copyright 2000 WIRE NEWSPAPERS"]
    assert read(lines, unit="auto").units.label.tolist() == titles


def test_an_index_at_the_end_of_a_plain_text_is_left_out(read):
    entries = [f"Apples of kind {chr(97 + n)}, {n + 3}, {n + 40}" for n in range(25)]
    corpus = read([*under(["Chapter 1", "Chapter 2"] * 3), "INDEX", *entries, PROSE])
    assert corpus.units.text.tolist() == [PROSE.strip()] * 19


def test_a_speakers_own_aside_and_a_writers_own_divider_stay(read, tmp_path):
    aside = "Ned: We moved (my mother had just lost her work at the mill) in May."
    assert "my mother" in read([*["Mara: Why?", "Ned: Well."] * 3, aside]).units.text.iloc[-1]
    body = "Hello,\n\n---- Meeting notes ----\nDate: 3 May\nWe agreed to sail."
    (tmp_path / "a.mbox").write_text(
        f"From a@example.org Thu Apr  1 00:38:53 2010\nSubject: A\n\n{body}"
    )
    assert sx.read(tmp_path / "a.mbox").units.text.tolist() == [body]


def test_the_licence_goes_though_its_mark_stands_under_the_index(tmp_path):
    body = "".join(f"<h2>{title}</h2><p>{PROSE * 4}</p>" for title in ("Mill", "Ferry", "Home"))
    ending = (
        "<h2>Index</h2><p>Flour, 3</p><p>*** END OF THE PROJECT GUTENBERG EBOOK MILL ***</p>"
        "<h2>The full licence</h2><p>You may copy it.</p>"
    )
    assert sections(sx.read(epub_of(tmp_path, body + ending))) == ["Mill", "Ferry", "Home"]


def test_footnotes_go_wherever_they_stand_and_are_named_once(tmp_path):
    notes = "<h2>Footnotes</h2><p>See the almanac.</p>"
    body = "".join(f"<h2>{name}</h2><p>{PROSE}</p>{notes}" for name in ("Mill", "Ferry", "Home"))
    corpus = sx.read(epub_of(tmp_path, body), unit="paragraph")
    assert corpus.units.text.tolist() == [PROSE.strip()] * 3
    assert repr(corpus).count("Footnotes") == 1


def test_references_go_with_their_kinds_but_not_with_an_appendix(tmp_path):
    sources = "<p>Harbour Board. Tides. 1961.</p>" * 3
    references = f"<h2>Works Cited</h2><h2>Newspapers</h2>{sources}<h2>Reports</h2>{sources}"
    body = f"<h2>Mill</h2><p>{PROSE * 4}</p>{references}<h2>Appendix</h2><p>{PROSE}</p>"
    assert sections(sx.read(epub_of(tmp_path, body))) == ["Mill", "Appendix"]


def test_a_paragraph_that_a_notes_mark_points_to_is_a_note(tmp_path):
    chapter = (
        f'<p>{PROSE}<a href="#c1note1">1</a></p><p><a id="c1note1">1</a>. See the almanac.</p>'
    )
    (tmp_path / "a.html").write_text(f'{chapter}<p><a id="note7"></a>The ferry is late.</p>')
    texts = sx.read(tmp_path / "a.html", unit="paragraph").units.text
    assert texts.tolist() == [f"{PROSE}1", "The ferry is late."]


def test_long_entries_that_lead_to_pages_go_but_the_first_heading_stays(read):
    titles = ["The Ferry", "The Mill", "The Market", "The Flood", "The Bridge", "The Road"]
    entries = [f"{title} {'. ' * 60}\t{page}" for page, title in enumerate(titles, start=3)]
    corpus = read([*entries, *under(f"Chapter {n}" for n in range(1, 7))])
    assert (len(sections(corpus)), set(corpus.units.text)) == (6, {PROSE.strip()})


def test_a_pages_number_goes_with_the_notice_after_it(read):
    footers = [f"Page {n} of 12 © Ferry Lines. All rights reserved." for n in range(1, 13)]
    pages = [PROSE + ("\n" if n % 5 else "\n\n") + footer for n, footer in enumerate(footers)]
    assert set(read(pages).units.text) == {PROSE.strip()}


def test_a_file_whose_text_is_all_left_out_is_not_called_empty(tmp_path):
    (tmp_path / "1.html").write_text(f'<body epub:type="frontmatter"><p>{PROSE}</p></body>')
    (tmp_path / "2.html").write_text(f"<p>{PROSE}</p>")
    summary = repr(sx.read(tmp_path))
    assert "1.html: front and back matter" in summary
    assert "empty" not in summary


def test_a_note_that_is_hidden_already_takes_no_text_with_it(tmp_path):
    note = '<div class="footnote"><p><a id="Footnote_1"></a>1 See the almanac.</p></div>'
    (tmp_path / "a.html").write_text(
        f'<p>{PROSE}<a href="#Footnote_1"></a></p>{note}<p>2 {PROSE}</p>'
    )
    assert len(sx.read(tmp_path / "a.html", unit="paragraph")) == 2


def test_one_chapter_on_footnotes_and_an_appendix_with_a_year_stay(tmp_path):
    chapters = "".join(
        f"<h2>{name}</h2><p>{PROSE * 4}</p>" for name in ("Mill", "Footnotes", "Ferry")
    )
    references = "<h2>References</h2><h3>Books</h3><p>Harbour Board. Tides. 1961.</p>"
    body = f"{chapters}{references}<h2>Appendix</h2><p>The ferry was built in 1961.</p>"
    assert sections(sx.read(epub_of(tmp_path, body))) == ["Mill", "Footnotes", "Ferry", "Appendix"]


def test_a_list_of_footnotes_goes_and_the_text_after_it_stays(read):
    notes = [
        "FOOTNOTES:",
        "[1] See the almanac.",
        "It has the tides.",
        "[2] See the ledger.",
        PROSE,
    ]
    book = [line for n in (1, 2, 3) for line in (*under([f"Chapter {n}"]), *notes)]
    assert read(book).units.text.tolist() == [PROSE.strip()] * 12


def test_descriptions_in_italics_are_no_speech(read):
    turns = [own for turn in talk(["Ann:", "Tom:"]) for own in (turn, "_Ann shuts the door._")]
    assert read(turns).units.text.tolist() == [PROSE.strip()] * 12


def test_a_song_in_italics_is_no_direction(read):
    song = "_And let the ferry sail,\nAnd let the miller sing,\nA sack is but a sack._"
    play = [
        "ACT I",
        *talk(["ANN.", "TOM."]),
        song,
        "_A bell rings._",
        "ACT II",
        *talk(["ANN.", "TOM."]),
    ]
    text = " ".join(read(play).units.text)
    assert ("miller sing" in text, "bell rings" in text) == (True, False)


def test_speech_right_under_an_exit_stays(read):
    play = [
        "ACT I",
        *talk(["ANN.", "TOM."]),
        "Exit ANN\nNow I am alone.",
        "ACT II",
        *talk(["ANN.", "TOM."]),
    ]
    assert read(play).units.iloc[12][["speaker", "text"]].tolist() == ["TOM", "Now I am alone."]


def test_a_screenplays_action_stays_though_it_is_set_as_speech(read):
    speeches = [f"{' ' * 20}{name}\n{' ' * 10}The ferry is late." for name in ("MARA", "OSWIN") * 6]
    film = ["INT. MILL - DAY", *speeches, f"{' ' * 10}Mara leaves.", "EXT. QUAY - DAY", *speeches]
    units = read(film).units
    assert units.speaker[units.text == "Mara leaves."].isna().tolist() == [True]


def test_translations_in_italics_stay(read):
    turns = [own for turn in talk(["Ann:", "Tom:"]) for own in (turn, "_The ferry is late._")]
    assert len(read(turns)) == 24


def test_a_speech_whose_cue_was_missed_is_no_direction(read):
    turns = talk(["ANNE", "MILLER"], 12)
    play = [
        "ACT I",
        *turns,
        "ANNE, writing ...the tide...",
        "ACT II",
        *turns,
        "ANNE, MILLER and all go out.",
    ]
    text = " ".join(read(play).units.text)
    assert ("the tide" in text, "go out" in text) == (True, False)
