"""Files as sync tools, editors and recognisers really write them."""

import json
from pathlib import Path

import pytest
from format_helpers import file_of, keeping, read, texts, times, unchanged

from subshrink import Shrinker
from subshrink.errors import FileError
from subshrink.formats import load, write
from subshrink.text.document import Shown

CASES = Path(__file__).parent / "cases"
LONG = "The harbour is closed until Monday morning, and so is the pier."


def case(name):
    return load((CASES / name).read_bytes(), name)


def notices(source):
    return " ".join(notice.message for notice in source.document.notices)


def test_words_on_the_timing_line_open_the_cue():
    source = case("text-on-timing-line.srt")
    assert texts(source) == ["Hello there.", "Goodbye\nfor now."]
    assert "first words" in notices(source)
    assert write(source, unchanged(source)).data == source.data
    assert texts(read(write(source, unchanged(source), to="vtt").text)) == texts(source)
    edited = write(source, [unchanged(source)[0], keeping(source, [0, 1, 2], cue=1)])
    assert edited.text.endswith("00:00:06,000\nGoodbye for now.\n")


@pytest.mark.parametrize(
    ("name", "row", "placement"),
    [
        ("a.srt", "1\n00:00:01,000 --> 00:00:03,000  X1:40 Y2:90 Note: hi.", "X1:40 Y2:90"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:03,000\tNote: hi.", ""),
        ("a.sbv", "0:00:01.000,0:00:03.000 Note: hi.", ""),
    ],
)
def test_settings_and_words_on_a_timing_line_are_told_apart(name, row, placement):
    (cue,) = read(row, name).document.cues
    assert (cue.text, cue.placement) == ("Note: hi.", placement)


def test_words_after_webvtt_times_are_not_lost_silently():
    source = read("WEBVTT\n\n00:01.000 --> 00:03.000 line:0 Hello there\nBye.\n")
    assert "ignore words after the times" in notices(source)


def test_a_number_on_the_timing_line_is_the_cues_number():
    source = case("number-on-timing-line.srt")
    assert (texts(source), times(source)) == (["One.", "Two."], [(1000, 3000), (4000, 6000)])
    first, second = unchanged(source)
    halves = [Shown((0,), 1000, 2000), Shown((0,), 2000, 3000), second]
    assert write(source, halves).text.endswith("\n\n3\n00:00:04,000 --> 00:00:06,000\nTwo.\n")
    assert write(source, [first, Shown((1,), 4000, 6500)]).text.endswith(
        "\n\n2 00:00:04,000 --> 00:00:06,500\nTwo.\n"
    )


def test_a_direction_mark_does_not_hide_a_cues_number():
    source = case("rlm-number.srt")
    assert texts(source)[::2] == ["שלום", "תודה"]
    assert not any(character.isdigit() for character in "".join(texts(source)))


@pytest.mark.parametrize("mark", "\u200e\u200f\u202b\u202c\u2067\u061c\u200b\ufeff")
@pytest.mark.parametrize("kind", ["srt", "vtt", "sbv"])
def test_invisible_marks_round_a_header_are_passed_over(kind, mark):
    clean = file_of(kind, "One.", "Two.")
    rows = (f"{mark}{row}{mark}" if row[:1].isdigit() else row for row in clean.split("\n"))
    source = read("\n".join(rows).replace(" --> ", f"{mark} --> {mark}"), f"a.{kind}")
    assert (texts(source), times(source)) == (["One.", "Two."], times(read(clean)))


@pytest.mark.parametrize("start", ["-00:00:00,400", "00:00:00,-400", "-0:00:00.400"])
def test_a_negative_time_is_read_and_kept(start):
    text = (CASES / "negative-time.srt").read_text().replace("-00:00:00,400", start)
    result = Shrinker(cut="none").shrink_text(text)
    assert result.before[0].start == result.after[0].start == -400
    assert result.text.startswith(f"1\n{start} --> ")


def test_a_cue_wholly_before_the_picture_is_fitted_and_converts_with_a_notice():
    text = f"1\n-00:00:05,000 --> -00:00:01,000\n{LONG} {LONG}\n"
    assert all(cue.start < 0 for cue in Shrinker(cut="none").shrink_text(text).after)
    converted = Shrinker("text", to="vtt").shrink_text(text)
    assert "written as zero" in converted.notices[-1].message


@pytest.mark.parametrize(
    ("title", "extension", "text"),
    [
        ("MicroDVD", ".sub", (CASES / "microdvd.sub").read_text()),
        ("SAMI", ".smi", "<SAMI>\n<BODY>\n<SYNC Start=0><P>Hello.\n</BODY></SAMI>\n"),
        ("LRC", ".lrc", "[ti:Harbour]\n[00:12.00]Row, row\n[00:17.20]the boat\n"),
        ("MPL2", ".mpl", "[10][25]Hello.\n[30][45]Bye.\n"),
        ("TMPlayer", ".tmp", "00:00:01:Hello.\n00:00:04:Bye.\n"),
        ("Spruce", ".stl", "00:00:01:00 , 00:00:03:00 , Hello.\n"),
        ("time codes", ".txt", "00:00:01:00 00:00:03:00\nHello.\n\n00:00:04:00 00:00:05:00\nBye."),
        ("YouTube", ".xml", '<?xml version="1.0"?><transcript><text start="1">Hi</text>'),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name_whatever_it_is_called(title, extension, text):
    for name in (f"a{extension}", "a.txt", "a.srt", "<stdin>"):
        with pytest.raises(FileError, match=f"{title}.*convert it"):
            read(text, name)


def test_an_extension_names_a_binary_format_but_does_not_overrule_the_content():
    with pytest.raises(FileError, match="PGS"):
        load(b"PG\0\0\1\2\0\0\0\0\x16\0\x13\x07\x80" * 9, "a.sup")
    assert read(file_of("srt", "Hi."), "a.sub").format == "srt"


@pytest.mark.parametrize(
    "text", ["[1][2] are cited.\nSo it goes.\nAnd on.", "[00:12] Ann: Hello.\n[00:15] Bo: Hi."]
)
def test_prose_with_brackets_is_still_prose(text):
    assert read(text, "a.txt").format == "txt"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nbsp-cp1252.srt", "\xa0\xa0\xa0\xa0Hello"),
        ("sjis.srt", "こんにちは"),
        ("polish-latin2.srt", "Dzień dobry, jak się masz? Nie wiem, gdzie są klucze."),
    ],
)
def test_an_encoding_is_found(name, words):
    source = case(name)
    assert words in " ".join(texts(source))
    assert "--encoding" in notices(source)


@pytest.mark.parametrize("padding", [b"\x1a", b"\0" * 500])
def test_padding_does_not_make_a_file_binary(padding):
    data = file_of("srt", "Well, the café’s shut.").encode("cp1252") + padding
    assert texts(load(data, "a.srt")) == ["Well, the café’s shut."]


def test_br_breaks_a_line_in_sbv():
    source = case("br.sbv")
    assert texts(source) == [
        "The ferry left the harbour\nbefore dawn this morning.",
        "Nobody on the island\nsaw it go.",
    ]
    assert write(source, unchanged(source)).data == source.data


def test_word_times_outside_their_segment_are_not_trusted():
    assert case("vad.json").document.cues[0].stamps == ()
    assert len(case("vad-control.json").document.cues[0].stamps) == 18
    shifted, true = (
        Shrinker(cut="none").shrink_file(CASES / name).after
        for name in ("vad.json", "vad-control.json")
    )
    assert all(abs(a.start - b.start) < 1000 for a, b in zip(shifted, true, strict=True))


@pytest.mark.parametrize("in_text", [False, True])
def test_speaker_turns_stay_apart_and_get_no_name(in_text):
    root = json.loads((CASES / "tdrz.json").read_text())
    for entry in root["transcription"] if in_text else ():
        entry["text"] += " [SPEAKER_TURN]" * entry.pop("speaker_turn_next")
    said = ["So the total is", "forty.", "Guilty?", "Not guilty."]
    result = Shrinker(cut="none", to="vtt").shrink_text(json.dumps(root))
    assert [row.lstrip("- ") for cue in result.after for row in cue.text.split("\n")] == said
    assert "<v" not in result.text


def test_a_question_mark_is_nobody():
    source = case("diarize.json")
    assert write(source, unchanged(source), to="txt").text == "0: Are you ready?\nNot yet.\n"


@pytest.mark.parametrize("name", ["meta.vtt", "thumbs.vtt", "chapters.vtt"])
def test_tracks_that_nobody_reads_are_left_alone(name):
    data = (CASES / name).read_bytes()
    result = Shrinker(cut="none").shrink_bytes(data, "a.vtt")
    assert (result.data, result.fits) == (data, True)
    assert "not subtitles" in result.notices[0].message


@pytest.mark.parametrize(
    ("name", "header", "is_exempt"),
    [("a.vtt", "\nKind: chapters", True), ("a.chapters.vtt", "", True), ("a.vtt", "", False)],
)
def test_chapters_are_exempted_by_the_header_or_the_name(name, header, is_exempt):
    text = file_of("vtt", LONG).replace("WEBVTT", f"WEBVTT{header}")
    assert read(text, name).document.cues[0].frozen == is_exempt


def test_sounds_in_brackets_are_not_data():
    cues = read(file_of("vtt", "[music]", "{laughs}", "See pier.jpg")).document.cues
    assert not any(cue.frozen for cue in cues)


def test_converted_webvtt_defines_its_colours():
    source = case("col.srt")
    text = write(source, unchanged(source), to="vtt").text
    assert text.startswith(
        "WEBVTT\n\nSTYLE\n::cue(.colorff8800) { color: #ff8800; }\n"
        "::cue(.green) { color: green; }\n\n"
    )
    assert "<c.yellow>Yellow" in text
    assert (texts(read(text)), notices(read(text))) == (texts(source), "")
