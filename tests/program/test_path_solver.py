"""The path solver against brute force, on random scores, rules and limits."""

import random
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest

from subshrink.program.paths import search as path_search
from subshrink.program.paths import solver as path_solver
from subshrink.program.paths.lattice import build_lattice
from subshrink.program.paths.program import PathProgram
from subshrink.program.paths.scores import Link, PathScores
from subshrink.program.paths.search import Found, Search
from subshrink.program.paths.trellis import Quota, Trellis, free_quota
from subshrink.program.problem import Budget, Cell, Edit, Limit, LineLimit, Problem, Rule
from subshrink.program.solver import best_solutions, solve


def chars(text):
    return len(text) + 1 if text else 0


def one(text):
    return 1 if text else 0


def random_scores(rng, size, kind):
    def table(rows):
        return np.random.default_rng(rng.getrandbits(32)).normal(size=(rows, size + 1)).round(3)

    if kind == "trigram":
        pairs = [(-2, -1), *((i, j) for j in range(size) for i in range(-1, j))]
        number = {pair: state for state, pair in enumerate(pairs)}
        after = [[number.get((j, k), 0) for k in range(size + 1)] for _, j in pairs]
        return PathScores(np.array([j for _, j in pairs]), table(len(pairs)), np.array(after))
    linked = [(rng.randrange(word), word) for word in range(1, size) if kind == "linked"]
    links = tuple(Link(a, b, round(rng.gauss(0, 2), 3)) for a, b in linked)
    return PathScores.of_arcs(table(size + 1), links)


def random_rules(rng, size, count):
    rules = []
    for _ in range(count):
        words = rng.sample(range(size), rng.choice([1, 2, 2, 2, 3]))
        split = rng.randint(0, len(words)) if len(words) != 2 else 1
        rules.append(Rule("test", tuple(words[:split]), tuple(words[split:])))
    return tuple(rules)


def problem_of(sentences, budgets=None, words=None, **fields):
    starts = np.cumsum([0, *(scores.size for scores in sentences)]).tolist()
    size = starts.pop()
    return Problem(
        words or ("word",) * size,
        budgets or (Budget(range(size)),),
        loose=(0.0,) * size,
        paths=tuple(zip(starts, sentences, strict=True)),
        **fields,
    )


