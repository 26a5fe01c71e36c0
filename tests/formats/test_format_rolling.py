import pytest
from format_helpers import QUIRKS, file_of, read, texts, times, unchanged

from subshrink.formats import load, write
from subshrink.formats.clock import spell


def timed(*cues):
    return "WEBVTT\n\n" + "".join(f"{spell(a)} --> {spell(b)}\n{text}\n\n" for a, b, text in cues)


def test_youtube_vtt_says_each_word_once_and_keeps_its_stamps():
    source = load((QUIRKS / "youtube-space-lines.vtt").read_bytes(), "a.vtt")
    cues = source.document.cues
    assert texts(source) == ["fold the dough", "then wait"]
    assert times(source) == [(100, 2010), (2010, 3790)]  # gone soon after "wait"
    assert [cue.stamps for cue in cues] == [((0, 100), (5, 600), (9, 900)), ((0, 2010), (5, 2700))]
    assert [cue.line for cue in cues] == [5, 13]
    assert source.collapsed
    assert "rolling" in source.document.notices[-1].message


def test_the_collapsed_file_is_what_is_written_and_it_settles():
    source = load((QUIRKS / "rolling-duplicates.srt").read_bytes(), "a.srt")
    output = write(source, unchanged(source))
    assert output.text == (
        "1\n00:00:01,000 --> 00:00:03,010\nsand the edge first\n\n"
        "2\n00:00:03,010 --> 00:00:05,000\nthen add some oil\n"
    )
    assert not load(output.data, "a.srt").collapsed


@pytest.mark.parametrize("kind", ["srt", "vtt"])
@pytest.mark.parametrize("rows", [2, 3])
def test_roll_up_without_holds(kind, rows):
    said = ["ONE", "TWO", "THREE", "THREE", "THREE", "FOUR", "FIVE"]
    screens = ["\n".join(said[max(n - rows, 0) : n]) for n in range(1, len(said) + 1)]
    assert texts(read(file_of(kind, *screens))) == said


def test_a_line_said_again_after_a_hold_is_kept():
    source = read(
        timed(
            (0, 1000, " \nno"),
            (1000, 1010, "no\n "),
            (1010, 2000, "no\n[Music]"),
            (2000, 2010, "[Music]\n "),
            (2010, 3000, " \n[Music]"),
        )
    )
    assert texts(source) == ["no", "[Music]", "[Music]"]


def test_collapsed_times_have_no_blink_and_no_overlap():
    source = read(
        timed((0, 1500, "a"), (1000, 1010, "a\nb"), (1010, 3000, "b\nc"), (2000, 2010, "c\nd"))
    )
    assert texts(source) == ["a", "b\nc", "d"]
    assert times(source) == [(0, 1000), (1000, 2000), (2000, 2200)]


@pytest.mark.parametrize(
    "cues",
    [
        ["No.", "No.", "No.", "No.", "No."],
        ["- Who?\n- Me.", "- Me.\n- You?"],
        ["Run!", "Run!\nNow!", "Why?"],
        ["Hey\nHo", "Ho\nHey", "Hey\nHo", "Ho\nHey", "Hey\nHo"],
        ["JO:\nOne.", "JO:\nTwo.", "JO:\nThree.", "JO:\nFour."],
        ["a\nb", "b\nc", "c\nd", "d\ne", *"fghijk"],
    ],
)
def test_repeated_lines_are_not_rolling(cues):
    source = read(file_of("srt", *cues))
    assert (source.collapsed, texts(source)) == (False, cues)
