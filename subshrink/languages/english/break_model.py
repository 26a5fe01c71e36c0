"""The learned cost of a break between two English words: a small network, run with numpy.

Each word is the sum of a few embeddings. Two convolutions and a layer over the gap see four words
on each side of it, and give its cost as a line break and as a cue break.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from subshrink.errors import ModelError
from subshrink.languages.english.language import ENGLISH
from subshrink.languages.language import DATA
from subshrink.languages.typography import CLOSERS, OPENERS
from subshrink.text.sentence import core

FORMAT_VERSION = 1
SHIPPED = DATA / "en-breaks.npz"

# Each of a word's six features is a row of one table, in which the known words come last.
WORD, SUFFIX, SHAPE, ENDING, OPENING, STYLE = range(6)
_ENDINGS = ("", ",", ".", "?", "!", "…", "-", ":", "abbreviation", '"')
_SUFFIXES = 1024
FIRST_SHAPE = 0  # small letters, a capital, all capitals, digits
FIRST_ENDING = FIRST_SHAPE + 4
FIRST_OPENING = FIRST_ENDING + len(_ENDINGS)  # none, a quote or bracket, an ellipsis
FIRST_STYLE = FIRST_OPENING + 3  # plus CASED and PUNCTUATED, if the whole text is so
CASED, PUNCTUATED = 1, 2
FIRST_SUFFIX = FIRST_STYLE + 4
UNKNOWN = FIRST_SUFFIX + _SUFFIXES  # the known words follow it
_ALIKE = {";": ":", "—": "-", "–": "-"}


def features(words: Sequence[str], rows: Mapping[str, int]) -> np.ndarray:
    """Six rows of the table for each word. `rows` has those of the known words."""
    text = "".join(words)
    is_cased = not (text.islower() or text.isupper())
    found = []
    for word, following in zip(words, (*words[1:], None), strict=True):
        key, suffix, shape, ending, opening = _word_features(word)
        if ending == "." and not ENGLISH.ends_sentence(word, following):
            ending = "abbreviation"
        row = rows.get(key) or rows.get(key.rpartition("-")[2], UNKNOWN)
        shape = shape if is_cased or shape == 3 else 0
        found.append((row, suffix, shape, FIRST_ENDING + _ENDINGS.index(ending), opening, 0))
    table = np.array(found)
    is_punctuated = (table[:, ENDING] != FIRST_ENDING).any()
    table[:, STYLE] = FIRST_STYLE + CASED * is_cased + PUNCTUATED * is_punctuated
    return table


def rows_of(words: Sequence[str]) -> dict[str, int]:
    """Each known word's row of the table."""
    return {word: row for row, word in enumerate(words, UNKNOWN + 1)}


def word_key(word: str) -> str:
    """The form under which a word is known: its core, with all numbers alike."""
    key = core(word)
    return "0" if key[-1:].isdigit() else key


@lru_cache(maxsize=50_000)
def _word_features(word: str) -> tuple[str, int, int, str, int]:
    key, bare, inner = word_key(word), word.rstrip(CLOSERS), word.lstrip(OPENERS + ".…")
    suffix = FIRST_SUFFIX + zlib.crc32(key[-3:].encode("utf-8", "replace")) % _SUFFIXES
    shape = 3 if inner[:1].isdigit() else inner[:1].isupper() + (len(key) > 1 and word.isupper())
    ending = "…" if bare.endswith("..") else _ALIKE.get(bare[-1:], bare[-1:])
    if ending not in _ENDINGS:
        ending = '"' if word[-1] in '"”)' else ""
    opening = 2 if word[0] in ".…" else int(word[0] in OPENERS)
    return key, suffix, shape, ending, FIRST_OPENING + opening


@dataclass(frozen=True)
class BreakModel:
    """The known words' rows, and the network's weights by name."""

    rows: Mapping[str, int]
    weights: Mapping[str, np.ndarray]

    def costs(self, words: Sequence[str]) -> np.ndarray:
        """For a line break and a cue break before each word: nats more than after a sentence."""
        vectors = self.weights["table"][features(words, self.rows)].sum(axis=1)
        near = self._layer("near", vectors, 3)
        gaps = self._layer("gap", near + self._layer("far", near, 3), 4)
        return gaps @ self.weights["costs"] + self.weights["costs_bias"]

    def _layer(self, name: str, vectors: np.ndarray, span: int) -> np.ndarray:
        count, size = vectors.shape
        padded = np.zeros((count + span - 1, size), np.float32)
        padded[span // 2 : span // 2 + count] = vectors
        windows = np.concatenate([padded[n : n + count] for n in range(span)], axis=1)
        return np.maximum(windows @ self.weights[name] + self.weights[f"{name}_bias"], 0)


@cache
def load_break_model(path: Path = SHIPPED) -> BreakModel:
    """Read a model that `subshrink train breaks` wrote."""
    from zipfile import BadZipFile

    try:
        with np.load(path) as stored:
            arrays = dict(stored)
        version, words = int(arrays.pop("version")), arrays.pop("words").tobytes().decode().split()
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        raise ModelError(f"{path}: not a model of breaks; reinstall subshrink.") from error
    if version != FORMAT_VERSION:
        raise ModelError(f"{path}: only version {FORMAT_VERSION} is known; upgrade subshrink.")
    weights = {name: array.astype(np.float32) for name, array in arrays.items()}
    return BreakModel(rows_of(words), weights)
