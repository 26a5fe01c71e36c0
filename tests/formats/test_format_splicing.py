from dataclasses import replace

import pytest
from format_helpers import QUIRKS, assert_reads_back, file_of, keeping, read, unchanged, words

from subshrink.formats import load, write
from subshrink.text.document import Fragment, Shown


def split(source, first, second, at=3000):
    return [replace(keeping(source, first), end=at), replace(keeping(source, second), start=at)]


def merged(source, first, second):
    cues = source.document.cues
    line = (*words(source, first), *words(source, second))
    return Shown((first, second), cues[first].start, cues[second].end, (line,))


@pytest.mark.parametrize(
    ("kind", "markup", "lines", "expected"),
    [
        ("srt", "<i>Well, I</i> know", [[1, 2]], "<i>I</i> know"),
        ("srt", "<i>Well,</i> I know", [[1, 2]], "I know"),
        ("srt", "<i>a <b>b c</b></i> d", [[0, 1], [2, 3]], "<i>a <b>b\nc</b></i> d"),
        ("srt", "<i>a <b>b</i> c</b> d", [[0, 1, 2]], "<i>a <b>b</b></i> <b>c</b>"),
        ("srt", "<i>never closed here", [[0, 2]], "<i>never here</i>"),
        ("srt", "so un<i>real</i>, yes", [[(1, "Unreal."), 2]], "Un<i>real</i>. yes"),
        ("srt", "the <i>Post</i>, sir", [[0, (1, "Post")]], "the <i>Post</i>"),
        ("srt", 'oh "<i>yes</i>," so', [[(1, '"Yes"')]], '"<i>Yes</i>"'),
        ("srt", "{\\an8}Oh, {\\i1}up here{\\i0}", [[1]], "{\\an8}{\\i1}up{\\i0}"),
        ("srt", "oh &gt;&gt; R&D", [[1, 2]], "&gt;&gt; R&D"),
        ("srt", "oh a tag", [[1, (2, "<b>")]], "a &lt;b>"),
        (
            "srt",
            "at 0:00:01,000 --> 0:00:02,000",
            [[1, 2, 3]],
            "0&#58;00:01,000 --> 0:00:02,000",
        ),
        ("srt", "at 0:01.0 --> <00:02.000>b", [[1, 2, 3]], "0&#58;01.0 --> <00:00:02.000>b"),
        ("srt", "oh a\0\0\0\0 \x1a", [[1]], "a"),
        ("vtt", "oh a", [[(1, "a>")]], "a&gt;"),
        ("vtt", ">> oh a&amp;b", [[0, 2]], ">> a&amp;b"),
        ("vtt", "&gt;&gt; oh yes", [[0, 2]], "&gt;&gt; yes"),
        ("vtt", "oh a b", [[(1, "<"), (2, "-->")]], "&lt; --&gt;"),
        ("vtt", "<v A>Oh, hi. <v B>Yo.", [[1], [2]], "<v A>hi.</v>\n<v B>Yo.</v>"),
        ("vtt", "oh <unk> yes", [[1]], "yes<unk>"),
        ("ass", "{\\i1}Oh,{\\i0} yes{note}", [[1]], "yes{note}"),
        ("ass", "{\\an8\\b1}a {\\i1}b {\\b0}c", [[0], [2]], "{\\an8}{\\b1}a{\\b0}\\N{\\i1}c{\\i0}"),
        ("ass", "a {\\rRadio}b {\\r}c d", [[0, 1, 2]], "a {\\rRadio}b {\\r}c"),
        ("ass", "a b c", [[(0, "{a}"), (1, "C:\\New")]], "\\{a} C:\\\u2060New"),
        ("sbv", "Oh, yes\nit is", [[1, 2, 3]], "yes it is"),
    ],
)
def test_markup_goes_back_round_its_words(kind, markup, lines, expected):
    source = read(file_of(kind, markup))
    shown = [keeping(source, *lines)]
    assert write(source, shown).text == file_of(kind, expected)
    assert_reads_back(source, shown)


def test_a_contraction_keeps_the_emphasis_of_its_words():
    source = read(file_of("srt", "I do <i>not</i> care"))
    first, *_, last = words(source)
    shown = Shown((0,), 1000, 5000, ((first, Fragment("don't", 0, 2, 8), last),))
    assert write(source, [shown]).text == file_of("srt", "I <i>don't</i> care")


def test_fragments_without_spaces():
    source = read(file_of("srt", "今天<b>天气</b>很好"))
    marks = [Fragment(mark, 0, n, n + 1, spaced=False) for n, mark in enumerate("今天天气很好")]
    shown = Shown((0,), 1000, 5000, (tuple(marks[:3]), tuple(marks[3:])))
    assert write(source, [shown]).text == file_of("srt", "今天<b>天\n气</b>很好")


