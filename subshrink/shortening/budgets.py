"""A profile's limits on a whole cue, turned into limits on the words that may be cut."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from subshrink.profile import Profile
from subshrink.program.problem import Cell, Limit, LineLimit, Size
from subshrink.text import measure
from subshrink.text.document import line_text
from subshrink.timing.slots import Words


class Saving(NamedTuple):
    """How much of some measure a cue or unit must lose, and how much at most it may."""

    size: Size
    least: int
    most: int | None = None


@cache
def character_size(rule: str) -> Size:
    """The size of a word with its space, by a counting rule."""
    count = {"gsm": measure.gsm_units, "ucs2": measure.ucs2_units}.get(
        rule, lambda text: measure.characters(text, rule)
    )
    return lambda word: count(word + " ") if word else 0


def word_size(word: str) -> int:
    """One for each word, as `max_words` counts them."""
    return len(word.split())


def column_size(word: str) -> int:
    """The columns that a word and its space take."""
    return measure.width(word) + 1 if word else 0


def saving_limit(texts: Sequence[str], size: Size, excess: int, spare: int | None = None) -> Limit:
    """These words must lose `excess`, and may lose no more than `spare`."""
    total = sum(map(size, texts))
    return Limit(size, total - excess, 0 if spare is None else max(0, total - max(0, spare)))


def length_excesses(text: str, profile: Profile) -> list[tuple[Size, int]]:
    """By how much one cue or unit is over each limit on its length; negative if under."""
    excesses = []
    if limit := measure.character_limit(text, profile):
        rule = profile.count
        if rule == "sms":
            rule = "gsm" if measure.is_gsm(text) else "ucs2"
        excesses.append((character_size(rule), measure.characters(text, profile.count) - limit))
    if profile.max_words:
        excesses.append((word_size, word_size(text) - profile.max_words))
    return excesses


def speed_excesses(
    words: Words, duration: int, lines: int, profile: Profile
) -> list[tuple[Size, int]]:
    """By how much the words, on that many lines, are too many to read in that time."""
    text = line_text(words)
    excesses: list[tuple[Size, int]] = []
    if profile.max_cps:
        rule = "gsm" if profile.count == "sms" else profile.count
        count = measure.characters(text, profile.count)
        count -= (lines - 1) * measure.characters(" ", profile.count)
        excesses.append(
            (character_size(rule), count - measure.readable_characters(duration, profile))
        )
    if profile.max_wpm:
        allowed = measure.readable_words(duration, profile)
        excesses.append((measure.count_words, measure.count_words(text) - allowed))
    return excesses


def screen_layout(
    words: Words, speech: Words, numbers: range, profile: Profile
) -> LineLimit | None:
    """The profile's lines as a limit on `words`, whose `speech` has these `numbers`."""
    if not (profile.max_line_chars and profile.max_lines):
        return None
    number_of = dict(zip(speech, numbers, strict=True))
    cells = []
    for word, following in zip(words, (*words[1:], None), strict=True):
        is_glued = following is not None and not following.spaced
        label_width = 0 if word in number_of else column_size(word.text) - is_glued
        cells.append(Cell(number_of.get(word), label_width, word.turn))
    return LineLimit(tuple(cells), column_size, profile.max_line_chars + 1, profile.max_lines)
