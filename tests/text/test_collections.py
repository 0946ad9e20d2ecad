"""Several texts as one, their columns, and the reading of speakers, headings and dates."""

import json

import openpyxl
import pandas as pd
import pytest

import segexplore as sx
from segexplore.text.units.dates import parse_times

BOOK = "Chapter 1\n\nThe whale swam.\n\nThe ship sank.\n\nChapter 2\n\nThe crew slept."


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_text(content, encoding="utf-8")
    return sx.read(tmp_path / name, **options)


def test_a_folder_keeps_each_files_sections_and_its_name_still_works(tmp_path):
    for name in ("a", "a b"):
        (tmp_path / f"{name}.txt").write_text(BOOK)
    (tmp_path / "about.csv").write_text("filename,party\na.txt,Whig\na b,Tory\n")
    corpus = sx.read(tmp_path)
    assert corpus.units.section.unique().tolist()[:3] == [
        "a, Chapter 1",
        "a, Chapter 2",
        "a b, Chapter 1",
    ]
    assert (
        corpus.between("a") == corpus.where(section="a") == corpus.where(party="Whig") == corpus[:3]
    )
    assert corpus[corpus.units.source == "a b"] == corpus[3:]


def test_concat_and_columns(bible):
    mark = bible.between("Mark")
    jude = bible.between("Jude")
    both = sx.Corpus.concat({"Mark": mark, "Letter": jude})
    assert (both.units.label[0], both.units.section.iloc[-1]) == ("Mark 1:1", "Letter, Jude")
    assert both.tokens(len(mark)) == jude.tokens(0)
    dated = both.with_columns(
        pd.DataFrame({"source": ["Letter.txt", "Mark"], "year": [1600, 1700]}), on="source"
    )
    assert (dated.units.source[0], dated.units.time[0].year, dated.tokens(0)) == (
        "Letter",
        1600,
        jude.tokens(0),
    )
    with pytest.raises(sx.SegexploreError, match="2 values"):
        both.with_columns({"n": [1, 2]})


def test_corrected_sections_correct_the_labels(tmp_path):
    corpus = read(tmp_path, "a.txt", BOOK).with_sections({0: "Calm", 1: "Storm"})
    assert corpus.units.label.tolist() == ["Calm ¶1", "Storm ¶1", "Storm ¶2"]


def test_a_title_and_a_table_of_contents_name_no_section(tmp_path):
    chapters = "".join(
        f"<h2>Chapter {n}</h2><p>Book I. This whale is the largest of all.</p>" for n in (1, 2, 3)
    )
    corpus = read(tmp_path, "a.html", f"<h1>The Whale</h1>{chapters}<h2>Chapter 3</h2><p>More.</p>")
    assert corpus.units.section.unique().tolist() == [
        "Chapter 1",
        "Chapter 2",
        "Chapter 3",
        "Chapter 3 (2)",
    ]
    listed = "Chapter 1\n\nChapter 2\n\nEpilogue\n\nA note.\n\n" + BOOK + "\n\nEpilogue\n\nThe end."
    assert read(tmp_path, "a.txt", listed).units.section.tolist()[::4] == [None, "Epilogue"]


def test_an_unrecognised_turn_goes_to_nobody(tmp_path):
    turns = [
        "Chair: Good morning.",
        "van der Berg: Hello.",
        "And more.",
        "Chair: Go on.",
        "Note: the tape ends.",
    ]
    turns += ["van der Berg: Yes.", "Chair: Next.", "a man at the back: No.", "van der Berg: So."]
    corpus = read(tmp_path, "a.txt", "\n\n".join(turns), unit="speech")
    berg = "van der Berg"
    assert corpus.units.speaker.tolist() == [
        "Chair",
        berg,
        "Chair",
        None,
        berg,
        "Chair",
        None,
        berg,
    ]
    assert corpus.units.text[1] == "Hello. And more."


