"""Choose one option for every cue in a file, and times for them, at the least total cost.

Cues form a chain, so dynamic programming over (earliest end so far, cost) is exact. A slow cue
lends because its option needs less than it has; time goes to the cue that would lose most without.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

Payload = TypeVar("Payload")


class Window(NamedTuple):
    earliest: int
    ideal: int
    latest: int

    def fixed(self) -> "Window":
        return Window(self.ideal, self.ideal, self.ideal)


class Option(NamedTuple, Generic[Payload]):
    payload: Payload
    cost: float
    start: Window
    end: Window
    need: int  # the least duration
    gap: int  # kept free after it
    covers: int = 1  # cues, from the one that offers it


class Timed(NamedTuple):
    first: int
    option: Option
    start: int
    end: int


class _State(NamedTuple):
    free_from: float
    cost: float
    timed: Timed | None  # at its earliest
    previous: "_State | None"


def schedule(options: Sequence[Sequence[Option]]) -> list[Timed]:
    """`options[n]` are cue n's, among them one that can stay where the cue is."""
    states: list[list[_State]] = [[] for _ in range(len(options) + 1)]
    states[0].append(_State(float("-inf"), 0.0, None, None))
    for first, offered in enumerate(options):
        for state in _undominated(states[first]):
            for option in offered:
                start = int(max(option.start.earliest, state.free_from))
                end = max(option.end.earliest, start + option.need)
                if start <= option.start.latest and end <= option.end.latest:
                    timed = Timed(first, option, start, end)
                    reached = _State(end + option.gap, state.cost + option.cost, timed, state)
                    states[first + option.covers].append(reached)
        states[first] = []
    return _nearest_ideal(min(states[-1], key=lambda state: state.cost))


def _undominated(states: list[_State]) -> list[_State]:
    kept: list[_State] = []
    for state in sorted(states, key=lambda state: (state.free_from, state.cost)):
        if not kept or state.cost < kept[-1].cost:
            kept.append(state)
    return kept


def _nearest_ideal(state: _State) -> list[Timed]:
    """Walk back from the end, moving each edge from its earliest time towards its ideal one."""
    chosen: list[Timed] = []
    while state.timed and state.previous:
        first, option, earliest_start, earliest_end = state.timed
        latest = option.end.latest
        if chosen:
            latest = min(latest, chosen[-1].start - option.gap)
        wanted_end = max(option.end.ideal, option.start.ideal + option.need)
        end = max(earliest_end, min(wanted_end, latest))
        start = max(earliest_start, min(option.start.ideal, end - option.need))
        chosen.append(Timed(first, option, start, end))
        state = state.previous
    return chosen[::-1]
