"""Train the model of sentence ends on punctuated text, with the punctuation taken off."""

import io
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from subshrink.errors import FileError
from subshrink.languages.choosing import language_for
from subshrink.languages.typography import CLOSERS
from subshrink.learning.corpus import names, read_lines, text_files
from subshrink.models import sentence_ends as model
from subshrink.storage import write_atomically

NOTHING, COMMA, STOP = range(3)

_KNOWN_WORDS, _KNOWN_ENDINGS = 6000, 200
_EMBEDDING, _HIDDEN = 24, 96
_BATCH, _RATE = 512, 0.004
_PLAIN_GAPS_USED = 0.4  # most gaps have no mark, and teach little
_HELD_OUT = 0.03  # the end of each file
_LONGEST_UNMARKED = 40  # words; a line with fewer marks than that was never punctuated
_FEWEST_WORDS = 100

Weights = dict[str, Any]


class PrecisionRecall(NamedTuple):
    """How well sentence starts are found in the held-out text, at a chance of one half."""

    precision: float
    recall: float


def train_sentence_ends(
    texts: Sequence[Path], output: Path, most_words: int, passes: int, seed: int
) -> PrecisionRecall:
    """Learn from up to `most_words` of each file, and save the model."""
    files = [list(islice(_marked_words(path), most_words)) for path in text_files(texts)]
    if sum(map(len, files)) < _FEWEST_WORDS:
        raise FileError(names(texts), "holds too little punctuated text; give more")
    known = _vocabulary(Counter(word for file in files for word, _ in file))
    rows = {word: row for row, word in enumerate(known)}
    around = model.windows(model.word_ids([word for file in files for word, _ in file], rows))
    marks = np.array([mark for file in files for _, mark in file])
    held = np.concatenate([np.arange(len(f)) >= (1 - _HELD_OUT) * len(f) for f in files])
    weights = _fitted(len(known), around, marks, ~held, passes, np.random.default_rng(seed))
    buffer = io.BytesIO()
    stored: Weights = {name: array.astype(np.float16) for name, array in weights.items()}
    vocabulary = np.frombuffer("\n".join(known).encode(), np.uint8)
    np.savez_compressed(buffer, version=model.VERSION, vocabulary=vocabulary, **stored)
    write_atomically(output, buffer.getvalue())
    odds = np.exp(model.forward(weights, around[held])[-1])
    guessed, true = 2 * odds[:, STOP] > odds.sum(axis=1), marks[held] == STOP
    found = (guessed & true).sum()
    return PrecisionRecall(found / max(1, guessed.sum()), found / max(1, true.sum()))


def _marked_words(path: Path) -> Iterator[tuple[str, int]]:
    """Each word with the mark before it. A line is text, or JSON with a "text"."""
    english = language_for("en")
    for number, line in enumerate(read_lines(path), 1):
        words = (_json_text(line, path, number) if ".jsonl" in path.suffixes else line).split()
        marks = sum(not word[-1].isalnum() for word in words)
        if len(words) > _LONGEST_UNMARKED * marks:
            continue
        mark = STOP
        for word, following in zip(words, [*words[1:], None], strict=False):
            if any(map(str.isalnum, word)):
                yield word, mark
                mark = NOTHING
            if english.ends_sentence(word, following):
                mark = STOP
            elif word.rstrip(CLOSERS).endswith(tuple(",;:—–-")):
                mark = max(mark, COMMA)


def _json_text(line: str, path: Path, number: int) -> str:
    try:
        return str(json.loads(line)["text"]) if line.strip() else ""
    except (ValueError, KeyError, TypeError) as error:
        raise FileError(str(path), 'needs a JSON object with a "text"', number) from error


def _vocabulary(written: Counter[str]) -> list[str]:
    forms: Counter[str] = Counter()
    for word, count in written.items():
        forms[model.spoken_form(word)] += count
    ranked = [form for form, _ in forms.most_common()]
    endings = Counter(map(model.ending, ranked[_KNOWN_WORDS:])).most_common(_KNOWN_ENDINGS)
    return [model.EDGE, model.UNKNOWN, *ranked[:_KNOWN_WORDS], *(name for name, _ in endings)]


def _fitted(
    known: int, around: Any, marks: Any, usable: Any, passes: int, random: np.random.Generator
) -> Weights:
    """Adam, at a rate that falls to nothing."""
    shapes = {
        "embeddings": (known, _EMBEDDING),
        "hidden": (2 * model.REACH * _EMBEDDING, _HIDDEN),
        "hidden_bias": (_HIDDEN,),
        "output": (_HIDDEN, 3),
        "output_bias": (3,),
    }
    weights = {n: random.normal(0, 0.07, shape).astype(np.float32) for n, shape in shapes.items()}
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.full_like(array, 1e-6) for name, array in weights.items()}
    batches = []
    for _ in range(passes):
        drawn = usable & ((marks != NOTHING) | (random.random(len(marks)) < _PLAIN_GAPS_USED))
        order = random.permutation(np.flatnonzero(drawn))
        batches += np.array_split(order, 1 + len(order) // _BATCH)
    for step, batch in enumerate(batches):
        rate = _RATE * (1 - step / len(batches))
        for name, gradient in _gradients(weights, around[batch], marks[batch]).items():
            # The tiny constants keep unused rows from decaying into slow subnormal numbers.
            means[name] += 0.1 * (gradient + 1e-20 - means[name])
            squares[name] += 0.005 * (gradient * gradient + 1e-12 - squares[name])
            weights[name] -= rate * means[name] / np.sqrt(squares[name])
    weights["output_bias"][NOTHING] -= np.log(_PLAIN_GAPS_USED)
    return weights


def _gradients(weights: Weights, around: Any, marks: Any) -> Weights:
    embedded, hidden, logits = model.forward(weights, around)
    error = np.exp(logits - logits.max(axis=1, keepdims=True))
    error /= error.sum(axis=1, keepdims=True)
    error[np.arange(len(marks)), marks] -= 1
    error /= len(marks)
    inner = (error @ weights["output"].T) * (hidden > 0)
    uses = sparse.csc_array(
        (np.ones(around.size, np.float32), around.ravel(), np.arange(around.size + 1)),
        shape=(len(weights["embeddings"]), around.size),
    )
    return {
        "embeddings": uses @ (inner @ weights["hidden"].T).reshape(around.size, -1),
        "hidden": embedded.T @ inner,
        "hidden_bias": inner.sum(axis=0),
        "output": hidden.T @ error,
        "output_bias": error.sum(axis=0),
    }
