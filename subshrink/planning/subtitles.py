"""Make timed cues readable: time and layout first, then the cheapest cuts that still help."""

from collections import Counter
from collections.abc import Iterator, Sequence

from subshrink.shortening.analysis import Analyst
from subshrink.shortening.cutting import Cutter, Shortened
from subshrink.shortening.estimates import Planned, estimate, solve_planned
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.passages import find_passages, find_sentences
from subshrink.timing.arranging import Arranger
from subshrink.timing.offers import Offers, Wording, Wordings
from subshrink.timing.placing import placed, split_at_stamps
from subshrink.timing.scheduler import Timed, schedule
from subshrink.timing.slots import Slot

_ROUNDS = 4
_LENDING_GAP_MS = 500  # a cue further off than this has no time to give

Picks = list[tuple[Sequence[Slot], Timed]]


class SubtitlePlanner:
    def __init__(self, arranger: Arranger, analyst: Analyst, ledger: Ledger) -> None:
        self._arranger, self._analyst, self._ledger = arranger, analyst, ledger
        self.offers = Offers(arranger)

    def fit(self, slots: Sequence[Slot], level: str) -> list[Slot]:
        """Repeats until nothing changes, so that a second run finds nothing left to do."""
        slots = [piece for slot in slots for piece in split_at_stamps(slot, self._arranger)]
        fresh = set(slots)
        for _ in range(_ROUNDS):
            after = self._round(slots, level, fresh)
            fresh = set(after) - set(slots)
            slots = after
            if not fresh:
                break
        return slots

    def _round(self, slots: Sequence[Slot], level: str, fresh: set[Slot]) -> list[Slot]:
        picks = self._schedule(slots, {})
        wanted = self._worth_cutting(slots, picks, fresh) if level != "none" else set()
        if wanted:
            picks = self._with_cuts(slots, self._cutters(slots, wanted, level), level)
        pieces = {covered[0]: placed(timed, covered, self._arranger) for covered, timed in picks}
        return [piece for slot in slots for piece in pieces.get(slot, ())]

    def _schedule(self, slots: Sequence[Slot], wordings: Wordings) -> Picks:
        chain = sorted((slot for slot in slots if not slot.pinned), key=lambda s: s.start.ideal)
        return [
            (run[timed.first : timed.first + timed.option.covers], timed)
            for run in (chain, *([slot] for slot in slots if slot.pinned))
            if run
            for timed in schedule(self.offers.of_chain(run, wordings))
        ]

    def _worth_cutting(self, slots: Sequence[Slot], picks: Picks, fresh: set[Slot]) -> set[int]:
        """Cues that time cannot save, and neighbours that could leave them more of it."""
        unfit = {covered[0] for covered, timed in picks if not timed.option.payload.fits}
        wanted: set[int] = set()
        for index, slot in enumerate(slots):
            around = range(max(0, index - 1), min(len(slots), index + 2))
            if slot in unfit and any(slots[other] in fresh for other in around):
                wanted.update(other for other in around if _are_close(slot, slots[other]))
        is_readable = self.offers.is_readable
        return {i for i in wanted if not (slots[i].spared or is_readable(slots[i]))}

    def _cutters(self, slots: Sequence[Slot], wanted: set[int], level: str) -> list[Cutter]:
        passages = list(find_passages(find_sentences(slots, timed=True), wanted))
        # A cue too long for one passage is split in this round, and cut in the next.
        seen = Counter(index for passage in passages for index in passage.places)
        whole = {index for index in wanted if seen[index] == 1}
        passages = [passage for passage in passages if whole.intersection(passage.places)]
        analyses = self._analyst.analyse([passage.sentences for passage in passages], level)
        return [Cutter(*pair, whole) for pair in zip(passages, analyses, strict=True)]

    def _with_cuts(self, slots: Sequence[Slot], cutters: Sequence[Cutter], level: str) -> Picks:
        """Share out the time by what cuts should cost, make them, and share it out again."""
        estimates = {}
        for cutter in cutters:
            for index in cutter.places:
                self._ledger.refuse(slots[index], cutter, index, level)
                estimates[slots[index]] = list(estimate(cutter, index, slots[index], self.offers))
        plans = dict(_planned(self._schedule(slots, estimates)))
        solved: dict[Cutter, Shortened] = {}
        wordings: dict[Slot, list[Wording]] = {}
        for cutter in cutters:
            own = {index: plans[slots[index]] for index in cutter.places if slots[index] in plans}
            if own and (result := solve_planned(cutter, own, self.offers)):
                solved[cutter], made = result
                wordings.update({slots[index]: [wording] for index, wording in made.items()})
                self._ledger.record(cutter, solved[cutter])
        while True:
            picks = self._schedule(slots, wordings)
            taken = {slot for slot, _ in _planned(picks)}
            torn = [c for c, made in solved.items() if not _holds(c, made, slots, taken)]
            if not torn:
                return picks
            for cutter in torn:
                del solved[cutter]
                for index in cutter.places:
                    wordings.pop(slots[index], None)


def _are_close(one: Slot, other: Slot) -> bool:
    apart = max(one.start.ideal, other.start.ideal) - min(one.end.ideal, other.end.ideal)
    return apart <= _LENDING_GAP_MS


def _planned(picks: Picks) -> Iterator[tuple[Slot, Planned]]:
    for covered, timed in picks:
        for slot, wording in zip(covered, timed.option.payload.wordings, strict=True):
            if wording:
                yield slot, Planned(slot, wording, timed.end - timed.start, len(covered) > 1)


def _holds(cutter: Cutter, made: Shortened, slots: Sequence[Slot], taken: set[Slot]) -> bool:
    """Whether the part of a passage's cuts that the schedule took is sound by itself."""
    words = {w for index, place in cutter.places.items() if slots[index] in taken for w in place}
    source = cutter.problem.words
    mixed = tuple(text if w in words else source[w] for w, text in enumerate(made.texts))
    if mixed in (made.texts, source):
        return True
    dropped = made.solution.dropped & words
    edits = [edit for edit in made.solution.edits if not words.isdisjoint(edit.words)]
    return (
        all(words.issuperset(edit.words) for edit in edits)
        and cutter.obeys_rules(dropped, edits)
        and cutter.spell(dropped, edits) == mixed
    )
