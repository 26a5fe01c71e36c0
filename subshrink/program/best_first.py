"""Solve the common problem, one limit and edits that all cost something, without CP-SAT.

A dynamic program finds the cheapest way to save each amount from each word on. It ignores the
rules between edits, so its costs are lower bounds, and a best-first search that they guide meets
the sets of edits in order of cost. The first that obeys the rules is the optimum.
"""

import heapq
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from subshrink.program.problem import COST_SCALE, Edit, Problem, Solution, growth, scaled

if TYPE_CHECKING:
    from numpy import ndarray

_MOST_STEPS = 3000
_NEVER = 10**15


class NeedsSolverError(Exception):
    """The search gives up, mostly because the rules turn down too many cheap sets of edits."""


class _Step(NamedTuple):
    edit: Edit
    saving: int
    cost: int


def is_simple(problem: Problem) -> bool:
    """Whether the problem is one upper limit, with edits of its own that only cost and save."""
    if problem.loose or problem.fewest or problem.excluded or len(problem.budgets) != 1:
        return False
    (budget,) = problem.budgets
    if budget.layout or len(budget.limits) != 1 or budget.limits[0].least:
        return False
    return all(
        edit.cost > 0 and all(word in budget.words for word, _ in edit.forms)
        for edit in problem.edits
    )


def cheapest_edits(problem: Problem) -> Solution | None:
    """The optimum of a simple problem, or None if the rules contradict each other."""
    (budget,) = problem.budgets
    words, limit = budget.words, budget.limits[0]
    excess = max(0, sum(limit.size(problem.words[word]) for word in words) - limit.most)
    steps: list[list[_Step]] = [[] for _ in words]
    for edit in problem.edits:
        saving = -growth(edit, problem.words, limit.size, words)
        if saving < 0:
            raise NeedsSolverError
        steps[edit.start - words.start].append(_Step(edit, saving, scaled(edit.cost)))
    bounds = _bounds(steps, excess)
    search = _Search(problem, steps, bounds)
    for saving in range(excess, -1, -1) if problem.best_effort else (excess,):
        if (edits := search.cheapest(saving)) is not None:
            return _solution(edits, met=saving == excess)
    return _solution((), met=False) if _obeys(problem, ()) else None


def _bounds(steps: Sequence[Sequence[_Step]], excess: int) -> "ndarray":
    """`[place, amount]`: the least cost of saving that amount from that place on."""
    import numpy as np

    amounts = np.arange(excess + 1)
    bounds = np.full((len(steps) + 1, excess + 1), _NEVER)
    bounds[-1, 0] = 0
    for place in reversed(range(len(steps))):
        bounds[place] = bounds[place + 1]
        for edit, saving, cost in steps[place]:
            rest = bounds[place + len(edit.words)].take(amounts - saving, mode="clip")
            np.minimum(bounds[place], rest + cost, out=bounds[place])
    return bounds


class _Search:
    def __init__(self, problem: Problem, steps: list[list[_Step]], bounds: "ndarray") -> None:
        self._problem, self._steps, self._bounds = problem, steps, bounds
        self._taken = 0

    def cheapest(self, saving: int) -> tuple[Edit, ...] | None:
        """The cheapest edits that make the saving and obey the rules, or None.

        Each entry of the queue is a set of edits, to which later ones may still be added.
        """
        bounds = self._bounds
        queue: list[tuple[int, int, int, int, int, tuple[Edit, ...]]] = []
        if bounds[0, saving] < _NEVER:
            queue.append((0, 0, 0, 0, saving, ()))
        count = 0
        while queue:
            _, _, cost, first, lacking, edits = heapq.heappop(queue)
            self._taken += 1
            if self._taken > _MOST_STEPS:
                raise NeedsSolverError
            keys = {edit.key for edit in edits}
            if any(refused <= keys for refused in self._problem.refused):
                continue
            if not lacking and _obeys(self._problem, edits):
                return edits
            for place in range(first, len(self._steps)):
                for edit, saved, price in self._steps[place]:
                    after, rest = place + len(edit.words), max(0, lacking - saved)
                    if (bound := bounds.item(after, rest)) < _NEVER:
                        count += 1
                        entry = (cost + price, after, rest, (*edits, edit))
                        heapq.heappush(queue, (cost + price + bound, count, *entry))
        return None


def _dropped(edits: Sequence[Edit]) -> frozenset[int]:
    return frozenset(word for edit in edits if not edit.new for word in edit.words)


def _obeys(problem: Problem, edits: Sequence[Edit]) -> bool:
    dropped = _dropped(edits)
    return all(rule.holds(dropped, edits) for rule in problem.rules)


def _solution(edits: tuple[Edit, ...], met: bool) -> Solution:
    cost = sum(scaled(edit.cost) for edit in edits) / COST_SCALE
    return Solution(_dropped(edits), edits, (met,), cost)
