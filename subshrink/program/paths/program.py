"""The path objectives as an integer program: one unit of flow through each sentence's lattice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from subshrink.program.cp_sat import WORK_LIMIT, Program, weighted_sum
from subshrink.program.paths.lattice import Lattice
from subshrink.program.problem import Problem, Solution, scaled

# With the rules and budgets in the linear relaxation, several cues are proved at once.
_TUNING = {"linearization_level": 2}
# Probing and symmetry detection cost more than they save on a flow, whose relaxation is tight.
_FLOW_TUNING = _TUNING | {"cp_model_probing_level": 0, "symmetry_level": 0}


class PathProgram:
    """A problem's aims, one after the other: its limits, then its length, then its paths."""

    def __init__(self, problem: Problem, floors: Sequence[tuple[range, int]] = ()) -> None:
        self.problem, self.floors = problem, floors
        self._most_loss: int | None = None

    def least_loss(self) -> Solution | None:
        """Any solution that comes nearest the limits. Later solutions will come no less near."""
        program = self._program()
        loss = self._loss(program)
        solution = program.minimize(loss, **_TUNING)
        if solution:
            self._most_loss = program.solver.value(loss)
        return solution

    def completed(self, dropped: frozenset[int]) -> Solution | None:
        """The solution that drops these words with the cheapest edits, if there is one."""
        program = self._program()
        program.model.add_bool_and([~k if w in dropped else k for w, k in enumerate(program.keep)])
        edits = zip(self.problem.edits, program.chosen, strict=True)
        return program.minimize(weighted_sum((c, 1 + scaled(edit.cost)) for edit, c in edits))

    def best_words(self, worths: Sequence[int]) -> Solution | None:
        """The best solution if each kept word had a worth of its own."""
        program = self._program()
        return program.minimize(-weighted_sum(zip(program.keep, worths, strict=True)), **_TUNING)

    def best_path(
        self, lattices: Sequence[Lattice], usable: Sequence[np.ndarray], work: float = WORK_LIMIT
    ) -> Solution | None:
        """The best solution that takes only the `usable` steps of each lattice."""
        program = self._program()
        terms = []
        for lattice, steps in zip(lattices, usable, strict=True):
            terms += _add_flow(program, lattice, steps) + _add_penalties(program, lattice)
        solution = program.minimize(-weighted_sum(terms), work, **_FLOW_TUNING)
        if solution and self.problem.edits and (tidy := self.completed(solution.dropped)):
            return replace(tidy, proved=solution.proved)
        return solution

    def _program(self) -> Program:
        program = Program(self.problem)
        for words, floor in self.floors:
            program.model.add(weighted_sum((program.keep[word], 1) for word in words) >= floor)
        if self._most_loss is not None:
            program.model.add(self._loss(program) <= self._most_loss)
        return program

    def _loss(self, program: Program) -> Any:
        if self.problem.fewest:
            return (len(program.keep) + 1) * program.shortfall() + program.removed()
        return program.shortfall()


def _add_flow(program: Program, lattice: Lattice, usable: np.ndarray) -> list[tuple[Any, int]]:
    """A variable for each usable step, and the worth of each."""
    model, scores = program.model, lattice.scores
    leaving, entering, reaching = (defaultdict[int, list[Any]](list) for _ in range(3))
    terms = []
    for state, word in np.argwhere(usable).tolist():
        step = model.new_bool_var("")
        terms.append((step, int(lattice.steps[state, word])))
        leaving[state].append(step)
        if word < scores.size:
            entering[int(scores.after[state, word])].append(step)
            reaching[word].append(step)
    model.add_exactly_one(leaving.pop(0, []))
    for state in sorted(leaving.keys() | entering.keys()):
        inflow = [(step, 1) for step in entering[state]]
        model.add(weighted_sum(inflow + [(step, -1) for step in leaving[state]]) == 0)
    for place, word in enumerate(lattice.words):
        model.add_exactly_one([~program.keep[word], *reaching[place]])
    return terms


def _add_penalties(program: Program, lattice: Lattice) -> list[tuple[Any, int]]:
    terms = []
    for rule, price in lattice.penalties:
        broken = program.model.new_bool_var("")
        spared = [~program.keep[word] for word in rule.given]
        program.model.add_bool_or([broken, *spared, *(program.keep[word] for word in rule.needs)])
        terms.append((broken, -price))
    return terms
