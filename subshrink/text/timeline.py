"""The times at which a cue's edges can lie: a format's ticks, or a picture's frames.

Times stay whole milliseconds, as files store them. A frame is found by its number, so a frame of
1001/24 ms gathers no error: frame n lies at n × 1001/24, rounded to the format's tick.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

FILM_FRAME_MS = 1000 / 24  # the frame that rules in frames assume where no rate is known
SHOT_LEAD_FRAMES = 2  # a cue that ends at a shot change goes this long before it
_HALF_SECOND_MS = 500


@dataclass(frozen=True)
class Timeline:
    """Evenly spaced points, numbered from time 0, and the shot changes among them."""

    tick: int = 1  # the format stores only multiples of this many milliseconds
    rate: Fraction | None = None  # frames a second; without one, every tick is a point
    shots: tuple[int, ...] = ()  # times, in order
    snaps_all: bool = False  # edges that need not move are put on frames too

    @cached_property
    def step(self) -> float:
        """Milliseconds from one point to the next."""
        return float(1000 / self.rate) if self.rate else self.tick

    @cached_property
    def half_second(self) -> int:
        """In points: 12 frames at 24 or 25 a second."""
        return round(_HALF_SECOND_MS / self.step)

    @cached_property
    def shot_lead(self) -> int:
        """In points: how long before a shot change a cue ends."""
        return SHOT_LEAD_FRAMES if self.rate else self.point(SHOT_LEAD_FRAMES * FILM_FRAME_MS)

    @cached_property
    def shot_points(self) -> list[int]:
        """The points of the shot changes."""
        return sorted({self.point(shot) for shot in self.shots})

    def point(self, time: float) -> int:
        """The number of the point nearest to a time."""
        return math.floor(time / self.step + 0.5)

    def time(self, point: int) -> int:
        """A point's time as it is written."""
        return math.floor(point * self.step / self.tick + 0.500001) * self.tick

    def nearest(self, time: int) -> int:
        """The time of the nearest point."""
        return self.time(self.point(time))

    def holds(self, time: int) -> bool:
        """Whether a time is on a point, whichever way its writer rounded."""
        return abs(self.point(time) * self.step - time) < self.tick - 1e-6

    def span(self, points: int) -> int:
        """The least time that is ever written between two points so far apart."""
        return math.floor(points * self.step / self.tick + 1e-6) * self.tick

    def points_for(self, duration: int) -> int:
        """The fewest points whose span holds a duration."""
        points = math.ceil(duration / self.step - 1e-6)
        return points if self.span(points) >= duration else points + 1

    def shots_near(self, point: int) -> list[int]:
        """The points of the shot changes less than half a second from a point."""
        shots, reach = self.shot_points, self.half_second
        return shots[bisect_left(shots, point - reach + 1) : bisect_left(shots, point + reach)]


class Ruler:
    """The points of a timeline at which one kind of edge may lie.

    With a `lead`, an edge near a shot change must lie just that many points before it.
    """

    def __init__(self, timeline: Timeline, lead: int | None = None) -> None:
        self._timeline, self._lead = timeline, lead
        self._found: dict[tuple[int, int], int] = {}

    def allows(self, time: int) -> bool:
        """Whether an edge may stay at this time, on a point or not."""
        return not self._blocking(self._timeline.point(time))

    def preferred(self, time: int) -> int:
        """Where an edge at this time would rather be: a start just after a shot change, on it."""
        point = self._timeline.point(time)
        passed = [shot for shot in self._blocking(point) if shot <= point and not self._lead]
        return self._timeline.time(passed[-1]) if passed else time

    def later(self, time: int) -> int:
        """The first allowed point's time, from this time on."""
        return self._seek(time, 1)

    def earlier(self, time: int) -> int:
        """The last allowed point's time, up to this time."""
        return self._seek(time, -1)

    def _blocking(self, point: int) -> list[int]:
        if self._lead is None:
            return []
        shots = self._timeline.shots_near(point)
        return [] if point + self._lead in shots else shots

    def _seek(self, time: int, direction: int) -> int:
        if (time, direction) not in self._found:
            timeline = self._timeline
            point = timeline.point(time)
            if (timeline.time(point) - time) * direction < 0:
                point += direction
            while shots := self._blocking(point):
                clear = (shot + direction * timeline.half_second for shot in shots)
                exits = (*clear, *(shot - (self._lead or 0) for shot in shots))
                point += direction * min(d for e in exits if (d := (e - point) * direction) > 0)
            self._found[time, direction] = timeline.time(point)
        return self._found[time, direction]
