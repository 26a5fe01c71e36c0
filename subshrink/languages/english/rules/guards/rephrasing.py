"""The closed-class claims in some words, which a replacement or a rephrasing must keep."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from subshrink.languages.english import lexicon
from subshrink.languages.english.rewrites import number_value
from subshrink.text.sentence import core

_FIGURE = re.compile(r"\d[\d,.:/]*\d|\d")
_LIMITING = lexicon.words("almost nearly only too enough less least partly partially half")
_DOUBTING = lexicon.words("may might")


def changed_claims(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """The guards whose words are lost or gained. A word may stand in for another of its class."""
    old, new = Counter(_claims(before)), Counter(_claims(after))
    return sorted({guard for guard, _ in (old - new) + (new - old)})


def _claims(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    cores = tuple(map(core, words))
    for place, word in enumerate(cores):
        ahead = [cores[place : place + length] for length in range(1, 5)]
        if word in lexicon.NEGATIONS or word.endswith("n't") or word == "unable":
            yield "scope", ""
        if word in lexicon.HEDGES | _DOUBTING or not lexicon.HEDGING_PHRASES.isdisjoint(ahead):
            yield "hedge", ""
        if not lexicon.CONDITIONS.isdisjoint(ahead) and word != "than":
            yield "condition", ""
        if word in _LIMITING:
            yield "degree", ""
        if word in lexicon.CALENDAR - _DOUBTING:
            yield "number", word
        yield from (("number", figure.replace(",", "")) for figure in _FIGURE.findall(word))
        if (value := number_value((word,))) and word != "one":
            yield "number", str(value)
