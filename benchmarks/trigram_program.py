"""Time the plain trigram program against the reduced one, and compare their optima.

    python benchmarks/trigram_program.py DATA/pairs/clarke-spoken-test.jsonl

Every sentence is compressed by `lm` at free length under the paper's constraints, three ways:

plain    a variable for every triple of words, solved by CP-SAT
reduced  merged states, no steps that the rules forbid, none that the bounds rule out; then CP-SAT
solver   what subshrink runs: as reduced, but CP-SAT is called only if the search proves nothing

Times are CPU seconds to build and solve. Parsing and KenLM's scoring are the same for all three
and are left out.
"""

import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
import numpy as np
from tqdm import tqdm

from subshrink.learning.decoding import sentence_problem
from subshrink.learning.evaluation_tables import markdown
from subshrink.learning.pairs import read_pairs
from subshrink.learning.systems import parse_cases, score_cases
from subshrink.models.published.loading import load_published
from subshrink.program.cp_sat import WORK_LIMIT
from subshrink.program.paths import limits as path_limits
from subshrink.program.paths.lattice import Lattice, build_lattice
from subshrink.program.paths.program import PathProgram
from subshrink.program.paths.scores import PathScores
from subshrink.program.paths.search import Search
from subshrink.program.paths.solver import solve_paths
from subshrink.program.paths.trellis import Trellis
from subshrink.program.problem import Problem, Solution

INCUMBENT_WIDTH = 48


class Run(NamedTuple):
    seconds: float
    optimum: float | None  # None unless proved
    variables: int | None


def every_triple(scores: PathScores) -> PathScores:
    """The same scores with a state for each pair of words, so a step for each triple."""
    pairs = [(-1, -1), *((i, j) for j in range(scores.size) for i in range(-1, j))]
    numbers = {pair: state for state, pair in enumerate(pairs)}
    merged = [0, *(scores.after[scores.after[0, i] if i >= 0 else 0, j] for i, j in pairs[1:])]
    after = [[numbers.get((j, k), 0) for k in range(scores.size + 1)] for _, j in pairs]
    last_word = np.array([j for _, j in pairs])
    return replace(scores, last_word=last_word, steps=scores.steps[merged], after=np.array(after))


def by_cp_sat(
    problem: Problem, lattice: Lattice, usable: np.ndarray, work: float
) -> tuple[Solution | None, int]:
    program = PathProgram(problem, path_limits.floors(problem))
    return program.best_path([lattice], [usable], work), int(usable.sum())


def plain(problem: Problem, work: float) -> tuple[Solution | None, int | None]:
    lattice = build_lattice(0, every_triple(problem.paths[0][1]))
    return by_cp_sat(problem, lattice, np.isfinite(lattice.steps), work)


def reduced(problem: Problem, work: float) -> tuple[Solution | None, int | None]:
    lattice = build_lattice(0, problem.paths[0][1], problem.rules)
    trellis = Trellis([lattice], path_limits.floor_quota(problem, [lattice.words]))
    incumbent = Search(trellis, problem.rules).run(INCUMBENT_WIDTH)
    (through,) = trellis.best_through()
    return by_cp_sat(problem, lattice, np.isfinite(through) & (through >= incumbent.worth), work)


def solver(problem: Problem, work: float) -> tuple[Solution | None, int | None]:
    return solve_paths(problem), None


def summary(name: str, runs: list[Run], plain_runs: list[Run]) -> list[str]:
    seconds = [run.seconds for run in runs]
    paired = zip(runs, plain_runs, strict=True)
    both = [a.optimum == b.optimum for a, b in paired if None not in (a.optimum, b.optimum)]
    variables = [run.variables for run in runs if run.variables is not None]
    return [
        name,
        f"{median(variables):.0f}" if variables else "",
        f"{sum(seconds):.1f}",
        f"{1000 * median(seconds):.1f}",
        f"{1000 * max(seconds):.0f}",
        f"{sum(run.seconds for run in plain_runs) / sum(seconds):.1f}",
        f"{sum(run.optimum is not None for run in runs)} of {len(runs)}",
        f"{sum(both)} of {len(both)}",
    ]


@click.command(help=__doc__)
@click.argument("pairs", type=Path)
@click.option("--every", default=1, type=click.IntRange(1), help="Take every Nth sentence.")
@click.option("--work", default=WORK_LIMIT, help="CP-SAT's limit, in its deterministic units.")
def main(pairs: Path, every: int, work: float) -> None:
    cases = parse_cases(read_pairs([pairs]).pairs[::every])
    scored = zip(tqdm(cases), score_cases(load_published("lm", None), cases), strict=True)
    runs = defaultdict(list)
    for case, scores in scored:
        problem = sentence_problem(case.pair.words, scores, case.rules)
        judge = build_lattice(0, problem.paths[0][1])
        for method in (plain, reduced, solver):
            start = time.process_time()
            solution, variables = method(problem, work)
            seconds = time.process_time() - start
            optimum = judge.worth(solution.dropped) if solution and solution.proved else None
            runs[method.__name__].append(Run(seconds, optimum, variables))
    header = ["program", "median steps", "total s", "median ms", "worst ms", "times faster"]
    rows = [summary(name, each, runs["plain"]) for name, each in runs.items()]
    click.echo(markdown([*header, "proved", "same optimum as plain"], rows))


if __name__ == "__main__":
    main()
