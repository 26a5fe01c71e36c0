"""A sentence's lattice in whole numbers, without the steps that the rules forbid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from subshrink.program.paths.scores import PathScores
from subshrink.program.problem import Rule

PRECISION = 10_000  # parts of a score; whole numbers make every comparison of bounds exact


class Penalty(NamedTuple):
    """A rule that may be broken at a price."""

    rule: Rule
    price: int


@dataclass(frozen=True, eq=False)
class Lattice:
    """One sentence's scaled steps and its penalties.

    A path is worth its steps less its penalties, so the steps alone bound it from above.
    """

    first: int  # the problem's number for the sentence's first word
    scores: PathScores
    steps: np.ndarray  # as in the scores, but scaled, and minus infinity where forbidden
    penalties: tuple[Penalty, ...]

    @property
    def words(self) -> range:
        return range(self.first, self.first + self.scores.size)

    def route(self, dropped: Iterable[int]) -> list[tuple[int, int]]:
        return self.scores.route({word - self.first for word in dropped})

    def worth(self, dropped: frozenset[int]) -> float:
        paid = sum(price for rule, price in self.penalties if not rule.holds(dropped))
        return float(sum(self.steps[step] for step in self.route(dropped))) - paid


def build_lattice(first: int, scores: PathScores, rules: Sequence[Rule] = ()) -> Lattice:
    """Scale a sentence's scores, turn its links into penalties and bar forbidden steps."""
    steps = np.rint(scores.steps * PRECISION)
    penalties = []
    for one, other, worth in scores.links:
        # w·x·y is w·(x + y)/2, less w/2 if x and y differ; for w < 0, less |w|/2 if they agree.
        half = round(worth * PRECISION / 2)
        steps[:, one] += half
        steps[:, other] += half
        one, other = one + first, other + first
        sides: list[tuple[tuple[int, ...], tuple[int, ...]]]
        if half >= 0:
            sides = [((one,), (other,)), ((other,), (one,))]
        else:
            steps[:, -1] -= half
            sides = [((one, other), ()), ((), (one, other))]
        penalties += [Penalty(Rule("link", *side), abs(half)) for side in sides if half]
    steps[scores.last_word[:, None] >= np.arange(scores.size + 1)] = -np.inf
    if rules:
        steps[_forbidden(range(first, first + scores.size), rules)[scores.last_word + 1]] = -np.inf
    return Lattice(first, scores, steps, tuple(penalties))


def _forbidden(words: range, rules: Sequence[Rule]) -> np.ndarray:
    """[i + 1, j]: whether a step from word i to word j skips a word that either of them needs.

    The start and the end need every pinned word. Words tied both ways come to act as one: no step
    is left that leaves or reaches one of them over the other.
    """
    needs = _implications(words, rules)
    end = len(words) + 1
    places = np.arange(end + 1)
    next_needed = np.where(np.triu(needs, 1), places, end).min(axis=1)
    last_needed = np.where(np.tril(needs, -1), places, 0).max(axis=1)
    forbidden = (places > next_needed[:, None]) | (places[:, None] < last_needed)
    banned = [
        rule.given[0] - words.start + 1
        for rule in rules
        if len(rule.given) == 1 and not rule.needs and rule.given[0] in words
    ]
    forbidden |= needs[:, banned].any(axis=1)
    return forbidden[:-1, 1:]


def _implications(words: range, rules: Sequence[Rule]) -> np.ndarray:
    """[a, b]: whether keeping a means keeping b, counting from the start and through others."""
    needs = np.eye(len(words) + 2, dtype=bool)
    needs[:, 0] = True
    shift = 1 - words.start
    for rule in rules:
        simple = len(rule.given) <= 1 and len(rule.needs) == 1 and rule.needs[0] in words
        if simple and (not rule.given or rule.given[0] in words):
            needs[rule.given[0] + shift if rule.given else 0, rule.needs[0] + shift] = True
    for middle in range(len(needs)):
        needs[needs[:, middle]] |= needs[middle]
    return needs