def test_prose_in_a_play_is_cited_by_line(tmp_path):
    speech = '<sp><speaker>A</speaker><p><lb n="1.1.1"/>Who is <lb n="1.1.2"/>there?</p><l n="1.1.3">Stand.</l></sp>'
    play = f'<TEI><text><div type="act" n="1">{speech}</div></text></TEI>'
    assert read(tmp_path, "a.xml", play).units.label[1] == "Act 1 line 1.1.2"
    assert read(tmp_path, "a.xml", play, unit="paragraph").units.text[0] == "Who is there?"
    assert read(tmp_path, "a.xml", play, unit="speech").units.text.tolist() == [
        "Who is there? Stand."
    ]


@pytest.mark.parametrize(
    "written",
    [
        "3. März 2021",
        "mercredi 3 mars 2021",
        "3 de marzo de 2021",
        "3 марта 2021 г.",
        "2021年3月3日",
        "3 Mart 2021",
        "Mar 3, 2021",
    ],
)
def test_months_in_other_languages(written):
    assert [str(time)[:10] for time in parse_times([written, "0000-00-00"])] == [
        "2021-03-03",
        "NaT",
    ]


@pytest.mark.parametrize(
    "written", ["2021-03-03 10:00 IST", "1850-1855", "3 listopada 2021", "3 March"]
)
def test_a_doubtful_date_is_refused(written):
    with pytest.raises(sx.SegexploreError, match="Cannot read"):
        parse_times([written])


def test_tables_say_what_they_chose_and_left_out(tmp_path):
    corpus = read(
        tmp_path,
        "a.csv",
        "year,month,body,n\n2020,3,The whale swam,1\n2021,4,It sank,2\nTotal,,,3\n",
    )
    assert corpus.units.time.dt.month.tolist() == [3, 4]
    assert "text from 'body', dates from 'year + month'" in repr(corpus)
    assert corpus.left_out == ("the totals row",)
    with pytest.raises(sx.SegexploreError, match="'text' is empty"):
        read(tmp_path, "a.csv", "title,text,id\nThe whale swam,,1\n")


def test_awkward_sizes(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "text"], [1, "The whale swam"]):
        book.active.append(row)
    book.active["XFD1048576"] = "stray"
    book.save(tmp_path / "a.xlsx")
    assert sx.read(tmp_path / "a.xlsx").units.text.tolist() == ["The whale swam"]
    lines = "\n".join(json.dumps({"text": "whale", f"key{n}": n}) for n in range(500))
    assert "key1" not in read(tmp_path, "a.jsonl", lines).units
    for depth in (150, 100_000):
        with pytest.raises(sx.SegexploreError, match="limit"):
            read(tmp_path, "a.json", '[{"text": "a", "b": ' + "[" * depth + "]" * depth + "}]")


def test_an_envelope_needs_no_date_and_prose_is_no_envelope(tmp_path):
    message = (
        "From x\nDate: 1 Jan 2020 10:00 +0000\nSubject: a\n\nHello\n\nFrom here\nNote: go on\n\n"
    )
    (tmp_path / "a.mbox").write_text(2 * message)
    assert [text.split()[-1] for text in sx.read(tmp_path / "a.mbox").units.text] == ["on", "on"]


def test_ragged_tabs_are_doubted(tmp_path):
    rows = ["# Exported today", "# By hand", "date\ttext", "1\t2020\tA whale", "2\t2021\tA ship\tx"]
    assert "tabs" in read(tmp_path, "a.tsv", "\n".join(rows)).doubts[0]


def test_text_before_the_first_envelope_is_doubted(tmp_path):
    message = "From x\nDate: 1 Jan 2020 10:00 +0000\nSubject: a\n\nHello\n\n"
    assert not read(tmp_path, "a.mbox", message * 2).doubts
    assert "left out" in read(tmp_path, "a.mbox", message[1:] + message).doubts[0]


