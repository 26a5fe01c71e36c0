"""Cut to limits that do not depend on time: those of plain text, `rate`, and best effort."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

from subshrink import prices
from subshrink.profile import Profile
from subshrink.program.problem import Budget, Problem, Size
from subshrink.program.solver import best_solutions
from subshrink.shortening import budgets
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.cutting import Cutter
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.passages import Passage, find_passages, find_sentences
from subshrink.text.document import line_text
from subshrink.timing.slots import Slot, Words

_BATCH = 256  # passages analysed at a time, so that memory does not grow with the file
_SPARE_TRIES = 3

# A measure, how much of it must go, and how much at most may.
Saving = tuple[Size, int, int | None]


class UnitCutter:
    def __init__(
        self, analyst: Analyst, ledger: Ledger, timed: bool, alternatives: int = 1
    ) -> None:
        self._analyst, self._ledger, self._timed = analyst, ledger, timed
        self._profile, self._alternatives = analyst.profile, alternatives

    def cut(self, slots: Sequence[Slot], needs: Mapping[int, Sequence[Saving]]) -> dict[int, Words]:
        """The new words of each slot that met its needs, or with best effort came nearer."""
        needs = {index: need for index, need in needs.items() if not slots[index].spared}
        passages = list(find_passages(find_sentences(slots, self._timed), needs))
        parts: dict[int, list[Passage]] = {}
        for passage in passages:
            for index in filter(needs.__contains__, passage.places):
                parts.setdefault(index, []).append(passage)
        whole = {index for index, own in parts.items() if len(own) == 1}
        reworded: dict[int, Words] = {}
        for cutter in self._cutters([p for p in passages if whole.intersection(p.places)], whole):
            reworded |= self._cut_whole(cutter, slots, needs)
        for index in sorted(parts.keys() - whole):
            # The rest of a shared sentence may have been cut already; then leave this part be.
            if not any(other in reworded for passage in parts[index] for other in passage.places):
                reworded |= self._cut_in_parts(index, slots[index], parts[index], needs[index])
        return reworded

    def _cutters(self, passages: Sequence[Passage], wanted: set[int]) -> Iterator[Cutter]:
        for start in range(0, len(passages), _BATCH):
            batch = passages[start : start + _BATCH]
            analyses = self._analyst.analyse([p.sentences for p in batch], self._profile.cut)
            for passage, analysis in zip(batch, analyses, strict=True):
                yield Cutter(passage, analysis, wanted)

    def _cut_whole(
        self, cutter: Cutter, slots: Sequence[Slot], needs: Mapping[int, Sequence[Saving]]
    ) -> dict[int, Words]:
        problem = unit_problem(cutter, needs, self._profile, self._profile.best_effort)
        shortened = cutter.shorten(problem)
        reworded = {}
        for index in cutter.places:
            if shortened:
                words = cutter.reworded(
                    slots[index].words, shortened.texts, shortened.solution.dropped
                )
                if words != slots[index].words:
                    reworded[index] = words
            slot = replace(slots[index], words=reworded.get(index, slots[index].words))
            self._ledger.refuse(slot, cutter, index, self._profile.cut)
        if shortened:
            self._ledger.record(cutter, shortened)
        if shortened and self._alternatives > 1:
            (index,) = cutter.places
            found = alternatives(cutter, problem, slots[index].words, self._alternatives)
            self._ledger.alternatives[index] = tuple(text for text, _ in found)
        return reworded

    def _cut_in_parts(
        self, index: int, slot: Slot, parts: Sequence[Passage], needs: Sequence[Saving]
    ) -> dict[int, Words]:
        """Each part of a long unit saves its share; then each makes up what others could not."""
        cutters = list(self._cutters(parts, {index}))
        pieces = [c.passage.words[c.places[index].start : c.places[index].stop] for c in cutters]
        kept = list(pieces)
        saved = [0] * len(needs)

        def saving(part: int, size: Size) -> int:
            return sum(size(w.text) for w in pieces[part]) - sum(size(w.text) for w in kept[part])

        for by_share in (True, False):
            remaining = sum(map(len, pieces))
            for part, cutter in enumerate(cutters):
                share = len(pieces[part]) / remaining if by_share else 1
                remaining -= len(pieces[part])
                if not by_share and all(s >= need[1] for s, need in zip(saved, needs, strict=True)):
                    break
                saved = [s - saving(part, need[0]) for s, need in zip(saved, needs, strict=True)]
                own = [
                    (size, round(share * (excess - done)), None if spare is None else spare - done)
                    for (size, excess, spare), done in zip(needs, saved, strict=True)
                ]
                problem = unit_problem(cutter, {index: own}, self._profile, best_effort=True)
                if shortened := cutter.shorten(problem):
                    dropped = shortened.solution.dropped
                    kept[part] = cutter.reworded(pieces[part], shortened.texts, dropped)
                    self._ledger.record(cutter, shortened)
                saved = [s + saving(part, need[0]) for s, need in zip(saved, needs, strict=True)]
        is_met = all(done >= need[1] for done, need in zip(saved, needs, strict=True))
        words = slot.words
        if is_met or self._profile.best_effort:
            marks = set(slot.words).difference(*pieces)
            words = tuple(sorted(marks.union(*kept), key=lambda word: word.start))
        self._ledger.refuse(replace(slot, words=words), cutters[-1], index, self._profile.cut)
        return {index: words} if words != slot.words else {}


def unit_problem(
    cutter: Cutter, needs: Mapping[int, Sequence[Saving]], profile: Profile, best_effort: bool
) -> Problem:
    wanted = tuple(_budget(cutter, index, needs[index]) for index in cutter.places)
    problem = cutter.under(wanted, best_effort)
    if profile.rate != "free":
        return problem
    edits = tuple(
        replace(
            edit, cost=edit.cost - prices.FREE_LENGTH_WORD * len(edit.words) * (not edit.rewrite)
        )
        for edit in problem.edits
    )
    return replace(problem, edits=edits, fewest=False)


def alternatives(
    cutter: Cutter, problem: Problem, words: Words, count: int
) -> list[tuple[str, float]]:
    """The best few distinct wordings, each with its cost."""
    found: dict[str, float] = {}
    for solution in islice(best_solutions(problem), _SPARE_TRIES * count):
        texts = cutter.spell(solution.dropped, solution.edits)
        is_within = all(
            sum(limit.size(texts[word]) for word in budget.words) <= limit.most or not met
            for budget, met in zip(problem.budgets, solution.met, strict=True)
            for limit in budget.limits
        )
        if is_within and cutter.reads_well(solution.dropped):
            found.setdefault(
                line_text(cutter.reworded(words, texts, solution.dropped)), solution.cost
            )
        if len(found) == count:
            break
    return list(found.items())


def _budget(cutter: Cutter, index: int, needs: Sequence[Saving]) -> Budget:
    """Needs in one measure become one limit, the kind that is solved fastest."""
    place = cutter.places[index]
    texts = cutter.problem.words[place.start : place.stop]
    limits = []
    for size, group in groupby(sorted(needs, key=lambda need: need[0].__name__), lambda n: n[0]):
        _, excesses, spares = zip(*group, strict=True)
        spare = min((spare for spare in spares if spare is not None), default=None)
        limits.append(budgets.saving_limit(texts, size, max(0, *excesses), spare))
    return Budget(place, tuple(limits))
