"""What each cue offers the scheduler: its wordings, in each arrangement, each at a price.

The prices rank the aims: fit as many cues as possible; then lose the least; and only then mind
minimum durations, gaps, the time that viewers lack and good breaks, which never justify a cut.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from subshrink import prices
from subshrink.text.document import line_text
from subshrink.text.violations import BLINK_MS
from subshrink.timing.advice import belongs_on_one_line
from subshrink.timing.layout.arranging import Arrangement, Arranger
from subshrink.timing.merging import may_merge
from subshrink.timing.scheduler import Option
from subshrink.timing.slots import Slot, Words
from subshrink.timing.snapping import Snapper
from subshrink.timing.stretching import lack_price

_WORD_CHARACTERS = 5  # a shorter form that saves this many is as good as a word removed


class Wording(NamedTuple):
    """A slot's words after some cut, and what that costs in losses."""

    words: Words
    cost: float = 0.0
    relief: bool = False  # may be taken though the cue stays too fast; others only if they fit


class Choice(NamedTuple):
    """What an option shows: the words of the slots that it covers, and how they are laid out."""

    wordings: tuple[Wording | None, ...]  # for each slot covered; None: as it is
    arrangement: Arrangement | None
    fits: bool = True
    haste: float = 1.0  # how many times the speed limit its screens may run at


Wordings = Mapping[Slot, Sequence[Wording]]
Options = list[Option[Choice]]


