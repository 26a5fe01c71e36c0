"""The paper's constraint families, refined for speech and for readers who expect whole English."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules import grammar
from subshrink.languages.english.rules.grammar import (
    Clause,
    Family,
    needs,
    pin,
    pins,
    tied_to_head,
    together,
)
from subshrink.text.sentence import Sentence, Token

_SHARPENING = lexicon.words("late early later earlier shortly soon deep far")
_OPENS_QUOTE = re.compile(
    r"""["“(]*['‘](?!(?:em|cause|til|bout|tis|s|re|ve|m|ll|d|\d+s)\b)\w""", re.I
)
_PAIRS = {"(": ")", "[": "]", "“": "”", '"': '"'}


def modifier(sentence: Sentence) -> Iterator[Clause]:
    """Every word needs its head, and a noun keeps its article: no telegram style."""
    for token in sentence.content:
        head = sentence.head(token)
        if token.dep == "conj":
            yield needs(token, _first_conjunct(sentence, token))
        elif token.dep not in ("cc", "intj"):
            yield needs(token, head)
        if token.dep == "det":
            yield needs(head, token)
    for left, right in pairwise(sentence.content):
        if left.lower in _SHARPENING and right.dep == "prep" and right.index == left.index + 1:
            yield needs(left, right)  # "late on Sunday", which is often parsed as two phrases
    for run in sentence.padding:
        yield from (((a,), (b,)) for a in run for b in run)


def argument(sentence: Sentence) -> Iterator[Clause]:
    """A subject, object or auxiliary stays or goes with its verb."""
    return tied_to_head(sentence, grammar.SUBJECTS | grammar.OBJECTS | {"aux", "auxpass"})


def verb(sentence: Sentence) -> Iterator[Clause]:
    """The main word stays, be it a verb or not."""
    yield from grammar.verb(sentence)
    yield from (pin(token) for token in sentence.content if token.is_root and token.tag != "UH")


def introducer(sentence: Sentence) -> Iterator[Clause]:
    """As in the paper, but "that" may go from "she said that he left"."""
    for opener, others in grammar.introduced(sentence):
        others = [other for other in others if other.word not in sentence.padded]
        if others and not _is_optional_that(sentence, opener):
            yield (opener.word,), grammar.words_of(others)
            yield from (needs(other, opener) for other in others)
    yield from tied_to_head(sentence, ("pobj", "pcomp"))


def _is_optional_that(sentence: Sentence, token: Token) -> bool:
    clause = sentence.head(token)
    subjects = sentence.children(clause, *grammar.SUBJECTS)
    return (
        token.lower == "that"
        and clause.dep in ("ccomp", "relcl")
        and any(subject.index > token.index for subject in subjects)
    )


def coordination(sentence: Sentence) -> Iterator[Clause]:
    """A conjunction goes with what follows it, and a list keeps its last "and"."""
    for token in sentence.content:
        if token.dep == "preconj":
            yield from together(token, sentence.head(token))
        if token.dep != "cc" or token.index < sentence.head(token).index:
            continue
        before = sentence.head(token)
        first = _first_conjunct(sentence, before)
        later = [t for t in sentence.children(before, "conj") if t.index > token.index]
        if not later:
            yield from together(token, first)
            continue
        yield from together(token, later[0])
        if before != first and not sentence.children(sentence.head(before), "cc"):
            yield needs(before, later[0])
        if first.dep in grammar.SUBJECTS:  # else the verb would no longer agree
            yield needs(first, later[0])


def _first_conjunct(sentence: Sentence, token: Token) -> Token:
    while token.dep == "conj" and not token.is_root:
        token = sentence.head(token)
    return token


def bracket(sentence: Sentence) -> Iterator[Clause]:
    """What is bracketed or quoted goes whole or stays whole."""
    opened: list[Token] = []
    for token in sentence.tokens:
        if opened and token.text == _PAIRS[opened[-1].text]:
            first = opened.pop().word
            for word in range(first + 1, token.word + 1):
                yield from (((first,), (word,)), ((word,), (first,)))
        elif token.text in _PAIRS:
            opened.append(token)
    yield from (pin(token) for token in opened)
    yield from pins(_single_quote_edges(sentence.words))


def _single_quote_edges(words: Sequence[str]) -> list[int]:
    """The words that open or close a single quote.

    Single quotes look like apostrophes and cannot be paired safely, so their words stay.
    """
    openings = [n for n, word in enumerate(words) if _OPENS_QUOTE.match(word)]
    closing = r"['’]\W*$" if openings else r"[,.?!…-]['’]\W*$"
    return openings + [n for n, word in enumerate(words) if re.search(closing, word)]


def pronoun(sentence: Sentence) -> Iterator[Clause]:
    """A personal pronoun goes only with the word that governs it."""
    for token in sentence.content:
        if token.tag == "PRP" and not token.lower.endswith(("self", "selves")):
            yield needs(sentence.head(token), token)


REFINED: dict[str, Family] = grammar.LITERAL | {
    family.__name__: family
    for family in (modifier, argument, verb, introducer, coordination, bracket, pronoun)
}
