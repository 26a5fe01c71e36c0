"""Examples as padded tensors."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from subshrink.learning.neural.examples import Example, unpunctuated
from subshrink.models.neural.encoder_input import LONGEST_SPAN, WordEncoder

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
torch.backends.cuda.enable_cudnn_sdp(False)  # with it, training on an H100 ended in NaN
GRADES = 4  # keep, free, light, real
_UNPUNCTUATED_SHARE = 0.1


@dataclass
class Targets:
    """Probabilities; a row of zeros teaches nothing."""

    grades: torch.Tensor  # line, word, grade
    spans: torch.Tensor  # line, first word, length - 1, grade
    drops: torch.Tensor  # line, word, task, (kept, dropped)
    states: torch.Tensor | None = None  # line, word, unit: of the teacher that was thinned


def varied(example: Example, chance: random.Random) -> Example:
    """The example as it is or, by chance, without its punctuation."""
    is_bare = chance.random() < _UNPUNCTUATED_SHARE and not example.is_message
    return unpunctuated(example) if is_bare else example


def grouped(
    examples: Sequence[Example], size: int, encoder: WordEncoder, chance: random.Random
) -> list[list[Example]]:
    """Groups of like length, which waste little padding."""
    ordered = sorted(examples, key=lambda e: len(encoder.encode(e.words).pieces) + chance.random())
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def inputs_of(group: Sequence[Example], encoder: WordEncoder) -> list[torch.Tensor]:
    """The group's encoded words and attention mask, as padded tensors."""
    encoded = [encoder.encode(example.words, example.is_message) for example in group]
    columns = [*zip(*encoded, strict=True), [[1] * len(line.pieces) for line in encoded]]
    tensors = []
    for rows in columns:
        padded = np.zeros((len(rows), max(map(len, rows))), np.int64)
        for line, row in enumerate(rows):
            padded[line, : len(row)] = row
        tensors.append(torch.from_numpy(padded).to(DEVICE))
    return tensors


def targets_of(group: Sequence[Example], tasks: int) -> Targets:
    """The group's word grades, span grades and drops, as padded tensors."""
    shape = (len(group), max(len(example.words) for example in group))
    grades = np.zeros((*shape, GRADES), np.float16)
    spans = np.zeros((*shape, LONGEST_SPAN, GRADES), np.float16)
    drops = np.zeros((*shape, tasks, 2), np.float16)
    one_hot = np.eye(GRADES)
    for line, example in enumerate(group):
        count = len(example.words)
        if example.spans is not None:
            grades[line, :count] = one_hot[example.word_grades]
            spans[line, :count] = one_hot[_run_grades(example)] * _in_line(count)[..., None]
        if example.dropped is not None:
            drops[line, :count, example.task] = [(1 - share, share) for share in example.dropped]
    return Targets(*(torch.from_numpy(array).to(DEVICE) for array in (grades, spans, drops)))


def _in_line(count: int) -> np.ndarray:
    return np.arange(count)[:, None] + np.arange(LONGEST_SPAN) < count


def _run_grades(example: Example) -> np.ndarray:
    """A run of words can go if marked spans tile it, at the grade of the dearest of them."""
    table = np.zeros((len(example.words), LONGEST_SPAN), int)
    spans = sorted(example.spans or ())
    for origin in {start for start, _, _ in spans}:
        reached = {origin: 0}
        for start, stop, grade in spans:
            if start in reached and stop - origin <= LONGEST_SPAN:
                reached[stop] = min(reached.get(stop, GRADES), max(reached[start], grade))
                table[origin, stop - origin - 1] = reached[stop]
    return table
