"""Spaces at which no language breaks: inside a number, or between a word and its punctuation."""

import re
from collections.abc import Callable, Iterator, Sequence

from subshrink.languages import points

OPENERS = "\"'“‘„«‹([¿¡「『（"
CLOSERS = "\"'”’“»›)]」』）"

_QUOTES = frozenset('"“”„«»()')
_SHORT_QUOTATION = 5  # words
_OPENING = re.compile(r"[“‘„«‹(\[¿¡$£#§]+")
_CLOSING = re.compile(r"[”’»›)\]?!:;,.…%‰€°ๆฯ]+|[-–—]+")
_HEAD_OF_NUMBER = re.compile(r"\D*\d{1,3}")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_DIGIT_OR_POINT = re.compile(r"[\d.,]")


def is_one_word(left: str, right: str) -> bool:
    """Whether the space between them is only typography: "« oui", "quoi ?", "45 000"."""
    if right[0].isalpha() and right[0] < "\u0e00" and left[-1].isalpha():
        return False
    if _OPENING.fullmatch(left) or _CLOSING.fullmatch(right):
        return True
    if _DIGIT_OR_POINT.fullmatch(left) and len(right) == 1 and right.isdigit():
        return True  # a recogniser that spaces every character
    return bool(_HEAD_OF_NUMBER.fullmatch(left) and _THOUSANDS.match(right))


def over_whole_words(
    words: Sequence[str],
    spaced: Sequence[bool] | None,
    costs_of: Callable[[Sequence[str]], Sequence[float]],
) -> list[float]:
    """Break costs from `costs_of`, which sees each word whole, its punctuation closed up."""
    whole: list[str] = []
    starts = []
    for place, word in enumerate(words):
        if place and ((spaced and not spaced[place]) or is_one_word(words[place - 1], word)):
            whole[-1] += word
        else:
            whole.append(word)
            starts.append(place)
    costs: list[float] = [points.UNBREAKABLE] * len(words)
    for place, cost in zip(starts, costs_of(whole) if whole else (), strict=True):
        costs[place] = cost
    for place in _within_short_quotations(whole):
        costs[starts[place]] += points.IN_A_QUOTATION
    return costs


def _within_short_quotations(words: Sequence[str]) -> Iterator[int]:
    opened = None
    for place, word in enumerate(words):
        if word[0] in _QUOTES:
            opened = place
        if opened is not None and word.rstrip(",.;:?!")[-1:] in _QUOTES:
            if place - opened < _SHORT_QUOTATION:
                yield from range(opened + 1, place + 1)
            opened = None
