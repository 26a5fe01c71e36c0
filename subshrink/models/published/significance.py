"""The sig model: the language model, with a bonus for nouns and verbs that matter."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from subshrink.models.published.language_model import LanguageModel, load_language_model
from subshrink.models.published.model_file import open_model, shipped, write_model
from subshrink.models.scorer import Scores
from subshrink.text.sentence import Sentence, Token, core

_CLAUSES = frozenset(
    ("advcl", "ccomp", "xcomp", "relcl", "acl", "csubj", "csubjpass", "pcomp", "parataxis")
)
_ZIP = b"PK"


def is_topical(token: Token) -> bool:
    """Whether the token is a noun or a verb."""
    return (token.is_noun or token.tag.startswith("VB")) and not token.is_punctuation


def clause_level(sentence: Sentence, token: Token) -> int:
    """How many clauses lie above the token. As in the paper, the sentence and its main clause
    count as two."""
    line = [token, *sentence.ancestors(token)]
    return 2 + sum(member.dep in _CLAUSES for member in line)


@dataclass(frozen=True)
class CorpusCounts:
    """How often nouns and verbs occur in a corpus, which tells how rare each is."""

    words: Mapping[str, int]
    topical: int  # of all nouns and verbs together

    def significance(self, sentence: Sentence, document: Mapping[str, int]) -> np.ndarray:
        """For each word, (l / N) · f · log(Fa / F) summed over the nouns and verbs in it."""
        levels = [clause_level(sentence, token) for token in sentence.tokens]
        deepest = max(levels, default=1)
        scores = np.zeros(len(sentence.words))
        for token, level in zip(sentence.tokens, levels, strict=True):
            if is_topical(token):
                said = max(1, document.get(sentence.cores[token.word], 0))
                rarity = math.log10(self.topical / self.words.get(core(token.text), 1))
                scores[token.word] += level / deepest * said * max(0.0, rarity)
        return scores


@dataclass(frozen=True)
class SignificanceScorer:
    """Scores compressions by their probability plus their words' significance."""

    model: LanguageModel
    corpus: CorpusCounts
    weight: float  # the paper's λ

    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        scores = []
        for sentence in sentences:
            bonus = self.weight * self.corpus.significance(sentence, counts)
            scores.append(Scores(path=self.model.paths(sentence.words).with_bonus(bonus)))
        return scores

    def save(self, path: Path, language_model: Path | None, training: Mapping[str, Any]) -> None:
        """Write the model to `path`.

        The language model is named, not copied: by a relative path if it lies beside this.
        """
        named = language_model and language_model.resolve()
        if named and named.is_relative_to(path.resolve().parent):
            named = named.relative_to(path.resolve().parent)
        settings = {
            "weight": self.weight,
            "language_model": named and str(named),
            "topical": self.corpus.topical,
            "training": training,
        }
        words = np.frombuffer("\n".join(self.corpus.words).encode(), dtype=np.uint8)
        counts = np.array(list(self.corpus.words.values()), dtype=np.int64)
        write_model(path, "sig", settings, {"words": words, "counts": counts})


def load_significance(path: Path | None) -> SignificanceScorer:
    """A trained sig model, or a bare language model with the shipped counts and weight."""
    bare = path is not None and not _is_zip(path)
    source = shipped("sig") if bare or path is None else path
    with open_model(source, "sig") as (header, arrays):
        words = arrays["words"].tobytes().decode().splitlines()
        counts = dict(zip(words, map(int, arrays["counts"].tolist()), strict=True))
        corpus, weight = CorpusCounts(counts, int(header["topical"])), float(header["weight"])
        if min([corpus.topical, *counts.values()]) < 1 or not math.isfinite(weight):
            raise ValueError("impossible counts or weight")
        named = header["language_model"] and source.parent / header["language_model"]
    return SignificanceScorer(load_language_model(path if bare else named or None), corpus, weight)


def _is_zip(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_ZIP)) == _ZIP
    except OSError:
        return False  # the language model's loader says what is wrong
