"""Whatever is cut, split or merged, the saved file reads as what was meant."""

import random
import re

import pytest
from format_helpers import assert_reads_back, file_of, random_edits, read, unchanged, words
from hypothesis import given, settings
from hypothesis import strategies as st

from subshrink.formats import write

WORDS = [
    "a",
    "Well,",
    "it's",
    "1887",
    "café",
    "天气",
    "R&D",
    ">>",
    "-",
    "NOTE",
    "{x}",
    "C:\\x",
    "&lt;i&gt;",
]
ANGLED = ["<i>", "</i>", "<b>", "</b>", "&amp;", "&nbsp;", "<00:00:03.000>", "\n."]
MARKUP = {
    "srt": [
        *ANGLED,
        '<font color="red">',
        "</font>",
        "{\\an8}",
        "{\\u1}",
        "{\\u0}",
        "<",
        "-->",
        "\n\n.",
    ],
    "vtt": [*ANGLED, "<v A>", "<v B>", "</v>", "<c.x>", "</c>", "--&gt;", "<unk>"],
    "ass": [
        "{\\i1}",
        "{\\i0}",
        "{\\b1\\c&HFF&}",
        "{\\r}",
        "{\\rRadio}",
        "{\\an8}",
        "\\N",
        "\\h",
        "\\{",
    ],
    "sbv": ["&gt;", "\n."],
}
quickly = settings(max_examples=120, derandomize=True, deadline=None, database=None)


@st.composite
def sources(draw, kind):
    token = st.sampled_from(WORDS + MARKUP[kind] + [" "] * 14)
    cues = draw(
        st.lists(st.lists(token, min_size=1, max_size=16).map("".join), min_size=1, max_size=4)
    )
    newline = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    text = file_of(kind, *(f"x{cue}" for cue in cues)).replace("\n", newline)
    return read(text, collapse_rolling=False)


@pytest.mark.parametrize("kind", MARKUP)
@quickly
@given(
    data=st.data(), seed=st.integers(0, 999), to=st.sampled_from([None, None, "srt", "vtt", "json"])
)
def test_edits_read_back(kind, data, seed, to):
    source = data.draw(sources(kind))
    assert write(source, unchanged(source)).data == source.data
    assert_reads_back(source, random_edits(source, random.Random(seed)), to)


def tags_by_word(source, cue):
    layout = source.layout
    styled = layout.syntax.lift(layout.markup(cue), layout.blocks[cue].base)
    return {word.start: set(styled.tags_at(word.start)) for word in words(source, cue)}


@pytest.mark.parametrize("kind", ["srt", "vtt", "ass"])
@quickly
@given(data=st.data(), seed=st.integers(0, 999))
def test_words_keep_their_tags_and_tags_stay_balanced(kind, data, seed):
    source = data.draw(sources(kind))
    shown = random_edits(source, random.Random(seed))
    again = assert_reads_back(source, shown)
    for index, piece in enumerate(shown):
        markup = again.layout.markup(index)
        if piece.lines is None or markup == source.layout.markup(piece.sources[0]):
            continue
        fragments = [fragment for line in piece.lines for fragment in line]
        expected = [tags_by_word(source, word.cue)[word.start] for word in fragments]
        assert list(tags_by_word(again, index).values()) == expected
        assert not re.search(r"<(\w+)[^<>]*></\1>", markup)
        for name in ("i", "b", "v", "c", "font"):
            assert len(re.findall(rf"<{name}\b[^<>]*>", markup)) == markup.count(f"</{name}>")
