import random
import re
from fractions import Fraction

import pytest
from format_helpers import assert_reads_back, keeping, random_edits, read, texts, times, unchanged
from helpers import SAMPLES

from subshrink import Shrinker
from subshrink.errors import FileError
from subshrink.formats import load, write
from subshrink.text.document import Shown

NAMESPACES = " ".join(
    f'xmlns{prefix}="http://www.w3.org/ns/ttml{part}"'
    for prefix, part in (
        ("", ""),
        (":tts", "#styling"),
        (":ttp", "#parameter"),
        (":ttm", "#metadata"),
    )
)
HEAD = """<head><metadata><ttm:title>Café</ttm:title>
<ttm:agent xml:id="a1" type="person"><ttm:name type="full">Ann</ttm:name></ttm:agent></metadata>
<styling><style xml:id="radio" tts:fontStyle="italic" tts:color="yellow"/></styling>
<layout><region xml:id="low" tts:displayAlign="after"/>
<region xml:id="high" tts:origin="0% 0%" tts:extent="100% 20%"/></layout></head>"""
LONG = "The harbour is closed until Monday morning. So is the pier, and so is the lighthouse."
TIMES = 'begin="10s" end="18s"'


def ttml(body, root="", head=""):
    return f"<tt {NAMESPACES} {root}>{head}<body><div>\n{body}\n</div></body></tt>\n"


STYLED = ttml(
    '<p xml:id="a" region="high" begin="1s" end="5s" ttm:agent="a1">\n  Well, <span style="radio">'
    "R&amp;D is\n  shut</span><br/>today.\n</p>\n<!-- later -->\n"
    '<p xml:id="a_2" region="low" begin="5s" dur="4s">It opens on Monday.</p>',
    head=HEAD,
)


def test_words_speakers_looks_and_places_are_read():
    source = read(STYLED)
    assert texts(source) == ["Well, R&D is shut\ntoday.", "It opens on Monday."]
    assert (times(source), source.document.frame_rate) == ([(1000, 5000), (5000, 9000)], None)
    assert write(source, unchanged(source), to="vtt").text.startswith(
        "WEBVTT\n\n00:00:01.000 --> 00:00:05.000 line:0\n"
        "<v Ann>Well, <c.yellow><i>R&amp;D is shut</i></c>\ntoday.</v>\n"
    )


def test_an_edit_changes_nothing_else():
    source = read(STYLED)
    output = write(source, [keeping(source, [1, 2, 3, 4]), Shown((1,), 5200, 9000)])
    assert output.text == (
        STYLED.replace("Well, ", "")
        .replace("is\n  shut</span><br/>", "is shut</span> ")
        .replace('begin="5s" dur="4s"', 'begin="5.2s" end="9s"')
    )