def random_problem(seed):
    rng = random.Random(seed)
    kind = rng.choice(["bigram", "trigram", "linked"])
    sizes = rng.choice([[8], [8], [5, 3], [1, 4, 3]])
    sentences = [replace(random_scores(rng, n, kind), floor=rng.choice([0, n // 2])) for n in sizes]
    least = rng.randint(0, 5)
    budgets = rng.choice(
        [
            (Budget(range(8)),),
            (Budget(range(1, 8)),),
            (Budget(range(8), (Limit(one, rng.randint(least, 8), least),)),),
            (Budget(range(8), (Limit(chars, rng.randint(8, 30)), Limit(one, 6))),),
            tuple(Budget(range(a, a + 4), (Limit(chars, rng.randint(3, 18)),)) for a in (0, 4)),
        ]
    )
    return problem_of(
        sentences,
        budgets,
        tuple("x" * rng.randint(1, 7) for _ in range(8)),
        rules=random_rules(rng, 8, rng.randint(0, 6)),
        fewest=rng.random() < 0.5,
        best_effort=rng.random() < 0.3,
    )


def rank(problem, dropped):
    """The problem's aims in order, written out plainly; None if the compression is not allowed."""
    budgeted = {word for budget in problem.budgets for word in budget.words}
    if not dropped <= budgeted or not all(rule.holds(dropped) for rule in problem.rules):
        return None
    unmet = excess = 0
    free = not problem.fewest
    for budget in problem.budgets:
        over = 0
        for limit in budget.limits:
            sizes = {word: limit.size(problem.words[word]) for word in budget.words}
            total = sum(size for word, size in sizes.items() if word not in dropped)
            if total < limit.least:
                return None
            over += max(0, total - limit.most)
            free &= sum(sizes.values()) <= limit.most
        if over and not problem.best_effort and dropped & set(budget.words):
            return None
        unmet, excess = unmet + bool(over), excess + over * problem.best_effort
    score = 0
    for first, scores in problem.paths:
        own = {word - first for word in dropped if first <= word < first + scores.size}
        if free and scores.size - len(own) < scores.floor:
            return None
        score += scores.worth(own)
    return unmet, excess, len(dropped) * problem.fewest, round(-score, 6)


def subsets(size):
    return [frozenset(c) for count in range(size + 1) for c in combinations(range(size), count)]


def brute_force(problem):
    return sorted(filter(None, (rank(problem, d) for d in subsets(len(problem.words)))))


def assert_optimal(problem):
    ranks, solution = brute_force(problem), solve(problem)
    if not ranks:
        assert solution is None
        return
    assert solution.proved
    assert rank(problem, solution.dropped) == ranks[0]
    assert solution.cost == pytest.approx(ranks[0][-1])
    assert solution.met.count(False) == ranks[0][0]


@pytest.mark.parametrize("seed", range(120))
def test_the_solver_equals_brute_force(seed):
    assert_optimal(random_problem(seed))


@pytest.mark.parametrize("seed", range(40))
def test_the_integer_program_alone_equals_brute_force(seed, monkeypatch):
    monkeypatch.setattr(Search, "best", lambda self: Found([], -np.inf, proved=False))
    assert_optimal(random_problem(seed))


@pytest.mark.parametrize("seed", range(40))
def test_a_search_too_narrow_to_prove_its_answer_hands_over(seed, monkeypatch):
    monkeypatch.setattr(path_search, "_FIRST_WIDTH", 1)
    monkeypatch.setattr(path_search, "_MOST_WORK", 1)
    assert_optimal(random_problem(seed))


@pytest.mark.parametrize("kind", ["bigram", "trigram"])
@pytest.mark.parametrize("dropped", [None, 5])
def test_the_integer_program_equals_the_dynamic_program(kind, dropped):
    lattice = build_lattice(0, random_scores(random.Random(1), 12, kind))
    quota, limits = free_quota(12), ()
    if dropped:
        quota, limits = Quota((True,) * 12, dropped, dropped), (Limit(one, 7, 7),)
    program = PathProgram(problem_of([lattice.scores], (Budget(range(12), limits),)))
    program.least_loss()
    solution = program.best_path([lattice], [np.isfinite(lattice.steps)])
    assert lattice.worth(solution.dropped) == Trellis([lattice], quota).ahead[0][0, 0]


@pytest.mark.parametrize("kind", ["bigram", "trigram", "linked"])
def test_both_k_best_lists_equal_brute_force(kind):
    scores = random_scores(random.Random(2), 7, kind)
    expected = pytest.approx(sorted(map(scores.worth, subsets(7)), reverse=True)[:10])
    assert [scores.worth(path) for path in path_solver.best_paths(scores, 10, 128)] == expected
    assert [-s.cost for s in islice(best_solutions(problem_of([scores])), 10)] == expected


def test_steps_over_a_pinned_word_or_between_tied_words_are_dropped():
    rules = [Rule("pin", (), (3,)), Rule("tie", (0,), (1,)), Rule("tie", (1,), (0,))]
    lattice = build_lattice(0, PathScores.of_arcs(np.zeros((6, 6))), rules)
    steps = {(state - 1, word) for state, word in np.argwhere(np.isfinite(lattice.steps)).tolist()}
    into_pin = {(-1, 0), (-1, 2), (-1, 3), (0, 1), (1, 2), (1, 3), (2, 3)}
    assert steps == into_pin | {(3, 4), (3, 5), (4, 5)}


def keeping(*worths):
    return PathScores.of_arcs(np.zeros((len(worths) + 1,) * 2)).with_bonus(np.array(worths))


def test_a_rewrite_spares_a_word_and_is_used_only_when_needed():
    words = ("we", "do", "not", "mind")
    rewrite = Edit(1, 3, 0.1, ((1, "don't"), (2, "")), new="don't")

    def solved(most):
        budgets = (Budget(range(4), (Limit(chars, most),)),)
        solution = solve(
            problem_of([keeping(1, 2, 3, 4)], budgets, words, edits=(rewrite,), fewest=True)
        )
        return solution.dropped, solution.edits

    assert solved(15) == (set(), ())
    assert solved(14) == (set(), (rewrite,))
    assert solved(12) == ({0}, ())
    assert solved(11) == ({0}, (rewrite,))


def test_a_waivable_pin_yields_to_the_cut_of_a_whole_sentence_and_to_nothing_else():
    pins = tuple(Rule("test", (), (word,), waivable=True) for word in (0, 1))
    budgets, cut = (Budget(range(3), (Limit(one, 2),)),), Edit(1, 2, 0.1, ((1, ""),), is_whole=True)
    problem = problem_of([keeping(1, 2, 3)], budgets, rules=pins, fewest=True)
    assert solve(problem).dropped == {2}
    assert solve(replace(problem, edits=(cut,))).dropped == {1}


def test_a_layout_needs_a_legal_break_and_not_only_room():
    # Three words of 5 fit the 18 of two lines of 9 in total, but no two share a line.
    layout = LineLimit(tuple(Cell(word) for word in range(4)), chars, width=9, lines=2)
    budgets = (Budget(range(4), layout=layout),)
    words = ("aaaa", "bbbb", "cccc", "dd")
    solution = solve(problem_of([keeping(4, 2, 3, 1)], budgets, words, fewest=True))
    assert (solution.dropped, solution.met, solution.proved) == ({1}, (True,), True)


def test_a_hundred_words_with_tangled_rules_end_with_a_feasible_answer(monkeypatch):
    monkeypatch.setattr(path_search, "_MOST_WORK", 10_000)
    monkeypatch.setattr(path_solver, "_MOST_STEPS", 100)
    rng = random.Random(3)
    rules = tuple(Rule("test", tuple(rng.sample(range(100), 2)), (word,)) for word in range(100))
    budgets = (Budget(range(100), (Limit(one, 60, 60),)),)
    solution = solve(problem_of([random_scores(rng, 100, "trigram")], budgets, rules=rules))
    assert len(solution.dropped) == 40
    assert all(rule.holds(solution.dropped) for rule in rules)
    assert not solution.proved


def test_a_text_too_long_for_the_tables_gets_an_unproved_answer(monkeypatch):
    monkeypatch.setattr(path_solver, "_MOST_CELLS", 10)
    budgets = (Budget(range(4), (Limit(one, 2),)),)
    solution = solve(problem_of([keeping(4, 1, 3, 2)], budgets, fewest=True))
    assert (solution.dropped, solution.proved) == ({1, 3}, False)
