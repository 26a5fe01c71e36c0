"""The cheapest edits for each saving, by dynamic programming over one budget's words.

This ignores rules between edits, so its costs are lower bounds. When its choice obeys those rules
all the same, that choice is optimal and the solver is not needed.
"""

from collections.abc import Iterable
from typing import NamedTuple

from subshrink.program.problem import (
    COST_SCALE,
    Budget,
    Edit,
    Problem,
    Size,
    Solution,
    growth,
    scaled,
)


class EditSet(NamedTuple):
    saving: int
    cost: int  # scaled
    edits: tuple[Edit, ...]


def frontier(problem: Problem, words: range, size: Size, enough: int) -> list[EditSet]:
    """Choices by rising saving and cost. Savings past `enough` count as `enough`."""
    ending: dict[int, list[Edit]] = {}
    for edit in problem.edits:
        if edit.start < words.stop and edit.stop > words.start:
            ending.setdefault(min(edit.stop, words.stop), []).append(edit)
    best = {words.start: [EditSet(0, 0, ())]}
    for stop in range(words.start + 1, words.stop + 1):
        choices = list(best[stop - 1])
        for edit in ending.get(stop, ()):
            saving, cost = -growth(edit, problem.words, size, words), scaled(edit.cost)
            choices += [
                EditSet(min(enough, c.saving + saving), c.cost + cost, (*c.edits, edit))
                for c in best[max(edit.start, words.start)]
            ]
        best[stop] = _undominated(choices) if stop in ending else choices
    return best[words.stop]


def _undominated(choices: Iterable[EditSet]) -> list[EditSet]:
    kept: list[EditSet] = []
    for choice in sorted(choices, key=lambda choice: (-choice.saving, choice.cost)):
        if not kept or choice.cost < kept[-1].cost:
            kept.append(choice)
    return kept[::-1]


def forced_solution(problem: Problem) -> Solution | None:
    """The optimum where the frontier proves it, else None."""
    if problem.loose or problem.fewest or problem.excluded or not _separable(problem):
        return None
    edits: list[Edit] = []
    met = []
    for budget in problem.budgets:
        (limit,) = budget.limits
        excess = sum(limit.size(problem.words[word]) for word in budget.words) - limit.most
        fullest = frontier(problem, budget.words, limit.size, max(0, excess))[-1]
        met.append(fullest.saving >= excess)
        if met[-1] or problem.best_effort:
            edits += fullest.edits
    dropped = frozenset(word for edit in edits if not edit.rewrite for word in edit.words)
    if not all(rule.holds(dropped, edits) for rule in problem.rules):
        return None
    cost = sum(scaled(edit.cost) for edit in edits) / COST_SCALE
    return Solution(dropped, tuple(edits), tuple(met), cost)


def _separable(problem: Problem) -> bool:
    """Whether each budget is one upper limit, with edits of its own that only cost and save."""
    return all(
        not budget.layout and len(budget.limits) == 1 and not budget.limits[0].least
        for budget in problem.budgets
    ) and all(
        edit.cost > 0 and any(_owns(budget, edit, problem) for budget in problem.budgets)
        for edit in problem.edits
    )


def _owns(budget: Budget, edit: Edit, problem: Problem) -> bool:
    inside = all(word in budget.words for word, _ in edit.forms)
    return inside and growth(edit, problem.words, budget.limits[0].size, budget.words) <= 0