def test_each_piece_of_a_split_has_its_spans_and_an_id_of_its_own():
    source = read(STYLED)
    first, second = keeping(source, [0, 1]), keeping(source, [2, 3, 4])
    pieces = [Shown((0,), 1000, 3000, first.lines), Shown((0,), 3000, 5000, second.lines)]
    text = write(source, [*pieces, unchanged(source)[1]]).text
    assert re.findall(r'<p xml:id="(\w+)"', text) == ["a", "a_3", "a_2"]
    assert re.findall(r'"radio">([^<]*)</span>', text) == ["R&amp;D", "is shut"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-2"])
def test_the_encoding_stays_as_declared(encoding):
    declaration = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\n'
    text = (declaration + ttml(f"<p {TIMES}>Well, są &#9834;</p>")).replace("\n", "\r\n")
    source = load(text.encode(encoding), "a.dfxp")
    assert write(source, unchanged(source)).data == source.data
    output = write(source, [keeping(source, [1, 2])])
    assert (output.extension, texts(load(output.data, "b"))) == (".dfxp", ["są ♪"])
    assert output.data.decode(encoding).startswith(declaration.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    ("root", "begin", "start", "moved", "spelled"),
    [
        ('ttp:tickRate="10000000"', "10000000t", 1000, 1250, "12500000t"),
        ('ttp:frameRate="25"', "25f", 1000, 1200, "30f"),
        ('ttp:frameRate="25"', "00:00:01:00", 1000, 1960, "00:00:01:24"),
        ('ttp:frameRate="25"', "00:00:01:00", 1000, 1210, "00:00:01.210"),
        (
            'ttp:frameRate="30" ttp:frameRateMultiplier="1000 1001" ttp:timeBase="smpte" '
            'ttp:dropMode="dropNTSC"',
            *("00:00:01:00", 1001, 60_060, "00:01:00:02"),
        ),
        ("", "0:00:01.5", 1500, 1250, "00:00:01.250"),
    ],
)
def test_new_times_are_spelled_like_the_old(root, begin, start, moved, spelled):
    source = read(ttml(f'<p begin="{begin}" end="99s">Hi.</p>', root))
    assert times(source) == [(start, 99_000)]
    assert f'begin="{spelled}" end="99s"' in write(source, [Shown((0,), moved, 99_000)]).text


def test_a_stated_frame_rate_is_read():
    root = 'ttp:frameRate="24" ttp:frameRateMultiplier="1000 1001"'
    assert read(ttml(f"<p {TIMES}>Hi.</p>", root)).document.frame_rate == Fraction(24000, 1001)


@pytest.mark.parametrize(
    "body",
    [
        f"<div {TIMES}><p>{LONG}</p></div>",
        f'<p xml:id="a"><span {TIMES} tts:color="red">{LONG}</span></p>',
        f'<div begin="5s"><p begin="5s" end="13s">{LONG}</p></div>',
        f'<p begin="10s" dur="8s" end="30s"><metadata><x/></metadata>{LONG}</p>',
        f'<x:p xmlns:x="http://www.w3.org/2006/10/ttaf1" {TIMES}>{LONG}</x:p>',
        f'<p xml:space="preserve" {TIMES}>{LONG.replace(". ", "." + chr(10))}</p>',
    ],
)
def test_a_cue_is_split_wherever_its_times_are_written(body):
    result = Shrinker(cut="none").shrink_text(ttml(body))
    assert (result.before[0].start, result.before[0].end) == (10_000, 18_000)
    assert (result.fits, len(result.after), result.notices) == (True, 2, ())
    assert texts(read(result.text)) == [cue.text for cue in result.after]


@pytest.mark.parametrize(
    ("reason", "body"),
    [
        ("times of their own", f'<p {TIMES}>{LONG} <span begin="2s">Now.</span></p>'),
        ("animated", f'<p {TIMES}><set begin="1s" tts:color="red"/>{LONG}</p>'),
        ("hidden", f'<p {TIMES}>{LONG}<span tts:display="none">Secret.</span></p>'),
        ("sequence", f'<div timeContainer="seq"><p dur="8s">{LONG}</p></div>'),
        ("no end", f'<p begin="1s">{LONG}</p>'),
        ("container", f'<div end="18s"><p {TIMES}>{LONG}</p></div>'),
        ("would lose", f"<p {TIMES}>{LONG}<!-- checked --></p>"),
    ],
)
def test_what_cannot_be_edited_safely_is_left_alone_and_reported(reason, body):
    result = Shrinker(cut="none").shrink_text(ttml(body))
    assert (result.text, result.fits) == (ttml(body), False)
    assert reason in result.notices[0].message


def test_words_that_never_show_are_told_of():
    source = read(ttml('<p begin="5s" end="2s">Lost.</p>\n<p begin="6s" end="8s">Found.</p>'))
    (notice,) = source.document.notices
    assert (texts(source), notice.line, "never shown" in notice.message) == (["Found."], 2, True)


def test_no_entity_is_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("embargoed")
    declared = f'<!DOCTYPE tt [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    for prolog in (declared, '<!DOCTYPE tt SYSTEM "absent.dtd">'):
        with pytest.raises(FileError, match="entity 'x'"):
            read(prolog + ttml(f"<p {TIMES}>&x;</p>"))


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (f"<p {TIMES}>R&D</p>", "not valid XML"),
        ('<p begin="soon" end="2s">Hi.</p>', "cannot read the time 'soon'"),
        ("<div>" * 40, "limit of 32"),
    ],
)
def test_a_fault_is_named_with_its_line(body, problem):
    with pytest.raises(FileError, match=problem) as caught:
        read(ttml(body))
    assert caught.value.line == 2


@pytest.mark.parametrize("sample", ["movie.srt", "talk.vtt"])
def test_a_conversion_reads_back_and_takes_any_edit(sample):
    source = load((SAMPLES / sample).read_bytes(), sample)
    converted = assert_reads_back(source, unchanged(source), to="ttml")
    assert [cue.voices for cue in converted.document.cues] == [
        cue.voices for cue in source.document.cues
    ]
    assert_reads_back(converted, random_edits(converted, random.Random(1)))
