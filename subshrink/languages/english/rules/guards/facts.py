"""Guards on what the reader of a message or a news flash needs: when, where, how much, what."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS, Clause, pins, words_of
from subshrink.text.sentence import Sentence, Token

_FIGURE_OR_LINK = re.compile(r"\d|\w://|www\.|\w@\w|\w\.(?:com|org|net|gov|edu|co|io)\b|\w\.\w+/")
_LINK = re.compile(r"\w://|www\.|\w@\w|\w\.[a-z]{2,}\b")
_MONEY = re.compile(r"[$£€¥₹]\d")
_KEYWORD = re.compile(r"\b(?:[Rr]eply|[Tt]ext) (?:with )?[A-Z\d]+\b")
_LONGEST_HEADING = 5
_OBLIGING = lexicon.words("must need needs should required")
_DAYS = lexicon.CALENDAR | lexicon.words("today tomorrow tonight yesterday noon midnight weekend")
_POINTING = lexicon.words("this next last")
_SAYING = lexicon.words("say says said tell tells told")
_CODE = re.compile(r"\d{5}|\b[A-Z]+-?\d{3}")
_SUBORDINATE = lexicon.words("advcl relcl acl appos parataxis")
_OF_PLACE = lexicon.words("at in to from between on near and")
_READER = lexicon.words("you your you're you'll you've yours please we our us we're")


def is_message(sentences: Sequence[Sentence]) -> bool:
    """Whether the text speaks to its reader, as a notice does and a news sentence does not."""
    is_quoted = any(mark in word for s in sentences for word in s.words for mark in '"“`')
    addresses = any(not _READER.isdisjoint(s.cores) or _is_order(s) for s in sentences)
    return len(sentences) > 1 or (addresses and not is_quoted)


def facts(sentence: Sentence, message: bool) -> Iterator[Clause]:
    """Dates, times, amounts, codes and links stay: in news, those of the main clause."""
    opening = sentence.words[:_LONGEST_HEADING] if message and sentence.opens_passage else ()
    if colons := [word for word, text in enumerate(opening) if text.endswith(":")]:
        yield from pins(range(colons[0] + 1))  # "Product recall:"
    for token in sentence.content:
        if _is_fact(sentence, token) and (message or _is_main(sentence, token)):
            yield from pins(words_of([token]))
        head = sentence.head(token)
        is_place = token.dep in ("pobj", "conj") and token.tag == "NNP" and message
        if is_place and head.lower in _OF_PLACE and _is_main(sentence, token):
            yield from pins(words_of([token, head]))


def main_sentences(sentences: Sequence[Sentence]) -> set[int]:
    """Those that may not go whole: the first with a fact, an order, a link, a sum, a code."""
    tests = (
        lambda s: any(_is_fact(s, token) for token in s.content),
        _is_order,
        lambda s: any(map(_LINK.search, s.words)),
        lambda s: any(map(_MONEY.search, s.words)),
        lambda s: any(map(_CODE.search, s.words)),
        lambda s: bool(_KEYWORD.search(" ".join(s.words))),
    )
    firsts = (next((n for n, s in enumerate(sentences) if test(s)), None) for test in tests)
    return {first for first in firsts if first is not None}


def is_binding(sentence: Sentence) -> bool:
    """Whether a sentence tells its reader what to do, what not to count on, or on what terms."""
    is_conditional = any((word,) in lexicon.CONDITIONS for word in sentence.cores)
    words = {token.lower for token in sentence.content}
    return is_conditional or _is_order(sentence) or bool(words & (lexicon.NEGATIONS | _OBLIGING))


def _is_fact(sentence: Sentence, token: Token) -> bool:
    is_day = token.lower in _DAYS and token.tag != "MD" and not token.is_verb
    is_count = token.tag == "CD" and token.lower != "one"
    ahead = sentence.cores[max(0, token.word - 1) : token.word + 2]  # "next week", from either word
    is_day = is_day or any(a in _POINTING and b in lexicon.TIMES for a, b in pairwise(ahead))
    return is_day or is_count or bool(_FIGURE_OR_LINK.search(sentence.words[token.word]))


def _is_main(sentence: Sentence, token: Token) -> bool:
    """Whether the token belongs to the main statement.

    Not in a subordinate clause or an aside, nor the day on which something was merely said.
    """
    chain = (token, *sentence.ancestors(token))
    verb = next((t for t in chain if t.is_verb), token)
    is_dateline = token.lower in _DAYS and verb.lower in _SAYING
    return not is_dateline and _SUBORDINATE.isdisjoint(t.dep for t in chain)


def _is_order(sentence: Sentence) -> bool:
    if sentence.cores[0] in ("thank", "have", "enjoy", "see"):  # a courtesy
        return False
    return any(
        token.is_root and token.tag == "VB" and not sentence.children(token, *SUBJECTS)
        for token in sentence.content
    )
