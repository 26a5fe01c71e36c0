"""Choose one option for every cue in a chain, and times for them, at the least total cost.

Dynamic programming over (earliest end so far, cost) is exact. A slow cue lends because its option
needs less than it has; time goes to the cue that would lose most without.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from subshrink.text.timeline import Ruler

Payload = TypeVar("Payload")


class Window(NamedTuple):
    """The times between which an edge may lie, and the one at which it would rather."""

    earliest: int
    ideal: int
    latest: int

    def fixed(self) -> "Window":
        """The window of an edge that may not move."""
        return Window(self.ideal, self.ideal, self.ideal)

    def around(self, ideal: int) -> "Window":
        """The window with another ideal, and wide enough to hold it."""
        return Window(min(self.earliest, ideal), ideal, max(self.latest, ideal))


class Option(NamedTuple, Generic[Payload]):
    """One way to show a cue: its price, and what it asks of the clock."""

    payload: Payload
    cost: float
    start: Window
    end: Window
    need: int  # the least duration
    gap: int  # kept free after it
    covers: int = 1  # cues, from the one that offers it
    start_ruler: Ruler | None = None  # the times within the window that will do; None: any
    end_ruler: Ruler | None = None


class Timed(NamedTuple):
    """A chosen option, offered by cue number `first` of the chain, and its times."""

    first: int
    option: Option
    start: int
    end: int


# The cheapest way found to leave the clock free from some time: its cost, and its last choice
# (the cue's number, the option, its earliest start and end), and the way that led to that.
_Way = tuple[float, int, Option | None, int, int, "_Way | None"]


def schedule(options: Sequence[Sequence[Option]]) -> list[Timed]:
    """The cheapest choice of options that fit together, each edge as near its ideal as may be.

    `options[n]` are cue n's, and must include one that can stay where the cue is.
    """
    ways: list[dict[int, _Way]] = [{} for _ in range(len(options) + 1)]
    ways[0][min(option.start.earliest for option in options[0])] = (0.0, 0, None, 0, 0, None)
    for first, offered in enumerate(options):
        openings = _undominated(ways[first], min(option.start.earliest for option in offered))
        for option in offered:
            _extend(openings, first, option, ways[first + option.covers])
        ways[first] = {}
    return _nearest_ideal(_undominated(ways[-1], min(ways[-1]))[-1][1])


def _undominated(ways: dict[int, _Way], needed_from: int) -> list[tuple[int, _Way]]:
    """In order of time, the ways that are cheaper than all that free the clock as soon."""
    kept: list[tuple[int, _Way]] = []
    for free_from in sorted(ways):
        way = ways[free_from]
        if not kept or way[0] < kept[-1][1][0] - 1e-9:
            if free_from <= needed_from:
                kept.clear()
            kept.append((free_from, way))
    return kept


def _extend(
    openings: Sequence[tuple[int, _Way]], first: int, option: Option, reached: dict[int, _Way]
) -> None:
    _, price, start_window, end_window, need, gap, _, start_ruler, end_ruler = option
    earliest_start, _, latest_start = start_window
    earliest_end, _, latest_end = end_window
    for free_from, way in openings:
        start = free_from if free_from > earliest_start else earliest_start
        if start_ruler:
            start = _from(start, start_window, start_ruler)
        end = start + need if start + need > earliest_end else earliest_end
        if end_ruler:
            end = _from(end, end_window, end_ruler)
        if start > latest_start or end > latest_end:
            return
        cost, rival = way[0] + price, reached.get(end + gap)
        if rival is None or cost < rival[0]:
            reached[end + gap] = (cost, first, option, start, end, way)


def _from(time: int, window: Window, ruler: Ruler | None) -> int:
    """The first time from this one on at which an edge may lie. It may always stay put."""
    if ruler is None:
        return time
    found = ruler.later(time)
    return window.ideal if time <= window.ideal < found and ruler.allows(window.ideal) else found


def _until(time: int, window: Window, ruler: Ruler | None) -> int:
    """The last time up to this one at which an edge may lie."""
    if ruler is None:
        return time
    found = ruler.earlier(time)
    return window.ideal if found < window.ideal <= time and ruler.allows(window.ideal) else found


def _nearest_ideal(way: _Way) -> list[Timed]:
    """Walk back from the end, moving each edge from its earliest time towards its ideal one."""
    chosen: list[Timed] = []
    while True:
        _, first, option, earliest_start, earliest_end, previous = way
        if option is None or previous is None:
            return chosen[::-1]
        latest = option.end.latest
        if chosen:
            latest = min(latest, chosen[-1].start - option.gap)
        starts, ends = (option.start, option.start_ruler), (option.end, option.end_ruler)
        ideal_start = option.start.ideal
        if option.start_ruler:
            ideal_start = option.start_ruler.preferred(ideal_start)
        wanted_start = _towards(ideal_start, earliest_start, option.start.latest, *starts)
        soonest_end = max(earliest_end, min(wanted_start + option.need, latest))
        end = _towards(option.end.ideal, soonest_end, latest, *ends)
        latest_start = min(option.start.latest, end - option.need)
        chosen.append(
            Timed(first, option, _towards(wanted_start, earliest_start, latest_start, *starts), end)
        )
        way = previous


def _towards(wanted: int, least: int, most: int, window: Window, ruler: Ruler | None) -> int:
    """The allowed time nearest to `wanted` from `least` to `most`, or else the last before."""
    wanted = max(least, min(wanted, most))
    before, after = _until(wanted, window, ruler), _from(wanted, window, ruler)
    is_after_better = after <= most and (before < least or after - wanted < wanted - before)
    return after if is_after_better else before
