"""A problem's variables and constraints in CP-SAT."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any

from ortools.sat.python import cp_model

from subshrink.program.problem import (
    COST_SCALE,
    Budget,
    LineLimit,
    Problem,
    Size,
    Solution,
    growth,
    scaled,
)

# In CP-SAT's deterministic units, about a second each, so that every machine stops at one answer.
WORK_LIMIT = 5.0


def weighted_sum(terms: Iterable[tuple[Any, int]]) -> Any:
    """The linear expression that sums each variable times its weight."""
    pairs = [(variable, weight) for variable, weight in terms if weight]
    return cp_model.LinearExpr.weighted_sum([p[0] for p in pairs], [p[1] for p in pairs])


class Program:
    """`keep[word]` and `chosen[edit]` under every rule and budget; the caller sets the aim."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.model = cp_model.CpModel()
        self.keep = [self.model.new_bool_var("") for _ in problem.words]
        self.chosen = [self.model.new_bool_var("") for _ in problem.edits]
        self.loose = [self.model.new_bool_var("") for _ in problem.loose or ()]
        self.met = [self.model.new_bool_var("") for _ in problem.budgets]
        self._excesses: list[tuple[Any, int]] = []  # each with its upper bound
        self._tie_words_to_edits()
        self._keep_unbudgeted_words()
        for rule in problem.rules:
            needed = [self.keep[word] for word in rule.needs]
            needed += [
                c for c, e in zip(self.chosen, problem.edits, strict=True) if rule.yields_to(e)
            ]
            self.model.add_bool_or([~self.keep[word] for word in rule.given] + needed)
        for budget, met in zip(problem.budgets, self.met, strict=True):
            self._add_budget(budget, met)
        for dropped in problem.excluded:
            self.model.add_bool_or([k if w in dropped else ~k for w, k in enumerate(self.keep)])
        chosen = {edit.key: made for edit, made in zip(problem.edits, self.chosen, strict=True)}
        for keys in problem.refused:
            if keys <= chosen.keys():
                self.model.add_bool_or([~chosen[key] for key in sorted(keys)])
        self.costs = self._cost_terms()

    def shortfall(self) -> Any:
        """The cost of missed budgets: first how many are unmet, then by how much."""
        unmet_weight = 1 + sum(bound for _, bound in self._excesses)
        unmet = unmet_weight * (len(self.met) - sum(self.met))
        return unmet + sum(excess for excess, _ in self._excesses)

    def removed(self) -> Any:
        return len(self.keep) - cp_model.LinearExpr.sum(self.keep)

    def minimize(self, objective: Any, work: float = WORK_LIMIT, **tuning: Any) -> Solution | None:
        """The solution with the least objective.

        None if nothing obeys the rules, or nothing was found within the `work` allowed.
        """
        self.model.minimize(objective)
        self.solver = cp_model.CpSolver()
        settings = {
            "num_workers": 1,
            "max_deterministic_time": work,
            "catch_sigint_signal": False,
            "linearization_level": 2,  # rules in the LP too, or several budgets go unproved
        }
        for name, setting in (settings | tuning).items():
            setattr(self.solver.parameters, name, setting)
        status = self.solver.solve(self.model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None
        value = self.solver.boolean_value
        edits = zip(self.problem.edits, self.chosen, strict=True)
        return Solution(
            dropped=frozenset(word for word, keep in enumerate(self.keep) if not value(keep)),
            edits=tuple(edit for edit, chosen in edits if value(chosen)),
            met=tuple(value(met) for met in self.met),
            cost=sum(cost for literal, cost in self.costs if value(literal)) / COST_SCALE,
            proved=status == cp_model.OPTIMAL,
        )

    def _tie_words_to_edits(self) -> None:
        cuts: list[list[Any]] = [[] for _ in self.keep]
        rewrites: list[list[Any]] = [[] for _ in self.keep]
        for edit, chosen in zip(self.problem.edits, self.chosen, strict=True):
            for word in edit.words:
                (rewrites if edit.new else cuts)[word].append(chosen)
        for word, keep in enumerate(self.keep):
            self.model.add_exactly_one([keep, *cuts[word], *self.loose[word : word + 1]])
            if rewrites[word]:
                self.model.add_at_most_one([~keep, *rewrites[word]])

    def _untouched(self, words: Collection[int]) -> list[Any]:
        edits = zip(self.problem.edits, self.chosen, strict=True)
        spared = [~chosen for edit, chosen in edits if any(w in words for w, _ in edit.forms)]
        return spared + [self.keep[word] for word in words]

    def _keep_unbudgeted_words(self) -> None:
        budgeted = {word for budget in self.problem.budgets for word in budget.words}
        self.model.add_bool_and(self._untouched(set(range(len(self.keep))) - budgeted))

    def _size(self, words: range, size: Size) -> Any:
        texts = self.problem.words
        edits = zip(self.problem.edits, self.chosen, strict=True)
        terms = [(chosen, growth(edit, texts, size, words)) for edit, chosen in edits]
        if self.loose:
            terms += [(self.loose[word], -size(texts[word])) for word in words]
        return sum(size(texts[word]) for word in words) + weighted_sum(terms)

    def _add_budget(self, budget: Budget, met: Any) -> None:
        for limit in budget.limits:
            total = self._size(budget.words, limit.size)
            self.model.add(total <= limit.most).only_enforce_if(met)
            if limit.least:
                self.model.add(total >= limit.least)
            if self.problem.best_effort:
                whole = sum(limit.size(self.problem.words[word]) for word in budget.words)
                bound = max(0, whole - limit.most)
                excess = self.model.new_int_var(0, bound, "")
                self.model.add(total - excess <= limit.most)
                self._excesses.append((excess, bound))
        if budget.layout:
            self._add_layout(budget.layout, met)
        if not self.problem.best_effort:
            self.model.add_bool_and(self._untouched(budget.words)).only_enforce_if(~met)

    def _add_layout(self, layout: LineLimit, met: Any) -> None:
        """Each line ends after one of the cells, and no line is wider than allowed."""
        model = self.model
        prefixes: list[Any] = [0]
        for cell in layout.cells:
            word = cell.word
            width = 0 if word is None else self._size(range(word, word + 1), layout.size)
            prefixes.append(prefixes[-1] + width + cell.label_width)
        breaks = [[model.new_bool_var("") for _ in prefixes] for _ in range(layout.lines - 1)]
        ends = [model.new_int_var(0, layout.width * layout.lines, "") for _ in breaks]
        for choices, end in zip(breaks, ends, strict=True):
            model.add_exactly_one(choices)
            for choice, prefix in zip(choices, prefixes, strict=True):
                model.add(end == prefix).only_enforce_if([choice, met])
        edges: list[Any] = [0, *ends, prefixes[-1]]
        for before, after in pairwise(edges):
            model.add_linear_constraint(after - before, 0, layout.width).only_enforce_if(met)
        for place, cell in enumerate(layout.cells):
            if cell.opens_line and place:
                model.add_bool_or([~met, *(choices[place] for choices in breaks)])

    def _cost_terms(self) -> list[tuple[Any, int]]:
        problem = self.problem
        terms = [(c, scaled(e.cost)) for e, c in zip(problem.edits, self.chosen, strict=True)]
        terms += zip(self.loose, map(scaled, problem.loose or ()), strict=True)
        return terms
