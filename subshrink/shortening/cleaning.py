"""Drop hesitations and stutters, whether or not a cue needs the room."""

from collections.abc import Sequence

from subshrink.languages.english.padding import find_disfluencies
from subshrink.program.problem import Budget, Limit
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.budgets import column_size
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.opening import Chosen, clash, open_searches
from subshrink.shortening.proposing import CLEAN
from subshrink.timing.slots import Slot, Words


def cleaned(
    slots: Sequence[Slot], timed: bool, analyst: Analyst, ledger: Ledger
) -> dict[int, Words]:
    """The new words of each slot that has any to lose."""
    wanted = {
        index
        for index, slot in enumerate(slots)
        if not slot.spared and find_disfluencies([word.text for word in slot.speech])
    }
    reworded: dict[int, Words] = {}
    last: Chosen | None = None
    for index, parts in open_searches(analyst, slots, wanted, timed, CLEAN):
        words = slots[index].words
        for search in parts:
            found = search.nearest(Budget(search.place, (Limit(column_size, 0),)), 1.0, 1)
            if found and not (last and clash(last, (search, found))):
                ledger.record(search, found)
                last = search, found
                first = words.index(search.words[0])
                marks = [w for w in words[first:] if w not in search.words]
                tail = sorted([*found.words, *marks], key=lambda word: (word.cue, word.start))
                words = reworded[index] = (*words[:first], *tail)
    return reworded
