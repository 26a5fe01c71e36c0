"""What each cue offers the scheduler: its wordings, in each arrangement, each at a price.

The prices rank the aims: fit as many cues as possible; then lose the least; and only then mind
minimum durations, gaps and good breaks, which is why those never justify a cut.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from subshrink import prices
from subshrink.languages.english.boundaries import ends_sentence
from subshrink.program.problem import Edit
from subshrink.text.document import line_text
from subshrink.text.words import Role
from subshrink.timing.arranging import Arrangement, Arranger
from subshrink.timing.chains import MERGE_GAP_MS
from subshrink.timing.scheduler import Option
from subshrink.timing.settling import marked
from subshrink.timing.slots import Slot, Words


class Wording(NamedTuple):
    """A slot's words after some cut. Until the solver has made it, it may be only a `time`."""

    words: Words
    cost: float = 0.0
    edits: tuple[Edit, ...] = ()
    time: int | None = None
    relief: bool = False  # may be taken though the cue stays too fast; others only if they fit


class Choice(NamedTuple):
    wordings: tuple[Wording | None, ...]  # for each slot covered; None: as it is
    arrangement: Arrangement | None
    fits: bool = True


Wordings = Mapping[Slot, Sequence[Wording]]


class Offers:
    def __init__(self, arranger: Arranger) -> None:
        self.arranger, self.profile = arranger, arranger.profile
        self._arranged: dict[tuple[Slot, tuple[str, ...] | None], list[Arrangement]] = {}
        self._unresolved: dict[Slot, Arrangement] = {}
        self._is_readable: dict[Slot, bool] = {}
        self._offered: dict[tuple[Slot, Slot | None], list[Option[Choice]]] = {}

    def is_readable(self, slot: Slot) -> bool:
        """Whether it meets the limits for which words may be cut."""
        if slot not in self._is_readable:
            reading = self.arranger.as_it_is(slot).screens[0].reading
            in_time = reading <= slot.duration or not reading
            self._is_readable[slot] = slot.frozen or (in_time and self.arranger.has_shape(slot))
        return self._is_readable[slot]

    def of_chain(self, chain: Sequence[Slot], wordings: Wordings) -> list[list[Option[Choice]]]:
        offers = []
        for slot, following in zip(chain, (*chain[1:], None), strict=True):
            if (slot, following) not in self._offered:
                self._offered[slot, following] = list(self._uncut(slot, following))
            offered = self._offered[slot, following]
            if own := wordings.get(slot):
                dearest = prices.LOSS_POINTS * max(wording.cost for wording in own)
                offered = [
                    o if o.payload.fits else o._replace(cost=o.cost + dearest) for o in offered
                ]
                offered += [o for wording in own for o in self._cut(slot, following, wording)]
            offers.append(offered)
        for place in range(len(chain) - 1):
            if merges := list(self._merges(chain[place : place + 3], wordings)):
                offers[place] = offers[place] + merges
        return offers

    def arrangements(self, slot: Slot, words: Words) -> list[Arrangement]:
        key = slot, None if words is slot.words else tuple(word.text for word in words)
        if key not in self._arranged:
            self._arranged[key] = list(self.arranger.fitting(words, slot))
        return self._arranged[key]

    def _uncut(self, slot: Slot, following: Slot | None) -> Iterator[Option[Choice]]:
        arranger = self.arranger
        stays = [arranger.as_it_is(slot)] if slot.frozen or arranger.has_shape(slot) else []
        is_overlong = slot.duration > (self.profile.max_duration_ms or slot.duration)
        if not slot.frozen and (is_overlong or not self.is_readable(slot)):
            stays += self.arrangements(slot, slot.words)
        for arrangement in () if slot.frozen else stays:
            yield from self._timed((slot,), following, Choice((None,), arrangement), 0.0)
        if self.is_readable(slot):
            arrangement, price = stays[0], prices.TOO_BRIEF + prices.TOO_LONG + prices.NO_GAP
        else:
            if slot not in self._unresolved:
                self._unresolved[slot] = arranger.least_bad(slot)
            arrangement, price = self._unresolved[slot], prices.UNRESOLVED
        choice = Choice((None,), arrangement, self.is_readable(slot))
        gap = min(arranger.gap, _gap_between(slot, following, arranger.gap))
        # A cue that stays too fast is never made faster, but may step aside for its neighbours.
        edges = (slot.start.fixed(), slot.end.fixed()) if choice.fits else (slot.start, slot.end)
        yield Option(choice, price, *edges, slot.duration, gap)

    def _cut(
        self, slot: Slot, following: Slot | None, wording: Wording
    ) -> Iterator[Option[Choice]]:
        price = prices.LOSS_POINTS * wording.cost
        if wording.time is not None:
            gap = min(self.arranger.gap, _gap_between(slot, following, self.arranger.gap))
            yield Option(Choice((wording,), None), price, slot.start, slot.end, wording.time, gap)
            return
        for arrangement in self.arrangements(slot, wording.words):
            yield from self._timed((slot,), following, Choice((wording,), arrangement), price)

    def _merges(self, slots: Sequence[Slot], wordings: Wordings) -> Iterator[Option[Choice]]:
        first, second, following = (*slots, None)[:3]
        assert first and second
        brief = min(first.duration, second.duration) < (self.profile.min_duration_ms or 0)
        if (self.is_readable(first) and self.is_readable(second) and not brief) or not (
            self._may_merge(first, second)
        ):
            return
        capacity = (self.profile.max_line_chars or 0) * (self.profile.max_lines or 0)
        own = ([None, *(w for w in wordings.get(s, ()) if w.time is None)] for s in (first, second))
        for pair in product(*own):
            parts = [w.words if w else s.words for w, s in zip(pair, (first, second), strict=True)]
            words = parts[0] + parts[1]
            if capacity and len(line_text(words)) >= capacity + (self.profile.max_lines or 0):
                continue
            price = prices.MERGE + prices.LOSS_POINTS * sum(
                wording.cost for wording in pair if wording
            )
            for arrangement in self.arranger.on_one_screen(words):
                yield from self._timed((first, second), following, Choice(pair, arrangement), price)

    def _may_merge(self, first: Slot, second: Slot) -> bool:
        """Only where the file shows that it is one speaker, or gives each a dash."""
        if self.profile.keep_timing or first.is_piece or second.is_piece:
            return False
        last, opening = first.words[-1], second.words[0]
        longest = self.profile.max_duration_ms or second.end.ideal
        if (
            first.sources[-1] + 1 != second.sources[0]
            or first.placement != second.placement
            or not (first.divisible and second.divisible)
            or second.start.ideal - first.end.ideal > MERGE_GAP_MS
            or second.end.ideal - first.start.ideal > longest
            or Role.LYRIC in (last.role, opening.role)
        ):
            return False
        if opening.turn:
            return opening.role is Role.DASH and first.words[0].role is Role.DASH
        if opening.speaker or Role.SOUND in (last.role, opening.role):
            return opening.speaker == last.speaker != ""
        is_open = not ends_sentence(last.text, opening.text) and not last.text.endswith("-")
        runs_on = opening.text.lstrip(".…")[:1].islower() or (last.text + opening.text).isupper()
        return is_open and (runs_on or last.text.endswith(",")) and not last.speaker

    def _timed(
        self, slots: Sequence[Slot], following: Slot | None, choice: Choice, price: float
    ) -> Iterator[Option[Choice]]:
        """One arrangement with and without the minimum duration and the gap that it lacks."""
        assert choice.arrangement
        arranger, screens = self.arranger, choice.arrangement.screens
        start, end = slots[0].start, slots[-1].end
        duration = end.ideal - start.ideal
        price += choice.arrangement.cost
        longest = self.profile.max_duration_ms
        if longest and any(screen.reading > longest for screen in screens):
            return
        needs = [(arranger.need(choice.arrangement), 0.0)]
        if len(screens) == 1 and max(duration, screens[0].reading) < arranger.shortest:
            brief = max(duration, screens[0].reading)
            needs = (
                [*needs, (brief, prices.TOO_BRIEF)]
                if self.profile.min_duration_ms
                else [(brief, 0)]
            )
        if longest and duration > (most := longest // arranger.tick * arranger.tick * len(screens)):
            if start.ideal + most >= end.earliest:
                start = start._replace(earliest=start.ideal)
                end = end._replace(latest=start.ideal + most)
            else:
                price += prices.TOO_LONG
        existing = _gap_between(slots[-1], following, arranger.gap)
        gaps = [(arranger.gap, 0.0)] + [(existing, prices.NO_GAP)] * (existing < arranger.gap)
        for (need, brevity), (gap, closeness) in product(needs, gaps):
            room = end.latest - start.earliest
            if len(screens) == 1 and need not in (duration, room):
                need = marked(need, arranger.tick)
            if need <= room:
                yield Option(choice, price + brevity + closeness, start, end, need, gap, len(slots))


def _gap_between(slot: Slot, following: Slot | None, default: int) -> int:
    return following.start.ideal - slot.end.ideal if following else default
