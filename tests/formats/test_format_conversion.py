import json

import pytest
import srt
import webvtt
from format_helpers import (
    QUIRKS,
    assert_reads_back,
    file_of,
    keeping,
    read,
    texts,
    times,
    unchanged,
)

from subshrink.errors import FileError, ProfileError
from subshrink.formats import load, write

SEGMENT = {"start": 1.0, "end": 2.5, "text": " Hi there, Bo."}
SHAPES = {
    "openai": {
        "segments": [
            {**SEGMENT, "words": [{"word": " Hi", "start": 1}, {"word": " Bo.", "start": 2}]}
        ]
    },
    "timestamped": {
        "segments": [
            {
                **SEGMENT,
                "words": [
                    {"text": "Hi", "start": 1},
                    {"text": "[*]", "start": 1.5},
                    {"text": "Bo.", "start": 2},
                ],
            }
        ]
    },
    "whisperx": [
        {
            **SEGMENT,
            "words": [{"word": "Hi", "start": 1}, {"word": "there,"}, {"word": "Bo.", "start": 2}],
        }
    ],
    "cpp": {
        "transcription": [
            {
                "offsets": {"from": 1000, "to": 2500},
                "text": " Hi there, Bo.",
                "tokens": [
                    {"text": text, "offsets": {"from": time}}
                    for text, time in [("[_BEG_]", 0), (" Hi", 1000), (" B", 2000), ("o", 2200)]
                ],
            }
        ]
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_whisper_shapes(shape):
    source = read(json.dumps(SHAPES[shape]))
    assert (source.format, texts(source), times(source)) == (
        "whisper",
        ["Hi there, Bo."],
        [(1000, 2500)],
    )
    assert source.document.cues[0].stamps == ((0, 1000), (10, 2000))


def test_whisper_cpp_may_cut_a_character_between_tokens():
    data = json.dumps(SHAPES["cpp"]).encode().replace(b"[_BEG_]", b"\xe2\x99")
    assert texts(load(data, "a.json")) == ["Hi there, Bo."]


def test_whisperx_speakers():
    words = [{"word": "Hi", "speaker": "A"}, {"word": "there,"}, {"word": "Bo.", "speaker": "B"}]
    source = read(json.dumps({"segments": [{**SEGMENT, "speaker": "B", "words": words}]}))
    assert source.document.cues[0].voices == ((0, "A"), (10, "B"))


def test_whisper_stays_json_until_something_changes():
    text = json.dumps(SHAPES["openai"])
    source = read(text)
    same, edited = write(source, unchanged(source)), write(source, [keeping(source, [0, 2])])
    assert (same.extension, same.data) == (".json", text.encode())
    assert (edited.extension, edited.text) == (
        ".srt",
        "1\n00:00:01,000 --> 00:00:02,500\nHi Bo.\n\n",
    )


@pytest.mark.parametrize(
    ("text", "line", "phrase"),
    [
        ('{"segments": [\n{"start": 1,', 2, "not valid JSON"),
        (
            '{"segments": [\n{"start":0,"end":1,"text":""},\n{"text":"a","start":NaN}]}',
            3,
            '"start"',
        ),
        ('{"segments": [3]}', 1, "object"),
        ('{"name": "x"}', None, "segments"),
        ('{"format": "subshrink", "version": 2, "cues": []}', None, "upgrade"),
        ("[" * 100_000, None, "deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_json(text, line, phrase):
    with pytest.raises(FileError, match=phrase) as caught:
        read(text, "a.json")
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("kind", "markup", "to", "expected"),
    [
        ("srt", "<i>a</i> < <B>b</B> & c --> d", "vtt", "<i>a</i> &lt; <b>b</b> &amp; c --&gt; d"),
        ("srt", '<font color="#FFFF00" size=9>Hi.</font>', "vtt", "<c.yellow>Hi.</c>"),
        ("srt", "a\n\n\nb", "vtt", "a\nb"),
        ("vtt", "<v Al><i>a</i> <00:02.000>&amp;", "srt", '<font title="Al"><i>a</i> &</font>'),
        ("vtt", "<c.cyan>Hi.</c>", "srt", '<font color="cyan">Hi.</font>'),
        ("ass", "{\\an8\\i1\\fs9}a\\Nb{\\i0} c", "srt", "{\\an8}<i>a\nb</i> c"),
    ],
)
def test_converted_markup(kind, markup, to, expected):
    source = read(file_of(kind, markup))
    assert write(source, unchanged(source), to=to).text.rstrip() == file_of(to, expected).rstrip()


def test_ass_names_styles_and_positions_reach_vtt():
    source = read(file_of("ass", "{\\an8}Over {\\i0}here").replace("Default,,", "Radio,Bo,"))
    (caption,) = webvtt.from_string(write(source, unchanged(source), to="vtt").text)
    assert (caption.raw_text, str(caption.settings)) == ("<v Bo><i>Over</i> here</v>", "line:0")


@pytest.mark.parametrize("to", ["srt", "json"])
def test_speakers_survive_conversion(to):
    source = read(file_of("vtt", '<v A "&amp;" B>Oh, hi.</v>\n<v C>Yo.</v>'))
    again = assert_reads_back(source, [keeping(source, [1], [2])], to)
    assert again.document.cues[0].voices == ((0, 'A "&" B'), (4, "C"))


def test_faulty_cues_are_neither_sorted_nor_dropped():
    source = load((QUIRKS / "end-before-start.srt").read_bytes(), "a.srt")
    as_vtt = assert_reads_back(source, unchanged(source), "vtt")
    as_srt = write(as_vtt, unchanged(as_vtt), to="srt")
    assert [subtitle.content for subtitle in srt.parse(as_srt.text)] == texts(source)


def test_text_names_a_speaker_at_each_change():
    source = read(
        file_of("vtt", "<v Al>One\ntwo.", "<v Al>Three.</v> <v Bo>Four.", "<c.red>Five.</c>")
    )
    output = write(source, unchanged(source), to="txt")
    assert output.text == "Al: One two.\nThree.\nBo: Four.\nFive.\n"


def test_own_json():
    source = read(file_of("vtt", "<v Al>One\ntwo."))
    assert json.loads(write(source, unchanged(source), to="json").data) == {
        "format": "subshrink",
        "version": 1,
        "timed": True,
        "cues": [{"start_ms": 1000, "end_ms": 5000, "lines": ["One", "two."], "speaker": "Al"}],
    }


def test_own_json_of_plain_text_stays_untimed_and_stays_json():
    source = read("Oh, one.\n")
    again = assert_reads_back(source, unchanged(source), "json")
    assert not again.document.timed
    assert assert_reads_back(again, [keeping(again, [1])]).format == "json"


def test_unknown_target():
    source = read(file_of("srt", "a"))
    with pytest.raises(ProfileError, match="srt, vtt, txt, json"):
        write(source, unchanged(source), to="pdf")
