"""The dynamic program: the best path through sentences, counting the words that it drops.

It knows only the rules that forbid single steps, so its values bound the true ones from above.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from subshrink.program.paths.lattice import Lattice


@dataclass(frozen=True)
class Quota:
    """Between `least` and `most` of the counted words are dropped."""

    counted: tuple[bool, ...]  # for each word
    least: int = 0
    most: int = 0
    most_each: tuple[int, ...] | None = None  # if set, a sentence's count starts afresh under this


class Stage(NamedTuple):
    """The choice to keep or drop one word, or the end of a sentence."""

    word: int | None
    worth: np.ndarray  # of keeping it, for each state
    after: np.ndarray  # the state if it is kept
    if_kept: np.ndarray  # the new count for each old one; the last stands for too many
    if_dropped: np.ndarray


class Trellis:
    """The best worth still to gain from each word, state and count of dropped words."""

    def __init__(self, lattices: Sequence[Lattice], quota: Quota) -> None:
        self.lattices, self.quota = lattices, quota
        self.stages = [stage for place in range(len(lattices)) for stage in self._stages(place)]
        self.ahead = self._look_ahead()  # [stage][state, count]: the most that is still to gain

    def best_through(self) -> list[np.ndarray]:
        """For each lattice, the best worth of a whole path through each of its steps."""
        behind: np.ndarray = np.full((1, self.quota.most + 2), -np.inf)
        behind[0, 0] = 0
        tables = [np.full(lattice.steps.shape, -np.inf) for lattice in self.lattices]
        columns = (column for table in tables for column in table.T)
        for stage, ahead, column in zip(self.stages, self.ahead[1:], columns, strict=True):
            kept = behind + stage.worth[:, None]
            column[: len(kept)] = (kept + ahead[stage.after][:, stage.if_kept]).max(axis=1)
            reached = np.full(ahead.shape, -np.inf)
            np.maximum.at(reached, (stage.after[:, None], stage.if_kept), kept)
            if stage.word is not None:
                np.maximum.at(reached, (np.arange(len(kept))[:, None], stage.if_dropped), behind)
            behind = reached
        return tables

    def _stages(self, place: int) -> list[Stage]:
        lattice, quota = self.lattices[place], self.quota
        scores, over = lattice.scores, quota.most + 1
        same = np.arange(over + 1)
        one_more = np.minimum(same + 1, over)
        states = np.searchsorted(scores.last_word, np.arange(scores.size))
        stages = [
            Stage(
                word,
                lattice.steps[:alive, column],
                scores.after[:alive, column],
                same,
                one_more if quota.counted[word] else same,
            )
            for column, (word, alive) in enumerate(zip(lattice.words, states, strict=True))
        ]
        carried = same
        if quota.most_each is not None:
            carried = np.where(same <= quota.most_each[place], 0, over)
        start = np.zeros(len(lattice.steps), dtype=int)
        return [*stages, Stage(None, lattice.steps[:, -1], start, carried, carried)]

    def _look_ahead(self) -> list[np.ndarray]:
        ahead = np.full((1, self.quota.most + 2), -np.inf)
        ahead[0, self.quota.least : self.quota.most + 1] = 0
        tables = [ahead]
        for word, worth, after, if_kept, if_dropped in reversed(self.stages):
            if word is None:
                ahead = worth[:, None] + ahead[0, if_kept]
            else:
                ahead = np.maximum(worth[:, None] + ahead[after], ahead[: len(worth), if_dropped])
            tables.append(ahead)
        return tables[::-1]


def table_size(lattices: Sequence[Lattice], quota: Quota) -> int:
    """About how many numbers a trellis would hold."""
    return sum(lattice.steps.size for lattice in lattices) * (quota.most + 2) // 2


def free_quota(size: int) -> Quota:
    """A quota that counts no word, and so allows any length."""
    return Quota((False,) * size)
