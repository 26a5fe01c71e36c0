"""Plan a long track in stretches that cannot affect each other, several at once if asked.

Each stretch's working memory is let go when it is done. Threads are enough to use more cores,
since the two networks, which take most of the time, run outside Python's lock.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

from subshrink.shortening.passages import LONG_PAUSE_MS
from subshrink.timing.chains import MERGE_GAP_MS
from subshrink.timing.slots import Slot

_LEAST_CUES = 100  # of a stretch; the judge sees no neighbour across its ends

Progress = Callable[[int, int], None]  # is told the cues done so far, and the cues in all
Stretch = list[Slot]


def stretches(slots: Sequence[Slot], gap: int) -> Iterator[Stretch]:
    """Divide one track where no cue can borrow time across, and no sentence runs on."""
    ends = accumulate((max(slot.end.latest, slot.start.latest) for slot in slots), max)
    starts = list(accumulate((slot.start.earliest for slot in reversed(slots)), min))[::-1]
    first = 0
    for stop, end in zip(range(1, len(slots)), ends, strict=False):
        last, following = slots[stop - 1], slots[stop]
        pause = following.start.ideal - last.end.ideal
        is_said = last.text.endswith((".", "!")) and not last.text.endswith("..")
        is_apart = starts[stop] - end >= gap and pause > MERGE_GAP_MS
        is_closed = pause > LONG_PAUSE_MS or (is_said and following.text[:1].isupper())
        if stop - first >= _LEAST_CUES and is_apart and is_closed and "?" not in last.text:
            yield list(slots[first:stop])
            first = stop
    yield list(slots[first:])


def planned(
    parts: Sequence[Stretch], plan: Callable[[Stretch], Stretch], jobs: int, tell: Progress | None
) -> Iterator[Slot]:
    """The slots that `plan` makes of each stretch, in order, whatever `jobs` is."""
    pool = ThreadPoolExecutor(jobs)
    total = sum(map(len, parts))
    try:
        made = pool.map(plan, parts) if jobs > 1 and len(parts) > 1 else map(plan, parts)
        for done, slots in zip(accumulate(map(len, parts)), made, strict=True):
            yield from slots
            if tell:
                tell(done, total)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
