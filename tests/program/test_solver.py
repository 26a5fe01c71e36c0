from dataclasses import replace
from itertools import combinations, islice, product

from hypothesis import given, settings
from hypothesis import strategies as st

from subshrink.program.best_first import cheapest_edits, is_simple
from subshrink.program.problem import Budget, Cell, Edit, Limit, LineLimit, Problem, Rule
from subshrink.program.solver import best_solutions, solve, solve_program

SEEDED = settings(derandomize=True, deadline=None, max_examples=120, database=None)


def size(word):
    return len(word) + 1 if word else 0


def cut(start, stop, cost):
    return Edit(start, stop, cost, tuple((word, "") for word in range(start, stop)))


@st.composite
def problems(draw, loose):
    words = tuple("x" * n for n in draw(st.lists(st.integers(1, 6), min_size=2, max_size=7)))
    count = len(words)
    word, cost = st.integers(0, count - 1), st.integers(1, 9)
    edits = []
    for start in draw(st.lists(word, max_size=5)):
        stop = min(count, start + draw(st.integers(1, 3)))
        edit = cut(start, stop, draw(cost))
        if draw(st.integers(0, 3)) == 0:
            edit = replace(edit, forms=((start, "x"), *edit.forms[1:]), new="x")
        edits += [edit] * all(edit.key != other.key for other in edits)
    sides = st.tuples(st.lists(word, max_size=1), st.lists(word, min_size=1, max_size=2))
    rules = [Rule("any", tuple(a), tuple(b)) for a, b in draw(st.lists(sides, max_size=3))]
    middle = draw(st.integers(1, count))
    budgets = []
    for span in filter(None, (range(middle), range(middle, count))):
        layout = LineLimit(tuple(map(Cell, span)), size, draw(st.integers(4, 12)), 2)
        limit = Limit(size, draw(st.integers(2, 25)))
        budgets.append(Budget(span, (limit,), layout if draw(st.integers(0, 2)) == 0 else None))
    costs = tuple(draw(cost) for _ in words) if loose else None
    return Problem(words, tuple(budgets), tuple(rules), tuple(edits), costs)


def meets(budget, texts):
    sizes = [size(texts[word]) for word in budget.words]
    breaks = range(len(sizes) + 1)
    return sum(sizes) <= budget.limits[0].most and (
        not budget.layout
        or any(max(sum(sizes[:at]), sum(sizes[at:])) <= budget.layout.width for at in breaks)
    )


def brute_force(problem):
    """(budgets missed, cost) of the best among all subsets of edits and of loose words."""
    count, best = len(problem.words), None
    subsets = (c for n in range(len(problem.edits) + 1) for c in combinations(problem.edits, n))
    masks = list(product((0, 1), repeat=count)) if problem.loose else [(0,) * count]
    for edits, mask in product(subsets, masks):
        loose = [word for word in range(count) if mask[word]]
        touched = loose + [word for edit in edits for word in edit.words]
        dropped = {*loose, *(word for edit in edits if not edit.new for word in edit.words)}
        if len(touched) != len(set(touched)) or not all(r.holds(dropped) for r in problem.rules):
            continue
        if any(keys <= {edit.key for edit in edits} for keys in problem.refused):
            continue
        forms = dict.fromkeys(loose, "") | dict(form for edit in edits for form in edit.forms)
        texts = [forms.get(word, text) for word, text in enumerate(problem.words)]
        missed = [budget for budget in problem.budgets if not meets(budget, texts)]
        if any(word in budget.words for budget in missed for word in touched):
            continue
        cost = sum(edit.cost for edit in edits)
        cost += sum(problem.loose[w] for w in loose)
        best = min(best or (len(missed), cost), (len(missed), cost))
    return best


@SEEDED
@given(st.booleans().flatmap(problems))
def test_the_solver_equals_brute_force(problem):
    for solution in (solve_program(problem), solve(problem)):
        assert (solution.met.count(False), solution.cost) == brute_force(problem)


@SEEDED
@given(problems(loose=False), st.data())
def test_the_best_first_search_equals_brute_force(problem, data):
    budget = Budget(range(len(problem.words)), problem.budgets[0].limits)
    keys = st.frozensets(st.sampled_from([e.key for e in problem.edits] or [None]), min_size=1)
    problem = replace(problem, budgets=(budget,), refused=(data.draw(keys),) * bool(problem.edits))
    assert is_simple(problem)
    for solution in (cheapest_edits(problem), solve_program(problem)):
        assert (solution.met.count(False), solution.cost) == brute_force(problem)


def test_the_search_passes_over_what_the_rules_or_the_judge_forbid():
    budget = Budget(range(4), (Limit(size, 6),))
    problem = Problem(("aa",) * 4, (budget,), edits=(cut(0, 1, 1), cut(1, 2, 1), cut(2, 4, 5)))
    assert cheapest_edits(problem).dropped == {0, 1}  # 1 + 1 is less than 5
    assert cheapest_edits(replace(problem, rules=(Rule("any", (), (0, 1)),))).dropped == {2, 3}
    assert cheapest_edits(replace(problem, refused=(frozenset([(1, 2, "")]),))).dropped == {2, 3}


def test_two_lines_hold_less_than_twice_one():
    # Twelve columns would hold all three words, but no break leaves both lines within six.
    words, cells = ("aa", "bbbb", "cc"), tuple(map(Cell, range(3)))
    budget = Budget(range(3), (Limit(size, 99),), LineLimit(cells, size, 6 + 1, 2))
    assert solve(Problem(words, (budget,), loose=(3, 2, 1))).dropped == {2}


def test_best_effort_comes_as_near_as_it_can():
    problem = Problem(("aa",) * 3, (Budget(range(3), (Limit(size, 3),)),), edits=(cut(0, 1, 1),))
    for method in (solve, solve_program):
        assert method(problem).dropped == set()
        assert method(replace(problem, best_effort=True)).dropped == {0}


def test_alternatives_come_cheapest_first():
    problem = Problem(("aa",) * 3, (Budget(range(3), (Limit(size, 6),)),), loose=(4, 1, 2))
    assert [s.dropped for s in islice(best_solutions(problem), 4)] == [{1}, {2}, {1, 2}, {0}]
