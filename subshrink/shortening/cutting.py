"""Solve a passage under its budgets, tidy the result, and check it before believing it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from subshrink.languages.english.fluency import reads_well
from subshrink.languages.english.tidying import tidy, with_article
from subshrink.program.frontier import EditSet, frontier
from subshrink.program.problem import Budget, Edit, Problem, Rule, Size, Solution
from subshrink.program.solver import solve
from subshrink.shortening.analysis import Analysis
from subshrink.shortening.passages import Passage
from subshrink.text.words import Word
from subshrink.timing.slots import Words

_ATTEMPTS = 5
_NAMED_FAMILIES = 3

Place = tuple[int, int]  # a word's cue and offset


@dataclass(frozen=True)
class Shortened:
    texts: tuple[str, ...]  # for each word of the passage; "" where it is gone
    solution: Solution


class Cutter:
    """Works on one passage, of which only the `wanted` slots may change."""

    def __init__(self, passage: Passage, analysis: Analysis, wanted: Collection[int]) -> None:
        self.passage, self.analysis = passage, analysis
        self.places = {index: words for index, words in passage.places.items() if index in wanted}
        problem = analysis.problem
        open_words = {word for words in self.places.values() for word in words}
        kept = sorted(word for word in open_words if passage.words[word].kept)
        open_words.difference_update(kept)
        rules = (*self._something_stays(), *(Rule("neighbour", (), (word,)) for word in kept))
        edits = tuple(
            edit
            for edit in problem.edits
            if all(word in open_words for word, _ in edit.forms)
            and (
                self._is_unbroken(edit) if edit.rewrite else all(r.holds(edit.words) for r in rules)
            )
        )
        self.problem = replace(problem, edits=edits, rules=problem.rules + rules)

    def under(self, budgets: tuple[Budget, ...], best_effort: bool = False) -> Problem:
        words = {word for budget in budgets for word in budget.words}
        edits = tuple(e for e in self.problem.edits if all(word in words for word, _ in e.forms))
        return replace(self.problem, budgets=budgets, edits=edits, best_effort=best_effort)

    def choices(self, index: int, size: Size, enough: int) -> list[EditSet]:
        return frontier(self.problem, self.places[index], size, enough)

    def shorten(
        self,
        problem: Problem,
        accepts: Callable[[Shortened], bool] = lambda shortened: True,
    ) -> Shortened | None:
        """The best solution that still meets its budgets, and reads well, once it is tidied."""
        wanted = problem.budgets
        for _ in range(_ATTEMPTS):
            solution = solve(problem)
            if solution is None:
                return None
            shortened = Shortened(self.spell(solution.dropped, solution.edits), solution)
            if pins := tuple(self._pins(problem, shortened)):
                problem = replace(problem, rules=problem.rules + pins)
            elif (budgets := _tightened(wanted, problem.budgets, shortened)) != problem.budgets:
                problem = replace(problem, budgets=budgets)
            elif self.reads_well(solution.dropped) and accepts(shortened):
                return shortened
            else:
                problem = replace(problem, excluded=(*problem.excluded, solution.dropped))
        return None

    def spell(self, dropped: Collection[int], edits: Iterable[Edit]) -> tuple[str, ...]:
        texts = list(self.problem.words)
        rewrites = [edit for edit in edits if edit.rewrite]
        for edit in rewrites:  # for now at both ends, so that tidying finds it from either side
            texts[edit.start] = texts[edit.stop - 1] = dict(edit.forms)[edit.start]
        for number, (start, stop) in enumerate(pairwise(self.analysis.starts)):
            if gone := {word - start for word in dropped if start <= word < stop}:
                forms = tidy(self.analysis.sentences[number], texts[start:stop], gone)
                for word, form in (forms | dict.fromkeys(gone, "")).items():
                    texts[start + word] = form
        for edit in rewrites:
            opening, ending = texts[edit.start], texts[edit.stop - 1]
            if edit.stop - edit.start > 1:
                plain = dict(edit.forms)[edit.start]
                opening = opening[: len(opening) - len(plain) + 1] + ending[1:]
            texts[edit.start : edit.stop] = [opening] + [""] * (edit.stop - edit.start - 1)
            if edit.start and texts[edit.start - 1]:
                texts[edit.start - 1] = with_article(texts[edit.start - 1], opening)
        return tuple(texts)

    def reads_well(self, dropped: Collection[int]) -> bool:
        bounds = zip(self.analysis.sentences, self.analysis.starts, strict=False)
        return not self.analysis.checked or all(
            reads_well(sentence, {word - start for word in dropped}) for sentence, start in bounds
        )

    def obeys_rules(self, dropped: Collection[int], edits: Collection[Edit]) -> bool:
        return all(rule.holds(dropped, edits) for rule in self.problem.rules)

    def reworded(self, words: Words, texts: tuple[str, ...], dropped: Collection[int]) -> Words:
        """A slot's words with this passage's new spellings."""
        numbers = {(word.cue, word.start): n for n, word in enumerate(self.passage.words)}
        kept: list[Word] = []
        vacated: Word | None = None
        for word in words:
            number = numbers.get((word.cue, word.start))
            text = word.text if number is None else texts[number]
            if number in dropped:
                vacated = vacated if vacated and not word.turn else word
            elif not text:
                kept[-1] = replace(kept[-1], end=word.end)
            else:
                if vacated and not word.turn:
                    word = replace(
                        word,
                        spaced=vacated.spaced,
                        turn=vacated.turn,
                        after_mark=vacated.after_mark or word.after_mark,
                    )
                kept.append(word if text == word.text else replace(word, text=text))
                vacated = None
        return tuple(kept)

    def risks(self, solution: Solution) -> Iterator[tuple[Place, Edit | None]]:
        """Each dropped word with the model's span that took it, or None where none vouched."""
        spans = {word: edit for edit in solution.edits if not edit.rewrite for word in edit.words}
        for number in solution.dropped:
            word = self.passage.words[number]
            yield (word.cue, word.start), spans.get(number)

    def binding_families(self, index: int) -> list[str]:
        words = self.places[index]
        found = Counter(family for word, family in self.analysis.vetoes if word in words)
        if self.problem.loose is not None:
            rules = self.analysis.problem.rules
            found.update(r.family for r in rules if not r.needs or r.needs[0] in words)
        return [family for family, _ in found.most_common(_NAMED_FAMILIES)]

    def _something_stays(self) -> Iterator[Rule]:
        """No cue is emptied, and no speaker in it."""
        said = self.passage.words
        for words in self.places.values():
            starts = [word for word in words if word == words.start or said[word].after_mark]
            for start, stop in pairwise((*starts, words.stop)):
                spoken = tuple(range(start, stop))
                lettered = tuple(w for w in spoken if any(map(str.isalnum, said[w].text)))
                yield Rule("not-empty", (), lettered or spoken)

    def _is_unbroken(self, edit: Edit) -> bool:
        words = self.passage.words[edit.start : edit.stop]
        return all(a.cue == b.cue and not b.after_mark for a, b in pairwise(words)) and any(
            edit.start in place and edit.stop - 1 in place for place in self.places.values()
        )

    def _pins(self, problem: Problem, shortened: Shortened) -> Iterator[Rule]:
        """Tidying must not reach into a cue that is to stay as it is."""
        solution = shortened.solution
        budgets = zip(problem.budgets, solution.met, strict=True)
        changing = {w for b, met in budgets if met or problem.best_effort for w in b.words}
        for word, text in enumerate(shortened.texts):
            if word not in changing and text != problem.words[word]:
                beside = {word - 1, word + 1} & solution.dropped
                yield from (Rule("neighbour", (), (other,)) for other in sorted(beside))


def _tightened(
    wanted: tuple[Budget, ...], current: tuple[Budget, ...], shortened: Shortened
) -> tuple[Budget, ...]:
    """Tidying can add a character; ask for that much more."""
    budgets = []
    for goal, budget, met in zip(wanted, current, shortened.solution.met, strict=True):
        limits = []
        for aim, limit in zip(goal.limits, budget.limits, strict=True):
            over = sum(limit.size(shortened.texts[word]) for word in budget.words) - aim.most
            limits.append(replace(limit, most=limit.most - over) if met and over > 0 else limit)
        budgets.append(replace(budget, limits=tuple(limits)))
    return tuple(budgets)