def test_a_split_keeps_the_id_once_and_settings_voice_and_label_on_each_piece():
    head = "WEBVTT x\n\nSTYLE\n::cue { color: red }\n\n"
    source = read(
        f"{head}id\n00:01.000  -->  00:05.000 line:0\n<v A>Al: <i>one two</i>\n\nNOTE z\n"
    )
    assert write(source, split(source, [0, 1], [0, 2])).text == (
        f"{head}id\n00:01.000  -->  00:03.000 line:0\n<v A>Al: <i>one</i></v>\n\n"
        "00:03.000  -->  00:05.000 line:0\n<v A>Al: <i>two</i></v>\n\nNOTE z\n"
    )


def test_an_ass_split_repeats_the_fields_and_position():
    text = file_of("ass", "{\\pos(4,5)}one {\\i0}two").replace("Default,,", "Radio,Bo,")
    source = read(text)
    assert write(source, split(source, [0], [1], at=2500)).text.splitlines()[-2:] == [
        "Dialogue: 0,0:00:01.00,0:00:02.50,Radio,Bo,0,0,0,,{\\pos(4,5)}one",
        "Dialogue: 0,0:00:02.50,0:00:05.00,Radio,Bo,0,0,0,,{\\pos(4,5)}{\\i0}two{\\i1}",
    ]


def test_srt_is_renumbered_only_after_a_split_or_merge():
    source = read(file_of("srt", "a b", "c").replace("2\n", "77\n"))
    rest = unchanged(source)[1:]
    assert "\n77\n" in write(source, [keeping(source, [0]), *rest]).text
    rows = write(source, [*split(source, [0], [1]), *rest]).text.split("\n")
    assert [row for row in rows if row.isdigit()] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "ending", ["", "\n", "\n\nNOTE end\n", "\n\n\xa000:04.000 --> 00:05.000\n"]
)
def test_a_merge_keeps_what_lay_between_and_after(ending):
    source = read(
        "WEBVTT\n\na\n00:01.000 --> 00:02.000\n<i>one</i>\n\nNOTE mid\n\n"
        f"b\n00:02.000 --> 00:03.000\n<i>two</i>{ending}"
    )
    assert write(source, [merged(source, 0, 1)]).text == (
        f"WEBVTT\n\na\n00:01.000 --> 00:03.000\n<i>one two</i>\n\nNOTE mid{ending}"
    )


def test_a_merge_spells_its_end_validly():
    source = read("WEBVTT\n\n00:01.000 --> 00:02.000line:0\na\n\n00:00:02.0 --> 00:00:03.0\nb\n")
    assert_reads_back(source, [merged(source, 0, 1)])


def test_a_last_line_of_digits_does_not_become_the_next_cues_number():
    source = read(file_of("srt", "in 1887", "b").replace("\n\n2\n", "\n"))
    assert_reads_back(source, [keeping(source, [0], [1]), unchanged(source)[1]])


def test_an_ass_merge_removes_one_line():
    source = read(file_of("ass", "{\\i1}a", "b", "c"))
    assert write(source, [merged(source, 0, 1), unchanged(source)[2]]).text.endswith(
        "Text\nDialogue: 0,0:00:01.00,0:00:09.00,Default,,0,0,0,,{\\i1}a{\\i0} b\n"
        "Dialogue: 0,0:00:09.00,0:00:13.00,Default,,0,0,0,,c\n"
    )


def test_inline_times_stay_only_inside_their_piece():
    source = read(file_of("vtt", "a <00:00:02.000>b <00:00:03.000>c <00:00:04.000>d"))
    rows = write(source, split(source, [0, 1], [2, 3])).text.split("\n")
    assert (rows[3], rows[6]) == ("a <00:00:02.000>b", "c <00:00:04.000>d")
    retimed = write(source, [Shown((0,), 2100, 3900)]).text
    assert "\na b <00:00:03.000>c d\n" in retimed


def test_an_unchanged_time_keeps_its_odd_spelling():
    data = (QUIRKS / "missing-or-long-fraction.srt").read_bytes()
    source = load(data, "a.srt")
    output = write(source, [Shown((0,), 2000, 4400), unchanged(source)[1]])
    assert output.data == data.replace(b"--> 00:00:04,500000", b"--> 00:00:04,400")


@pytest.mark.parametrize("name", ["arrow-in-text.vtt", "blank-after-timing.vtt"])
def test_stray_blocks_survive_edits(name):
    data = (QUIRKS / name).read_bytes()
    source = load(data, name)
    output = write(source, [Shown((0,), 1000, 3500), unchanged(source)[1]])
    assert output.data == data.replace(b"03.000", b"03.500")


def test_the_same_words_in_the_same_lines_keep_their_markup():
    text = file_of("srt", "<i>a</i> <i>b</i>")
    source = read(text)
    assert write(source, [keeping(source, [0, 1])]).text == text
