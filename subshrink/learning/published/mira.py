"""Averaged k-best MIRA: the least change that puts the reference ahead of the k best rivals."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from tqdm import tqdm

from subshrink.learning.decoding import paper_rules, sentence_problem, word_size
from subshrink.learning.pairs import Pair
from subshrink.models.published.discriminative import DiscriminativeScorer
from subshrink.models.published.feature_hashing import SLOTS
from subshrink.models.published.features import Features
from subshrink.models.published.length import LengthFit
from subshrink.models.scorer import Scores
from subshrink.program.paths.solver import best_paths
from subshrink.program.problem import Rule
from subshrink.program.solver import best_solutions
from subshrink.text.sentence import Sentence

_SWEEPS = 50
_TOLERANCE = 1e-3
_WIDTH_PER_RIVAL = 3


@dataclass(frozen=True)
class MiraSettings:
    """The settings for training by MIRA."""

    passes: int = 4
    rivals: int = 10  # the papers' k
    decoder: str = "dynamic"  # or "program"
    constraints: bool = False  # the paper's; they need the program
    step_limit: float = 0.01  # on each rival's multiplier, so that one odd pair does little harm
    seed: int = 0


@dataclass(frozen=True)
class _Example:
    words: tuple[str, ...]
    features: Features
    rules: tuple[Rule, ...]
    reference: frozenset[int]


def train_weights(
    kind: str,
    pairs: Sequence[Pair],
    sentences: Sequence[Sentence],
    recipe: MiraSettings,
    progress: bool = False,
) -> DiscriminativeScorer:
    """Learn the feature weights of an mcd or arc model from the pairs."""
    examples = []
    for pair, sentence in zip(
        tqdm(pairs, "features", disable=not progress), sentences, strict=True
    ):
        features = Features(sentence, structural=kind == "arc")
        rules = paper_rules(sentence) if recipe.constraints else ()
        examples += [_Example(pair.words, features, rules, ref) for ref in pair.references]
    weights, lagged = np.zeros(SLOTS), np.zeros(SLOTS)
    shuffler, step = random.Random(recipe.seed), 0
    for number in range(1, recipe.passes + 1):
        shuffler.shuffle(examples)
        for example in tqdm(examples, f"pass {number} of {recipe.passes}", disable=not progress):
            if rivals := _rivals(example, weights, recipe):
                used, change = _update(example, rivals, weights, recipe.step_limit)
                weights[used] += change
                lagged[used] += step * change
            step += 1
    return DiscriminativeScorer(kind, weights - lagged / step)  # the mean over all steps


def _rivals(example: _Example, weights: np.ndarray, recipe: MiraSettings) -> list[frozenset[int]]:
    paths = example.features.paths(weights)
    if recipe.decoder == "program" or recipe.constraints:
        problem = sentence_problem(example.words, Scores(path=paths), example.rules)
        best = [solution.dropped for solution in islice(best_solutions(problem), recipe.rivals)]
    else:
        best = best_paths(paths, recipe.rivals, _WIDTH_PER_RIVAL * recipe.rivals)
    return [dropped for dropped in best if dropped != example.reference]


def _update(
    example: _Example, rivals: list[frozenset[int]], weights: np.ndarray, step_limit: float
) -> tuple[np.ndarray, np.ndarray]:
    used, counts = example.features.counts([example.reference, *rivals])
    differences = counts[0] - counts[1:]
    losses = np.array([len(rival ^ example.reference) for rival in rivals])
    lacking = losses - differences @ weights[used]
    return used, hildreth(differences @ differences.T, lacking, step_limit) @ differences


def hildreth(gram: np.ndarray, lacking: np.ndarray, limit: float) -> np.ndarray:
    """The multipliers, each from 0 to `limit`, of the least change that makes up every margin."""
    multipliers, left = [0.0] * len(lacking), lacking.astype(float)
    movable = [(rival, norm) for rival, norm in enumerate(gram.diagonal().tolist()) if norm]
    for _ in range(_SWEEPS):
        largest = 0.0
        for rival, norm in movable:
            new = min(limit, max(0.0, multipliers[rival] + left.item(rival) / norm))
            if change := new - multipliers[rival]:
                multipliers[rival] = new
                left -= change * gram[rival]
                largest = max(largest, abs(change) * norm)
        if largest < _TOLERANCE:
            break
    return np.array(multipliers)


def fit_length(pairs: Sequence[Pair]) -> LengthFit:
    """Least squares of the share of words kept on the number of words."""
    points = []
    for pair in pairs:
        sizes = [word_size(word) for word in pair.words]
        if total := sum(sizes):
            points += [(total, 1 - sum(sizes[w] for w in ref) / total) for ref in pair.references]
    lengths, rates = np.array(points or [(1, 1)], dtype=float).T
    slope = np.polyfit(lengths, rates, 1)[0] if lengths.var() else 0.0
    intercept = rates.mean() - slope * lengths.mean()
    peak = intercept / (-2 * slope) if slope < 0 else np.inf
    return LengthFit(round(intercept, 5), round(slope, 6), int(min(lengths.max(), peak)))
