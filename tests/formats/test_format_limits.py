import time

import pytest
from format_helpers import file_of, read, words

from subshrink.errors import FileError
from subshrink.formats import limits, load, write
from subshrink.text.document import Shown

N = 100_000
# Each takes a second or so at most; a quadratic scan of any of them takes minutes.
PATIENCE_S = 20


@pytest.mark.parametrize(
    ("make", "phrase"),
    [
        (lambda: b"a" * (limits.MAX_FILE_BYTES + 1), "40 MB"),
        (lambda: b"a\n" * (limits.MAX_LINES + 1), "3,000,000 lines"),
        (
            lambda: b"WEBVTT\n\n" + b"00:01.000 --> 00:02.000\n" * (limits.MAX_CUES + 1),
            "1,000,000 cues",
        ),
        (lambda: b'{"segments":[' + b"[]," * limits.MAX_JSON_CONTAINERS, "lists and objects"),
        (lambda: b"a" * (limits.MAX_CUE_CHARACTERS + 1), "--unit sentence"),
        (lambda: file_of("srt", "a" * limits.MAX_CUE_CHARACTERS).encode(), "1,000,000 characters"),
        (lambda: file_of("vtt", "<c>" * 33 + "a").encode(), "nest deeper"),
        (lambda: file_of("vtt", f"<v {'a' * 1000}>a").encode(), "tag is longer"),
    ],
)
def test_refusal_states_the_limit(make, phrase):
    with pytest.raises(FileError, match=phrase):
        load(make(), "-")


@pytest.mark.parametrize("kind", ["srt", "vtt", "ass", "sbv"])
@pytest.mark.parametrize(
    "unit", ["<", "{", "{\\", "&", "&#9", " ", "1:", "-", "<font ", "\\", "\n "]
)
def test_long_runs_are_read_in_linear_time(kind, unit):
    began = time.process_time()
    source = read(file_of(kind, "x" + unit * N + "x"))
    assert len(source.document.cues) == 1
    assert time.process_time() - began < PATIENCE_S


def test_a_50000_word_cue_is_split_in_linear_time():
    began = time.process_time()
    source = read(file_of("vtt", "<v A>" + "word <i>word</i> " * 25_000))
    all_words = tuple(words(source))
    shown = [Shown((0,), n, n + 5, (all_words[n : n + 5],)) for n in range(0, 50_000, 5)]
    assert write(source, shown).text.count("<v A>") == 10_000
    assert time.process_time() - began < PATIENCE_S
