"""Find one cue's best wording: solve, let the judge read the answer, reprice, and solve again.

An edit costs what it loses plus its hazard, `-log(1 - risk)`, which adds up over edits as risks do
not. Hazards start as guesses. When the judge has read a wording, its hazard is shared out among
that wording's edits, so the next solution steers clear of whatever was probably at fault.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from subshrink import prices
from subshrink.languages.english.fluency import makes_a_stutter, reads_well
from subshrink.languages.english.rules.constraints import OPEN_GUARDS
from subshrink.models.scorer import Comparison, Evidence
from subshrink.profile import Profile
from subshrink.program.problem import Budget, Edit, EditKey, Problem, Rule, Solution
from subshrink.program.solver import solve
from subshrink.shortening.analysis import Analysis, Analyst
from subshrink.shortening.comparing import comparison_of
from subshrink.shortening.confining import confined
from subshrink.shortening.evidence import runs_of
from subshrink.shortening.passages import Passage
from subshrink.shortening.proposing import CLEAN, FORCED_LEVELS, TRUSTED, UNJUDGED_LEVELS
from subshrink.shortening.spelling import reworded, spell
from subshrink.text.sentence import core
from subshrink.timing.slots import Words

_ATTEMPTS = 6  # at a solution that is still sound once it is tidied
_SPOKEN_READINGS, _WRITTEN_READINGS = 5, 14  # the judge's, for one cue or unit
NEAREST_READINGS = 6  # the judge's, in a search that has no budget it can meet
_OPTIMISM = 0.6  # an unread edit is priced at this share of its guess, so that it gets its turn
_EVEN_ODDS = 0.5
_CERTAIN = 0.999
_DOUBTS = tuple(f"breaks_{guard}" for guard in (*OPEN_GUARDS, "verb"))


@dataclass(eq=False)
class Candidate:
    """A solution, spelled out."""

    solution: Solution
    texts: tuple[str, ...]  # for each word of the passage; "" where it is gone
    words: Words  # of the slot
    loss: float
    risk: float | None = None  # None until the judge has spoken
    passes: bool = True

    @property
    def is_unread(self) -> bool:
        return self.risk is None


Admits = Callable[[Candidate], bool]


def hazard(risk: float) -> float:
    """A risk on the scale on which independent risks add up."""
    return -math.log(1 - min(risk, _CERTAIN))


class WordingSearch:
    """The wordings of one slot, whose speech is the `place` in its passage."""

    def __init__(
        self,
        analyst: Analyst,
        passage: Passage,
        analysis: Analysis,
        place: range,
        words: Words,
        level: str,
    ) -> None:
        self.passage, self.analysis, self.place, self.words = passage, analysis, place, words
        self._judge, self._written = analyst.judge, analyst.reader.is_written
        self.limits = self._judge.limits(self._written)
        is_ungraded = analysis.problem.loose is not None
        self._is_checked = analyst.profile.guards and level != CLEAN
        self.is_judged = self._is_checked and (is_ungraded or level not in UNJUDGED_LEVELS)
        self.most_risk = self._most_risk(level, analyst.profile, is_ungraded)
        must_fit = level in FORCED_LEVELS and not analyst.profile.best_effort
        # Else `force` would take a worse wording just because it breaks no open guard.
        self._most_doubted = max(self.limits.doubted, _EVEN_ODDS * must_fit)
        self.readings = _WRITTEN_READINGS if self._written else _SPOKEN_READINGS
        self._hope = 1.0 if level in FORCED_LEVELS or is_ungraded else _OPTIMISM * self.limits.hope
        sure = self.limits.relief if self.is_judged and not is_ungraded else 0.0
        self.problem = confined(analysis, passage.words, place, sure)
        self._edits = {edit.key: edit for edit in self.problem.edits}
        self._hazards = {key: self._guessed(key) for key in self._edits}
        self._priced = {key: self._price(key) for key in self._edits}
        self._blamed: set[EditKey] = set()
        self._known: dict[tuple[str, ...], Candidate] = {}
        spoken = iter(place)
        own = set(map(id, passage.words[place.start : place.stop]))
        self._numbers = {n: next(spoken) for n, word in enumerate(words) if id(word) in own}

    @property
    def judged(self) -> list[Candidate]:
        """The wordings whose risk is known, the least risky first."""
        return sorted((c for c in self._known.values() if not c.is_unread), key=self.risk)

    def risk(self, candidate: Candidate) -> float:
        """The judge's risk, or else the one that the edits' prices stand for."""
        if candidate.risk is not None:
            return candidate.risk
        if self.problem.loose is not None:
            return _OPTIMISM * self._judge.guess(self._evidence(candidate.solution), self._written)
        return 1 - math.exp(-sum(self._hazards[e.key] for e in candidate.solution.edits))

    def cost(self, candidate: Candidate) -> float:
        """In losses."""
        return candidate.loss + prices.HAZARD * hazard(self.risk(candidate))

    def best(self, budget: Budget, admits: Admits | None = None) -> Candidate | None:
        """The cheapest wording within the budget that has passed, or might if it were read."""
        found = [c for c in self.judged if c.passes and is_within(c, budget)]
        found = [candidate for candidate in found if not admits or admits(candidate)]
        has_readings = self.readings > 0 or not self.is_judged
        fresh = self.solve(self.under(budget), admits) if has_readings else None
        if fresh and self.risk(fresh) <= self._hope:
            found.append(fresh)
        return min(found, key=self.cost, default=None)

    def settle(self, budget: Budget, admits: Admits | None = None) -> Candidate | None:
        """The cheapest wording within the budget that passes."""
        while (candidate := self.best(budget, admits)) and candidate.is_unread:
            self.read(candidate)
        return candidate

    def nearest(self, budget: Budget, most_risk: float, readings: int) -> Candidate | None:
        """The wording that comes nearest to the budget, with a risk of no more than `most_risk`."""
        most = hazard(most_risk) * _OPTIMISM
        # A refused wording taints its safe edits too, so no edit counts as worse than its guess.
        hazards = {key: min(self._guessed(key), own) for key, own in self._hazards.items()}
        offered = [
            e for key, e in self._edits.items() if hazards[key] <= most or not self.is_judged
        ]
        while readings:
            edits = tuple(self._priced[edit.key] for edit in offered)
            candidate = self.solve(replace(self.under(budget), edits=edits, best_effort=True))
            if candidate is None or candidate.texts == self.problem.words:
                return None
            made = [edit for edit in offered if _is_made(edit, candidate)]
            readings -= candidate.is_unread or not made  # other edits may spell the same wording
            self.read(candidate)
            if candidate.passes and (self.risk(candidate) <= most_risk or not self.is_judged):
                return candidate
            if worst := max(made, key=lambda edit: hazards[edit.key], default=None):
                offered = [e for e in offered if e.start > worst.start or e.stop < worst.stop]
        return None

    def under(self, budget: Budget) -> Problem:
        """The problem with this budget, at today's prices."""
        return replace(self.problem, budgets=(budget,), edits=tuple(self._priced.values()))

    def solve(self, problem: Problem, admits: Admits | None = None) -> Candidate | None:
        """The best solution that is still within its budget, and sound, once it is tidied."""
        (wanted,) = problem.budgets
        for _ in range(_ATTEMPTS):
            solution = solve(problem)
            if solution is None or not (all(solution.met) or problem.best_effort):
                return None
            candidate = self._candidate(solution)
            is_over = all(solution.met) and not is_within(candidate, wanted)
            if candidate.passes and not is_over and (not admits or admits(candidate)):
                return candidate
            if is_over and problem.loose is not None:
                problem = replace(
                    problem, budgets=(_tightened(problem.budgets[0], wanted, candidate),)
                )
            else:
                problem = without(problem, solution)
        return None

    def read(self, candidate: Candidate) -> None:
        """Have the judge give the candidate its risk, and reprice its edits by that."""
        if not candidate.is_unread:
            return
        self.readings -= 1
        candidate.risk, candidate.passes = self.verdict(candidate.solution, self.place)
        if not self.is_judged:
            return
        self._blame(candidate.solution, hazard(candidate.risk))
        if not candidate.passes:
            self.reject(candidate)

    def reject(self, candidate: Candidate) -> None:
        """Never offer this wording again."""
        candidate.passes = False
        self.problem = without(self.problem, candidate.solution)

    def verdict(self, solution: Solution, place: range) -> tuple[float, bool]:
        """The risk of a solution whose edits lie in `place`, and whether it may be taken."""
        unasked = {word for e in solution.edits if e.origin in TRUSTED for word in e.words}
        edits = tuple(edit for edit in solution.edits if edit.origin not in TRUSTED)
        asked = replace(solution, dropped=solution.dropped - unasked, edits=edits)
        if not (asked.dropped or edits):
            return 0.0, True
        evidence = self._evidence(asked)
        risk = self._judge.guess(evidence, self._written)
        if not self.is_judged:
            return risk if self.problem.loose is None else 1.0, True
        if risk > self.limits.unread:
            risk = self._judge.risk(evidence, self._comparison(asked, place))
        is_doubted = any(map(evidence.get, _DOUBTS))
        return risk, risk <= min(self.most_risk, self._most_doubted if is_doubted else 1)

    def sentences_of(self, place: range) -> range:
        """The words of every sentence that has a word in `place`."""
        starts = self.analysis.starts
        first, last = (bisect_right(starts, word) for word in (place.start, place.stop - 1))
        return range(starts[first - 1], starts[last])

    def _most_risk(self, level: str, profile: Profile, is_ungraded: bool) -> float:
        if level not in FORCED_LEVELS:
            return self.limits.relief if level in UNJUDGED_LEVELS else self.limits.details
        if profile.best_effort:  # a miss is accepted, so nothing is taken that is probably wrong
            return _EVEN_ODDS
        return 1.0 if is_ungraded or profile.rate is not None else self.limits.force

    def _evidence(self, solution: Solution) -> Evidence:
        return self.analysis.evidence(solution.dropped, sum(bool(e.new) for e in solution.edits))

    def _comparison(self, solution: Solution, place: range) -> Comparison:
        words, own = self.problem.words, self.sentences_of(place)
        texts = spell(self.analysis, solution.dropped, solution.edits)
        sides = [
            words[own.start : own.stop],
            " ".join(texts[own.start : own.stop]).split(),
            () if self._written else (*self.passage.previous, *words[: own.start]),
            () if self._written else (*words[own.stop :], *self.passage.following),
        ]
        return comparison_of(sides, self._written)

    def _candidate(self, solution: Solution) -> Candidate:
        texts = spell(self.analysis, solution.dropped, solution.edits)
        if texts not in self._known:
            words = reworded(self.words, self._numbers, texts, solution.dropped)
            loose = len(solution.dropped) if self.problem.loose is not None else 0
            loss = loose + sum(self._edits[edit.key].cost for edit in solution.edits)
            passes = self._is_sound(texts, solution.dropped)
            self._known[texts] = Candidate(solution, texts, words, loss, passes=passes)
        return self._known[texts]

    def _is_sound(self, texts: tuple[str, ...], dropped: Collection[int]) -> bool:
        """No other cue changes and no stutter is made; what no judge reads is looked over."""
        analysis, source = self.analysis, self.problem.words
        first, stop = self.place.start, self.place.stop
        if (texts[:first], texts[stop:]) != (source[:first], source[stop:]):
            return False
        if self._is_checked and makes_a_stutter(list(map(core, source)), dropped):
            return False
        bounds = zip(analysis.sentences, analysis.starts, strict=False)
        return (self.is_judged or not self._is_checked) or all(
            reads_well(sentence, {word - start for word in dropped}) for sentence, start in bounds
        )

    def _guessed(self, key: EditKey) -> float:
        return _OPTIMISM * hazard(self.analysis.guesses[key].risk)

    def _price(self, key: EditKey) -> Edit:
        edit = self._edits[key]
        return replace(edit, cost=edit.cost + prices.HAZARD * self._hazards[key])

    def _blame(self, solution: Solution, total: float) -> None:
        """Share a wording's hazard among its edits, first among those not yet seen in another."""
        if self.problem.loose is not None:
            return self._blame_loose(solution, total)
        keys = [edit.key for edit in solution.edits if edit.origin not in TRUSTED]
        fresh = [key for key in keys if key not in self._blamed] or keys
        rest = max(total / 4, total - sum(self._hazards[key] for key in keys if key not in fresh))
        guessed = sum(self._hazards[key] for key in fresh)
        for key in fresh:
            self._hazards[key] *= rest / guessed
            self._priced[key] = self._price(key)
        self._blamed.update(keys)
        return None

    def _blame_loose(self, solution: Solution, total: float) -> None:
        """A model of paths has no prices to raise, so its likeliest fault is ruled out."""
        if total <= hazard(self.limits.relief) or not solution.dropped:
            return
        runs = map(tuple, runs_of(solution.dropped))
        worst = max(
            runs, key=lambda r: self._judge.guess(self.analysis.evidence(r, 0), self._written)
        )
        self.problem = replace(self.problem, rules=(*self.problem.rules, Rule("judge", (), worst)))


