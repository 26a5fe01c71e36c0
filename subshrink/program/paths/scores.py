"""Objectives that score the sequence of kept words."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from numpy import ndarray


class Link(NamedTuple):
    """The worth of keeping both of two words, however far apart."""

    first: int
    second: int
    worth: float


@dataclass(frozen=True, eq=False)
class PathScores:
    """One sentence's compressions, as the paths through a lattice.

    A state is all that a model remembers of the words kept so far: the last one for a bigram
    model, the last two for a trigram model. State 0 is the start; column `size` is the end.
    """

    last_word: ndarray  # of each state, never falling; -1 for the start
    steps: ndarray  # [state, word]: the worth of keeping that word next
    after: ndarray  # [state, word]: the state which that leads to
    links: tuple[Link, ...] = ()
    floor: int = 0  # the fewest words to keep when no limit sets the length

    @classmethod
    def of_arcs(cls, arcs: ndarray, links: tuple[Link, ...] = ()) -> PathScores:
        """`arcs[i + 1, j]` is the worth of keeping word j next after word i."""
        import numpy as np

        places = np.arange(len(arcs))
        after = np.broadcast_to((places + 1) % len(arcs), arcs.shape)
        return cls(places - 1, arcs, after, links)

    @property
    def size(self) -> int:
        return self.steps.shape[1] - 1

    def with_bonus(self, bonus: ndarray) -> PathScores:
        """These scores, with `bonus[word]` added for each word that is kept."""
        steps = self.steps.copy()
        steps[:, :-1] += bonus
        return replace(self, steps=steps)

    def route(self, dropped: Collection[int]) -> list[tuple[int, int]]:
        """The (state, next word) of each step of a compression, the end included."""
        state, taken = 0, []
        for word in range(self.size):
            if word not in dropped:
                taken.append((state, word))
                state = int(self.after[state, word])
        return [*taken, (state, self.size)]

    def worth(self, dropped: Collection[int]) -> float:
        linked = (k.worth for k in self.links if k.first not in dropped and k.second not in dropped)
        return float(sum(self.steps[step] for step in self.route(dropped)) + sum(linked))
