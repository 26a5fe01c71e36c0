import subprocess
import sys

import pytest
from format_helpers import ASS_HEAD, QUIRKS, file_of, read, texts, times, unchanged

from subshrink.errors import FileError, ProfileError
from subshrink.formats import load, write

QUIRK_TEXTS = {
    "arrow-in-text.vtt": ["", "Pick a tray."],
    "blank-after-timing.vtt": ["", "Not me."],
    "blank-lines-inside-cue.srt": ["NORTH GATE\n\n\nKeep it shut.", "\n40", "That many sheep?"],
    "cp1252.srt": ["The café’s shut…", "That’s £4 saved."],
    "end-before-start.srt": [" The tide came in", " over the flats", " and stayed."],
    "leading-blank-lines.srt": ["The kettle is on.", "Fetch two mugs."],
    "missing-or-long-fraction.srt": ["The ferry is late.", "It always is."],
    "named-ids-and-note.vtt": ["Good evening.", "Please take\nNOTE of the time."],
    "number-only-text.srt": ["12", "The barn was built in\n1887"],
    "position-tag-and-braces.srt": ["Platform nine", "Type {name} into C:\\new."],
    "rolling-duplicates.srt": [
        " \nsand the edge first",
        "sand the edge first",
        "sand the edge first\nthen add some oil",
    ],
    "spaced-times-short-arrow.srt": ["The well ran dry.", "We dug another."],
    "teams-short-times.vtt": ["Shall we begin?", "Ready when you are."],
    "utf16.srt": ["♪ Row us home ♪"],
    "youtube-space-lines.vtt": [
        " \nfold the dough",
        "fold the dough\n ",
        "fold the dough\nthen wait",
    ],
}
SRT = file_of("srt", "One.", "Two\nlines.")
VTT = file_of("vtt", "One.", "Two\nlines.")


@pytest.mark.parametrize("name", QUIRK_TEXTS)
def test_quirks_are_read_and_come_back_byte_for_byte(name):
    data = (QUIRKS / name).read_bytes()
    source = load(data, name, collapse_rolling=False)
    assert texts(source) == QUIRK_TEXTS[name]
    assert write(source, unchanged(source)).data == data


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("missing-or-long-fraction.srt", [(2000, 4500), (4500, 7250)]),
        ("end-before-start.srt", [(1000, 40000), (40000, 5000), (5000, 5000)]),
        ("spaced-times-short-arrow.srt", [(1000, 3000), (4000, 6000)]),
        ("teams-short-times.vtt", [(1000, 3250), (3250, 6040)]),
    ],
)
def test_odd_times(name, expected):
    assert times(load((QUIRKS / name).read_bytes(), name)) == expected


@pytest.mark.parametrize("name", ["-", "a.txt", "a b.SRT", "a.vtt", "a.json", "a.ass"])
@pytest.mark.parametrize("kind", ["srt", "vtt", "ass", "sbv"])
def test_content_outranks_the_extension(kind, name):
    source = read(file_of(kind, "Hello."), name)
    assert (source.format, texts(source), times(source)) == (kind, ["Hello."], [(1000, 5000)])