def _is_made(edit: Edit, candidate: Candidate) -> bool:
    """Whether the edit is, or could be, a part of the candidate."""
    solution = candidate.solution
    return solution.dropped.issuperset(edit.words) or edit.key in (e.key for e in solution.edits)


def is_within(candidate: Candidate, budget: Budget) -> bool:
    """Whether the wording, as it is spelled, meets the budget's limits."""
    texts = candidate.texts[budget.words.start : budget.words.stop]
    return all(limit.least <= sum(map(limit.size, texts)) <= limit.most for limit in budget.limits)


def without(problem: Problem, solution: Solution) -> Problem:
    """The problem with this solution ruled out, and with it any that only adds to its edits."""
    if problem.loose is not None and solution.dropped:
        return replace(problem, excluded=(*problem.excluded, solution.dropped))
    keys = frozenset(edit.key for edit in solution.edits)
    return replace(problem, refused=(*problem.refused, keys))


def _tightened(current: Budget, wanted: Budget, candidate: Candidate) -> Budget:
    """Tidying can add a character; ask for that much more."""
    texts = candidate.texts[wanted.words.start : wanted.words.stop]
    limits = tuple(
        replace(limit, most=limit.most - max(0, sum(map(aim.size, texts)) - aim.most))
        for aim, limit in zip(wanted.limits, current.limits, strict=True)
    )
    return replace(current, limits=limits)