def test_a_signature_with_no_mark_is_known_by_its_repetition(tmp_path):
    bodies = [f"The ferry was {minutes} minutes late." for minutes in range(5)]
    header = "From a@example.org Mon Jan  4 10:00:00 2010\nFrom: a@example.org\nSubject: Ferry\n\n"
    quotation = "Le 3 janv. 2010, le port a ?crit :\n> Est-il en retard ?"
    messages = [f"{header}{body}\n\nHarbour Office\nQuay 4\n\n{quotation}\n" for body in bodies]
    (tmp_path / "list.mbox").write_text("\n".join(messages))
    assert sx.read(tmp_path / "list.mbox").units.text.tolist() == bodies


def test_a_lists_footer_and_an_unusual_announcement_of_a_quotation_are_left_out(tmp_path):
    bodies = [f"The ferry was {minutes} minutes late." for minutes in range(6)]
    quotation = "News of 3 Jan 2010 at 10:15,\nin which <port@example.org> asks...\n> Is it late?"
    messages = [
        f"From a{n}@example.org Mon Jan  4 10:00:00 2010\nFrom: a{n}@example.org\n\n"
        f"{quotation}\n{body}\n-\nTo leave this list, write to its keeper.\n"
        for n, body in enumerate(bodies)
    ]
    (tmp_path / "list.mbox").write_text("\n".join(messages))
    assert sx.read(tmp_path / "list.mbox").units.text.tolist() == bodies


def test_a_list_of_whole_texts_inside_a_record_gives_the_rows(tmp_path):
    speeches = [f"The ferry was late by {minutes} minutes on that day." for minutes in range(4)]
    records = [{"party": "A", "speeches": speeches[:3]}, {"party": "B", "speeches": speeches[3:]}]
    (tmp_path / "house.json").write_text(json.dumps(records))
    units = sx.read(tmp_path / "house.json").units
    assert (units.text.tolist(), units.party.tolist()) == (speeches, list("AAAB"))


def test_a_first_row_that_is_like_the_others_is_no_header(tmp_path):
    rows = [f"the ferry was {n} minutes late,{('joy', 'anger')[n % 2]},quay" for n in range(9)]
    (tmp_path / "posts.csv").write_text("\n".join(rows))
    corpus = sx.read(tmp_path / "posts.csv")
    assert corpus.units.text.tolist() == [row.split(",")[0] for row in rows]
    assert "first row" in corpus.doubts[0]


@pytest.mark.parametrize(
    "content",
    [
        "text,date,\nWhales swim far,2020-01-01,0\nShips sink,2020-01-02,1\n",
        "text,,speaker\nWhales swim far,0,Ann\nShips sink,1,Ben\n",
        "text,\nWhales swim far,0\nShips sink,1\n",
        "Sea stories,\ntext,2020\nWhales swim far,5\nShips sink,6\n",
    ],
)
def test_the_header_is_found_wherever_a_column_has_no_name(tmp_path, content):
    path = tmp_path / "sea.csv"
    path.write_text(content)
    assert list(sx.read(path).units.text) == ["Whales swim far", "Ships sink"]


def test_of_two_columns_named_like_dates_the_readable_one_is_taken(tmp_path):
    rows = [f"{year} (14th) Fair,{year},The ferry was late." for year in (1941, 1942)]
    (tmp_path / "fairs.csv").write_text("\n".join(["Year,year_standard,text", *rows]))
    assert sx.read(tmp_path / "fairs.csv").units.time.dt.year.tolist() == [1941, 1942]


def test_json_may_have_each_value_in_a_list_or_its_texts_under_their_titles(tmp_path):
    texts = {
        f"Day {n}": f"On day {n} the ferry brings apples and flour to the market." for n in range(5)
    }
    listed = [{"title": [title], "text": [text]} for title, text in texts.items()]
    for content in (listed, texts):
        units = read(tmp_path, "a.json", json.dumps(content)).units
        assert dict(zip(units.label, units.text, strict=True)) == texts


