import json

import pytest
from format_helpers import keeping, read, texts, unchanged

from subshrink.errors import ProfileError
from subshrink.formats import write, write_screens

TEXT = "  Dr. Lee left.  He was\r\nvery late.\r\n \r\nA <b>tag</b> &amp; all \r\n"
LAST = "A <b>tag</b> &amp; all"


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("line", [("Dr. Lee left.  He was", 1), ("very late.", 2), (LAST, 4)]),
        ("sentence", [("Dr. Lee left.", 1), ("He was\nvery late.", 1), (LAST, 4)]),
        ("paragraph", [("Dr. Lee left.  He was\nvery late.", 1), (LAST, 4)]),
    ],
)
def test_units(unit, expected):
    source = read(TEXT, unit=unit)
    assert [(cue.text, cue.line) for cue in source.document.cues] == expected
    assert not source.document.timed
    assert write(source, unchanged(source)).data == TEXT.encode()


def test_a_cut_keeps_the_sources_spacing_and_line_breaks():
    source = read(TEXT, unit="paragraph")
    output = write(source, [keeping(source, [1, 2, 3, 4, 6]), unchanged(source)[1]])
    assert output.text == TEXT.replace("Dr. ", "").replace("very ", "")


def test_several_lines_are_written_as_lines():
    source = read("one two three\r\nfour\r\n")
    output = write(source, [keeping(source, [0], [1, 2]), unchanged(source)[1]])
    assert output.text == "one\r\ntwo three\r\nfour\r\n"


def test_sentences_are_whole_across_a_long_paragraph():
    sentences = [f"Dr. Lee saw case {n} today." for n in range(5000)]
    assert texts(read(" ".join(sentences), unit="sentence")) == sentences


@pytest.mark.parametrize("to", ["srt", "vtt"])
def test_text_has_no_times_to_convert(to):
    source = read("Hi.")
    with pytest.raises(ProfileError, match="no times"):
        write(source, unchanged(source), to=to)
    with pytest.raises(ProfileError, match="no times"):
        write_screens([[["Hi."]]], to)


def test_screens():
    screens = [[["a", "b"], ["c"]], [["é"]]]
    assert write_screens(screens, "txt").data == "a\nb\n\nc\n\né\n".encode()
    assert json.loads(write_screens(screens, "json").data) == {
        "format": "subshrink-screens",
        "version": 1,
        "units": [{"screens": [["a", "b"], ["c"]]}, {"screens": [["é"]]}],
    }
