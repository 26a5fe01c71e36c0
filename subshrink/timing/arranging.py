"""Ways to lay a cue's words out on one screen or several, and the time that each needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from subshrink import prices
from subshrink.languages import points
from subshrink.profile import Profile
from subshrink.text.document import Line, line_text
from subshrink.text.measure import reading_ms, seen_lines
from subshrink.text.violations import length_violations, shape_violations
from subshrink.text.words import Role, Word
from subshrink.timing.breaks import break_costs
from subshrink.timing.lines import Breaks, LineBreaker
from subshrink.timing.settling import marked
from subshrink.timing.slots import Slot, Words, gap_ms, rounded_up
from subshrink.timing.splitting import LONGEST_SCREEN, ScreenCost, split_screens

_WORTH_TWO_LINES = 20  # characters


class Screen(NamedTuple):
    words: Words
    lines: tuple[Line, ...] | None  # None: as the slot has them
    reading: int


class Arrangement(NamedTuple):
    screens: tuple[Screen, ...]
    cost: float


def _is_even(breaker: LineBreaker, middle: int) -> bool:
    shorter, longer = sorted((breaker.width(0, middle), breaker.width(middle, len(breaker.words))))
    return longer <= 2 * shorter


class Arranger:
    def __init__(self, profile: Profile, tick: int, repeat_labels: bool) -> None:
        self.profile, self.tick, self._repeat_labels = profile, tick, repeat_labels
        self.gap = gap_ms(profile, tick)
        self.shortest = rounded_up(profile.shortest_ms, tick)

    def need(self, arrangement: Arrangement) -> int:
        """For screens that are new, and so may not be flashes."""
        return sum(self.needs(arrangement.screens)) + self.gap * (len(arrangement.screens) - 1)

    def needs(self, screens: Sequence[Screen]) -> list[int]:
        readings = (marked(s.reading, self.tick) if screens[1:] else s.reading for s in screens)
        return [max(reading, self.shortest) for reading in readings]

    def as_it_is(self, slot: Slot) -> Arrangement:
        return Arrangement((Screen(slot.words, None, self._reading(seen_lines(slot.text))),), 0.0)

    def has_shape(self, slot: Slot) -> bool:
        return not any(shape_violations(seen_lines(slot.text), self.profile))

    def fitting(self, words: Words, slot: Slot) -> Iterator[Arrangement]:
        """Arrangements within the limits on lines, from the prettiest to the quickest."""
        breaker = self._breaker(words)
        single = list(self.on_one_screen(words, breaker))
        yield from single
        is_overlong = slot.duration > (self.profile.max_duration_ms or slot.duration)
        is_good = (
            bool(single) and single[0].cost < prices.REBREAK + points.AWKWARD and not is_overlong
        )
        if is_good or not slot.divisible or slot.longest < 2 * self.shortest + self.gap:
            return
        if (labelled := self._labelled(breaker, slot)) and self.need(labelled) <= slot.duration:
            yield labelled
            return
        for weight in prices.BRIEF_SCREEN_PER_MS:
            split = self._split(breaker, self._by_share(breaker, slot.duration, weight))
            if split is None or len(split.screens) == 1:
                return
            yield split
            is_padded = any(screen.reading < self.shortest for screen in split.screens)
            if not is_padded or self.need(split) <= slot.duration:
                return

    def on_one_screen(
        self, words: Words, breaker: LineBreaker | None = None
    ) -> Iterator[Arrangement]:
        breaker = breaker or self._breaker(words)
        best = breaker.best(0, len(words), self.profile.max_lines)
        if best is None or not self._is_short_enough(words, best, 0):
            return
        yield Arrangement((self._screen(words, best),), prices.REBREAK + best.cost)
        # A line break stands where a space stood, and is not read: better than losing a word.
        may_break = len(best.stops) == 1 and self.profile.max_lines != 1 and self.profile.max_cps
        if may_break and breaker.width(0, len(words)) >= _WORTH_TWO_LINES:
            two = breaker.in_two(0, len(words))
            if two and two.cost < points.AWKWARD and _is_even(breaker, two.stops[0]):
                yield Arrangement((self._screen(words, two),), prices.EXTRA_LINE + two.cost)

    def least_bad(self, slot: Slot) -> Arrangement:
        """For a cue that stays too fast: at least no line is too long, and none is a flash."""
        is_overlong = slot.duration > (self.profile.max_duration_ms or slot.duration)
        if self.has_shape(slot) and not is_overlong:
            return self.as_it_is(slot)
        words, breaker = slot.words, self._breaker(slot.words)
        for weight in prices.BRIEF_SCREEN_PER_MS if slot.divisible else ():
            split = self._split(breaker, self._by_share(breaker, slot.duration, weight))
            count = len(split.screens) if split else 0
            if (
                split
                and count > 1
                and count * (self.shortest + self.gap) - self.gap <= slot.duration
            ):
                return split
            if count == 1:
                break
        if self.has_shape(slot):
            return self.as_it_is(slot)
        return Arrangement((self._screen(words, breaker.wrapped(0, len(words))),), 0.0)

    def by_stamps(self, slot: Slot) -> Arrangement | None:
        """A split whose screens start when their first words are said."""
        times = [slot.start.ideal, *(word.time for word in slot.words[1:]), slot.end.ideal]
        longest = self.profile.max_duration_ms or slot.duration

        def cost(start: int, stop: int, lines: Breaks) -> float | None:
            begin, end = times[start], times[stop]
            if begin is None or end is None or end - begin < self.shortest + self.gap + self.tick:
                return None
            if not self._is_short_enough(slot.words, lines, start):
                return None
            return prices.OVERLONG_SCREEN * (end - begin > longest)

        return self._split(self._breaker(slot.words), cost)

    def _breaker(self, words: Words) -> LineBreaker:
        return LineBreaker(words, break_costs(words), self.profile.max_line_chars)

    def _reading(self, lines: Sequence[str]) -> int:
        return rounded_up(reading_ms(lines, self.profile), self.tick)

    def _screen(self, words: Words, stops: Breaks) -> Screen:
        lines = tuple(words[start:stop] for start, stop in pairwise((0, *stops.stops)))
        return Screen(words, lines, self._reading([line_text(line) for line in lines]))

    def _is_short_enough(self, words: Sequence[Word], lines: Breaks, start: int) -> bool:
        if not (self.profile.max_chars or self.profile.max_words):
            return True
        texts = [line_text(tuple(words[a:b])) for a, b in pairwise((start, *lines.stops))]
        return not any(length_violations(texts, self.profile))

    def _by_share(self, breaker: LineBreaker, duration: int, weight: float) -> ScreenCost:
        pace = duration / max(1, breaker.width(0, len(breaker.words)))
        longest = self.profile.max_duration_ms or duration

        def cost(start: int, stop: int, lines: Breaks) -> float | None:
            if not self._is_short_enough(breaker.words, lines, start):
                return None
            share = pace * breaker.width(start, stop)
            return weight * max(0, self.shortest - share) + prices.OVERLONG_SCREEN * (
                share > longest
            )

        return cost

    def _split(
        self, breaker: LineBreaker, cost: ScreenCost, label: Words = ()
    ) -> Arrangement | None:
        words, rows = tuple(breaker.words), self.profile.max_lines

        @cache
        def opening_at(start: int) -> LineBreaker:
            first = replace(words[start], spaced=True)
            return self._breaker((*label, first, *words[start + 1 : start + LONGEST_SCREEN]))

        def lay_out(start: int, stop: int) -> Breaks | None:
            if label and start:
                return opening_at(start).best(0, len(label) + stop - start, rows)
            return breaker.best(start, stop, rows)

        division = split_screens(breaker, lay_out, cost)
        if division is None:
            return None
        screens = []
        for start, stop in pairwise((0, *division.stops)):
            piece = words[start:stop]
            if label and start:
                piece = tuple(opening_at(start).words[: len(label) + stop - start])
            lines = lay_out(start, stop)
            assert lines is not None
            shift = 0 if label else start
            screens.append(self._screen(piece, Breaks(0, tuple(s - shift for s in lines.stops))))
        return Arrangement(tuple(screens), prices.REBREAK + division.cost)

    def _labelled(self, breaker: LineBreaker, slot: Slot) -> Arrangement | None:
        """In a transcript that names the speaker of every cue, each piece does so too."""
        words, profile = breaker.words, self.profile
        label = tuple(takewhile(lambda word: word.role is Role.LABEL, words))
        if not (self._repeat_labels and label) or any(word.turn for word in words[1:]):
            return None
        if profile.max_chars or profile.max_words:
            return None
        share = self._by_share(breaker, slot.duration, prices.BRIEF_SCREEN_PER_MS[0])
        split = self._split(
            breaker,
            lambda start, stop, lines: share(start, stop, lines) if stop > len(label) else None,
            label,
        )
        return split if split and len(split.screens) > 1 else None
