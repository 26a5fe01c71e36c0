"""The systems under evaluation: a model with or without the paper's constraints, or a baseline."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from subshrink.learning.decoding import paper_rules, sentence_problem
from subshrink.learning.metrics import kept_places
from subshrink.learning.pairs import Pair, documents, parse_texts, word_counts
from subshrink.models.scorer import Scorer, Scores
from subshrink.program.problem import Rule
from subshrink.program.solver import solve
from subshrink.text.sentence import Sentence


@dataclass(frozen=True)
class Case:
    """A pair with its parsed sentence."""

    pair: Pair
    sentence: Sentence

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return paper_rules(self.sentence)


class Compression(NamedTuple):
    """The words that a system drops from one sentence, and how it came by them."""

    dropped: frozenset[int]
    proved: bool = True
    relaxed: bool = False  # the constraints allowed no such compression, so they were left off


class System(Protocol):
    """A named way to compress a sentence."""

    @property
    def name(self) -> str: ...

    def compress(self, case: Case, scores: Scores | None, length: int | None) -> Compression:
        """Keep `length` words, or as many as the system likes."""


class ModelChoice(NamedTuple):
    """A model's name, and its path if it is not the shipped one."""

    name: str
    path: Path | None = None

    @property
    def label(self) -> str:
        return self.name if self.path is None else f"{self.name}={self.path}"


@dataclass(frozen=True)
class ModelSystem:
    """Compresses by a model's scores, with or without the paper's constraints."""

    label: str
    constrained: bool

    @property
    def name(self) -> str:
        return f"{self.label} + constraints" if self.constrained else self.label

    def compress(self, case: Case, scores: Scores | None, length: int | None) -> Compression:
        assert scores is not None
        words, rules = case.pair.words, case.rules if self.constrained else ()
        solution = solve(sentence_problem(words, scores, rules, length))
        if solution and all(solution.met):
            return Compression(solution.dropped, solution.proved)
        solution = solve(sentence_problem(words, scores, (), length))
        if solution is None:
            return Compression(frozenset(), proved=False, relaxed=True)
        return Compression(solution.dropped, solution.proved, relaxed=True)


@dataclass(frozen=True)
class BaselineSystem:
    """Keeps random words or the first words; at free length, the references' mean share of them."""

    name: str  # "random", "truncation", or "source", which keeps everything
    rate: float
    seed: int

    def compress(self, case: Case, scores: Scores | None, length: int | None) -> Compression:
        places = sorted(kept_places(case.pair.words, ()))
        if length is None:
            length = max(1, round(self.rate * len(places)))
        if self.name == "source" or length >= len(places):
            return Compression(frozenset())
        if self.name == "truncation":
            return Compression(frozenset(range(places[length], places[-1] + 1)))
        random.Random(f"{self.seed} {' '.join(case.pair.words)}").shuffle(places)
        return Compression(frozenset(places[length:]))


def parse_cases(pairs: Sequence[Pair]) -> list[Case]:
    """Parse each pair's sentence."""
    sentences = parse_texts(pair.words for pair in pairs)
    return [Case(pair, sentence) for pair, sentence in zip(pairs, sentences, strict=True)]


def load_model(choice: ModelChoice) -> Scorer:
    """Load the chosen model for the summary task."""
    from subshrink.models import load_scorer

    return load_scorer(choice.name, choice.path, task="summary")


def score_cases(scorer: Scorer, cases: Sequence[Case]) -> Iterator[Scores]:
    """Each case's scores, in the context of its document."""
    start = 0
    for document in documents([case.pair for case in cases]):
        sentences = [case.sentence for case in cases[start : start + len(document)]]
        yield from scorer.score(sentences, word_counts(document))
        start += len(document)
