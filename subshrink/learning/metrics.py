"""How a compression compares with a reference."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence

from subshrink.learning.decoding import word_size
from subshrink.learning.pairs import parse_texts
from subshrink.text.sentence import Sentence, core

Relation = tuple[str, str, str]  # (label, head, dependent)


def f_score(shared: int, found: int, wanted: int) -> float:
    """The F-score of `found` items against `wanted` ones, of which `shared` are in both."""
    return 2 * shared / (found + wanted) if found + wanted else 1.0


def overlap_f(found: Counter, wanted: Counter) -> float:
    """The F-score of one multiset against another."""
    return f_score((found & wanted).total(), found.total(), wanted.total())


def kept_places(words: Sequence[str], dropped: Collection[int]) -> set[int]:
    """The places of the kept words, punctuation aside."""
    return {place for place, word in enumerate(words) if word_size(word) and place not in dropped}


def kept_word_f(words: Sequence[str], dropped: Collection[int], wanted: Collection[int]) -> float:
    """The F-score of the kept words against those that the reference keeps."""
    found, reference = kept_places(words, dropped), kept_places(words, wanted)
    return f_score(len(found & reference), len(found), len(reference))


def rouge_n(found: Sequence[str], wanted: Sequence[str], order: int) -> float:
    """ROUGE-N F1 on lower-case words, without stemming."""

    def ngrams(words: list[str]) -> Counter[Hashable]:
        return Counter(tuple(words[at : at + order]) for at in range(len(words) - order + 1))

    one, other = _cores(found), _cores(wanted)
    if max(len(one), len(other)) < order:
        return float(one == other)
    return overlap_f(ngrams(one), ngrams(other))


def rouge_l(found: Sequence[str], wanted: Sequence[str]) -> float:
    """ROUGE-L F1, from the longest common subsequence."""
    one, other = _cores(found), _cores(wanted)
    row = [0] * (len(other) + 1)
    for word in one:
        above, row = row, [0]
        for place, mate in enumerate(other):
            row.append(above[place] + 1 if word == mate else max(above[place + 1], row[-1]))
    return f_score(row[-1], len(one), len(other))


def _cores(words: Sequence[str]) -> list[str]:
    return [stem for stem in map(core, words) if stem]


def relations(sentence: Sentence) -> Counter[Relation]:
    """Count the sentence's (relation, head, dependent) triples, without punctuation."""
    return Counter(
        (token.dep, "" if token.is_root else sentence.head(token).lower, token.lower)
        for token in sentence.tokens
        if not token.is_punctuation
    )


class RelationScorer:
    """The F-score between two texts' parses. Each distinct text is parsed once."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], Counter[Relation]] = {(): Counter()}

    def prepare(self, texts: Iterable[tuple[str, ...]]) -> None:
        """Parse these in one batch, which is much quicker than singly."""
        if new := [words for words in dict.fromkeys(texts) if words not in self._known]:
            self._known.update(zip(new, map(relations, parse_texts(new)), strict=True))

    def f_score(self, found: tuple[str, ...], wanted: tuple[str, ...]) -> float:
        self.prepare([found, wanted])
        return overlap_f(self._known[found], self._known[wanted])


def wilcoxon(one: Sequence[float], other: Sequence[float]) -> float:
    """The two-sided p-value of the paired signed-rank test."""
    from scipy.stats import wilcoxon as signed_rank

    differences = [round(a - b, 9) for a, b in zip(one, other, strict=True)]
    return float(signed_rank(differences).pvalue) if any(differences) else 1.0
