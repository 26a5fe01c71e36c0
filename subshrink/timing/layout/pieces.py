"""What each piece of a split cue shows: its own words, a repeated label, the dashes it needs."""

from dataclasses import replace

from subshrink import prices
from subshrink.text.words import Role, Word
from subshrink.timing.layout.breaks import break_costs
from subshrink.timing.layout.dashes import dashed_screen, has_second_speaker, is_dialogue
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
        self._opening_with: dict[tuple[int, tuple[Word, ...]], LineBreaker] = {}

    def lines(self, start: int, stop: int) -> Breaks | None:
        """A piece's best lines, whose stops count the breaker's words; None if it has none."""
        opening, own = self._parts(start, stop)
        if not opening:
            return self._breaker.best(own, stop, self._rows)
        if (start, opening) not in self._opening_with:
            words = (*opening, *self._words[own : own + LONGEST_SCREEN])
            breaker = LineBreaker(words, break_costs(words), self._breaker.columns)
            self._opening_with[start, opening] = breaker
        shift = own - len(opening)
        found = self._opening_with[start, opening].best(0, stop - shift, self._rows)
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
        if not (self._is_dialogue and has_second_speaker(words[start:stop])):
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

    def _parts(self, start: int, stop: int) -> tuple[tuple[Word, ...], int]:
        """What a piece opens with that the breaker lacks, and where the breaker's words follow."""
        if not (self._label or self._is_dialogue):
            return (), start
        words = self._shown_words(start, stop)
        added = len(words) - (stop - start)
        return (words[: added + 1], start + 1) if added > 0 else ((), start - added)
