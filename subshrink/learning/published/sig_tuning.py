"""Training the sig model: corpus counts, and the weight λ by Powell's method."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from subshrink.errors import FileError
from subshrink.learning.corpus import names, read_lines, text_files
from subshrink.learning.decoding import paper_rules, sentence_problem
from subshrink.learning.metrics import RelationScorer
from subshrink.learning.pairs import Pair, documents, kept_words, parse_texts, word_counts
from subshrink.models.published.language_model import LanguageModel
from subshrink.models.published.ngram_tokens import split_word
from subshrink.models.published.significance import CorpusCounts, is_topical
from subshrink.models.scorer import Scores
from subshrink.program.solver import solve
from subshrink.text.sentence import core

_SAMPLE_LINES = 1_500
_SAMPLE_LINE_WORDS = 200
_WEIGHT_RANGE = (0.0, 5.0)


def count_corpus(texts: Sequence[Path], seed: int, progress: bool = False) -> CorpusCounts:
    """Count every word. The share of nouns and verbs comes from tagging a sample of lines."""
    written: Counter[str] = Counter()
    sample: list[list[str]] = []
    sampler = random.Random(seed)
    lines = (line.split() for path in text_files(texts) for line in read_lines(path))
    for seen, words in enumerate(tqdm(filter(None, lines), "counting", disable=not progress)):
        written.update(words)
        if seen < _SAMPLE_LINES:
            sample.append(words)
        elif (place := sampler.randrange(seen + 1)) < _SAMPLE_LINES:
            sample[place] = words
    if not written:
        raise FileError(names(texts), "holds no text to learn from")
    counts: Counter[str] = Counter()
    for word, count in written.items():
        for token in filter(None, map(core, split_word(word))):
            counts[token] += count
    tagged = parse_texts(words[:_SAMPLE_LINE_WORDS] for words in sample)
    topical = sum(is_topical(token) for sentence in tagged for token in sentence.tokens)
    share = topical / sum(len(sentence.words) for sentence in tagged)
    repeated = {word: count for word, count in sorted(counts.items()) if count > 1}
    return CorpusCounts(repeated, max(1, round(share * written.total())))


def choose_documents(pairs: Sequence[Pair], count: int, seed: int) -> list[list[Pair]]:
    """`count` documents from each file."""
    by_file: dict[str, list[list[Pair]]] = {}
    for document in documents(pairs):
        by_file.setdefault(document[0].document[0], []).append(document)
    sampler = random.Random(seed)
    return [d for found in by_file.values() for d in sampler.sample(found, min(count, len(found)))]


def tune_weight(
    model: LanguageModel,
    corpus: CorpusCounts,
    tuning: Sequence[Sequence[Pair]],
    progress: bool = False,
) -> tuple[float, float]:
    """The λ with the best relation F-score under the paper's constraints, and that score."""
    from scipy.optimize import minimize

    cases = []
    for document in tuning:
        counts = word_counts(document)
        for pair, sentence in zip(document, parse_texts(p.words for p in document), strict=True):
            bonus = corpus.significance(sentence, counts)
            cases.append((pair, model.paths(pair.words), bonus, paper_rules(sentence)))
    scorer = RelationScorer()
    scorer.prepare(kept_words(pair.words, ref) for pair, *_ in cases for ref in pair.references)

    @cache
    def quality(weight: float) -> float:
        outputs = []
        for pair, paths, bonus, rules in tqdm(cases, f"λ = {weight:.2f}", disable=not progress):
            scores = Scores(path=paths.with_bonus(weight * bonus))
            solution = solve(sentence_problem(pair.words, scores, rules))
            outputs.append(kept_words(pair.words, solution.dropped if solution else frozenset()))
        scorer.prepare(outputs)
        return fmean(
            fmean(scorer.f_score(output, kept_words(pair.words, ref)) for ref in pair.references)
            for output, (pair, *_) in zip(outputs, cases, strict=True)
        )

    def rounded(point: np.ndarray) -> float:
        return round(float(point[0]), 2)

    found = minimize(
        lambda point: -quality(rounded(point)),
        x0=[1.0],
        method="Powell",
        bounds=[_WEIGHT_RANGE],
        options={"xtol": 0.05, "ftol": 1e-3},
    )
    return rounded(found.x), quality(rounded(found.x))
