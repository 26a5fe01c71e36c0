from itertools import combinations, pairwise

import pytest

from subshrink.text.words import Word
from subshrink.timing.layout.lines import LineBreaker
from subshrink.timing.layout.splitting import share_time, split_screens


def breaker(text, columns, cheap=(), turns=()):
    """Every break costs 6 points, but those before the `cheap` words, which are free."""
    words = [Word(word, 0, 0, 0, turn=word in turns) for word in text.split()]
    return LineBreaker(words, [0 if word.text in cheap else 6 for word in words], columns)


def pieces(lines, breaks):
    spans = pairwise((0, *breaks.stops))
    return [" ".join(word.text for word in lines.words[start:stop]) for start, stop in spans]


def best(lines, rows):
    breaks = lines.best(0, len(lines.words), rows)
    return breaks and pieces(lines, breaks)


def test_what_fits_on_one_line_is_not_broken():
    assert best(breaker("aa bb cc", 8, cheap=["bb"]), 2) == ["aa bb cc"]


def test_equal_breaks_are_settled_by_balance():
    assert best(breaker("aa bb cc dd ee ff", 14), 2) == ["aa bb cc", "dd ee ff"]


def test_a_cheap_break_beats_balance():
    assert best(breaker("aa bb cc dd ee ff", 14, cheap=["cc"]), 2) == ["aa bb", "cc dd ee ff"]


def test_a_turn_starts_a_line_even_where_one_line_would_do():
    assert best(breaker("aa bb cc", 30, turns=["cc"]), 2) == ["aa bb", "cc"]


@pytest.mark.parametrize(("rows", "expected"), [(1, None), (2, None), (3, ["aaa", "bbb", "ccc"])])
def test_no_more_rows_than_allowed(rows, expected):
    assert best(breaker("aaa bbb ccc", 5), rows) == expected


def test_a_word_wider_than_the_screen_stands_alone():
    assert best(breaker("a bbbbbbbbbb c", 5), None) == ["a", "bbbbbbbbbb", "c"]


def test_a_wide_character_takes_two_columns():
    assert breaker("日本 語", 9).width(0, 2) == 7


@pytest.mark.parametrize("columns", range(7, 24))
def test_wrapping_takes_the_fewest_lines(columns):
    lines = breaker("a bbbb cc ddddddd e ff ggggg hhh i", columns, cheap=["bbbb", "e", "i"])
    count = len(lines.words)
    fewest = next(
        breaks + 1
        for breaks in range(count)
        for stops in combinations(range(1, count), breaks)
        if all(lines.width(*line) <= columns for line in pairwise((0, *stops, count)))
    )
    wrapped = pieces(lines, lines.wrapped(0, count))
    assert len(wrapped) == fewest
    assert max(map(len, wrapped)) <= columns


def screens(lines, extra=lambda start, stop, breaks: 0.0):
    division = split_screens(lines, lambda start, stop: lines.best(start, stop, 1), extra)
    return division and pieces(lines, division)


def test_screens_end_at_the_cheap_break():
    assert screens(breaker("aa bb cc dd ee ff", 12, cheap=["ee"])) == ["aa bb cc dd", "ee ff"]


def test_a_screen_that_cannot_be_is_not_chosen():
    lines = breaker("aa bb cc dd ee ff", 12, cheap=["ee"])
    found = screens(lines, lambda start, stop, breaks: None if stop - start < 3 else 0.0)
    assert found == ["aa bb cc", "dd ee ff"]
    assert screens(lines, lambda start, stop, breaks: None) is None


def test_screens_start_when_wanted_unless_one_would_lack_time():
    assert share_time(0, 4000, [0, 1500], [1000, 1000], 80, None) == [(0, 1420), (1500, 4000)]
    assert share_time(0, 4000, [0, 1500], [2000, 1000], 80, None) == [(0, 2000), (2080, 4000)]
    assert share_time(0, 4000, [0, 3500], [1000, 1000], 80, None) == [(0, 2920), (3000, 4000)]
