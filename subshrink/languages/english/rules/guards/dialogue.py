"""Guards on self-corrections and answers."""

from collections.abc import Iterator
from itertools import pairwise

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import Clause, pins, words_of
from subshrink.languages.english.rules.guards.governing import find, to_next_pause
from subshrink.text.sentence import Sentence, Token

_CORRECTED_WORDS = 3
_ALSO_FILLERS = lexicon.phrases("i mean, actually, well, okay")


def repair(sentence: Sentence) -> Iterator[Clause]:
    """A speaker's correction stays.

    In "at five, no, six" the correction stays, and so does its signal while "five" does.
    """
    yield from pins(word for run in _swaps(sentence) for word in run)
    for run in find(sentence, lexicon.EDITING_TERMS):
        before = [token for token in sentence.content if token.word < run.start]
        is_set_off = run.start and not sentence.words[run.start - 1][-1].isalnum()
        if not (before and is_set_off and run.stop < len(sentence.words)):
            continue
        correction = to_next_pause(sentence, run.stop)
        tokens = [token for token in sentence.content if token.word in correction]
        is_ambiguous = sentence.cores[run.start : run.stop] in _ALSO_FILLERS
        if is_ambiguous and not _corrects(before, tokens):
            continue
        yield from pins(correction)
        corrected = words_of(before[-_CORRECTED_WORDS:])
        yield from (((before[-1].word,), (word,)) for word in (*corrected, *run))


def _swaps(sentence: Sentence) -> Iterator[range]:
    """Corrections with a weak signal: "left, er, right," and "Ann, not Ann, Sue"."""
    cores = sentence.cores
    if cores[0] == "actually" and len(cores) > 1:
        is_fragment = not any(token.is_verb for token in sentence.content)
        if is_fragment or cores[1:3] in lexicon.EDITING_TERMS:
            yield range(1)
    for last, token in pairwise(sentence.content):
        if not sentence.follows_pause(last.word + 1):
            continue
        segment = to_next_pause(sentence, token.word)
        if token.lower == "not" and cores[token.word + 1 : token.word + 2] == (cores[last.word],):
            yield range(last.word, min(len(cores), segment[-1] + 2))
        hesitates = token.word == last.word + 2 and cores[last.word + 1] in ("er", "uh", "um")
        is_short = len(segment) == 1 or token.tag == "CD"
        is_alone = is_short and token.tag[:2] == last.tag[:2] in ("NN", "CD", "JJ", "RB")
        if hesitates and is_alone and token.lower != last.lower:
            yield range(last.word, token.word + 1)


def _corrects(before: list[Token], after: list[Token]) -> bool:
    if not after or before[-1].dep == "intj":
        return False
    recent = before[-4:]
    is_alike = after[0].tag[:2] == before[-1].tag[:2] or after[0].lower in (t.lower for t in recent)
    has_clause = any(token.is_verb for token in before)
    is_bare_verb = has_clause and after[0].tag in ("VBD", "VBN", "VBG")  # "well, borrowed it"
    return is_alike or is_bare_verb or not any(token.is_verb for token in after)


def answer(sentence: Sentence) -> Iterator[Clause]:
    """ "Yes", "no" and other answers stay; so does the dash of a speaker who is cut off."""
    cores = sentence.cores
    if len(cores) > 1 and sentence.words[-1].endswith(("-", "—")):
        yield from pins(range(len(cores) - 1 - (not cores[-1]), len(cores)))
    for word, text in enumerate(cores):
        if text in lexicon.PLAIN_ANSWERS and cores[word + 1 : word + 2] != (text,):
            yield (), (word,)
    if cores[:2] == ("yeah", "right"):  # may be scorn, and then all that follows is too
        yield from pins(range(len(cores)))
    if sentence.follows_question and not sentence.written:
        if not sentence.words[-1].endswith("?"):
            yield (), tuple(range(len(cores)))  # an answer never goes whole
        for run in list(find(sentence, lexicon.ANSWERS))[:1]:
            if all(word in sentence.padded for word in range(run.start)):
                yield from pins(run)
