"""What every model offers the integer program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from subshrink.program.paths.scores import PathScores
from subshrink.text.sentence import Sentence

WordGrades = Sequence[Sequence[float]]  # for each word, the chances of keep, free, light and real


@dataclass(frozen=True, slots=True)
class Span:
    """Words that could go together."""

    start: int
    stop: int
    grades: tuple[float, float, float]  # chances that the loss is free, light or real
    level: str = ""  # "fillers" or "light", if the model is sure enough for that level


@dataclass(frozen=True)
class Scores:
    """One sentence's objective, its words numbered from 0. A model fills in what it knows."""

    spans: tuple[Span, ...] | None = None  # graded cuts, among which the cut level chooses
    drop: tuple[float, ...] | None = None  # cost of dropping each word by itself
    keep: tuple[float, ...] | None = None  # log-odds that a news editor keeps each word
    path: PathScores | None = None  # worth of each possible sequence of kept words
    message_grades: WordGrades = ()  # only in a message


class Scorer(Protocol):
    """A model of which words can go."""

    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        """Score the sentences of many passages. `counts` has how often each word is said."""


class Comparison(NamedTuple):
    """Whole sentences before and after an edit, with the text round them."""

    before: str
    after: str
    previous: str = ""
    following: str = ""
    written: bool = False  # a message or news, of which nobody hears the original


Evidence = Mapping[str, float]  # named facts about a wording that are cheap to find


class RiskLimits(NamedTuple):
    """The greatest risk that a wording may have."""

    unread: float  # to be taken on a guess, without being read
    relief: float  # to be taken though the cue stays too fast
    doubted: float  # to break a guard on an open class, or to cut the main word
    details: float  # at the default level; above it a wording is marked for review
    force: float
    hope: float  # by guess, to be worth reading at the default level


class Judge(Protocol):
    """A model of whether a wording is wrong: broken English, a changed meaning, a lost point."""

    def limits(self, written: bool) -> RiskLimits:
        """The risks that the cut levels may take."""

    def guess(self, evidence: Evidence, written: bool) -> float:
        """The risk by the evidence alone, without reading the wording."""

    def risk(self, evidence: Evidence, comparison: Comparison) -> float:
        """The risk once the wording is read."""
