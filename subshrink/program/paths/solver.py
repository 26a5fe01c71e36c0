"""Solve a problem whose objective scores the sequence of kept words.

The aims are, in order: the least shortfall, the fewest words removed if asked, the best score.
The dynamic program goes first, and its answer stands if it is feasible and proved. Otherwise
CP-SAT gets the steps that could still be on a better path.
"""

from dataclasses import replace

import numpy as np

from subshrink.program.paths import limits as path_limits
from subshrink.program.paths.lattice import PRECISION, Lattice, build_lattice
from subshrink.program.paths.scores import PathScores
from subshrink.program.paths.search import Search
from subshrink.program.paths.trellis import Quota, Trellis, free_quota, table_size
from subshrink.program.problem import Problem, Rule, Solution

_MOST_CELLS = 30_000_000  # of the dynamic program's tables: 240 MB
_MOST_STEPS = 6_000  # CP-SAT rarely finishes a larger flow within its work limit


def solve_paths(problem: Problem) -> Solution | None:
    """The best solution, costing minus its score, or None if the rules contradict each other."""
    rules = path_limits.path_rules(problem)
    lattices = [build_lattice(first, scores, rules) for first, scores in _sentences(problem)]
    solution = _by_counting(problem, lattices, rules) or _by_program(problem, lattices, rules)
    if solution is None:
        return None
    score = sum(s.worth({word - first for word in solution.dropped}) for first, s in problem.paths)
    return replace(solution, cost=-score)


def best_paths(scores: PathScores, wanted: int, width: int | None = None) -> list[frozenset[int]]:
    """The dropped words of a sentence's best compressions, under no rule and at any length.

    This is exact for scores without links. With links it carries the `width` most promising paths.
    """
    trellis = Trellis([build_lattice(0, scores)], free_quota(scores.size))
    return Search(trellis).run(width if width and scores.links else wanted, wanted=wanted).paths


def _sentences(problem: Problem) -> list[tuple[int, PathScores]]:
    """The problem's sentences in order, and any word outside them as a sentence worth nothing."""
    scored = {word for first, s in problem.paths for word in range(first, first + s.size)}
    neutral = PathScores.of_arcs(np.zeros((2, 2)))
    others = [(word, neutral) for word in range(len(problem.words)) if word not in scored]
    return sorted([*problem.paths, *others], key=lambda sentence: sentence[0])


def _by_counting(problem: Problem, lattices: list[Lattice], rules: list[Rule]) -> Solution | None:
    """The proved optimum of a problem that only counts words, found without CP-SAT."""
    quota = path_limits.exact_quota(problem, [lattice.words for lattice in lattices])
    if quota is None or table_size(lattices, quota) > _MOST_CELLS:
        return None
    found = Search(Trellis(lattices, quota), rules).best()
    if not found.paths or not found.proved:
        return None
    return Solution(found.paths[0], (), (True,) * len(problem.budgets), 0.0)


def _by_program(problem: Problem, lattices: list[Lattice], rules: list[Rule]) -> Solution | None:
    # OR-Tools takes most of a second to import, and many runs never need it.
    from subshrink.program.paths.program import PathProgram

    def worth(solution: Solution) -> float:
        return sum(lattice.worth(solution.dropped) for lattice in lattices)

    program = PathProgram(problem, path_limits.floors(problem))
    nearest = program.least_loss()
    if nearest is None:
        return None
    quota = _quota_beside(nearest, problem, lattices)
    if table_size(lattices, quota) > _MOST_CELLS:
        best = program.best_words(_word_worths(lattices)) or nearest
        return replace(program.completed(best.dropped) or best, proved=False)
    trellis = Trellis(lattices, quota)
    found = Search(trellis, rules, path_limits.savings(problem) if all(nearest.met) else ()).best()
    best = nearest
    if found.paths and (feasible := program.completed(found.paths[0])):
        if found.proved:
            return replace(feasible, proved=nearest.proved)
        best = max(feasible, nearest, key=worth)

    through = trellis.best_through()
    threshold = max(worth(best), _least_of_best(through, _MOST_STEPS))
    rival = program.best_path(lattices, [table >= threshold for table in through])
    if rival and worth(rival) >= worth(best):
        # A path over a step that was left out is worth less than the threshold.
        proved = nearest.proved and rival.proved and worth(rival) >= threshold
        return replace(rival, proved=proved)
    return replace(program.completed(best.dropped) or best, proved=False)


def _quota_beside(nearest: Solution, problem: Problem, lattices: list[Lattice]) -> Quota:
    """A quota that holds for every solution that comes as near the limits as this one."""
    if problem.fewest:
        return Quota((True,) * len(problem.words), len(nearest.dropped), len(nearest.dropped))
    sentences = [lattice.words for lattice in lattices]
    exact = path_limits.exact_quota(problem, sentences) if all(nearest.met) else None
    return exact or path_limits.floor_quota(problem, sentences)


def _least_of_best(tables: list[np.ndarray], count: int) -> float:
    values = np.concatenate([table.ravel() for table in tables])
    return float(np.partition(values, -count)[-count]) if len(values) > count else -np.inf


def _word_worths(lattices: list[Lattice]) -> list[int]:
    """For a text too long for the tables: what is lost if each word alone is dropped."""
    worths: list[int] = []
    for scores in (lattice.scores for lattice in lattices):
        whole = scores.worth(())
        worths += [round(PRECISION * (whole - scores.worth({w}))) for w in range(scores.size)]
    return worths
