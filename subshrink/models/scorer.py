"""What every model offers the integer program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from subshrink.program.paths.scores import PathScores
from subshrink.text.sentence import Sentence


@dataclass(frozen=True, slots=True)
class Span:
    """Words that could go together."""

    start: int
    stop: int
    grades: tuple[float, float, float]  # chances that the loss is free, light or real


@dataclass(frozen=True)
class Scores:
    """One sentence's objective, its words numbered from 0. A model fills in what it knows."""

    spans: tuple[Span, ...] | None = None  # graded cuts, among which the cut level chooses
    drop: tuple[float, ...] | None = None  # cost of dropping each word by itself
    path: PathScores | None = None  # worth of each possible sequence of kept words


class Scorer(Protocol):
    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        """Score consecutive sentences. `counts` holds how often the document says each word."""


class Comparison(NamedTuple):
    """Whole sentences before and after an edit, with the text round them."""

    before: str
    after: str
    previous: str = ""
    following: str = ""
    written: bool = False  # a message or news, of which nobody hears the original
