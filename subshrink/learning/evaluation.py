"""Measuring systems on a file of pairs."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from itertools import combinations, repeat
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tqdm import tqdm

from subshrink.languages.english.parser import load_pipeline
from subshrink.learning import metrics
from subshrink.learning.pairs import Pair, kept_words, read_pairs
from subshrink.learning.systems import (
    BaselineSystem,
    Case,
    Compression,
    ModelChoice,
    ModelSystem,
    System,
    load_model,
    parse_cases,
    score_cases,
)
from subshrink.models.scorer import Scores

# A length is None for the system's own choice, or else a share of each reference's length.
Length = float | None
Measures = dict[str, float]


@dataclass(frozen=True)
class Settings:
    """The models to evaluate, and the constraints and lengths to try each with."""

    models: tuple[ModelChoice, ...]
    constraints: tuple[bool, ...] = (False, True)
    lengths: tuple[Length, ...] = (None, 1.0)
    seed: int = 0


@dataclass(frozen=True)
class Row:
    """One system's measures in a table."""

    system: str
    measures: Measures  # each from 0 to 1: the mean over references, then over sentences
    unproved: int = 0  # compressions not proved optimal
    relaxed: int = 0  # compressions that were possible only without the constraints


class PairedTest(NamedTuple):
    """The p-value of Wilcoxon's test between two systems."""

    one: str
    other: str
    p_value: float


@dataclass(frozen=True)
class Table:
    """Every system's measures at one length, and the tests between them."""

    length: Length
    rows: list[Row]
    tested: str  # the measure on which systems are compared
    comparisons: list[PairedTest]


@dataclass(frozen=True)
class Evaluation:
    """The tables for one file of pairs, with facts about the file."""

    file: str
    signature: str
    sentences: int
    references: int
    skipped: int
    reference_rate: float
    agreement: float | None  # relation F-score between the references of one sentence
    tables: list[Table]


def evaluate_file(path: Path, settings: Settings, progress: bool = False) -> Evaluation:
    """Run each model and baseline on a file of pairs, and measure what they keep."""
    found = read_pairs([path])
    scorers = {choice.label: load_model(choice) for choice in settings.models}
    cases = parse_cases(found.pairs)
    relations = metrics.RelationScorer()
    relations.prepare(kept_words(p.words, ref) for p in found.pairs for ref in p.references)
    rate = fmean(fmean(_rate(pair, ref) for ref in pair.references) for pair in found.pairs)

    outputs: dict[Length, dict[str, list[list[Compression]]]] = defaultdict(
        lambda: defaultdict(list)
    )

    def run(systems: Sequence[System], scores: Iterable[Scores | None], label: str) -> None:
        shown = tqdm(cases, f"{path.name}: {label}", disable=not progress, leave=False)
        for case, case_scores in zip(shown, scores, strict=False):
            for system in systems:
                compress = cache(partial(system.compress, case, case_scores))
                for length in settings.lengths:
                    if system.name != "source" or length is None:
                        made = [compress(words) for words in _targets(case.pair, length)]
                        outputs[length][system.name].append(made)

    share = fmean(fmean(_word_share(pair, ref) for ref in pair.references) for pair in found.pairs)
    baselines = [
        BaselineSystem(n, share, settings.seed) for n in ("source", "random", "truncation")
    ]
    run(baselines, repeat(None), "baselines")
    for label, scorer in scorers.items():
        systems = [ModelSystem(label, constrained) for constrained in settings.constraints]
        run(systems, score_cases(scorer, cases), label)
    return Evaluation(
        file=path.name,
        signature=signature(path, settings),
        sentences=len(cases),
        references=found.compressions,
        skipped=found.skipped,
        reference_rate=rate,
        agreement=_agreement(found.pairs, relations),
        tables=[_table(cases, length, outputs[length], relations) for length in settings.lengths],
    )


def signature(path: Path, settings: Settings) -> str:
    """Everything that the figures depend on."""
    parser = load_pipeline().meta
    fields = {
        "subshrink": version("subshrink"),
        "data": _digest(path),
        "models": ",".join(
            m.name + (f"@{_digest(m.path)}" if m.path else "") for m in settings.models
        ),
        "constraints": ",".join("paper" if on else "none" for on in settings.constraints),
        "lengths": ",".join("free" if n is None else f"{n:g}" for n in settings.lengths),
        "parser": f"{parser['lang']}_{parser['name']}-{parser['version']}",
        "seed": settings.seed,
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    for member in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if member.is_file():
            with member.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:8]


def _targets(pair: Pair, length: Length) -> Iterator[int | None]:
    """For each reference, the number of words to keep."""
    words = len(metrics.kept_places(pair.words, ()))
    for reference in pair.references:
        kept = len(metrics.kept_places(pair.words, reference))
        yield None if length is None else min(words, max(1, int(length * kept + 0.5)))


def _rate(pair: Pair, dropped: frozenset[int]) -> float:
    return 1 - len(dropped) / len(pair.words)


def _word_share(pair: Pair, dropped: frozenset[int]) -> float:
    """As `_rate`, but not counting punctuation."""
    words = metrics.kept_places(pair.words, ())
    return len(words - dropped) / max(1, len(words))


def _agreement(pairs: Sequence[Pair], relations: metrics.RelationScorer) -> float | None:
    texts = [[kept_words(pair.words, ref) for ref in pair.references] for pair in pairs]
    scores = [[relations.f_score(*two) for two in combinations(each, 2)] for each in texts]
    return fmean(fmean(each) for each in scores if each) if any(scores) else None


def _table(
    cases: Sequence[Case],
    length: Length,
    outputs: dict[str, list[list[Compression]]],
    relations: metrics.RelationScorer,
) -> Table:
    # Kept-word F1 rewards long outputs, so it means something only at the reference's length.
    tested = "relation_f" if length is None else "kept_word_f1" if length == 1 else "rouge_1"
    rows, samples = [], {}
    for name, made in outputs.items():
        paired = [(case.pair, each) for case, each in zip(cases, made, strict=True)]
        if length is None:
            relations.prepare(kept_words(pair.words, each[0].dropped) for pair, each in paired)
        measured = [_sentence_measures(pair, each, length, relations) for pair, each in paired]
        distinct = [output for each in made for output in set(each)]
        unproved, relaxed = sum(not o.proved for o in distinct), sum(o.relaxed for o in distinct)
        rows.append(Row(name, _means(measured), unproved, relaxed))
        samples[name] = [measures[tested] for measures in measured]
    comparisons = [
        PairedTest(one, other, metrics.wilcoxon(samples[one], samples[other]))
        for one, other in combinations(samples, 2)
    ]
    return Table(length, rows, tested, comparisons)


def _sentence_measures(
    pair: Pair, outputs: list[Compression], length: Length, relations: metrics.RelationScorer
) -> Measures:
    measured = []
    for output, reference in zip(outputs, pair.references, strict=True):
        found, wanted = kept_words(pair.words, output.dropped), kept_words(pair.words, reference)
        measures = {"rate": _rate(pair, output.dropped)}
        if length is None:
            measures["relation_f"] = relations.f_score(found, wanted)
        if length == 1:
            measures["kept_word_f1"] = metrics.kept_word_f(pair.words, output.dropped, reference)
        measures["rouge_1"] = metrics.rouge_n(found, wanted, 1)
        measures["rouge_2"] = metrics.rouge_n(found, wanted, 2)
        measures["rouge_l"] = metrics.rouge_l(found, wanted)
        measured.append(measures)
    return _means(measured)


def _means(measured: Sequence[Measures]) -> Measures:
    return {name: fmean(each[name] for each in measured) for name in measured[0]}
