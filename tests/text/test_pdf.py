"""A PDF is read by the type and the place of its lines."""

import fpdf

import segexplore as sx

SENTENCE = "The ferry brings apples and flour to the market, and the miller counts his sacks. "
TITLES = ["Harbour", "Mills and sacks", "What the market sells"]


def write(document, text, size=11, style="", space=0):
    document.set_font("helvetica", style, size)
    document.multi_cell(0, size / 2, text, new_x="LMARGIN", new_y="NEXT")
    document.ln(space)


def read(document, folder):
    document.output(folder / "report.pdf")
    return sx.read(folder / "report.pdf", unit="paragraph")


def test_bold_titles_spaced_paragraphs_and_footnotes(tmp_path):
    document = fpdf.FPDF()
    document.add_page()
    for number, title in enumerate([*TITLES, "Notes"], 2):
        write(document, f"{title} {'.' * 40} {number}")
    paragraphs = [f"On {title}: {SENTENCE * n}".strip() for title in TITLES for n in (6, 7)]
    for number, title in enumerate(TITLES):
        document.add_page()
        write(document, title, style="B", space=4)
        for paragraph in paragraphs[2 * number : 2 * number + 2]:
            write(document, paragraph, space=4)
        write(document, f"Table {number + 1}: sacks", style="B")
        document.set_y(250 - 5 * number)
        write(document, f"{number + 1} See the ledger of {title}.", size=10)
    units = read(document, tmp_path).units
    units = units[~units.text.str.startswith("Table")]
    assert units.text.tolist() == paragraphs
    assert units.section.unique().tolist() == TITLES


def test_bold_names_are_speakers_and_numbers_in_the_margin_are_left_out(tmp_path):
    document = fpdf.FPDF()
    for page in range(3):
        document.add_page()
        document.ln(4 * page)
        for turn in range(6):
            write(document, ("Mara", "Oswin")[turn % 2], style="B")
            write(document, f"{'Well, ' * page}{SENTENCE * 7}", space=4)
        for turn in range(6):
            document.text(2, 15 + 40 * turn, str(100 + 6 * page + turn))
    units = read(document, tmp_path).units
    assert units.speaker.tolist() == ["Mara", "Oswin"] * 9
    assert not units.text.str.contains(r"\d").any()


def test_a_table_of_texts_is_doubted(tmp_path):
    document = fpdf.FPDF()
    document.add_page()
    document.set_font("helvetica", size=11)
    with document.table([[SENTENCE * 2] * 3] * 4, first_row_as_headings=False):
        pass
    assert "side by side" in read(document, tmp_path).doubts[0]


def test_a_numbered_title_at_the_top_of_some_pages_is_no_running_head(tmp_path):
    document = fpdf.FPDF()
    titles = [f"Interview {number}" for number in range(1, 6)]
    for number, title in enumerate(titles):
        document.add_page()
        write(document, title, size=16, space=4)
        write(document, f"{'Well, ' * number}{SENTENCE * (70 if number == 1 else 9)}")
    assert read(document, tmp_path).units.section.unique().tolist() == titles


def test_a_screenplays_speech_is_told_from_its_action_by_the_indents(tmp_path):
    document = fpdf.FPDF()
    document.add_page()
    document.set_font("courier", size=12)

    def put(text, indent, space=5):
        document.set_x(30 + 2.54 * indent)
        document.cell(0, 5, text, new_y="NEXT")
        document.ln(space)

    for number, place in enumerate(["EXT. QUAY - DAY", "INT. MILL - DAY"] * 3):
        put(place, 0)
        for name in ("MILLER", "PILOT"):
            put(name, 22, space=0)
            put(f"I have {number + 2} sacks for the {name.lower()}.", 10)
            for step in ("comes in", "turns", "ties up"):
                put(f"The ferry {step} while the {name.lower()} waits for sack {number}.", 0)
    units = read(document, tmp_path).units
    is_spoken = units.text.str.startswith("I have")
    assert units.speaker[is_spoken].tolist() == ["MILLER", "PILOT"] * 6
    assert units.speaker[~is_spoken].isna().all()


def test_accents_that_are_drawn_apart_are_put_on_their_letters(tmp_path):
    document = fpdf.FPDF()
    document.add_page()
    document.set_font("helvetica", size=12)
    line = "Die Fahre bringt Mehl fur den Markt."
    document.text(20, 30, line)
    for before in ("Die F", "Die Fahre bringt Mehl f"):
        document.text(20.4 + document.get_string_width(before), 30, "¨")
    assert read(document, tmp_path).units.text.tolist() == ["Die Fähre bringt Mehl für den Markt."]