class Offers:
    """Makes the scheduler's options, and remembers them for the next time that it is run."""

    def __init__(self, arranger: Arranger) -> None:
        self.arranger, self.profile = arranger, arranger.profile
        self._snapper = Snapper(arranger.timeline)
        self._arranged: dict[tuple[Slot, tuple[str, ...] | None], list[Arrangement]] = {}
        self._is_readable: dict[Slot, bool] = {}
        self._wants_merge: dict[tuple[Slot, Slot], bool] = {}
        # By the slots covered, the gap that there is after them, and their wordings.
        self._offered: dict[tuple[tuple[Slot, ...], int, tuple[Wording | None, ...]], Options] = {}

    def is_readable(self, slot: Slot) -> bool:
        """Whether a slot meets the limits for which words may be cut."""
        if slot not in self._is_readable:
            reading = self.arranger.reading(slot)
            in_time = reading <= slot.duration or not reading
            self._is_readable[slot] = slot.frozen or (in_time and self.arranger.has_shape(slot))
        return self._is_readable[slot]

    def of_chain(self, chain: Sequence[Slot], wordings: Wordings) -> list[Options]:
        """For each slot of a chain, its options: as it is, in each of its `wordings`, or merged."""
        gaps = list(map(self.arranger.gap_kept, chain, (*chain[1:], None)))
        offers = []
        for slot, gap in zip(chain, gaps, strict=True):
            own = wordings.get(slot, ())
            offered = [o for one in (None, *own) for o in self._options((slot,), gap, (one,))]
            if own:  # whatever a wording that fits may cost, leaving the cue unfit costs more
                most = max(w.cost + w.relief * _relief_worth(slot, w) for w in own)
                more = prices.LOSS_POINTS * most
                offered = [o if o.payload.fits else o._replace(cost=o.cost + more) for o in offered]
            offers.append(offered)
        for place, slots in enumerate(pairwise(chain)):
            if self._is_worth_merging(*slots):
                choices = ([None, *wordings.get(slot, ())] for slot in slots)
                for pair in product(*choices):
                    offers[place] += self._options(slots, gaps[place + 1], pair)
        return offers

    def arrangements(self, slot: Slot, words: Words) -> list[Arrangement]:
        """The ways to show `words` in a slot's place within the limits on lines."""
        key = slot, None if words is slot.words else tuple(word.text for word in words)
        if key not in self._arranged:
            self._arranged[key] = list(self.arranger.fitting(words, slot))
        return self._arranged[key]

    def _options(
        self, slots: tuple[Slot, ...], gap: int, wordings: tuple[Wording | None, ...]
    ) -> Options:
        key = slots, gap, wordings
        if (options := self._offered.get(key)) is None:
            if len(slots) > 1:
                made = self._merged(slots, gap, wordings)
            elif wordings[0]:
                made = self._cut(slots[0], gap, wordings[0])
            else:
                made = self._uncut(slots[0], gap)
            far = slots[0].far_start
            options = [snapped for one in made for snapped in self._snapper.priced(one, far)]
            self._offered[key] = options
        return options

    def _uncut(self, slot: Slot, gap: int) -> Iterator[Option[Choice]]:
        """Among these is always one that leaves the slot where it is."""
        arranger, is_readable = self.arranger, self.is_readable(slot)
        as_it_is = arranger.as_it_is(slot)
        if is_readable:
            price = prices.TOO_BRIEF + prices.TOO_LONG + prices.NO_GAP
            edges = slot.start.fixed(), slot.end.fixed()
            yield Option(Choice((None,), as_it_is), price, *edges, slot.duration, gap)
        if slot.frozen:
            return
        has_shape = arranger.has_shape(slot)
        if has_shape and slot.source_haste > arranger.haste(slot):  # for a shot change's sake
            hurried = Choice((None,), as_it_is, False, slot.source_haste)
            yield from self._timed((slot,), gap, hurried, prices.UNRESOLVED + prices.SHOT_LEEWAY)
        is_joinable = "\n" in slot.text.strip() and belongs_on_one_line(slot.words, self.profile)
        ways = [as_it_is._replace(cost=prices.NEEDLESS_LINE * is_joinable)] * has_shape
        if not is_readable or arranger.is_overlong(slot):
            ways += self.arrangements(slot, slot.words)
        elif is_joinable:
            ways += arranger.on_one_screen(slot.words)
        for way in ways:
            yield from self._fitting((slot,), gap, Choice((None,), way), 0.0)
        if is_readable:
            return
        if not has_shape:
            last_resorts = (*arranger.least_bad(slot), as_it_is._replace(cost=prices.UNTOUCHED))
            ways += [way._replace(cost=way.cost + prices.BAD_SHAPE) for way in last_resorts]
        for way in ways:
            yield from self._unfit(slot, gap, Choice((None,), way, False, arranger.haste(slot)), 0)

    def _cut(self, slot: Slot, gap: int, wording: Wording) -> Iterator[Option[Choice]]:
        price = prices.LOSS_POINTS * wording.cost
        for way in self.arrangements(slot, wording.words):
            yield from self._fitting((slot,), gap, Choice((wording,), way), price)
            if wording.relief:
                haste = self.arranger.haste(slot)
                relieved = price - prices.LOSS_POINTS * _relief_worth(slot, wording)
                if self.arranger.timeline.shots:
                    lending = Choice((wording,), way, False, haste)
                    yield from self._unfit(slot, gap, lending, relieved + prices.SHOT_LEEWAY)
                if len(way.screens) == 1:  # what the cut saves is for this cue, not a neighbour
                    haste = min(haste, max(1, way.screens[0].reading / max(1, slot.duration)))
                yield from self._unfit(slot, gap, Choice((wording,), way, False, haste), relieved)

    def _is_worth_merging(self, first: Slot, second: Slot) -> bool:
        if (first, second) not in self._wants_merge:
            is_brief = min(first.duration, second.duration) < (self.profile.min_duration_ms or 0)
            is_wanted = is_brief or not (self.is_readable(first) and self.is_readable(second))
            self._wants_merge[first, second] = is_wanted and may_merge(first, second, self.profile)
        return self._wants_merge[first, second]

    def _merged(
        self, slots: tuple[Slot, ...], gap: int, wordings: tuple[Wording | None, ...]
    ) -> Iterator[Option[Choice]]:
        parts = ((wording or slot).words for wording, slot in zip(wordings, slots, strict=True))
        words = tuple(word for part in parts for word in part)
        rows = self.profile.max_lines or 0
        capacity = (self.profile.max_line_chars or 0) * rows
        if capacity and len(line_text(words)) >= capacity + rows:
            return
        price = prices.MERGE + prices.LOSS_POINTS * sum(w.cost for w in wordings if w)
        for way in self.arranger.on_one_screen(words):
            yield from self._fitting(slots, gap, Choice(wordings, way), price)

    def _fitting(
        self, slots: Sequence[Slot], gap: int, choice: Choice, price: float
    ) -> Iterator[Option[Choice]]:
        assert choice.arrangement
        longest = self.profile.max_duration_ms
        if not (longest and any(s.reading > longest for s in choice.arrangement.screens)):
            yield from self._timed(slots, gap, choice, price)

    def _unfit(
        self, slot: Slot, gap: int, choice: Choice, price: float
    ) -> Iterator[Option[Choice]]:
        """A cue that stays too fast is never made faster, but may step aside for its neighbours."""
        assert choice.arrangement
        screens = choice.arrangement.screens
        is_blink = slot.duration < BLINK_MS
        if is_blink and len(screens) > 1:
            return
        shown = slot.duration - self.arranger.gap * (len(screens) - 1)
        price += prices.UNRESOLVED + lack_price(sum(screen.reading for screen in screens), shown)
        if not is_blink:
            yield from self._timed((slot,), gap, choice, price)
        if is_blink or screens[0].lines is None:
            price += choice.arrangement.cost + prices.TOO_BRIEF + prices.TOO_LONG + prices.NO_GAP
            yield Option(choice, price, slot.start.fixed(), slot.end.fixed(), slot.duration, gap)

    def _timed(
        self, slots: Sequence[Slot], gap: int, choice: Choice, price: float
    ) -> Iterator[Option[Choice]]:
        """One arrangement with and without the minimum duration and the gap that it lacks."""
        assert choice.arrangement
        arranger, screens = self.arranger, choice.arrangement.screens
        start, end = slots[0].start, slots[-1].end
        duration = end.ideal - start.ideal
        price += choice.arrangement.cost
        needs = [(arranger.need(choice.arrangement, choice.haste), 0.0)]
        brief = max(duration, arranger.hurried(screens[0], choice.haste))
        if len(screens) == 1 and brief < arranger.shortest:
            has_minimum = self.profile.min_duration_ms
            needs = [*needs, (brief, prices.TOO_BRIEF)] if has_minimum else [(brief, 0.0)]
        most = (arranger.longest or 0) * len(screens)
        if most and duration > most:
            if start.ideal + most >= end.earliest:
                start = start._replace(earliest=start.ideal)
                end = end._replace(latest=start.ideal + most)
            else:
                price += prices.TOO_LONG
        # In a fitted file, a gap that the cue cannot open by itself has been tried already.
        was_tried = slots[0].is_settled and needs[-1][0] + arranger.gap - gap > duration
        closeness = prices.NO_GAP * (gap < self.profile.passing_gap_ms and not was_tried)
        gaps = [(gap, closeness)] * (gap < arranger.gap) + [(arranger.gap, 0.0)]
        for (need, brevity), (kept, closeness) in product(needs, gaps):
            outlasts = len(screens) == 1 and most and duration <= most < need
            if need <= end.latest - start.earliest and not outlasts:
                cost = price + brevity + closeness
                yield Option(choice, cost, start, end, need, kept, len(slots))


def _relief_worth(slot: Slot, wording: Wording) -> float:
    """In losses: what it is worth to a viewer to have this much less to read."""
    characters = len(line_text(slot.words)) - len(line_text(wording.words))
    words = max(len(slot.words) - len(wording.words), characters / _WORD_CHARACTERS)
    return prices.RELIEF_PER_WORD * words
