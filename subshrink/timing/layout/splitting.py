"""Split a run of words into screens, and share a cue's time among them."""

from collections.abc import Callable, Sequence

from subshrink import prices
from subshrink.timing.layout.lines import Breaks, LineBreaker

LONGEST_SCREEN = 60  # words; keeps the search linear where a profile bounds neither lines nor width

# What else a screen of the words from start to stop would cost; None if it cannot be.
ScreenCost = Callable[[int, int, Breaks], float | None]


def split_screens(
    breaker: LineBreaker,
    lay_out: Callable[[int, int], Breaks | None],
    extra: ScreenCost,
    cue_costs: Sequence[float] | None = None,
) -> Breaks | None:
    """The cheapest division; its `stops` are where the screens end.

    `cue_costs` are for starting a screen at each word; by default, those for starting a line.
    """
    cue_costs = cue_costs or breaker.costs
    count = len(breaker.words)
    best: dict[int, tuple[float, int]] = {0: (0.0, 0)}
    for start in range(count):
        if start not in best:
            continue
        opening = best[start][0]
        if start:
            opening += prices.EXTRA_SCREEN + prices.SCREEN_BREAK_WEIGHT * cue_costs[start]
        for stop in range(start + 1, min(count, start + LONGEST_SCREEN) + 1):
            if stop in best and best[stop][0] <= opening:
                continue
            breaks = lay_out(start, stop)
            if breaks is None:
                break
            cost = extra(start, stop, breaks)
            if cost is None:
                continue
            empty = max(0.0, 1 - breaker.width(start, stop) / breaker.columns)
            cost += (
                opening
                + prices.LINE_BREAK_WEIGHT * breaks.cost
                + prices.EMPTY_SCREEN * empty * empty
            )
            if stop not in best or cost < best[stop][0]:
                best[stop] = (cost, start)
    if count not in best:
        return None
    stops = [count]
    while start := best[stops[-1]][1]:
        stops.append(start)
    return Breaks(best[count][0], tuple(reversed(stops)))


def share_time(
    start: int, end: int, wanted: Sequence[int], needs: Sequence[int], gap: int, longest: int | None
) -> list[tuple[int, int]]:
    """Times for screens: each starts as near its `wanted` time as the needs of all allow."""
    starts = [start]
    later_needs = sum(needs) + gap * (len(needs) - 1)
    for place, target in enumerate(wanted[1:], 1):
        later_needs -= needs[place - 1] + gap
        if longest:
            target = max(target, end + gap - (len(needs) - place) * (longest + gap))
            target = min(target, starts[-1] + longest + gap)
        starts.append(min(max(target, starts[-1] + needs[place - 1] + gap), end - later_needs))
    return list(zip(starts, [*(later - gap for later in starts[1:]), end], strict=True))