def test_a_programs_own_bookmarks_are_no_headings(tmp_path):
    document = fpdf.FPDF()
    for number, title in enumerate(TITLES):
        document.add_page()
        document.start_section(f"Turn00{number}")
        write(document, title, size=16, space=4)
        write(document, f"On {title}: {SENTENCE * 9}")
    assert read(document, tmp_path).units.section.unique().tolist() == TITLES


def test_a_double_spaced_heading_keeps_both_its_lines(tmp_path):
    document = fpdf.FPDF()
    opening = "The long road of apples from orchards down to the"
    for title in TITLES:
        document.add_page()
        document.ln(len(title))
        write(document, f"{title}: {opening}", size=14, style="B", space=4)
        write(document, f"Quay of {title}", size=14, style="B", space=4)
        write(document, f"On {title}: {SENTENCE * 30}")
    wanted = [f"{title}: {opening} Quay of {title}" for title in TITLES]
    assert read(document, tmp_path).units.section.unique().tolist() == wanted


def test_references_under_a_plain_title_are_left_out_but_not_what_follows_them(tmp_path):
    document = fpdf.FPDF()
    document.add_page()
    write(document, SENTENCE * 150, space=4)
    write(document, "Bibliografía", space=4)
    for year in range(1990, 1996):
        write(document, f"Harbour Board. {year}. Sacks and Ferries.", space=4)
    write(document, f"Appendix on apples. {SENTENCE * 30}")
    text = " ".join(read(document, tmp_path).units.text)
    assert "Harbour Board" not in text
    assert "Appendix on apples" in text


def test_a_head_that_changes_with_its_section_is_known_by_the_pages_number(tmp_path):
    document = fpdf.FPDF()
    for page in range(1, 10):
        document.add_page()
        write(document, f"{page + 20} {TITLES[(page - 1) // 3].upper()}", space=4)
        write(document, f"{'Well, ' * page}{SENTENCE * 9}")
    assert not read(document, tmp_path).units.text.str.contains(r"\d").any()


def test_bold_lines_of_the_contents_are_no_headings(tmp_path):
    document = fpdf.FPDF()
    document.add_page()
    for number, title in enumerate([*TITLES, "Open questions"], 2):
        write(document, f"{title} {number}", style="B", space=4)
    for title in TITLES:
        document.add_page()
        write(document, title, style="B", space=4)
        write(document, f"On {title}: {SENTENCE * 30}")
    assert read(document, tmp_path).units.section.dropna().unique().tolist() == TITLES


def test_a_footer_of_two_lines_goes_whole(tmp_path):
    document = fpdf.FPDF()
    for page in range(6):
        document.add_page()
        write(document, f"{'Well, ' * page}{SENTENCE * (9 + 2 * page)}")
        document.text(20, 280, "Disclaimer: this copy is for information")
        document.text(20, 285, "purposes only.")
    assert not read(document, tmp_path).units.text.str.contains("purposes|Disclaimer").any()


def test_a_watermark_is_no_text(tmp_path):
    document = fpdf.FPDF()
    for number in range(6):
        document.add_page()
        write(document, "Tide " * 3 * number + SENTENCE * 9, space=60 + 9 * number)
        write(document, "DRAFT", size=80)
    assert read(document, tmp_path).search("draft").empty


def test_a_title_that_was_drawn_last_still_opens_its_page(tmp_path):
    document = fpdf.FPDF()
    for number, title in enumerate(TITLES):
        document.add_page()
        document.set_y(40 + 5 * number)
        write(document, f"On {title}: {SENTENCE * 14}")
        document.set_y(15)
        write(document, title, size=24)
    assert read(document, tmp_path).units.section.tolist() == TITLES


def test_letters_that_are_thickened_by_an_outline_are_bold(tmp_path):
    document = fpdf.FPDF()
    for number, title in enumerate(TITLES):
        document.add_page()
        document.ln(5 * number)
        write(document, f"Before {title}: {SENTENCE * 7}", space=4)
        with document.local_context(text_mode="FILL_STROKE"):
            write(document, title)
        write(document, f"On {title}: {SENTENCE * 7}")
    assert read(document, tmp_path).units.section.dropna().unique().tolist() == TITLES


def test_a_title_in_very_large_type_may_fill_many_lines(tmp_path):
    document = fpdf.FPDF()
    titles = [
        f"We will\nmend all\nthe {thing}\nof {town}"
        for thing, town in [("mills", "Aarn"), ("quays", "Bree")]
    ]
    for number, title in enumerate(titles):
        document.add_page()
        document.ln(20 * number)
        write(document, title, size=30, space=4)
        write(document, f"Part {number} of it: {SENTENCE * 30}")
    assert read(document, tmp_path).units.section.unique().tolist() == [
        " ".join(own.split()) for own in titles
    ]
