"""The cues that could be made of a stream's words, each with its price and the time it needs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from subshrink import prices
from subshrink.profile import Profile
from subshrink.text.document import line_text
from subshrink.text.measure import characters, count_words, ms_for, reading_ms, seen_lines
from subshrink.text.violations import BLINK_MS, length_violations, shape_violations
from subshrink.timing.layout.lines import Breaks, LineBreaker
from subshrink.timing.layout.splitting import LONGEST_SCREEN
from subshrink.timing.resegmenting.runs import LONGEST_SILENCE_MS
from subshrink.timing.resegmenting.stream import Stream
from subshrink.timing.slots import Words

_LIKELY = 0.5
_UNNOTICED_PAUSE_MS = 400
# Times may yet move, and with them which source cue a new one mostly covers.
_KNOWN_TIE_MS, _GUESSED_TIE_MS = 100, 400
_UNNOTICED_CPS = 0.4  # by which a cue may outrun that source, if it draws on a faster one too
_USUAL_COLUMNS = 42


class Showing(NamedTuple):
    """A time for which a cue could be shown, and the points for the reading time it then lacks."""

    need: int
    cost: float


class Candidates:
    """Prices the cue that would hold a stream's words from one place to another."""

    def __init__(self, stream: Stream, profile: Profile) -> None:
        self._stream, self._profile = stream, profile
        words, starts = stream.words, stream.phrasing.starts
        self._line_costs = [
            steepened(c, prices.POOR_LINE_BREAK) for c in stream.phrasing.line_costs
        ]
        self._breaker = LineBreaker(words, self._line_costs, profile.max_line_chars)
        self._labelled: dict[int, LineBreaker] = {}
        self._space = characters(" ", profile.count)
        sizes = (characters(w.text, profile.count) + self._space * w.spaced for w in words)
        self._sizes = [0, *accumulate(sizes)]
        self._counts = [0, *accumulate(count_words(word.text) for word in words)]
        self._sentences = [place for place, chance in enumerate(starts) if chance > _LIKELY]
        self._inner = [0.0, *accumulate(map(self._price_inside, range(len(words))))]
        self._readings = [reading_ms(seen_lines(slot.text), profile) for slot in stream.slots]
        self._shortest = stream.whole(profile.shortest_ms)
        self._unnoticed = _UNNOTICED_CPS / profile.max_cps if profile.max_cps else 0.0
        self._columns = profile.max_line_chars or _USUAL_COLUMNS

    def may_span(self, place: int) -> bool:
        """Whether a new cue may hold the words on both sides of a place."""
        return not self._stream.is_firm(place) and self._stream.pauses[place] <= LONGEST_SILENCE_MS

    def layout(self, start: int, stop: int) -> Breaks | None:
        """The best lines, with their stops as places; None if one screen cannot hold them."""
        rows, label = self._profile.max_lines, self.label(start)
        if stop - start > LONGEST_SCREEN:
            return None
        if not label:
            found = self._breaker.best(start, stop, rows)
        elif found := self._with_label(start).best(0, len(label) + stop - start, rows):
            found = Breaks(found.cost, tuple(n + start - len(label) for n in found.stops))
        if found and (self._profile.max_chars or self._profile.max_words):
            texts = [line_text(line) for line in self.lines(start, found)]
            return None if any(length_violations(texts, self._profile)) else found
        return found

    def label(self, start: int) -> Words:
        """What is put before the words of a cue that starts here."""
        return self._stream.labels[self._stream.homes[start]]

    def lines(self, start: int, layout: Breaks) -> tuple[Words, ...]:
        """The words of each line."""
        label = self.label(start)
        words = (*label, *self._stream.words[start : layout.stops[-1]])
        stops = (0, *(stop - start + len(label) for stop in layout.stops))
        return tuple(words[first:stop] for first, stop in pairwise(stops))

    def price(self, start: int, stop: int) -> float:
        """The points for what a cue holds: scraps of sentences, silences, turns, or too little."""
        starts, sentences = self._stream.phrasing.starts, self._sentences
        cost = prices.EACH_CUE + self._inner[stop] - self._inner[start + 1]
        empty = max(0.0, 1 - self._breaker.width(start, stop) / self._columns)
        whole = starts[start] * starts[stop]
        cost += (prices.EMPTY_SCREEN + prices.EMPTY_FRAGMENT * (1 - whole)) * empty * empty
        low, high = bisect_right(sentences, start), bisect_left(sentences, stop)
        if low < high:
            first, last = sentences[low], sentences[high - 1]
            cost += _scrap(first - start) * starts[first] * (1 - starts[start])
            cost += _scrap(stop - last) * starts[last] * (1 - starts[stop])
        return cost

    def showings(self, start: int, stop: int, rows: int, begins: int, ends: int) -> list[Showing]:
        """For a new cue: long enough to be read, or else no faster than its source."""
        reading = self._reading(start, stop, rows)
        found = [Showing(max(self._stream.whole(reading), self._shortest), 0.0)]
        least = max(int(reading * self._pace(start, stop, begins, ends)) + 1, self._shortest)
        if least < reading:
            rungs = (rung for rung in self._stream.rungs(reading, least) if rung >= least)
            least = self._stream.whole(next(rungs, reading))
        if least < reading:
            share = sum(self._shares(start, stop))
            natural = self._stream.whole(ends - begins)
            for need in (least, natural) if least < natural < reading else (least,):
                found.append(Showing(need, _lacking(reading, need, share)))
        return found

    def as_it_is(self, number: int) -> tuple[float, list[Showing]]:
        """The points for the lines of a source cue that stays whole, and its showings."""
        stream = self._stream
        slot, start, stop = stream.slots[number], stream.firsts[number], stream.firsts[number + 1]
        reading = stream.whole(self._readings[number])
        enough = max(reading, self._shortest)
        found = [Showing(enough, 0.0)]
        if slot.duration < enough:
            found.append(Showing(slot.duration, _lacking(enough, slot.duration, 1.0)))
        layout = self.layout(start, stop)
        if layout is None or slot.duration > (self._profile.max_duration_ms or slot.duration):
            return prices.UNSPLIT_CUE * (1 + (stop - start) / 10), found
        return prices.LINE_WEIGHT * layout.cost + self.price(start, stop), found

    def should_rebreak(self, start: int, layout: Breaks, duration: int) -> bool:
        """Whether these lines are clearly better than those of the source cue that starts here."""
        stream = self._stream
        lines = seen_lines(stream.slots[stream.homes[start]].text)
        rows = len(layout.stops)
        if rows < len(lines) and self._reading(start, layout.stops[-1], rows) > duration:
            return False  # a space would take the line break's place, and have to be read
        breaks = (n for n in range(start + 1, layout.stops[-1]) if stream.words[n].began_line)
        own = sum(self._line_costs[place] for place in breaks)
        is_wide = any(shape_violations(lines, self._profile))
        return is_wide or own > layout.cost + prices.WORTH_REBREAKING

    def _with_label(self, start: int) -> LineBreaker:
        if start not in self._labelled:
            label, stop = self.label(start), start + LONGEST_SCREEN
            costs: list[float] = [prices.BREAK_INSIDE_A_MARK] * len(label)
            costs += [
                prices.BREAK_AFTER_A_LABEL,
                *self._line_costs[start + 1 : stop],
            ]
            words = (*label, *self._stream.words[start:stop])
            self._labelled[start] = LineBreaker(words, costs, self._profile.max_line_chars)
        return self._labelled[start]

    def _price_inside(self, place: int) -> float:
        pause = max(0, self._stream.pauses[place] - _UNNOTICED_PAUSE_MS)
        return prices.SILENCE_PER_MS * pause + prices.TWO_TURNS * self._stream.words[place].turn

    def _reading(self, start: int, stop: int, rows: int) -> int:
        profile, words = self._profile, self._stream.words
        size = self._sizes[stop] - self._sizes[start] - self._space * words[start].spaced
        count = self._counts[stop] - self._counts[start]
        if label := self.label(start):
            size += characters(line_text(label), profile.count) + self._space
            count += len(label)
        if words[stop - 1].spaced:  # a line break takes the place of a space
            size -= self._space * (rows - 1)
        by_size = ms_for(size, profile.max_cps) if profile.max_cps else 0
        by_count = ms_for(60 * count, profile.max_wpm) if profile.max_wpm else 0
        return max(by_size, by_count)

    def _pace(self, start: int, stop: int, begins: int, ends: int) -> float:
        """The share of its reading time that the source cue had which a new one mostly covers."""
        slots, homes = self._stream.slots, self._stream.homes
        covered = {
            n: min(ends, slots[n].end.ideal) - max(begins, slots[n].start.ideal)
            for n in range(homes[start], homes[stop - 1] + 1)
        }
        is_known = self._stream.said[start].known
        most = max(covered.values()) - (_KNOWN_TIE_MS if is_known else _GUESSED_TIE_MS)
        paces = {
            n: slots[n].duration / max(1, self._readings[n]) if slots[n].duration >= BLINK_MS else 1
            for n in covered
        }
        pace = max(paces[n] for n, time in covered.items() if time >= most)
        if pace > 1:
            return pace
        return max(1 / (1 / pace + self._unnoticed), min(paces.values()))

    def _shares(self, start: int, stop: int) -> Iterator[float]:
        """How much of each source cue a new one holds."""
        firsts, homes = self._stream.firsts, self._stream.homes
        for n in range(homes[start], homes[stop - 1] + 1):
            held = min(stop, firsts[n + 1]) - max(start, firsts[n])
            yield held / (firsts[n + 1] - firsts[n])


def steepened(cost: float, poor: float) -> float:
    """A break's cost, rising faster once it is `poor`: two fair breaks beat one bad one."""
    return cost + prices.BEYOND_POOR * max(0.0, cost - poor)


def _scrap(words: int) -> float:
    return prices.SCRAP_BY_WORDS[min(words, len(prices.SCRAP_BY_WORDS)) - 1]


def _lacking(reading: int, need: int, share: float) -> float:
    """Convex, so that a lack is better spread than heaped on one cue."""
    lack = (reading - need) / 1000
    return prices.CUE_TOO_FAST * share + prices.LACKING_SECOND * lack * reading / max(1, need)
