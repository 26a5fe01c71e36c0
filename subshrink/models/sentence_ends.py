"""Guess where English speech would have its commas and full stops, from the words round each gap.

The model is one hidden layer over the embeddings of five words on either side.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from subshrink.errors import FileError

VERSION = 1
SHIPPED = Path(__file__).parent / "data" / "sentences" / "model.npz"
REACH = 5  # words on each side of a gap
EDGE, UNKNOWN = "<edge>", "<unknown>"

_NOT_SPOKEN = re.compile(r"^\W+|\W+$")


class Chances(NamedTuple):
    """That a writer would put a comma before a word, and that a sentence starts with it."""

    comma: float
    stop: float


def punctuation_chances(words: Sequence[str], path: Path = SHIPPED) -> list[Chances]:
    """The chances at the gap before each word. The words' case and punctuation are not used."""
    import numpy as np

    if not words:
        return []
    vocabulary, weights = _loaded(path)
    logits = forward(weights, windows(word_ids(words, vocabulary)))[-1]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances = (odds / odds.sum(axis=1, keepdims=True)).round(3)  # alike on every processor
    return [Chances(0.0, 1.0), *(Chances(*row) for row in chances[1:, 1:].tolist())]


def spoken_form(word: str) -> str:
    """The word as a recogniser writes it: in lower case, with no punctuation round it."""
    return re.sub(r"\d+", "0", _NOT_SPOKEN.sub("", word.lower().replace("’", "'")))


def ending(form: str) -> str:
    """What stands for a word that is too rare to be known."""
    return "-" + form[-2:]


def word_ids(words: Sequence[str], vocabulary: Mapping[str, int]) -> list[int]:
    """Each word's row of the embeddings."""
    forms = {word: spoken_form(word) for word in set(words)}
    ids = {
        word: vocabulary.get(form) or vocabulary.get(ending(form)) or vocabulary[UNKNOWN]
        for word, form in forms.items()
    }
    return [ids[word] for word in words]


def windows(ids: Sequence[int]) -> Any:
    """For the gap before each word, the ids of the words round it; row 0 is `EDGE`."""
    import numpy as np

    padded = np.pad(np.asarray(ids, np.int32), (REACH, REACH - 1))
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * REACH)


def forward(weights: Mapping[str, Any], around: Any) -> tuple[Any, Any, Any]:
    """The input, the hidden layer, and the logits of nothing, a comma and a stop."""
    embedded = weights["embeddings"][around].reshape(len(around), -1)
    hidden = (embedded @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    return embedded, hidden, hidden @ weights["output"] + weights["output_bias"]


@cache
def _loaded(path: Path) -> tuple[dict[str, int], dict[str, Any]]:
    import numpy as np

    with np.load(path) as file:
        arrays = dict(file)
    if arrays.pop("version", None) != VERSION:
        raise FileError(str(path), f"is not version {VERSION} of the model; train it again")
    known = arrays.pop("vocabulary").tobytes().decode().split("\n")
    weights = {name: array.astype(np.float32) for name, array in arrays.items()}
    return {word: row for row, word in enumerate(known)}, weights
