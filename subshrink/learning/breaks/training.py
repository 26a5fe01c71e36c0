"""Fit the break network, measure it, and store it."""

import io
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from subshrink.languages.english import break_model as model
from subshrink.languages.english.boundaries import ends_sentence
from subshrink.learning.breaks.examples import LINE, BreakExample
from subshrink.learning.breaks.network import BreakNetwork
from subshrink.storage import write_atomically

_LEAST_COUNT = 4  # of a known word
_LONGEST_RUN = 40  # words
_BATCH_WORDS = 600
_LEARNING_RATE, _WEIGHT_DECAY = 0.006, 0.15
_CHOICE_WEIGHT = 6.0  # a subtitler's break, against one word's labels
_GRADE_WEIGHT = 0.5  # each of a graded gap's four odds, against one word's labels
_UNKNOWN_SHARE = 0.04  # of words
_CASELESS, _UNPUNCTUATED = (0.0, 0.25), (0.11, 0.29)  # ranges of one draw, so most are both
_SENTENCE_ENDS = 500  # that set the zero of the costs


class _Batch(NamedTuple):
    features: torch.Tensor
    labels: torch.Tensor
    kinds: torch.Tensor
    places: torch.Tensor  # -1 where no break was chosen
    leans: torch.Tensor
    grades: torch.Tensor  # -1 where a gap has none


@dataclass(frozen=True)
class Trained:
    """A fitted network with its known words."""

    network: BreakNetwork
    words: list[str]
    sentence_end_costs: np.ndarray  # the medians, for a line and for a cue


def train(examples: Sequence[BreakExample], passes: int, seed: int, progress: bool) -> Trained:
    """Learn the subtitlers' breaks, the graded gaps and the parser's labels together."""
    torch.manual_seed(seed)
    shuffler = random.Random(seed)
    counts = Counter(model.word_key(w) for e in examples if e.kind == LINE for w in e.words)
    words = [word for word, count in counts.most_common() if word and count >= _LEAST_COUNT]
    columns = zip(*{labels for example in examples for labels in example.labels}, strict=True)
    classes = [{name: n for n, name in enumerate(sorted(set(column)))} for column in columns]
    network = BreakNetwork(len(words), list(map(len, classes)))
    groups = _by_length(examples, model.rows_of(words), classes)
    prices = [network.balance, network.steps]
    optimiser = torch.optim.AdamW(
        [
            {"params": [p for p in network.parameters() if all(p is not q for q in prices)]},
            {"params": prices, "weight_decay": 0.0},
        ],
        weight_decay=_WEIGHT_DECAY,
        fused=True,
    )
    for done in tqdm(range(passes), unit="pass", disable=None if progress else True):
        batches = [(group, rows) for group in groups for rows in _shuffled_rows(group)]
        shuffler.shuffle(batches)
        for step, (group, rows) in enumerate(batches):
            for settings in optimiser.param_groups:
                settings["lr"] = _LEARNING_RATE * (1 - (done + step / len(batches)) / passes)
            optimiser.zero_grad()
            _loss(network, _Batch(*(column[rows] for column in group))).backward()
            optimiser.step()
    network.eval()
    fitted = model.BreakModel(model.rows_of(words), network.arrays())
    ends = (
        fitted.costs(example.words)[place]
        for example in examples
        for place, word in enumerate(example.words[:-1], 1)
        if example.kind == LINE and ends_sentence(word, example.words[place])
    )
    return Trained(network, words, np.median(list(islice(ends, _SENTENCE_ENDS)) or [[0, 0]], 0))


def agreement(trained: Trained, examples: Sequence[BreakExample], kind: int) -> tuple[int, int]:
    """How many breaks of this kind the network puts where the subtitler did, and of how many."""
    chosen = [example for example in examples if example.kind == kind and example.place]
    same = total = 0
    for batch in _by_length(chosen, model.rows_of(trained.words), []):
        with torch.no_grad():
            gaps = trained.network(batch.features)
            costs = trained.network.break_costs(gaps, batch.kinds, batch.leans)
        same, total = same + int((costs.argmin(1) == batch.places).sum()), total + len(gaps)
    return same, total