def test_thousands_of_columns_get_a_short_question(tmp_path):
    with pytest.raises(sx.SegexploreError, match="and 1,970 more"):
        read(tmp_path, "a.json", json.dumps({f"key{n}": "one word" for n in range(2000)}))


def test_a_surveys_header_may_have_a_long_task_beside_its_questions(tmp_path):
    header = f"Who sails?,{'Describe the crossing. ' * 9}"
    corpus = read(tmp_path, "a.csv", f"{header}\nMara,We sail at dawn with apples and flour.\n")
    assert corpus.units.text.tolist() == ["We sail at dawn with apples and flour."]


def test_a_column_of_names_that_end_in_a_year_is_no_date(tmp_path):
    corpus = read(
        tmp_path, "a.csv", "president_year,text\nQuezon-1935,We sail.\nRoxas-1946,We row."
    )
    assert corpus.units.time.isna().all()


def test_nul_bytes_that_pad_a_files_end_are_no_harm(tmp_path):
    corpus = read(tmp_path, "a.txt", "The ferry brings apples and flour.\n" * 40 + "\0" * 4)
    assert set(corpus.units.text) == {"The ferry brings apples and flour."}


def test_the_parts_of_a_shared_verse_have_one_number(tmp_path):
    verses = '<l n="38" part="Y">Who?</l><l part="Y">I.</l><l>We sail.</l><l n="40">We row.</l>'
    corpus = read(tmp_path, "a.xml", f"<TEI><text>{verses}</text></TEI>")
    assert corpus.units.label.tolist() == ["line 38", "line 38", "line 39", "line 40"]


def test_an_export_keeps_long_titles_and_the_turns_of_a_broadcast(tmp_path):
    prose = "The ferry brings apples and flour to the market, and the miller counts his sacks."
    titles = [f"Ferry News {word}" for word in ("Early", "Late", "Again", "Anew")]
    titles += ["Is the ferry going to be late again?", "The Ferry, the Mill and the Market " * 2]
    turns = ["HOST: Good morning.", "GUEST: The tide is high."] * 3
    articles = [
        f"{title}\nWire\nMay {day}, 2017 Monday\n\nLength: {day}0 words\n\nBody\n\n"
        + "\n\n".join([prose, *turns * (day == 2), prose])
        + f"\n\nLoad-Date: June {day}, 2017\n\nEnd of Document"
        for day, title in enumerate(titles, start=1)
    ]
    (tmp_path / "a.txt").write_text("\n\n".join(articles))
    units = sx.read(tmp_path / "a.txt").units
    assert units.label.tolist() == [title.strip() for title in titles]
    assert units.text[1].split("\n\n") == [prose, *turns, prose]


def test_the_year_and_the_speaker_may_be_named_in_dutch(tmp_path):
    rows = "De veerboot is laat.,1984.0,Beëdigde\nHet meel is op.,n/a,Bee\u0308digde\n"
    (tmp_path / "a.csv").write_text(f"Tekst,Jaar,Spreker\n{rows}", encoding="utf-8")
    units = sx.read(tmp_path / "a.csv").units
    assert (units.time[0].year, set(units.speaker)) == (1984, {"Beëdigde"})


@pytest.mark.filterwarnings("error")
def test_hundreds_of_columns_bring_no_warning(tmp_path):
    columns = {f"c{number}": [number] for number in range(200)}
    pd.DataFrame({"text": ["The ferry is late."]} | columns).to_csv(tmp_path / "a.csv", index=False)
    assert sx.read(tmp_path / "a.csv").units.c199.tolist() == ["199"]


@pytest.mark.parametrize(
    ("cells", "time"), [("2019/2020,x", None), ("2019,2019-05-04", pd.Timestamp("2019-05-04"))]
)
def test_a_foreign_year_column_yields_to_full_dates_and_is_never_an_error(tmp_path, cells, time):
    (tmp_path / "a.csv").write_text(f"texto,ano,data\nO barco chegou tarde.,{cells}\n")
    assert sx.read(tmp_path / "a.csv").units.time.dropna().tolist() == ([time] if time else [])


