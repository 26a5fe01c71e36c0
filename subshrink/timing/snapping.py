"""Tie the edges of the scheduler's options to frames and to shot changes."""

from collections.abc import Iterator
from itertools import product

from subshrink import prices
from subshrink.text.timeline import Ruler, Timeline
from subshrink.timing.scheduler import Option, Window


class Snapper:
    """Gives options their rulers. On a timeline without frames or shots it changes nothing."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._frames = Ruler(timeline) if timeline.rate else None
        self.starts, self.ends = Ruler(timeline, 0), Ruler(timeline, timeline.shot_lead)

    def priced(self, option: Option, far_start: Window | None = None) -> Iterator[Option]:
        """The option with its edges on frames: obeying the shot rules, or paying for a breach.

        To obey them it may also start anywhere in `far_start`, at a price.
        """
        if not (self._frames or self._timeline.shots):
            yield option
            return
        starts, ends = self._rulers(option.start, self.starts), self._rulers(option.end, self.ends)
        for (start, one_price), (end, other_price) in product(starts, ends):
            cost = option.cost + one_price + other_price
            yield option._replace(cost=cost, start_ruler=start, end_ruler=end)
        if far_start and option.start.earliest < option.start.ideal:
            yield option._replace(
                cost=option.cost + prices.SHOT_LEEWAY,
                start=far_start.around(option.start.ideal),
                start_ruler=self.starts,
                end_ruler=self.ends,
            )

    def unspoiled(self, option: Option) -> Option:
        """The option with its edges on frames; one that obeys the shot rules goes on doing so."""
        if not self._timeline.shots:
            return option._replace(start_ruler=self._frames, end_ruler=self._frames)
        return option._replace(
            start_ruler=self.starts if self.starts.allows(option.start.ideal) else self._frames,
            end_ruler=self.ends if self.ends.allows(option.end.ideal) else self._frames,
        )

    def _rulers(self, window: Window, obeying: Ruler) -> list[tuple[Ruler | None, float]]:
        timeline = self._timeline
        if not timeline.shots:
            return [(self._frames, 0.0)]
        probes = (*range(window.earliest, window.latest, timeline.span(timeline.half_second)),)
        if any(timeline.shots_near(timeline.point(time)) for time in (*probes, window.latest)):
            return [(obeying, 0.0), (self._frames, prices.SHOT_BREACH)]
        return [(self._frames, 0.0)]