@pytest.mark.parametrize(
    "text",
    [
        SRT.replace("\n", "\r\n"),
        SRT.replace("\n", "\r"),
        SRT.replace("\n", "\r\r\n"),
        SRT.replace(",", "."),
        SRT.replace("1\n0", "0").replace("2\n0", "0"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n\n", "\n  \n"),
        SRT.replace("\n2\n", "\n\ufeff2\n"),
        SRT.replace("\n2\n", "\n2\n\n"),
        SRT.replace("\n2\n", "\n#2\n"),
        SRT + "\x1a",
        SRT + "\0" * 50,
        SRT.rstrip(),
        "My film\n\n" + SRT,
        "My\0\0\0\0 film\n\n" + SRT,
        VTT.replace("\n", "\r"),
        VTT.replace("\n", "\r\r\n"),
        VTT.removeprefix("WEBVTT\n\n"),
        VTT.replace(".000", ",000"),
        VTT.replace("One.\n\n", "One.\n \nid\n"),
        VTT.replace("One.\n\n", "One.\n \n\t\nid\n"),
        VTT.replace("One.\n\n", "One.\n \nNOTE a\n \n"),
        VTT.replace("\n\n", "\n \n"),
        "\n" + VTT,
    ],
)
def test_however_it_was_saved(text):
    source = read(text)
    assert texts(source) == ["One.", "Two\nlines."]
    assert times(source) == [(1000, 5000), (5000, 9000)]
    assert write(source, unchanged(source)).data == text.encode()


@pytest.mark.parametrize(
    "text",
    [
        "[Music] plays on.",
        "WebVTT is a format.",
        "10:30 -> 11:00 is the break.",
        '{"a": 1} is an object.',
        "[00:00.000 --> 00:02.000] Hello.",
    ],
)
def test_text_that_only_resembles_a_format_is_plain(text):
    assert read(text).format == "txt"


@pytest.mark.parametrize(
    ("kind", "markup", "text"),
    [
        ("srt", "a < b, <laughs> & R&D; &amp; &gt;&gt;", "a < b, <laughs> & R&D; & >>"),
        ("srt", "<I>a</I><br>{\\i1}b{\\i0} {i}c{/i}", "a\nb c"),
        ("srt", "Open File --> Print.", "Open File --> Print."),
        ("vtt", "<lang en>a&nbsp;&lt;b&gt;</lang><unk>", "a\xa0<b>"),
        ("ass", "a\\Nb\\hc\\nd{note} \\{e} {f", "a\nb\xa0c d {e} {f"),
        ("ass", "{\\p1}m 0 0 l 5 5{\\p0}", ""),
    ],
)
def test_visible_text(kind, markup, text):
    assert texts(read(file_of(kind, markup))) == [text]


@pytest.mark.parametrize(
    ("kind", "markup", "voices"),
    [
        (
            "vtt",
            "<v Ann Lee> Hi.</v> Oh.\n<v.loud B&amp;B>Yo.",
            ((0, "Ann Lee"), (5, ""), (9, "B&B")),
        ),
        ("vtt", "<c.yellow>Who?</c> <c.cyan.bg_black>Me.</c>", ((0, "yellow"), (5, "cyan"))),
        ("vtt", "<c.colorE5E5E5>all of it</c>", ()),
        ("srt", '- No.\n- <font color="#FFFF00">Yes</font>', ((8, "#ffff00"),)),
        ("srt", 'It is <font color="red">not</font> mine.', ()),
        ("srt", 'It is not <font color="red">mine.</font>', ()),
        ("ass", "{\\c&H00FFFF&}Yes.", ((0, "#ffff00"),)),
    ],
)
def test_voices(kind, markup, voices):
    assert read(file_of(kind, markup)).document.cues[0].voices == voices


def test_stamps_point_at_words():
    source = read(file_of("vtt", "fold<00:00:02.000><c> the</c><00:03.500> dough"))
    assert source.document.cues[0].stamps == ((0, 1000), (5, 2000), (9, 3500))


@pytest.mark.parametrize(
    ("kind", "markup", "frozen"),
    [
        ("ass", "{\\k20}la {\\kf10}la", True),
        ("ass", "{\\t(0,9,\\fs40)}big", True),
        ("ass", "{\\move(1,2,3,4)}off", True),
        ("ass", "{\\p1}m 0 0", True),
        ("ass", "{\\pos(1,2)\\fad(9,9)\\fnArial}still", False),
        ("vtt", "<ruby>漢<rt>kan</rt></ruby>", True),
        ("vtt", "when x < 5 it stops", True),
    ],
)
def test_frozen(kind, markup, frozen):
    assert read(file_of(kind, markup)).document.cues[0].frozen is frozen


def test_placement_differs_with_position():
    text = file_of("srt", "a", "<i>b</i>", "{\\an8}c", "d").replace("17,000", "17,000 X1:4")
    placements = [cue.placement for cue in read(text).document.cues]
    assert placements == ["", "", "{\\an8}", "X1:4"]


def test_ssa_fields_follow_the_format_line():
    document = read(
        "[Events]\nFormat: Marked, End, Start, Style, Name, Text\n"
        "Comment: Marked=0,0:00:09.00,0:00:08.00,A,,no\n"
        "Dialogue: Marked=0,0:00:02.50,0:00:01.00,A,Bo,Yes, sir.\n"
    ).document
    (cue,) = document.cues
    assert (cue.start, cue.end, cue.text, cue.line) == (1000, 2500, "Yes, sir.", 4)
    assert (cue.voices, document.tick) == (((0, "Bo"),), 10)


@pytest.mark.parametrize(
    ("data", "name", "line", "phrase"),
    [
        (b"", "a.srt", None, "empty"),
        (b"\xef\xbb\xbf \n", "a.txt", None, "empty"),
        (bytes(range(256)) * 4, "a.srt", None, "not a text file"),
        (b"PK\x03\x04" + bytes(26) + SRT.encode(), "a.srt", None, "not a text file"),
        (bytes(100), "a.srt", None, "not a text file"),
        (b"Just words.", "a.srt", None, "name it .txt"),
        (b"Just words.", "a.vtt", None, "name it .txt"),
        (b"Just words.", "a.ass", None, "name it .txt"),
        (SRT.replace("00:00:09", "00:0x:09").encode(), "a.srt", 6, "cannot read the times"),
        (SRT.replace("05,000 -->", "05,000").encode(), "a.srt", 6, "cannot read the times"),
        (b"1\nsoon --> later\nHi.\n", "a.srt", 2, "cannot read the times"),
        (b"1\n00:00:01,000 --> later\nHi.\n", "-", 2, "cannot read the times"),
        (b"WEBVTT\n\n00:01.000 --> later\nHi.\n", "-", 3, "cannot read the times"),
        (file_of("sbv", "a", "b").replace(":09", ":x9").encode(), "-", 4, "cannot read the times"),
        (file_of("ass", "a").replace(":05", ":x5").encode(), "-", 11, "cannot read the time"),
        ((ASS_HEAD + "Dialogue: 0,0:00:01.00\n").encode(), "-", 11, "fields"),
    ],
)
def test_bad_input_names_the_file_and_line(data, name, line, phrase):
    with pytest.raises(FileError, match=phrase) as caught:
        load(data, name)
    assert (caught.value.name, caught.value.line) == (name, line)


def test_a_broken_vtt_cue_among_sound_ones_is_reported_and_kept():
    text = VTT.replace("00:00:09", "00:0x:09")
    source = read(text)
    assert texts(source) == ["One."]
    assert [notice.line for notice in source.document.notices] == [6]
    assert write(source, unchanged(source)).text == text


def test_a_control_character_does_not_make_a_small_sbv_file_binary():
    assert texts(read("0:00:01.00 , 0:00:02.00\na\x18\n")) == ["a\x18"]


def test_unknown_unit():
    with pytest.raises(ProfileError, match="paragraph"):
        read("Hi.", unit="page")


def test_importing_loads_no_library():
    code = "import sys, subshrink.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"srt", "webvtt", "chardet", "ttconv"} & set(loaded)
