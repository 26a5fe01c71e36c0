"""When each word is said, and so when a cue may start at it, or end before it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from subshrink.profile import Profile
from subshrink.text.measure import spoken_ms
from subshrink.text.timeline import Ruler, Timeline
from subshrink.text.words import Role
from subshrink.timing.scheduler import Window
from subshrink.timing.slots import Slot, Words

_GLIMPSE_MS = 100  # a cue stays at least this long after its last word begins
_LINGER_MS = 500  # and by choice this long after that word ends


class Said(NamedTuple):
    """When a word starts and ends. Unless it is `known`, both are guesses."""

    start: int
    end: int
    known: bool


class Edges(NamedTuple):
    """The times open to a boundary: the end of the cue before it, and the start of the next."""

    closing: Window
    opening: Window


def times_said(slot: Slot, words: Words) -> list[Said]:
    """By timestamps where there are any; between them, speech is taken to run evenly."""
    sizes = [0, *accumulate((len(w.text) + 1) * (w.role is not Role.LABEL) for w in words)]
    anchors = {0: slot.start.ideal}
    latest = slot.start.ideal
    for place, word in enumerate(words):
        if word.time is not None and latest <= word.time < slot.end.ideal:
            anchors[place] = latest = word.time
    said = []
    for (first, start), (stop, end) in pairwise([*anchors.items(), (len(words), slot.end.ideal)]):
        pace = (end - start) / max(1, sizes[stop] - sizes[first])
        is_known = words[first].time == start
        for place in range(first, stop):
            begins, ends = (
                start + int(pace * (sizes[n] - sizes[first])) for n in (place, place + 1)
            )
            if is_known and stop == first + 1:
                ends = min(ends, begins + spoken_ms(words[place].text))
            said.append(Said(begins, ends, is_known and place == first))
    return said


def new_edges(before: Said, after: Said, slot: Slot, profile: Profile, gap: int) -> Edges:
    """For a boundary inside the source cue `slot`, between two of its words."""
    early, slack = profile.max_start_drift_ms, profile.max_end_drift_ms
    if after.known:
        opening = Window(after.start - early, after.start, after.start)
    else:
        opening = Window(after.start - slack, after.start, min(after.start + slack, slot.end.ideal))
    ideal = min(after.start - gap, before.end + _LINGER_MS)
    earliest = before.start + _GLIMPSE_MS if before.known else ideal - slack
    earliest = max(min(earliest, ideal), slot.start.ideal)
    return Edges(
        Window(earliest, max(earliest, ideal), min(ideal + slack + gap, slot.end.latest)),
        opening._replace(earliest=max(opening.earliest, slot.start.earliest)),
    )


def old_edges(earlier: Slot, later: Slot, before: Said, after: Said) -> Edges:
    """For a boundary of the source's: within its drift, and hiding no word as it is said."""
    closing, opening = earlier.end, later.start
    if before.known:
        earliest = min(closing.ideal, max(closing.earliest, before.start + _GLIMPSE_MS))
        closing = closing._replace(earliest=earliest)
    if after.known:
        opening = opening._replace(latest=min(opening.latest, after.start))
    return Edges(closing, opening)


def on_points(window: Window, timeline: Timeline, is_old: bool) -> Window:
    """The window, narrowed to the format's ticks or the picture's frames. An old time may stay."""
    ruler = Ruler(timeline)
    ideal = window.ideal if is_old else ruler.earlier(window.ideal)
    earliest, latest = ruler.later(window.earliest), ruler.earlier(window.latest)
    return Window(min(earliest, ideal), ideal, max(latest, ideal))


def pauses(said: Sequence[Said]) -> list[int]:
    """The silence before each word."""
    return [0, *(max(0, after.start - before.end) for before, after in pairwise(said))]
