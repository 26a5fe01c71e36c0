"""Train the model of which words of a message can go."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import log_softmax

from subshrink.errors import FileError
from subshrink.learning.judge.examples import is_held_out
from subshrink.learning.neural.examples import Example, read_examples
from subshrink.models.messages import FORMAT, SCALE, features
from subshrink.shortening.passages import raw_sentences
from subshrink.storage import write_atomically

_GRADES = 4  # keep, free, light, real
_LEAST_COUNT, _RIDGE = 6, 3.0


def train_messages(files: Sequence[Path], output: Path) -> float | None:
    """Write the model. Returns the share of held-out words that it rightly keeps or lets go."""
    examples = [e for path in files for e in read_examples(path)[0] if e.spans is not None]
    if not examples:
        raise FileError(str(files[0]), "has no marked line; see docs/training.md for the shape")
    held_out = [example for example in examples if is_held_out(example.doc)]
    rows, grades = _words([e for e in examples if not is_held_out(e.doc)] or examples)
    counts = Counter(name for row in rows for name in row)
    names = sorted(name for name, count in counts.items() if count >= _LEAST_COUNT or not name)
    weights = _fit(_table(rows, names), np.eye(_GRADES)[grades])
    stored = dict(zip(names, np.rint(SCALE * weights).astype(int).tolist(), strict=True))
    write_atomically(
        output, json.dumps(FORMAT | {"weights": stored}, separators=(",", ":")).encode()
    )
    if not held_out:
        return None
    rows, grades = _words(held_out)
    keeps = log_softmax(_table(rows, names) @ weights, axis=1)[:, 0] > np.log(0.5)
    return float(np.mean(keeps == (np.array(grades) == 0)))


def _words(examples: Sequence[Example]) -> tuple[list[dict[str, float]], list[int]]:
    rows: list[dict[str, float]] = []
    grades: list[int] = []
    for example in examples:
        sentences = [raw.normal for raw in raw_sentences(example.words)]
        rows += ({"": 1.0} | found for found in features(sentences))
        grades += example.word_grades
    return rows, grades


def _table(rows: Sequence[dict[str, float]], names: Sequence[str]) -> csr_matrix:
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (x, n, columns[k]) for n, row in enumerate(rows) for k, x in row.items() if k in columns
    ]
    amounts, *places = zip(*cells, strict=True)
    return csr_matrix((amounts, tuple(places)), shape=(len(rows), len(names)))


def _fit(table: csr_matrix, truth: np.ndarray) -> np.ndarray:
    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, _GRADES)
        logs = log_softmax(table @ weights, axis=1)
        slope = table.T @ (np.exp(logs) - truth) + _RIDGE * weights
        return -(logs * truth).sum() + _RIDGE * flat @ flat / 2, slope.ravel()

    start = np.zeros(table.shape[1] * _GRADES)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80})
    return found.x.reshape(-1, _GRADES)
