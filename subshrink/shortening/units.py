"""Cut to limits that do not depend on time: those of plain text, and `rate`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from subshrink import prices
from subshrink.program.problem import Budget, Problem
from subshrink.shortening import budgets
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.budgets import Saving
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.opening import Chosen, clash, open_searches
from subshrink.shortening.searching import (
    NEAREST_READINGS,
    Admits,
    Candidate,
    WordingSearch,
    is_within,
    without,
)
from subshrink.text.document import line_text
from subshrink.timing.slots import Slot, Words

_SECOND_LOOK = 8  # wordings read before one that is not sure is taken
_SPARE_TRIES = 3


class UnitCutter:
    """Shortens each slot by a given amount, whatever its time."""

    def __init__(
        self, analyst: Analyst, ledger: Ledger, timed: bool, alternatives: int = 1
    ) -> None:
        self._analyst, self._ledger, self._timed = analyst, ledger, timed
        self._profile, self._alternatives = analyst.profile, alternatives

    def cut(
        self, slots: Sequence[Slot], savings: Mapping[int, Sequence[Saving]]
    ) -> dict[int, Words]:
        """The new words of each slot that made its savings, or with best effort came nearer."""
        wanted = {index for index in savings if not slots[index].spared}
        reworded: dict[int, Words] = {}
        last: Chosen | None = None
        level = self._profile.cut
        for index, parts in open_searches(self._analyst, slots, wanted, self._timed, level):
            words = slots[index].words
            if len(parts) > 1:
                # The rest of a shared sentence may have been cut already; then leave this be.
                if not (last and last[0].passage is parts[0].passage):
                    words = self._cut_in_parts(slots[index], parts, savings[index])
            elif found := self._cut_whole(index, parts[0], savings[index], last):
                words, last = found.words, (parts[0], found)
            self._ledger.refuse(words, parts[-1], level)
            if words != slots[index].words:
                reworded[index] = words
        return reworded

    def _cut_whole(
        self, index: int, search: WordingSearch, savings: Sequence[Saving], last: Chosen | None
    ) -> Candidate | None:
        budget = unit_budget(search, savings)
        while found := self._shortened(search, budget, self._profile.best_effort):
            if not (last and clash(last, (search, found))):
                self._ledger.record(search, found)
                break
            search.reject(found)
        if found and self._alternatives > 1:
            others = ranked(search, budget, self._alternatives)
            passing = [found, *(c for c in others if c.passes and c is not found)]
            texts = (line_text(candidate.words) for candidate in passing[: self._alternatives])
            self._ledger.alternatives[index] = tuple(texts)
        return found

    def _shortened(
        self, search: WordingSearch, budget: Budget, best_effort: bool
    ) -> Candidate | None:
        if self._profile.rate == "free":
            return _at_free_length(search, budget)
        found = search.settle(budget)
        is_doubtful = not found or search.risk(found) > search.limits.relief
        if is_doubtful and search.is_judged and self._analyst.reader.is_written:
            ranked(search, budget, _SECOND_LOOK)  # a message is short, and worth the time
            found = search.settle(budget)
        if found or not best_effort:
            return found
        return search.nearest(
            budget, min(search.most_risk, search.limits.details), NEAREST_READINGS
        )

    def _cut_in_parts(
        self, slot: Slot, parts: Sequence[WordingSearch], savings: Sequence[Saving]
    ) -> Words:
        """Each part of a long unit saves its share; then each makes up what others could not."""
        taken: dict[WordingSearch, Candidate] = {}
        saved = [0] * len(savings)

        def book(part: WordingSearch, sign: int) -> None:
            kept = taken[part].words if part in taken else part.words
            for n, (size, _, _) in enumerate(savings):
                saved[n] += sign * (sum(size(w.text) for w in part.words))
                saved[n] -= sign * (sum(size(w.text) for w in kept))

        def is_met() -> bool:
            return all(done >= saving.least for done, saving in zip(saved, savings, strict=True))

        for by_share in (True, False):
            remaining = sum(len(part.words) for part in parts)
            for part in parts:
                share = len(part.words) / remaining if by_share else 1
                remaining -= len(part.words)
                if not by_share and is_met():
                    break
                book(part, -1)
                own = [
                    Saving(
                        size, round(share * (least - done)), None if most is None else most - done
                    )
                    for (size, least, most), done in zip(savings, saved, strict=True)
                ]
                if found := self._shortened(part, unit_budget(part, own), best_effort=True):
                    taken[part] = found
                book(part, 1)
        if not (is_met() or self._profile.best_effort):
            return slot.words
        for part, found in taken.items():
            self._ledger.record(part, found)
        rest = set(slot.words).difference(*(part.words for part in taken))
        kept = [*rest, *(word for found in taken.values() for word in found.words)]
        return tuple(sorted(kept, key=lambda word: (word.cue, word.start)))


def unit_budget(search: WordingSearch, savings: Sequence[Saving]) -> Budget:
    """Savings in one measure become one limit, the kind that is solved fastest."""
    place = search.place
    texts = search.problem.words[place.start : place.stop]
    limits = []
    for size, group in groupby(sorted(savings, key=lambda s: s.size.__name__), lambda s: s.size):
        _, leasts, mosts = zip(*group, strict=True)
        most = min((most for most in mosts if most is not None), default=None)
        limits.append(budgets.saving_limit(texts, size, max(0, *leasts), most))
    return Budget(place, tuple(limits))


def ranked(
    search: WordingSearch, budget: Budget, count: int, admits: Admits | None = None
) -> list[Candidate]:
    """Different wordings within the budget, the cheapest first, once the judge has read `count`."""

    def found() -> list[Candidate]:
        within = (c for c in search.judged if is_within(c, budget))
        return [candidate for candidate in within if not admits or admits(candidate)]

    seen = [candidate.solution for candidate in found()]
    for _ in range(_SPARE_TRIES * count):
        if len(found()) >= count:
            break
        problem = search.under(budget)
        for solution in seen:
            problem = without(problem, solution)
        if not (candidate := search.solve(problem, admits)):
            break
        search.read(candidate)
        seen.append(candidate.solution)
    return sorted(found(), key=search.cost)


def _at_free_length(search: WordingSearch, budget: Budget) -> Candidate | None:
    """With no length given, a word goes if it is worth less than the room that it takes."""
    for _ in range(NEAREST_READINGS):
        if not (found := search.solve(free_problem(search.under(budget)))):
            break
        search.read(found)
        if found.passes:
            return found
    return None


def free_problem(problem: Problem) -> Problem:
    """The problem with a reward for each word that is cut."""
    edits = tuple(
        replace(edit, cost=edit.cost - prices.FREE_LENGTH_WORD * len(edit.words) * (not edit.new))
        for edit in problem.edits
    )
    return replace(problem, edits=edits, fewest=False)
