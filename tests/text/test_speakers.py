"""Speakers are found by the cues in which they take turns."""

import json
import textwrap

import pandas as pd
import pytest

import segexplore as sx
from segexplore.text.files.structure.speakers.labels import is_name
from tests.text.layouts import PROSE, sections, speakers, talk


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


def test_a_speaker_of_one_speech_is_known_by_the_words_of_other_names(read):
    names = ["First Witch", "Second Witch", "First Lord"] * 4 + ["Second Lord"]
    assert speakers(read([part for name in names for part in (name, PROSE)]))[-1] == "Second Lord"


def test_youtube_captions_are_read(tmp_path):
    (tmp_path / "a.sbv").write_text(
        "0:00:01.000,0:00:02.500\nThe ferry\n\n0:00:02.500,0:00:04.000\nis late.\n"
    )
    assert sx.read(tmp_path / "a.sbv").units.text.tolist() == ["The ferry is late."]


def test_initials_that_are_numerals_and_a_second_style_of_cue_are_speakers(read):
    assert speakers(read(talk(["I –", "C –"], 10))) == ["I", "C"]
    corpus = read(talk(["ANNA.", "BEN.", "ANNA.", "BEN.", "ANNA -- [softly.] --"], 9))
    assert (corpus.units.speaker.value_counts()["ANNA"], corpus.doubts) == (27, ())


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


def test_a_label_that_nobody_answers_is_no_speaker(read):
    advice = [line for _ in range(30) for line in (PROSE, PROSE, PROSE, f"Advice: {PROSE}")]
    assert speakers(read([f"Definition: {PROSE}", *advice])) == []


def test_a_novels_reported_speech_has_no_speakers(read):
    story = [f'Said I: "{PROSE}"', PROSE, PROSE, f'Said Dick: "{PROSE}"', PROSE] * 12
    assert speakers(read(story)) == []


def test_a_speaker_who_is_introduced_with_a_long_role(read):
    role = "FORMER MASTER OF THE HARBOUR AND CANDIDATE FOR THE MILL AND THE MARKET"
    corpus = read([*talk(["HOST:"], 2), f"MARA QUILL, {role}: Thanks.", *talk(["HOST:", "QUILL:"])])
    assert corpus.units.loc[2, ["speaker", "text"]].tolist() == ["QUILL", "Thanks."]


def test_a_direction_with_no_brackets_is_known_by_telling_of_a_character(read):
    scene = ["MARA. The ferry is late.", "OSWIN. It will come."] * 10
    extra = ["Mara goes to the window.", "You know it, Mara."]
    units = read(["ACT I", *scene, *extra, "ACT II", *scene]).units
    assert extra[0] not in units.text.tolist()
    assert units.speaker[units.text == extra[1]].tolist() == ["OSWIN"]


def test_someone_who_speaks_once_in_a_play_with_cues_in_capitals(read):
    scene = ["MARA. The ferry is late.", "OSWIN. It will come."] * 10
    play = ["TAM. A miller.", "ACT I", *scene, "HAROLD. What name, madam?", "ACT II", *scene]
    assert speakers(read(play)) == ["MARA", "OSWIN", "HAROLD"]


def test_speakers_who_are_numbers_in_braces(read):
    assert speakers(read(talk(["{000}:", "{104}:"]))) == ["{000}", "{104}"]


def test_a_known_name_in_capitals_is_a_cue_with_another_mark_too(read):
    scene = ["MARA. The ferry is late.", "OSWIN. It will come."] * 10
    units = read([*scene, "MARA.--and then?", "OSWIN, Here!"]).units
    assert units.speaker.tolist()[-2:] == ["MARA", "OSWIN"]


def test_a_cue_with_a_doubled_colon_is_still_a_cue(read):
    corpus = read([*talk(["Ann:", "Bob:"]), "Ann:: That was all."])
    assert corpus.units[["speaker", "text"]].iloc[-1].tolist() == ["Ann", "That was all."]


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


