"""Divide a file into chains: runs of slots that lend each other time, and no other slot any."""

from collections.abc import Iterable

from subshrink.timing.slots import Slot

MERGE_GAP_MS = 500  # cues further apart than this are never merged


def independent_chains(slots: Iterable[Slot], gap: int = 0) -> list[tuple[Slot, ...]]:
    """The runs of slots that can each be scheduled alone: of one track, and in order of time.

    A pinned slot stands alone. `gap` is what the profile keeps free between cues.
    """
    slots = list(slots)
    chains: list[list[Slot]] = []
    for slot in sorted((s for s in slots if not s.pinned), key=lambda s: (s.track, s.start.ideal)):
        if chains and _can_meet(chains[-1][-1], slot, gap):
            chains[-1].append(slot)
        else:
            chains.append([slot])
    return [*map(tuple, chains), *((slot,) for slot in slots if slot.pinned)]


def _can_meet(earlier: Slot, later: Slot, gap: int) -> bool:
    may_merge = later.start.ideal - earlier.end.ideal <= MERGE_GAP_MS
    may_touch = later.start.earliest - earlier.end.latest < gap
    return earlier.track == later.track and (may_merge or may_touch)
