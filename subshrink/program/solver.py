"""Solve a problem by the cheapest exact method that applies."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from subshrink.program.best_first import NeedsSolverError, cheapest_edits, is_simple
from subshrink.program.problem import Problem, Solution


def solve(problem: Problem) -> Solution | None:
    """The best solution, or None if the rules contradict each other."""
    if problem.paths:
        from subshrink.program.paths.solver import solve_paths

        return solve_paths(problem)
    if is_simple(problem):
        with suppress(NeedsSolverError):
            return cheapest_edits(problem)
    return solve_program(problem)


def solve_program(problem: Problem) -> Solution | None:
    """Solve with CP-SAT, which takes any problem that does not score paths."""
    # OR-Tools takes most of a second to import, and many runs never need it.
    from subshrink.program.cp_sat import Program, weighted_sum

    program = Program(problem)
    # Each aim outweighs all that follow. The last breaks ties: keep more words, and later ones.
    count = len(program.keep)
    objective = weighted_sum((~keep, count + word) for word, keep in enumerate(program.keep))
    weight = 2 * count * count + 1
    objective += weight * weighted_sum(program.costs)
    weight *= sum(abs(cost) for _, cost in program.costs) + 1
    if problem.fewest:
        objective += weight * program.removed()
        weight *= count + 1
    return program.minimize(objective + weight * program.shortfall())


def best_solutions(problem: Problem) -> Iterator[Solution]:
    """Solutions from the best down, each dropping other words, while the budgets are met."""
    best = solution = solve(problem)
    while best and solution and solution.met == best.met:
        yield solution
        problem = replace(problem, excluded=(*problem.excluded, solution.dropped))
        solution = solve(problem)