def test_episodes_are_headings_and_a_wrapped_word_is_no_speaker(read):
    episodes = [f"Episode {number}: The Mill" for number in (1, 2, 3)]
    lines = [*talk(["ANN:", "BEN:"], 15), "say: the flour is wet."]
    corpus = read([line for episode in episodes for line in (episode, *lines)])
    assert speakers(corpus) == ["ANN", "BEN"]
    assert sections(corpus) == episodes


def test_a_name_as_short_as_a_title_opens_a_short_speech(read):
    corpus = read([*talk(["Ant.", "Shy."], 12), "Ant. And for three months"])
    assert corpus.units.iloc[-1][["speaker", "text"]].tolist() == ["Ant", "And for three months"]


def test_someone_who_is_brought_on_speaks_and_a_direction_does_not(read):
    scene = ["ANN", PROSE, "Reads", PROSE, "BEN", PROSE] * 2 + ["ANN", PROSE, "BEN", PROSE] * 9
    corpus = read(["ACT I", *scene, "Enter BEN, with VOLKER", "VOLKER", PROSE, "ACT II", *scene])
    assert speakers(corpus) == ["ANN", "BEN", "VOLKER"]


def test_full_names_on_their_own_lines_are_cues_between_long_speeches(read):
    names = ["Lord Mill of the High Moor", "Lord Ferry", "Lord Orchard of Kent"]
    lines = [line for name in [*names * 8, "Lord Harbour"] for line in (name, *[PROSE] * 7)]
    assert speakers(read(lines)) == [*names, "Lord Harbour"]


def test_a_screenplays_cue_may_have_two_directions_or_come_once(read):
    def speech(cue):
        return f"{' ' * 25}{cue}\n{' ' * 10}We sail at dawn."

    scene = [speech("ANN"), speech("BEN (V.O.) (CONT'D)"), "The door swings shut."] * 4
    corpus = read(["INT. MILL - DAY", *scene, "EXT. FERRY - DAY", *scene, speech("PILOT")])
    assert speakers(corpus) == ["ANN", "BEN", "PILOT"]
    assert corpus.units[corpus.units.text.str.contains("door")].speaker.isna().all()


def test_those_who_are_listed_under_a_scene_say_nothing(read):
    lines = talk(["Conti.", "Der Prinz."])
    corpus = read(["Scene 1", *lines, "Scene 2", "Conti. Der Prinz.", *lines])
    assert len(corpus) == 2 * len(lines)


