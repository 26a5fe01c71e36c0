"""Break a run of words into the lines of one screen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from subshrink import prices
from subshrink.text.measure import width
from subshrink.text.words import Word


class Breaks(NamedTuple):
    """A way to divide words, and its cost in points."""

    cost: float
    stops: tuple[int, ...]  # where each line ends


class LineBreaker:
    """`costs[n]` is the cost of a break before word n. Some words always open a line."""

    def __init__(self, words: Sequence[Word], costs: Sequence[float], columns: int | None) -> None:
        self.words, self.costs = words, costs
        self._edges = [0, *accumulate(width(word.text) + word.spaced for word in words)]
        self._openings = [0, *accumulate(word.opens_line for word in words)]
        self.columns = columns or self._edges[-1]

    def width(self, start: int, stop: int) -> int:
        """The columns that these words take on one line."""
        return self._edges[stop] - self._edges[start] - self.words[start].spaced

    def is_line(self, start: int, stop: int) -> bool:
        """Whether these words can be one line. A word wider than the screen stands alone."""
        return stop - start == 1 or (
            self.width(start, stop) <= self.columns
            and self._openings[stop] == self._openings[start + 1]
        )

    def best(self, start: int, stop: int, rows: int | None) -> Breaks | None:
        """The fewest lines, at most `rows`, with the best breaks."""
        if self.is_line(start, stop):
            return Breaks(0.0, (stop,))
        if rows == 1:
            return None
        breaks = self.in_two(start, stop)
        if breaks or rows == 2:
            return breaks
        breaks = self.wrapped(start, stop)
        return breaks if rows is None or len(breaks.stops) <= rows else None

    def in_two(self, start: int, stop: int) -> Breaks | None:
        """The best two lines, by the break's cost and their balance."""
        best = None
        for middle in range(start + 1, stop):
            if not self.is_line(start, middle):
                break
            if self.is_line(middle, stop):
                lean = (self.width(start, middle) - self.width(middle, stop)) / self.columns
                cost = (
                    self.costs[middle]
                    + prices.IMBALANCE * lean * lean
                    + prices.TOP_HEAVY * (lean > 0)
                )
                if best is None or cost < best.cost:
                    best = Breaks(cost, (middle, stop))
        return best

    def wrapped(self, start: int, stop: int) -> Breaks:
        """The fewest lines, however many, with the best breaks."""
        best = {start: (0, 0.0, start)}  # lines so far, their cost, where the last began
        for end in range(start + 1, stop + 1):
            choices = []
            for begin in range(end - 1, start - 1, -1):
                if not self.is_line(begin, end):
                    break
                spare = 1 - self.width(begin, end) / self.columns
                cost = prices.IMBALANCE * spare * spare + (
                    self.costs[begin] if begin > start else 0
                )
                choices.append((best[begin][0] + 1, best[begin][1] + cost, begin))
            best[end] = min(choices)
        stops = [stop]
        while (begin := best[stops[-1]][2]) > start:
            stops.append(begin)
        return Breaks(best[stop][1], tuple(reversed(stops)))