def test_short_texts_are_read_from_a_list_that_has_long_ones_elsewhere(tmp_path):
    said = [["The ferry brings apples and flour to the market.", "It is late again today, I fear."]]
    said += [["Thanks!"], ["Yes.", "No."], "Well."]
    (tmp_path / "a.json").write_text(json.dumps([{"text": own} for own in said]))
    assert sx.read(tmp_path / "a.json").units.text.tolist()[2:] == [
        "Thanks!",
        "Yes.",
        "No.",
        "Well.",
    ]


def test_a_quoted_mail_goes_whatever_the_language_of_its_rule(tmp_path):
    head = "From a@example.org Mon Jan  5 10:00:00 2009\nFrom: a@example.org\nSubject: Bac\n\n"
    quoted = "-----Message d'origine-----\nDe?: b@example.org\n\nLe bac est-il parti?\n"
    (tmp_path / "a.mbox").write_text(f"{head}Il est en retard.\n\n{quoted}")
    assert sx.read(tmp_path / "a.mbox").units.text.tolist() == ["Il est en retard."]


@pytest.mark.parametrize("header", ["Speaker", "SPEAKER"])
def test_the_speakers_column_may_be_named_in_any_case(tmp_path, header):
    (tmp_path / "a.csv").write_text(f"{header},Text\nAnn:,Where is the ferry?\nTom:,It is late.\n")
    corpus = sx.read(tmp_path / "a.csv")
    assert corpus.units.speaker.tolist() == corpus.units[header].tolist() == ["Ann", "Tom"]
    renamed = corpus.with_columns({header: {"Tom": "Thomas"}}, on=header)
    for name in ("speaker", "Speaker", "SPEAKER"):
        assert len(renamed.where(**{name: "Thomas"})) == 1


def test_rules_and_fences_are_no_rows(tmp_path):
    (tmp_path / "a.csv").write_text("```csv\nid,text\n--,----\n1,The ferry is late.\n2,-\n```\n")
    corpus = sx.read(tmp_path / "a.csv")
    assert corpus.units.text.tolist() == ["The ferry is late.", "-"]
    assert "rows of nothing but dashes or the like (2)" in corpus.left_out


def test_an_unreadable_date_names_its_column_and_the_way_round(tmp_path):
    (tmp_path / "a.csv").write_text("text,Year\nThe ferry is late.,1991\nIt sank.,1992-1999\n")
    with pytest.raises(sx.SegexploreError, match=r"in 'Year'.*'1992-1999'.*time=False"):
        sx.read(tmp_path / "a.csv")
    assert len(sx.read(tmp_path / "a.csv", time=False)) == 2


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mailbox_saved_as_text_may_have_any_line_ends(tmp_path, line_end):
    message = "From a@example.org Mon Mar  1 09:00:00 2021\nSubject: Kiln\n\nIt was lit.\n\n"
    (tmp_path / "a.txt").write_text(message * 2, newline=line_end)
    assert sx.read(tmp_path / "a.txt").units.text.tolist() == ["It was lit."] * 2


def test_a_headline_may_be_shorter_than_the_sources_name_or_begin_as_a_field(tmp_path):
    titles = ["Mill burns", "Ferry late", "Quay mended", "Fog lifts"]
    titles += [f"Rowing: Aarn is out in round {number} of the cup" for number in (1, 2)]
    prose = "The ferry brings apples and flour to the market, and the miller counts his sacks."
    articles = [
        f"{day} of 6 DOCUMENTS\n\nThe Harbour and Estuary Press\n\nMarch {day}, 2013\n\n{title}\n\n"
        f"LENGTH: {day}0 words\n\n{prose}\n\nLANGUAGE: ENGLISH\n\n"
        for day, title in enumerate(titles, start=1)
    ]
    (tmp_path / "a.txt").write_text("".join(articles))
    assert sx.read(tmp_path / "a.txt").units.label.tolist() == titles
