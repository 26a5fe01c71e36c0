"""The dynamic program with the rules as part of its state, pruned by the bounds without them.

Paths grow a word at a time, and only the most promising go on. The answer is proved best when
every path that was set aside had a bound no better than it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subshrink.program.paths.lattice import Penalty
from subshrink.program.paths.trellis import Trellis
from subshrink.program.problem import Rule

_FIRST_WIDTH = 48
_WIDENING = 12
_MOST_WORK = 600_000  # paths carried over words in one pass: a second or so


class PathSaving(NamedTuple):
    """The sizes of the dropped `words` must sum to at least `least`."""

    words: range
    sizes: tuple[int, ...]
    least: int

    def drops_needed(self, lacking: np.ndarray | int, start: int) -> np.ndarray:
        """How many words from `start` on must still go; more than there are, if all is too few."""
        largest = sorted(self.sizes[start - self.words.start :], reverse=True)
        return np.searchsorted(np.cumsum([0, *largest]), lacking)


class Found(NamedTuple):
    """The best paths that a search found, and whether they are proved best."""

    paths: list[frozenset[int]]  # the words that each drops, best first
    worth: float  # of the first; minus infinity if there is none
    proved: bool


class Search:
    """The best paths that obey the rules and make the savings, which must not overlap."""

    def __init__(
        self, trellis: Trellis, rules: Sequence[Rule] = (), savings: Sequence[PathSaving] = ()
    ) -> None:
        self.trellis = trellis
        self._contradicted = any(not rule.given and not rule.needs for rule in rules)
        self._savings = {word: saving for saving in savings for word in saving.words}
        self._drops_needed = {
            s.words.start: s.drops_needed(s.least, s.words.start) for s in savings
        }
        # A path holds one bit for each rule, set until something satisfies it.
        self._met_by_keeping: dict[int, int] = defaultdict(int)
        self._met_by_dropping: dict[int, int] = defaultdict(int)
        self._due: dict[int, int] = defaultdict(int)
        self._priced: dict[int, list[tuple[int, int]]] = defaultdict(list)
        priced = [penalty for lattice in trellis.lattices for penalty in lattice.penalties]
        clauses = [*priced, *(Penalty(rule, 0) for rule in rules)]
        for place, (rule, price) in enumerate(clauses):
            bit, last = 1 << place, max(rule.given + rule.needs, default=0)
            for word in rule.needs:
                self._met_by_keeping[word] |= bit
            for word in rule.given:
                self._met_by_dropping[word] |= bit
            if price:
                self._priced[last].append((bit, price))
            else:
                self._due[last] |= bit
        self._all_rules = (1 << len(clauses)) - 1

    def best(self) -> Found:
        """Widen the search until its answer is proved, or the work allowed is spent."""
        widest = max(_FIRST_WIDTH, _MOST_WORK // len(self.trellis.stages))
        width, found = _FIRST_WIDTH, self.run(_FIRST_WIDTH)
        while not found.proved and width < widest:
            width = min(widest, width * _WIDENING)
            better = self.run(width, beat=found.worth)
            found = better if better.paths else found._replace(proved=better.proved)
        return found

    def run(self, width: int, beat: float = -np.inf, wanted: int = 1) -> Found:
        """The `wanted` best paths worth more than `beat`, carrying at most `width` at a time."""
        if self._contradicted:
            return Found([], -np.inf, True)
        state, count, lacking = (np.zeros(1, dtype=int) for _ in range(3))
        worth, unmet = np.zeros(1), np.array([self._all_rules], dtype=object)
        history, set_aside = [], -np.inf
        for stage, ahead in zip(self.trellis.stages, self.trellis.ahead[1:], strict=True):
            word, before = stage.word, len(state)
            if word is None:
                worth, state = worth + stage.worth[state], stage.after[state]
                count = stage.if_kept[count]
            else:
                worth = np.concatenate([worth + stage.worth[state], worth])
                state = np.concatenate([stage.after[state], state])
                count = np.concatenate([count, stage.if_dropped[count]])
                unmet = self._apply_rules(word, unmet, worth)
                lacking = self._apply_saving(word, lacking, count, worth)
            bound = worth + ahead[state, count]
            order = np.argsort(-bound, kind="stable")[: np.count_nonzero(bound > beat)]
            if wanted == 1 and len(order) > 1:
                order = order[_first_of_each(*(a[order] for a in (state, count, lacking, unmet)))]
            if len(order) > width:
                set_aside, order = max(set_aside, bound[order[width]]), order[:width]
            if not len(order):
                return Found([], -np.inf, bool(set_aside <= beat))
            state, count, lacking = state[order], count[order], lacking[order]
            worth, unmet = worth[order], unmet[order]
            history.append((word, before, order.tolist()))
        paths = [_trace(history, last) for last in range(min(wanted, len(worth)))]
        least = worth[wanted - 1] if len(paths) == wanted else beat
        return Found(paths, float(worth[0]), bool(set_aside <= least))

    def _apply_rules(self, word: int, unmet: np.ndarray, worth: np.ndarray) -> np.ndarray:
        """The unmet rules after keeping and after dropping the word. Charges those now broken."""
        kept, dropped = ~self._met_by_keeping[word], ~self._met_by_dropping[word]
        unmet = np.concatenate([unmet & kept, unmet & dropped])
        if due := self._due[word]:
            worth[(unmet & due).astype(bool)] = -np.inf
        if priced := self._priced[word]:
            for bit, price in priced:
                worth -= price * (unmet & bit).astype(bool)
            unmet &= ~sum(bit for bit, _ in priced)
        return unmet

    def _apply_saving(
        self, word: int, lacking: np.ndarray, count: np.ndarray, worth: np.ndarray
    ) -> np.ndarray:
        """What is still to save after the word. Ends the paths that cannot save it any more."""
        saving = self._savings.get(word)
        if saving is None:
            return np.zeros(len(count), dtype=int)
        if word == saving.words.start:
            lacking = np.full(len(lacking), saving.least)
        size = saving.sizes[word - saving.words.start]
        lacking = np.concatenate([lacking, np.maximum(0, lacking - size)])
        drops = saving.drops_needed(lacking, word + 1)
        worth[drops >= saving.words.stop - word] = -np.inf
        quota = self.trellis.quota
        if all(quota.counted) and quota.most_each is None:
            later = sum(needed for start, needed in self._drops_needed.items() if start > word)
            worth[count + drops + later > quota.most] = -np.inf
        return lacking


def _first_of_each(*columns: np.ndarray) -> list[int]:
    """The place of the first path with each combination of the columns' values.

    Paths that agree in every column have the same future, so only the best of them matters.
    """
    firsts: dict[tuple[int, ...], int] = {}
    for place, key in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        firsts.setdefault(key, place)
    return list(firsts.values())


def _trace(history: list[tuple[int | None, int, list[int]]], path: int) -> frozenset[int]:
    dropped = []
    for word, before, order in reversed(history):
        was_dropped, path = divmod(order[path], before)
        if was_dropped and word is not None:
            dropped.append(word)
    return frozenset(dropped)
