"""What each piece of a split cue shows: its own words, a repeated label, the dashes it needs."""

from dataclasses import replace
from itertools import accumulate

from subshrink import prices
from subshrink.text.words import Role, Word
from subshrink.timing.layout.breaks import break_costs
from subshrink.timing.layout.dashes import dashed_screen, is_dialogue
from subshrink.timing.layout.lines import Breaks, LineBreaker
from subshrink.timing.layout.splitting import LONGEST_SCREEN

_NEVER = 1e6  # points


class Pieces:
    """Lays out any run of a breaker's words as one screen of at most `rows` lines.

    A `label` opens every piece. A piece is named by where its own words start and stop.
    """

    def __init__(self, breaker: LineBreaker, rows: int | None, label: tuple[Word, ...]) -> None:
        self._breaker, self._rows, self._label = breaker, rows, label
        self._words = tuple(breaker.words)
        self._is_dialogue = is_dialogue(self._words)
        self._turns = [0, *accumulate(word.turn for word in self._words)]
        self._breakers: dict[tuple[int, bool, bool], tuple[LineBreaker, int, int]] = {}

    def lines(self, start: int, stop: int) -> Breaks | None:
        """A piece's best lines, whose stops count the breaker's words; None if it has none."""
        if not (self._label or self._is_dialogue):
            return self._breaker.best(start, stop, self._rows)
        key = start, stop > start + 1, self._has_second_speaker(start, stop)  # settles its opening
        if key not in self._breakers:
            self._breakers[key] = self._breaker_for(start, stop)
        breaker, first, shift = self._breakers[key]
        found = breaker.best(first, stop - shift, self._rows)
        return found and Breaks(found.cost, tuple(place + shift for place in found.stops))

    def shown(self, start: int, stop: int) -> tuple[tuple[Word, ...], Breaks]:
        """The words of a piece that has lines, and those lines with stops that count its words."""
        words, lines = self._shown_words(start, stop), self.lines(start, stop)
        assert lines is not None
        shift = stop - len(words)
        return words, Breaks(lines.cost, tuple(place - shift for place in lines.stops))

    def price(self, start: int, stop: int) -> float:
        """Points for a piece that parts a dash from its words, or joins halves of two turns."""
        words = self._words
        if words[stop - 1].role is Role.DASH and stop < len(words):
            return _NEVER
        if not (self._is_dialogue and self._has_second_speaker(start, stop)):
            return 0.0
        halves = sum(0 < edge < len(words) and not words[edge].turn for edge in (start, stop))
        return prices.HALF_A_TURN * halves

    def _shown_words(self, start: int, stop: int) -> tuple[Word, ...]:
        if self._label and start:
            first = replace(self._words[start], spaced=True)
            return (*self._label, first, *self._words[start + 1 : stop])
        if self._is_dialogue:
            return dashed_screen(self._words, start, stop)
        return self._words[start:stop]

    def _has_second_speaker(self, start: int, stop: int) -> bool:
        return self._turns[stop] > self._turns[start + 1]

    def _breaker_for(self, start: int, stop: int) -> tuple[LineBreaker, int, int]:
        """A breaker for pieces that open as this one does.

        With it come the piece's first word in it, and how far its words lie before the cue's.
        """
        shown = self._shown_words(start, stop)
        added = len(shown) - (stop - start)
        if added <= 0:
            return self._breaker, start - added, 0
        opening, rest = shown[: added + 1], slice(start + 1, start + 1 + LONGEST_SCREEN)
        costs = [*break_costs(opening), *self._breaker.costs[rest]]
        breaker = LineBreaker((*opening, *self._words[rest]), costs, self._breaker.columns)
        return breaker, 0, start - added
