"""Make timed cues readable: time and layout first, then the cheapest cuts that still help."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from subshrink.shortening.analysis import Analyst
from subshrink.shortening.cues import CueWordings
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.opening import clash, open_searches
from subshrink.shortening.searching import Candidate
from subshrink.timing.chains import independent_chains
from subshrink.timing.layout.arranging import Arranger
from subshrink.timing.offers import Offers
from subshrink.timing.placing import placed, split_at_stamps
from subshrink.timing.scheduler import Timed, schedule
from subshrink.timing.slots import Slot

_ROUNDS = 4
_LENDING_GAP_MS = 500  # a cue further off than this has no time to give

Chain = tuple[Slot, ...]
Picks = list[tuple[Sequence[Slot], Timed]]


class SubtitlePlanner:
    """Chooses lines, times and wordings for one document's cues."""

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
        chains = independent_chains(slots, self._arranger.gap)
        picks = {chain: self._schedule(chain, {}) for chain in chains}
        if level != "none" and (wanted := self._worth_cutting(slots, picks, fresh)):
            self._cut(picks, self._wordings(slots, wanted, level))
        pieces = {
            covered[0]: placed(timed, covered, self._arranger)
            for covered, timed in _all(picks.values())
        }
        return [piece for slot in slots for piece in pieces.get(slot, ())]

    def _schedule(self, chain: Chain, cues: Mapping[Slot, CueWordings]) -> Picks:
        wordings = {slot: cues[slot].offered for slot in chain if slot in cues}
        return [
            (chain[timed.first : timed.first + timed.option.covers], timed)
            for timed in schedule(self.offers.of_chain(chain, wordings))
        ]

    def _worth_cutting(
        self, slots: Sequence[Slot], picks: Mapping[Chain, Picks], fresh: set[Slot]
    ) -> set[int]:
        """Cues that time cannot save, and neighbours that could leave them more of it."""
        unfit = {slot for slot, _ in _unfit(_all(picks.values()))}
        wanted: set[int] = set()
        for index, slot in enumerate(slots):
            around = range(max(0, index - 1), min(len(slots), index + 2))
            if slot in unfit and any(slots[other] in fresh for other in around):
                wanted.update(other for other in around if _are_close(slot, slots[other]))
        is_readable = self.offers.is_readable
        return {i for i in wanted if not (slots[i].spared or is_readable(slots[i]))}

    def _wordings(
        self, slots: Sequence[Slot], wanted: set[int], level: str
    ) -> dict[Slot, CueWordings]:
        cues = {}
        for index, parts in open_searches(self._analyst, slots, wanted, True, level):
            if len(parts) == 1:  # else it is split in this round, and cut in the next
                cues[slots[index]] = CueWordings(parts[0], slots[index], self.offers)
                self._ledger.refuse(slots[index].words, parts[0], level)
        return cues

    def _cut(self, picks: dict[Chain, Picks], cues: Mapping[Slot, CueWordings]) -> None:
        """Schedule with the wordings on offer, judge those picked, and repeat where that tells."""
        chain_of = {slot: chain for chain in picks for slot in chain if slot in cues}
        stale: Collection[Slot] = cues.keys()
        while stale:
            for chain in dict.fromkeys(chain_of[slot] for slot in stale):
                picks[chain] = self._schedule(chain, cues)
            taken = dict(_taken(_all(picks.values()), cues))
            stale = [slot for slot, candidate in taken.items() if cues[slot].read(candidate)]
            stale = stale or self._strike_clashes(taken, cues)
            unfit = _unfit(_all(picks.values()))
            stale = stale or [s for s, time in unfit if s in cues and cues[s].relieve(time)]
        for slot, candidate in taken.items():
            self._ledger.record(cues[slot].search, candidate)
            self._ledger.refuse(candidate.words, cues[slot].search, self._analyst.profile.cut)

    def _strike_clashes(
        self, taken: Mapping[Slot, Candidate], cues: Mapping[Slot, CueWordings]
    ) -> list[Slot]:
        """Of two wordings that spoil a sentence between them, the riskier goes."""
        struck: list[Slot] = []
        for pair in pairwise(slot for slot in cues if slot in taken):
            chosen = [(cues[slot].search, taken[slot]) for slot in pair]
            if pair[0] not in struck and clash(*chosen):
                struck.append(max(pair, key=lambda slot: cues[slot].search.risk(taken[slot])))
                cues[struck[-1]].strike(taken[struck[-1]])
        return struck


def _are_close(one: Slot, other: Slot) -> bool:
    apart = max(one.start.ideal, other.start.ideal) - min(one.end.ideal, other.end.ideal)
    return apart <= _LENDING_GAP_MS


def _all(picks: Iterable[Picks]) -> Picks:
    return [pick for own in picks for pick in own]


def _unfit(picks: Picks) -> Iterator[tuple[Slot, int]]:
    """Each slot that the schedule leaves too fast, with the time that it is given."""
    return ((c[0], timed.end - timed.start) for c, timed in picks if not timed.option.payload.fits)


def _taken(picks: Picks, cues: Mapping[Slot, CueWordings]) -> Iterator[tuple[Slot, Candidate]]:
    for covered, timed in picks:
        for slot, wording in zip(covered, timed.option.payload.wordings, strict=True):
            if wording:
                yield slot, cues[slot].candidate(wording)
