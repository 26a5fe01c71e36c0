"""Wrap plain text into the rows and screens of a small display."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from subshrink.languages.choosing import language_for
from subshrink.profile import Profile
from subshrink.text.document import line_text
from subshrink.text.violations import unit_violations
from subshrink.timing.layout.breaks import break_costs
from subshrink.timing.layout.lines import Breaks, LineBreaker
from subshrink.timing.layout.splitting import split_screens
from subshrink.timing.slots import Slot, Words


def wrapped(slot: Slot, profile: Profile) -> tuple[Slot, tuple[int, ...]]:
    """The unit in rows that fit, and how many of them each screen has; () if it is as it was.

    A sentence that one screen can hold is never spread over two.
    """
    if slot.frozen or all(v.rule != "line-length" for v in unit_violations(slot.text, profile)):
        return slot, ()
    words, rows = slot.words, profile.max_lines
    breaker = LineBreaker(words, break_costs(words), profile.max_line_chars)
    screens = _screens(breaker, words, rows) if rows else None
    screens = screens or [breaker.wrapped(0, len(words)).stops]
    stops = (stop for screen in screens for stop in screen)
    lines = tuple(words[start:stop] for start, stop in pairwise((0, *stops)))
    heights = tuple(len(screen) for screen in screens)
    slot = replace(slot, lines=lines, text="\n".join(map(line_text, lines)))
    return slot, heights if rows and max(heights) <= rows else ()


def _screens(breaker: LineBreaker, words: Words, rows: int) -> list[tuple[int, ...]] | None:
    """For each screen, where its rows end."""

    def lay_out(start: int, stop: int) -> Breaks | None:
        return breaker.best(start, stop, rows)

    whole = (run for run in _sentences(words) if lay_out(run.start, run.stop))
    inside = {word for run in whole for word in run[1:]}
    division = split_screens(breaker, lay_out, lambda _, stop, __: None if stop in inside else 0.0)
    if division is None:
        return None
    layouts = (lay_out(start, stop) for start, stop in pairwise((0, *division.stops)))
    return [layout.stops for layout in layouts if layout]


def _sentences(words: Words) -> Iterator[range]:
    stops = [
        place
        for place, (word, following) in enumerate(pairwise(words), 1)
        if language_for(word.language).ends_sentence(word.text, following.text)
    ]
    return (range(start, stop) for start, stop in pairwise((0, *stops, len(words))))
