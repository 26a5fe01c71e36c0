"""The lm model: the n-gram log-probability of the kept words, as KenLM computes it."""

import bz2
import gzip
import lzma
import math
import re
import shutil
import tempfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from subshrink.errors import ModelError
from subshrink.models.published.model_file import check_version, shipped
from subshrink.models.published.ngram_tokens import normal_form, split_word, without_closing
from subshrink.models.scorer import Scores
from subshrink.program.paths.scores import PathScores
from subshrink.text.sentence import Sentence, core

FLOOR = 0.4  # the share of words kept at free length; a language model alone would keep one
ARPA_MARK = "# subshrink lm, format version "

_IMPOSSIBLE = -999.0  # some toolkits write minus infinity, which the program cannot weigh
_UNPACKERS: dict[bytes, Callable[..., Any]] = {
    b"\xfd7zXZ": lzma.open,
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
}


class LanguageModel:
    """A KenLM model that gives the probability of each compression of a sentence."""

    def __init__(self, model: Any, new_state: Callable[[], Any]) -> None:
        self.kenlm, self._new_state = model, new_state

    def tokens(self, word: str) -> list[str]:
        """The word in the model's own spelling, since a user's model may keep case or "don't"."""
        spellings = [self._known(token) for token in split_word(word)]
        if None in spellings and (whole := self._known(core(word))):
            return [whole]
        return [spelling or "<unk>" for spelling in spellings]

    def paths(self, words: Sequence[str]) -> PathScores:
        """The log10 probability of every compression.

        KenLM's state forgets a word once no n-gram can use it. Pairs of words that leave the same
        state share one node, so the lattice has far fewer steps than there are triples.
        """
        *spelled, ending = self._spell(words)
        score, new_state = self.kenlm.BaseScore, self._new_state
        states, last_word = [new_state()], [-1]
        self.kenlm.BeginSentenceWrite(states[0])
        columns = []
        for word, tokens in enumerate([*spelled, ending]):
            reached: dict[Any, int] = {}
            worths, afters = [], []
            for state in states:
                worth = 0.0
                for token in tokens:
                    before, state = state, new_state()
                    worth += score(before, token, state)
                worths.append(worth)
                afters.append(reached.setdefault(state, len(states) + len(reached)))
            columns.append((worths, afters))
            if word < len(words):
                states += reached
                last_word += [word] * len(reached)
        steps = np.zeros((len(states), len(columns)))
        after = np.zeros(steps.shape, dtype=np.int32)
        for word, (worths, afters) in enumerate(columns):
            steps[: len(worths), word], after[: len(afters), word] = worths, afters
        return PathScores(np.array(last_word), np.maximum(steps, _IMPOSSIBLE), after)

    def _spell(self, words: Sequence[str]) -> list[list[str]]:
        """The tokens of each word, and last those that end any compression."""
        spelled = [self.tokens(word) for word in words]
        closing: list[str] = []
        if words and len(pieces := split_word(words[-1])) == len(spelled[-1]):
            cut = without_closing(pieces)
            spelled[-1], closing = spelled[-1][:cut], spelled[-1][cut:]
        return [*spelled, [*closing, "</s>"]]

    def _known(self, token: str) -> str | None:
        if not token.isprintable():
            return None
        forms = (token, token.lower(), normal_form(token), token.upper())
        return next((form for form in forms if form in self.kenlm), None)


class LanguageModelScorer:
    """Scores compressions by their probability, with a floor on their length."""

    def __init__(self, model: LanguageModel) -> None:
        self.model = model

    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        lattices = (self.model.paths(sentence.words) for sentence in sentences)
        return [
            Scores(path=replace(p, floor=math.ceil(round(FLOOR * p.size, 6)))) for p in lattices
        ]


@lru_cache(maxsize=2)  # lm and sig share one model
def load_language_model(path: Path | None) -> LanguageModel:
    """Load the shipped language model, or the ARPA or KenLM file at `path`."""
    try:
        import kenlm
    except ImportError as error:
        raise ModelError(
            "the lm and sig models need the kenlm package, which builds only on Python 3.12 or "
            "older and not on Windows. Run: pip install kenlm, or choose another --model."
        ) from error
    path = path or shipped("lm")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        with tempfile.TemporaryDirectory(prefix="subshrink-") as folder:
            plain = _unpacked(path, Path(folder))
            if mark := re.match(rb"%s(\d+)" % ARPA_MARK.encode(), _opening(plain)):
                check_version(path, int(mark[1]))
            return LanguageModel(kenlm.Model(str(plain), config), kenlm.State)
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or "damaged, or neither ARPA nor a KenLM binary"
        raise ModelError(
            f"{path}: the language model cannot be read ({reason}). "
            "Restore it, or make one with: subshrink train lm"
        ) from error


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(64)


def _unpacked(path: Path, folder: Path) -> Path:
    """The path of the model as a plain file, unpacked into `folder` if need be.

    KenLM unpacks a file itself only if it was built with the right headers.
    """
    opening = _opening(path)
    for magic, unpack in _UNPACKERS.items():
        if opening.startswith(magic):
            plain = folder / "model.arpa"
            with unpack(path, "rb") as source, plain.open("wb") as target:
                shutil.copyfileobj(source, target, 1 << 20)
            return plain
    return path
