"""Match output cues with the source cues that they stand for, n to m."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from subshrink.timing.slots import Slot


class Group(NamedTuple):
    """Source cues, and the places in the output of the cues that share their words."""

    sources: tuple[int, ...]
    places: list[int]


def find_groups(slots: Sequence[Slot]) -> list[Group]:
    """The smallest groups: one closes wherever an output boundary is one of the source's."""
    groups: list[tuple[dict[int, None], list[int]]] = []
    for place, slot in enumerate(slots):
        if not groups or slot.sources[0] not in groups[-1][0]:
            groups.append(({}, []))
        groups[-1][0].update(dict.fromkeys(slot.sources))
        groups[-1][1].append(place)
    return [Group(tuple(sources), places) for sources, places in groups]


def showing(group: Group, slots: Sequence[Slot]) -> dict[int, list[int]]:
    """For each source cue, the places of the output cues by which it is judged to fit.

    Those hold half of its text, or have half of their own from it. A word or two lent to a
    neighbour that stays too fast do not count against a cue.
    """
    if len(group.sources) == 1 or len(group.places) == 1:
        return dict.fromkeys(group.sources, group.places)
    shares = {place: Counter[int]() for place in group.places}
    totals = Counter[int]()
    for place, share in shares.items():
        for word in slots[place].words:
            share[word.cue] += len(word.text) + 1
        totals.update(share)
    found: dict[int, list[int]] = {source: [] for source in group.sources}
    for place, share in shares.items():
        for source in slots[place].sources:
            if 2 * share[source] >= min(totals[source], share.total()):
                found[source].append(place)
    return found