def test_names_in_full_width_brackets_are_speakers_and_sounds_are_not(tmp_path):
    lines = ["（甲）我们天亮出发。", "（枪声）", "快走。", "（乙）\n好的。"] * 6
    cues = [f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{line}" for n, line in enumerate(lines)]
    (tmp_path / "a.srt").write_text("\n\n".join(cues), encoding="utf-8")
    assert speakers(sx.read(tmp_path / "a.srt")) == ["甲", "乙"]


def test_an_orators_colon_does_not_end_a_long_speech(read):
    speech = [*[PROSE] * 10, "I say it again: the mill is shut.", *[PROSE] * 5]
    corpus = read([line for cue in talk(["Ann:", "Ben:"], 12) for line in (cue, *speech)])
    assert corpus.units.speaker.notna().all()


def test_two_spaces_end_a_cue_in_a_play_whose_other_cues_stand_alone(read):
    lines = [f"ANN\n{PROSE}", f"BEN\n{PROSE}", f"DICK  {PROSE}"] * 6
    assert speakers(read(lines)) == ["ANN", "BEN", "DICK"]


def test_long_descriptions_in_a_films_transcript_are_not_spoken(read):
    lines = [f"{cue} We sail. [he looks at the mill for a while]" for cue in ["Ann:", "Ben:"] * 6]
    assert set(read(lines).units.text) == {"We sail."}


def test_a_chats_sender_may_have_a_name_with_no_letter(tmp_path):
    names = ["Ann", "~ .", "~ --"]
    lines = [f"[13/02/2023, 11:48:0{n}] {name}: We sail." for n, name in enumerate(names * 3)]
    (tmp_path / "chat.txt").write_text("\n".join(lines))
    assert sx.read(tmp_path / "chat.txt").units.speaker.value_counts().tolist() == [3, 3, 3]


@pytest.mark.parametrize(
    ("name", "turn"),
    [
        ("a.txt", "- {} -\n\n{}\n\n"),
        ("a.md", "### {}\n\n{}\n\n"),
        ("a.xml", "<p>{}.</p><p>{}</p><div type='song'><l>and so we sing</l></div>"),
    ],
)
def test_a_cue_may_be_a_line_between_dashes_a_heading_or_a_plain_paragraph(tmp_path, name, turn):
    text = "".join(turn.format(cue, PROSE) for cue in ["Valère", "Élise"] * 12)
    (tmp_path / name).write_text(
        f"<TEI><text>{text}<p>End it now.</p></text></TEI>" if name == "a.xml" else text,
        encoding="utf-8",
    )
    corpus = sx.read(tmp_path / name)
    assert speakers(corpus) == ["Valère", "Élise"]
    assert sections(corpus) == []


def test_words_that_lead_to_a_quotation_end_no_turn(read):
    corpus = read([*talk(["Ann:", "Ben:"]), 'And the idea is: "Sail at dawn."'])
    assert corpus.units.speaker.iloc[-1] == "Ben"


def test_a_screenplay_with_no_indents_has_action_after_a_blank_line(read):
    scene = ["ANN\nWe sail.", "The door swings shut.", "BEN, JR.\nNot today."] * 6
    corpus = read(["INT. MILL - DAY", *scene, "END ACT ONE", "EXT. FERRY - DAY", *scene])
    assert speakers(corpus) == ["ANN", "BEN, JR"]
    assert corpus.units[corpus.units.text.str.contains("door")].speaker.isna().all()


def test_a_name_inside_a_wrapped_direction_is_no_cue(read):
    speech = "MARA. Go now. [Exit\nOSWIN. Mara kneels.] I am alone."
    corpus = read(
        ["ACT I", *talk(["MARA.", "OSWIN."]), speech, "ACT II", *talk(["MARA.", "OSWIN."])]
    )
    assert corpus.units.speaker[corpus.units.text == "Go now. I am alone."].tolist() == ["MARA"]


def test_a_label_with_no_title_does_not_take_a_members_speech(read):
    members = [f"Mr {name}" for name in "Ash Birch Cole Dale Elm Fern Gale Holt".split()]
    speeches = [text for name in members * 3 for text in (f"{name}: {PROSE}", PROSE, PROSE)]
    corpus = read([*speeches, f"Apropos Apples: {PROSE}", PROSE])
    assert speakers(corpus) == members
    assert corpus.units.speaker.iloc[-1] == "Mr Holt"
    assert corpus.units.text.iloc[-2].startswith("Apropos Apples: The ferry")
    assert "“Apropos Apples”" in corpus.doubts[0]


def test_a_minister_is_known_by_the_name_after_the_office(read):
    office = (
        "The Minister of Mills, Ferries, Markets and the Sustainable Use of \nApples (Mr R. Ash):"
    )
    corpus = read([*talk(["Madam Speaker:", "Mr Birch:"]), f"{office} {textwrap.fill(PROSE)}"])
    assert speakers(corpus) == ["Madam Speaker", "Mr Birch", "Mr R. Ash"]
    assert set(corpus.units.text) == {PROSE.strip()}


def test_an_office_under_a_name_is_no_speaker(read):
    corpus = read(talk(["Mara Ash\n--\nChief Miller\n", "Oswin Birch\n--\nAnalyst\n"], 12))
    assert speakers(corpus) == ["Mara Ash", "Oswin Birch"]
    assert set(corpus.units.text) == {PROSE.strip()}


def test_names_in_round_brackets_before_a_dash_are_cues(read):
    assert speakers(read(talk(["(Mara) -", "(Oswin) -"]))) == ["Mara", "Oswin"]


def test_where_every_caption_has_a_name_one_in_lower_case_counts(tmp_path):
    names = [*["Mara Ash", "Oswin Birch"] * 15, "ned cole"]
    cues = (
        f"00:{n:02}.000 --> 00:{n:02}.900\n{name}: We sail.\n\n" for n, name in enumerate(names)
    )
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n" + "".join(cues))
    assert sx.read(tmp_path / "a.vtt").units.speaker.tolist() == names


def test_a_screenplays_shots_cuts_and_page_heads_are_not_spoken(read):
    speeches = [f"{' ' * 24}{name}\n{' ' * 12}We sail at dawn." for name in ("MARA", "OSWIN") * 3]
    shots = ["THE FAN", "turns on the desk.", "MARA", "shuts the door.", f"{' ' * 50}CUT TO:"]
    head = f"{' ' * 30}10/6/03 revs. (pink)   3A."
    scenes = ["EXT. QUAY -\nNIGHT", "INT. MILL - DAY"] * 2
    corpus = read([line for scene in scenes for line in (scene, *shots, *speeches, head)])
    assert sections(corpus)[0] == "EXT. QUAY - NIGHT"
    assert speakers(corpus) == ["MARA", "OSWIN"]
    assert set(corpus.units.dropna(subset="speaker").text) == {"We sail at dawn."}
    assert not corpus.units.text.str.contains("CUT|revs").any()


def test_a_known_name_is_a_cue_in_the_middle_of_a_line(read):
    turn = "MARA: Who steers? OSWIN: I do. (APPLAUSE) MARA: Good. NOTE: it rains."
    units = read([*talk(["MARA:", "OSWIN:"]), turn]).units.tail(3)
    assert units.speaker.tolist() == ["MARA", "OSWIN", "MARA"]
    assert units.text.iloc[-1] == "Good. NOTE: it rains."


@pytest.mark.parametrize(
    ("cues", "line", "speaker"),
    [
        (["NORA.", "THE MAN."], "NORA She is asleep.", "NORA"),
        (["THE MAN.", "NORA."], "THE MAN. No. She is asleep.", "THE MAN"),
        (["Grat.", "Bass.", "Ant."], "Grati. She is asleep.", "Grati"),
    ],
)
def test_a_cue_that_is_set_a_little_otherwise_still_opens_a_turn(read, cues, line, speaker):
    units = read([*talk(cues, 12), line]).units
    assert units.speaker.iloc[-1] == speaker
    assert units.text.iloc[-1].removeprefix("No. ") == "She is asleep."


def test_a_name_keeps_its_initial_and_loses_its_firm(read):
    corpus = read(
        talk(["Operator\n\n", "Mara J. Ash - Mill Holdings, Inc.\n\n", "Ned Cole - Quay & Co.\n\n"])
    )
    assert speakers(corpus) == ["Operator", "Mara J. Ash", "Ned Cole"]
    assert set(corpus.units.text) == {PROSE.strip()}


def test_a_table_of_names_and_speeches_is_a_talk(tmp_path):
    direction = "<i epub:type='z3998:stage-direction'>Grimly.</i>"
    rows = (
        f"<tr><td>{name}</td><td>{direction} We sail.</td></tr>" for name in ("Mara", "Ned") * 6
    )
    (tmp_path / "a.html").write_text(f"<table>{''.join(rows)}</table>")
    corpus = sx.read(tmp_path / "a.html")
    assert (speakers(corpus), set(corpus.units.text)) == (["Mara", "Ned"], {"We sail."})


def test_labels_in_the_notes_around_a_talk_are_no_speakers(tmp_path):
    parts = [
        "# Talk",
        *talk(["Mara:", "Ned:"]),
        "# Links",
        "Harbour Board: The tides of the year [12:30]",
    ]
    (tmp_path / "a.md").write_text("\n\n".join(parts))
    corpus = sx.read(tmp_path / "a.md", unit="paragraph")
    assert (speakers(corpus), corpus.units.text.iloc[-1]) == (["Mara", "Ned"], parts[-1])


def test_labels_over_little_of_a_report_are_no_speakers(tmp_path):
    notes = ["## Table", "Reading: Ten sacks.", "Field: The mill."]
    (tmp_path / "a.md").write_text("\n\n".join(["## Text", *[PROSE] * 6, *notes] * 6))
    corpus = sx.read(tmp_path / "a.md", unit="paragraph")
    assert (speakers(corpus), corpus.units.text.iloc[-1]) == ([], notes[-1])


def test_a_heading_of_nothing_but_a_space_is_no_name():
    assert not is_name(" ")


def test_a_name_that_ends_in_an_initial_does_not_take_the_speechs_first_word(read):
    units = read(
        [*talk(["REV. S. Oh, yes,", "FRANK."], 12), "REV. S. Er--Frank.", "REV. S. Brains help."]
    ).units
    assert units.speaker.tail(2).tolist() == ["REV. S"] * 2
    assert units.text.tail(2).tolist() == ["Er--Frank.", "Brains help."]


@pytest.mark.parametrize("form", ["Mara {} (Millers):\n", "MR. {}:"])
def test_an_orators_colon_does_not_end_the_speech(read, form):
    cues = [form.format(name) for name in "ASH BIRCH COLE DALE ELM FERN GALE HOLT".split()]
    speeches = [text for turn in talk(cues, 3) for text in (turn, PROSE, PROSE)]
    corpus = read([*speeches, f"The second area: {PROSE}", PROSE])
    assert corpus.units.speaker.tail(3).nunique(dropna=False) == 1
    assert corpus.units.text.iloc[-2].startswith("The second area:")


def test_a_full_name_is_joined_to_the_shorter_one_that_follows(read):
    opening = talk(["PRESIDENT MARA ASH:", "NED COLE:"], 1)
    assert speakers(read(opening + talk(["PRESIDENT ASH:", "N. COLE:"]))) == [
        "PRESIDENT ASH",
        "N. COLE",
    ]


def test_a_chats_notices_show_whether_the_day_comes_first(read):
    lines = [
        f"0{day}/04/2026, 11:08 - {name}: We sail." for day in (5, 6) for name in ("Mara", "Ned")
    ]
    corpus = read(["\n".join(["31/01/2026, 11:08 - You were added", *lines])])
    assert set(corpus.units.time.dt.month) == {4}


def test_the_people_of_a_crowd_speak_for_themselves(read):
    lines = ["1st Citizen. Who is he?", "A Stout Sailor. The miller.", "1st Citizen. Is he?"]
    units = read([*talk(["Mara.", "Oswin."], 12), *lines]).units
    assert units.speaker.tail(3).tolist() == ["1st Citizen", "A Stout Sailor", "1st Citizen"]


def test_a_long_pause_ends_a_subtitle_that_has_no_full_stop(tmp_path):
    cues = [("00:01", "We sail"), ("00:03", "At dawn"), ("02:00", "The mill burns")]
    (tmp_path / "a.vtt").write_text(
        "".join(f"{at}.000 --> {at}.900\n{text}\n\n" for at, text in cues)
    )
    assert sx.read(tmp_path / "a.vtt").units.label.tolist() == ["0:00:01", "0:02:00"]


@pytest.mark.parametrize(
    ("cues", "last", "speaker", "text"),
    [
        (["Mara:\n", "Ned:\n"], "Carla: I disagree.", "Carla", "I disagree."),
        (
            ["Mara:", "Ned:"],
            "Ned: We went (laughs\nMara: Why? Say a) or b).",
            "Mara",
            "Why? Say a) or b).",
        ),
        (["Mara:", "Ned:"], "Ned:\n--\nWe lost the mill.", "Ned", "We lost the mill."),
        (["MARA:", "NEDDY:"], "Audience member: Why?", None, "Audience member: Why?"),
    ],
)
def test_a_turn_that_is_typed_otherwise_does_not_go_to_the_last_speaker(
    read, cues, last, speaker, text
):
    units = read([*talk(cues), last]).units
    assert (units.speaker.iloc[-1], units.text.iloc[-1]) == (speaker, text)


def test_guests_who_speak_only_in_the_last_section_keep_their_names(tmp_path):
    parts = ["# Talk", *talk(["Mara:", "Ned:"]), "# Questions", *talk(["Carla:", "Dale:"], 1)]
    (tmp_path / "a.md").write_text("\n\n".join(parts))
    assert speakers(sx.read(tmp_path / "a.md")) == ["Mara", "Ned", "Carla", "Dale"]


def test_a_reports_table_has_no_speakers(tmp_path):
    rows = "".join(f"| {state} | Mend the quay |\n" for state in ("Open", "Closed") * 4)
    (tmp_path / "a.md").write_text(f"{PROSE}\n\n| State | Task |\n|---|---|\n{rows}\n{PROSE}")
    assert speakers(sx.read(tmp_path / "a.md")) == []


def test_a_round_of_answers_between_rules_is_no_database_export(read):
    names = ["Mara", "Ned", "Carla", "Dale", "Fern"]
    answers = [f"Mara: {PROSE}", *(f"{name}: So it is." for name in names[1:])]
    assert speakers(read([text for _ in range(4) for text in ("-" * 30, *answers)])) == names


def test_a_chat_of_nothing_but_attachments_has_no_text(read):
    with pytest.raises(sx.SegexploreError, match="no text but what is left out"):
        read(["1/13/21, 10:00 - Mara: <Media omitted>\n" * 8])


def test_names_that_resemble_a_caption_or_another_name_stay_their_own(read):
    cues = ["Speaker 1 and 2:", "Fighter 1:"]
    corpus = read([*talk(cues, 1), *talk(["Speaker 1:", "Speaker 2:"])])
    assert speakers(corpus) == ["Speaker 1 and 2", "Fighter 1", "Speaker 1", "Speaker 2"]


def test_a_moderator_among_numbered_participants_needs_no_title(read):
    turns = talk([f"Participant {number}:" for number in range(1, 9)], 2)
    corpus = read(
        [*(text for turn in turns for text in (turn, PROSE, PROSE)), "Moderator: And you?"]
    )
    assert corpus.units.speaker.iloc[-1] == "Moderator"


@pytest.mark.parametrize(
    ("cues", "other", "name"),
    [
        (["HOST:", "GUEST:"], "Q\xa0\xa0\xa0", "Q"),
        (["HOST:", "GUEST:"], "(UNKNOWN):", "UNKNOWN"),
        (["HOST:", "GUEST:"], "KIM MOSS, CHAIR, HEAD OF SALES, FERRY LINES & CO.:", "KIM MOSS"),
        (["KIM MOSS:", "GUEST:"], "KIM MOSS, CHAIR:", "KIM MOSS"),
        (["miller.\n\n", "mrs. b.\n\n"], "mrs. b.\n", "MRS. B"),
        (["HOST%", "GUEST%"], "MAN1%", "MAN1"),
        (["MILLER\n", "FERRYMAN\n"], "MILLER, à part\n", "MILLER"),
        (["MILLER.\n", "MRS. OAK.\n"], "MILLER, AND MRS. OAK.\n", "MILLER, AND MRS. OAK"),
    ],
)
def test_a_rare_cue_does_not_give_its_words_to_the_last_speaker(read, cues, other, name):
    units = read([*talk(cues), f"{other} Is it late?", *talk(cues)]).units
    assert units.speaker[units.text == "Is it late?"].tolist() == [name]


def test_a_direction_may_stand_between_slashes(read):
    scene = [line for speech in talk(["MILLER\n", "FERRYMAN\n"]) for line in (speech, "/ aside /")]
    assert set(read(["ACT I", *scene, "ACT II", *scene]).units.text) == {PROSE.strip()}


def test_the_letters_of_an_edition_are_sections_and_no_speakers(tmp_path):
    openings = ["Dear Mr: Oak", "Dear Dr: Elm"] * 4 + ["My friend,"] * 32
    letters = "".join(f'<div type="letter"><p>{own}</p><p>{PROSE}</p></div>' for own in openings)
    postscripts = f'<div type="postscript"><p>{PROSE}</p></div>' * 5
    (tmp_path / "a.xml").write_text(f"<TEI><text><body>{letters}{postscripts}</body></text></TEI>")
    corpus = sx.read(tmp_path / "a.xml")
    assert (len(sections(corpus)), speakers(corpus)) == (45, [])


def test_questions_in_italics_are_speech(read):
    turns = ["Host: _How did the ferry come to be so late?_", *talk(["Guest:"], 1)]
    assert speakers(read(turns * 12)) == ["Host", "Guest"]


def test_the_line_right_after_a_cue_is_speech_though_it_names_others(read):
    scene = talk(["ANNA.\n", "TOM.\n"])
    answers = ["ANNA.\nTOM, come back here at once.", "TOM.\nAnna and Tom."]
    corpus = read([*scene, *answers, *scene])
    assert set(corpus.units.text) == {PROSE.strip(), *(own.split("\n")[1] for own in answers)}


@pytest.mark.parametrize("name", ["PAGE", "FRENCH HERALD"])
def test_a_name_that_stands_over_its_verses_as_the_others_do_is_a_speaker(read, name):
    verses = (
        "The ferry comes, the miller counts his sacks,\nAnd all the market waits upon the tide."
    )
    scene = [f"{cue}.\n{verses}" for cue in ("MILLER", "FERRYMAN") * 9]
    assert speakers(read([*scene, f"{name}.\n{verses}", *scene])) == ["MILLER", "FERRYMAN", name]


def test_a_time_code_may_count_frames(read):
    cues = ["00:00:55:06 - 00:01:05:26\n Host:\n", "00:01:06:00 - 00:01:06:28\n Guest:\n"]
    assert set(read(talk(cues)).units.text) == {PROSE.strip()}


def test_an_empty_column_of_speakers_hides_no_other(tmp_path):
    rows = [{"text": PROSE, "speaker": own} for own in (None, {"name": "Host"}, {"name": "Guest"})]
    (tmp_path / "a.json").write_text(json.dumps(rows))
    assert speakers(sx.read(tmp_path / "a.json")) == ["Host", "Guest"]


def test_german_words_of_assent_are_no_speakers(read):
    assert speakers(read([line for own in ("Ja.", "Genau.") * 12 for line in (own, PROSE)])) == []


def test_a_shortened_chapter_is_no_speaker(read):
    book = [
        line for n in ("I", "II", "III") for line in (f"CHAP. {n}.", *talk(["_Pisc_.", "_Viat_."]))
    ]
    assert (speakers(read(book)), len(sections(read(book)))) == (["Pisc", "Viat"], 3)


@pytest.mark.parametrize("name", ["SIM", "JA"])
def test_a_name_in_capitals_may_spell_a_word_of_assent(read, name):
    turns = talk(["ANN:", "TOM:"], 20) + talk([f"{name}:", "TOM:"], 2)
    assert speakers(read(turns)) == ["ANN", "TOM", name]


def test_a_shortened_name_in_a_play_may_spell_a_word_of_assent(read):
    assert speakers(read(talk(["PER.", "THAI.", "SIM."], 12))) == ["PER", "THAI", "SIM"]


def test_a_no_break_space_in_a_cue_is_a_space(read):
    turns = talk(["Lady Thorne.", "Old Miller."], 8)
    turns[2] = turns[2].replace(" ", "\N{NO-BREAK SPACE}")
    assert read(turns).units.speaker.tolist() == ["Lady Thorne", "Old Miller"] * 8


def test_a_star_before_a_cue_opens_no_footnote(read):
    assert "Good morning" in " ".join(
        read(["[*] ANN: Good morning.", *talk(["TOM:", "ANN:"])]).units.text
    )


def test_a_speech_goes_on_after_an_indented_direction(read):
    play = [
        own for name in ("Ann", "Tom") * 6 for own in (f"- {name} -", "        (aside.)", PROSE)
    ]
    units = read(play).units
    assert units.speaker[units.text == PROSE.strip()].tolist() == ["Ann", "Tom"] * 6


def test_verse_with_a_colon_neither_opens_nor_ends_a_turn_among_cues_in_capitals(read):
    verse = "Now without Jest and with Care:\nThe ferry is late.\nIt is written: Wait for it.\nSo we wait."
    play = [f"{name}:\n{PROSE}" for name in ("ANN", "TOM") * 12] + [
        f"ANN:\n{verse}",
        f"TOM::\n{PROSE}",
    ]
    assert read(play).units.speaker.tolist() == ["ANN", "TOM"] * 13


def test_a_title_card_does_not_speak_the_next_scene(read):
    speeches = [f"{' ' * 20}{name}\n{' ' * 10}The ferry is late." for name in ("MARA", "OSWIN") * 3]
    film = [
        "INT. MILL - DAY",
        PROSE,
        *speeches,
        f"{' ' * 20}MARA",
        "EXT. QUAY - DAY",
        PROSE,
        *speeches,
    ]
    units = read(film).units
    assert units.speaker[units.text == PROSE.strip()].isna().tolist() == [True, True]


def test_a_hearing_has_members_who_speak_once_and_no_speaker_that_ends_in_a_title(read):
    hearing = talk(["Mr. Kent.", "Mr. Waller."], 9) + talk(["Ms. Orr.", "As Mr. Kent said,"], 1)
    hearing += talk(["Mr. Waller.", "As Mr. Kent said,"], 1)
    assert speakers(read(hearing)) == ["Mr. Kent", "Mr. Waller", "Ms. Orr"]


def test_a_speechs_salutations_are_no_speakers(read):
    speech = ["Members of the Senate:", PROSE, "Members of the House:", PROSE] * 2
    assert speakers(read(speech)) == []


def test_someone_who_speaks_once_in_a_screenplay_with_no_indents_is_a_speaker(read):
    speeches = [f"{name}\nThe ferry is late." for name in ("MARA", "OSWIN") * 6]
    film = [
        "INT. MILL - DAY",
        PROSE,
        *speeches,
        "EXT. QUAY - DAY",
        "ROGER comes in.",
        "ROGER\nIt sank.",
        "LATER\nThe quay is empty.",
    ]
    assert speakers(read(film)) == ["MARA", "OSWIN", "ROGER"]


def test_a_name_that_is_wrapped_after_its_title_is_no_cue(read):
    play = [*talk(["Ann.", "Lee."], 8), "Ann. Good night, Mr.\nLee. Sleep well."]
    assert read(play).units.iloc[-1][["speaker", "text"]].tolist() == [
        "Ann",
        "Good night, Mr. Lee. Sleep well.",
    ]


def test_a_play_may_open_with_speakers_who_are_not_in_capitals(read):
    names = ["First Witch", "Second Witch"] * 6 + ["ANN", "TOM"] * 20
    play = [own for name in names for own in (name, f"    {PROSE}")]
    assert read(play).units.speaker.tolist() == names


def test_cues_may_stand_inside_lines_and_keep_their_titles(read):
    assert (
        read([" ".join(talk(["Ann:", "Tom:"], 4))] * 5).units.speaker.tolist()
        == ["Ann", "Tom"] * 20
    )
    assert speakers(read(talk(["Mr. Brown:", "Dr. Smith:"], 30))) == ["Mr. Brown", "Dr. Smith"]


def test_two_offices_are_no_salutations(read):
    offices = ["Minister of Health", "Leader of the Opposition"]
    assert speakers(read(talk([f"{office}:" for office in offices], 2))) == offices


def test_a_cue_may_be_nothing_but_a_name_in_capitals(read):
    units = read(talk(["LE MEUNIER", "ANNE, tout bas"], 12)).units
    assert (units.speaker.tolist(), set(units.text)) == (
        ["LE MEUNIER", "ANNE"] * 12,
        {PROSE.strip()},
    )