def _by_length(
    examples: Sequence[BreakExample], rows: dict[str, int], classes: Sequence[dict[str, int]]
) -> list[_Batch]:
    alike = defaultdict(list)
    for example in examples:
        if len(example.words) > 1 and (example.place is None or len(example.words) <= _LONGEST_RUN):
            alike[min(len(example.words), _LONGEST_RUN)].append(example)
    numbers = {
        labels: [known[name] for known, name in zip(classes, labels, strict=False)]
        for labels in {labels for example in examples for labels in example.labels}
    }
    return [
        _Batch(
            torch.from_numpy(np.stack([model.features(e.words[:size], rows) for e in group])),
            torch.from_numpy(np.array([[numbers[own] for own in e.labels[:size]] for e in group])),
            torch.tensor([e.kind for e in group]),
            torch.tensor([e.place or -1 for e in group]),
            torch.from_numpy(np.array([e.leans() if e.place else [0] * size for e in group], "f")),
            torch.tensor(
                [[-1, *map(int, e.grades[: size - 1])] if e.grades else [-1] * size for e in group]
            ),
        )
        for size, group in sorted(alike.items())
    ]


def _shuffled_rows(group: _Batch) -> Sequence[torch.Tensor]:
    count, length = group.leans.shape
    return torch.randperm(count).tensor_split(-(-count * length // _BATCH_WORDS))


def _loss(network: BreakNetwork, batch: _Batch) -> torch.Tensor:
    gaps = network(_roughened(batch.features))
    costs = network.break_costs(gaps, batch.kinds, batch.leans)
    loss = _CHOICE_WEIGHT * functional.cross_entropy(
        -costs, batch.places, ignore_index=-1, reduction="sum"
    )
    is_graded = batch.grades >= 0
    odds = network.grade_odds(gaps[is_graded])
    is_below = batch.grades[is_graded][:, None, None] < torch.tensor([1, 2])
    loss = loss + _GRADE_WEIGHT * functional.binary_cross_entropy_with_logits(
        odds, is_below.float().expand_as(odds), reduction="sum"
    )
    guesses = network.labels(gaps.flatten(0, 1)).split(network.label_counts, dim=1)
    for guess, labels in zip(guesses, batch.labels.flatten(0, 1).T, strict=True):
        loss = loss + functional.cross_entropy(guess, labels, reduction="sum") / len(guesses)
    return loss / _BATCH_WORDS


def _roughened(features: torch.Tensor) -> torch.Tensor:
    """Some runs as a captioner or a recogniser would give them, and some words as unknown."""
    draw = torch.rand(len(features))
    caseless, unpunctuated = (
        (low <= draw) & (draw < high) for low, high in (_CASELESS, _UNPUNCTUATED)
    )
    style = features[..., model.STYLE] - model.FIRST_STYLE
    style[caseless] &= ~model.CASED
    style[unpunctuated] &= ~model.PUNCTUATED
    features[..., model.STYLE] = model.FIRST_STYLE + style
    shapes = features[..., model.SHAPE]
    shapes[caseless[:, None] & (shapes < 3)] = model.FIRST_SHAPE
    features[unpunctuated, :, model.ENDING] = model.FIRST_ENDING
    features[unpunctuated, :, model.OPENING] = model.FIRST_OPENING
    features[..., model.WORD][torch.rand(features.shape[:2]) < _UNKNOWN_SHARE] = model.UNKNOWN
    return features


def save(trained: Trained, path: Path) -> None:
    """Write the model, with its costs counted from those of a typical sentence end."""
    arrays = trained.network.arrays()
    arrays["costs_bias"] = arrays["costs_bias"] - trained.sentence_end_costs
    stored: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays.items()}
    words = np.frombuffer(" ".join(trained.words).encode("utf-8", "replace"), np.uint8)
    buffer = io.BytesIO()
    np.savez_compressed(buffer, version=model.FORMAT_VERSION, words=words, **stored)
    write_atomically(path, buffer.getvalue())
