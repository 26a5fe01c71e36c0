"""Choose a stream's boundaries together with their times, by dynamic programming.

A state is a place, the earliest time at which the next cue could start there, and a cost. States
that are both later and dearer than another are dropped.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from subshrink import prices
from subshrink.languages import points
from subshrink.profile import Profile
from subshrink.timing.resegmenting.candidates import Candidates, Showing, steepened
from subshrink.timing.resegmenting.stream import Stream
from subshrink.timing.scheduler import Window

_BEAM = 25.0  # points by which a state may trail the cheapest at its place
_TELLING_PAUSE_MS = 700


class Piece(NamedTuple):
    """A chosen cue: the words between two places, and the limits on its times."""

    start: int
    stop: int
    opening: Window
    closing: Window
    need: int
    gap: int


class _State(NamedTuple):
    free_from: int
    cost: float
    piece: Piece | None
    need: int
    previous: "_State | None"


class Drawing:
    """Divides one stream. New boundaries fall only inside the slots that are `divisible`.

    `change` is the price of each boundary that is added or taken away.
    """

    def __init__(
        self,
        stream: Stream,
        candidates: Candidates,
        divisible: Collection[int],
        profile: Profile,
        change: float,
    ) -> None:
        self._stream, self._candidates, self._divisible = stream, candidates, divisible
        self._max_duration = profile.max_duration_ms
        self._gap, self._change = stream.gap, change
        # Two frames are left for rounding, where edges lie on frames.
        self._longest = (
            profile.max_duration_ms and profile.max_duration_ms - 2 * stream.whole(1) + 2
        )
        self._places = [p for p in range(len(stream.words) + 1) if self._may_break(p)]
        self._edges = {place: stream.edges(place) for place in self._places}
        self._states: dict[int, list[_State]] = {place: [] for place in self._places}
        self._cheapest = dict.fromkeys(self._places, float("inf"))

    def best(self, free_from: int, free_until: int) -> list[Piece]:
        """The cheapest division, of those that keep between the times of the cues outside."""
        stream, last = self._stream, self._places[-1]
        outside = Window(free_until, free_until, free_until)
        self._edges[last] = self._edges[last]._replace(opening=outside)
        opening = self._edges[0].opening
        earliest = max(opening.earliest, min(free_from + self._gap, opening.ideal))
        self._edges[0] = self._edges[0]._replace(opening=opening._replace(earliest=earliest))
        self._states[0].append(_State(earliest, 0.0, None, 0, None))
        for number, start in enumerate(self._places[:-1]):
            if states := self._undominated(start):
                if stream.is_old(start):
                    self._keep(states, stream.homes[start])
                if stream.homes[start] in self._divisible:
                    self._draw(states, number)
        return list(_pieces(min(self._states[last], key=lambda state: state.cost)))[::-1]

    def _may_break(self, place: int) -> bool:
        stream = self._stream
        if stream.is_old(place):
            return True
        if stream.misses_a_shot(place):
            return False
        cost = stream.phrasing.cue_costs[place]
        is_pause = stream.pauses[place] > _TELLING_PAUSE_MS and cost < points.UNBREAKABLE
        return stream.homes[place] in self._divisible and (cost < points.AWKWARD or is_pause)

    def _undominated(self, place: int) -> list[_State]:
        """The earliest is always kept: from it, the source's own cues can go on."""
        kept: list[_State] = []
        for state in sorted(self._states.pop(place), key=lambda state: state[:2]):
            if not kept or state.cost < min(kept[-1].cost, self._cheapest[place] + _BEAM):
                kept.append(state)
        return kept

    def _keep(self, states: list[_State], number: int) -> None:
        """Go on with a source cue as it is."""
        stream = self._stream
        start, stop = stream.firsts[number : number + 2]
        cost, showings = self._candidates.as_it_is(number)
        opening, (closing, following) = self._edges[start].opening, self._edges[stop]
        gap = self._source_gap(number)
        closing = _capped(closing, following.latest - gap)
        piece = Piece(start, stop, opening, closing, 0, gap)
        self._add(states, piece, cost + self._boundary(stop), showings)

    def _draw(self, states: list[_State], number: int) -> None:
        """Go on with each new cue that starts at this place."""
        stream, candidates, start = self._stream, self._candidates, self._places[number]
        removed = 0.0
        for later in range(number + 1, len(self._places)):
            last, stop = self._places[later - 1], self._places[later]
            if last > start and not candidates.may_span(last):
                return
            removed += self._change * (last > start and stream.is_old(last))
            if (layout := candidates.layout(start, stop)) is None:
                return
            windows = self._windows(start, stop, self._gap)
            if not windows or (stream.whole_slot(start, stop) and not self._is_overlong(start)):
                continue
            cost = removed + self._boundary(stop) + prices.LINE_WEIGHT * layout.cost
            cost += candidates.price(start, stop)
            if states[-1].cost + cost < self._cheapest[stop] + _BEAM:
                begins, ends = (window.ideal for window in windows)
                showings = candidates.showings(start, stop, len(layout.stops), begins, ends)
                self._add(states, Piece(start, stop, *windows, 0, self._gap), cost, showings)
                gap = self._source_gap(stream.homes[stop - 1])
                is_pressed = gap < self._gap and showings[0].need > ends - begins
                if is_pressed and (wider := self._windows(start, stop, gap)):
                    piece = Piece(start, stop, *wider, 0, gap)
                    self._add(states, piece, cost + prices.NO_GAP, showings[:1])
                    self._add(states, piece, cost + prices.NO_GAP_WHEN_TOO_FAST, showings[1:])

    def _source_gap(self, number: int) -> int:
        """As much of the profile's gap as a source cue has. Being read matters more than a gap."""
        closing, following = self._edges[self._stream.firsts[number + 1]]
        return min(self._gap, following.ideal - closing.ideal)

    def _is_overlong(self, start: int) -> bool:
        slot = self._stream.slots[self._stream.homes[start]]
        return slot.duration > (self._max_duration or slot.duration)

    def _windows(self, start: int, stop: int, gap: int) -> tuple[Window, Window] | None:
        """The times open to a new cue, within which it cannot last too long."""
        opening, (closing, following) = self._edges[start].opening, self._edges[stop]
        closing = _capped(closing, following.latest - gap)
        if self._longest and closing.latest - opening.earliest > self._longest:
            earliest = min(opening.ideal, max(opening.earliest, closing.ideal - self._longest))
            opening = opening._replace(earliest=earliest)
            closing = _capped(closing, earliest + self._longest)
        return (opening, closing) if closing.earliest <= closing.latest else None

    def _boundary(self, place: int) -> float:
        stream = self._stream
        if stream.is_firm(place):
            return 0.0
        moved = 0.0 if stream.is_old(place) else self._change
        cost = steepened(stream.phrasing.cue_costs[place], prices.POOR_BOUNDARY)
        return moved + prices.BOUNDARY_WEIGHT * cost

    def _add(
        self, states: list[_State], piece: Piece, cost: float, showings: list[Showing]
    ) -> None:
        opening, closing, stop = piece.opening, piece.closing, piece.stop
        reached, following = self._states[stop], self._edges[stop].opening
        for need, price in showings:
            for state in states:
                start = max(opening.earliest, state.free_from)
                end = max(closing.earliest, start + need)
                if start > opening.latest or end > closing.latest:
                    break
                total = state.cost + cost + price
                self._cheapest[stop] = min(self._cheapest[stop], total)
                free_from = max(following.earliest, end + piece.gap)
                reached.append(_State(free_from, total, piece, need, state))


def _capped(window: Window, latest: int) -> Window:
    return Window(window.earliest, min(window.ideal, latest), min(window.latest, latest))


def _pieces(state: _State) -> Iterator[Piece]:
    while state.piece and state.previous:
        yield state.piece._replace(need=state.need)
        state = state.previous
