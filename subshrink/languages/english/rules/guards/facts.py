"""Guards on what the reader of a message or a news flash needs: when, where, how much, what."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS, Clause, pins, words_of
from subshrink.text.sentence import Sentence, Token

_FIGURE_OR_LINK = re.compile(r"\d|\w://|www\.|\w@\w|\w\.(?:com|org|net|gov|edu|co|io)\b|\w\.\w+/")
_LINK = re.compile(r"\w://|www\.|\w@\w|\w\.[a-z]{2,}\b")
_MONEY = re.compile(r"[$£€¥₹]\d")
_KEYWORD = re.compile(r"\b(?:[Rr]eply|[Tt]ext) (?:with )?[A-Z\d]+\b")
_SENDER = re.compile(
    r"\b(?:[Ii]t['’]s|[Tt]his is) [A-Z]|^[A-Z][\w ]* here\b"
    r"|\b(?:[Tt]hanks?|[Ww]elcome)\b.* (?:to|with|from|at|booking|choosing) [A-Z]"
)
_LONGEST_HEADING = 5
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
    yield from pins(_sender(sentence))
    for token in sentence.content:
        if _is_fact(sentence, token) and (message or _is_main(sentence, token)):
            yield from pins(words_of([token, *_told_of(sentence, token)]))
        head = sentence.head(token)
        is_place = token.dep in ("pobj", "conj") and token.tag == "NNP" and message
        if is_place and head.lower in _OF_PLACE and _is_main(sentence, token):
            yield from pins(words_of([token, head]))


def fact_words(sentence: Sentence) -> list[int]:
    """The words that are dates, times, amounts, codes or links."""
    return [token.word for token in sentence.content if _is_fact(sentence, token)]


def main_sentences(sentences: Sequence[Sentence]) -> set[int]:
    """Those that may not go whole: the first with a fact, an order, a link, a sum, a code.

    Nor may an opening that says who is writing.
    """
    tests: tuple[Callable[[Sentence], object], ...] = (
        _sender,
        fact_words,
        _is_order,
        lambda s: any(map(_LINK.search, s.words)),
        lambda s: any(map(_MONEY.search, s.words)),
        lambda s: any(map(_CODE.search, s.words)),
        lambda s: bool(_KEYWORD.search(" ".join(s.words))),
    )
    firsts = (next((n for n, s in enumerate(sentences) if test(s)), None) for test in tests)
    return {first for first in firsts if first is not None}


def _sender(sentence: Sentence) -> range:
    """The words with which a message opens by saying who is writing: "it's Oona"."""
    found = (
        sentence.in_message and sentence.opens_passage and _SENDER.search(" ".join(sentence.words))
    )
    if not found:
        return range(0)
    start = found.string.count(" ", 0, found.start())
    rest = sentence.words[start + len(found[0].split()) :]
    name = list(takewhile(lambda word: word[0].isupper(), rest))
    return range(start, len(sentence.words) - len(rest) + len(name))


def _is_fact(sentence: Sentence, token: Token) -> bool:
    is_day = token.lower in _DAYS and token.tag != "MD" and not token.is_verb
    is_count = token.tag == "CD" and token.lower != "one"
    ahead = sentence.cores[max(0, token.word - 1) : token.word + 2]  # "next week", from either word
    is_day = is_day or any(a in _POINTING and b in lexicon.TIMES for a, b in pairwise(ahead))
    return is_day or is_count or bool(_FIGURE_OR_LINK.search(sentence.words[token.word]))


def _told_of(sentence: Sentence, fact: Token) -> list[Token]:
    """What a fact tells of, and the words between: "card ending in 2208", "the next two"."""
    found = [t for t in sentence.content if t.word == fact.word - 1 and t.lower in _POINTING]
    chain = list(takewhile(lambda t: not t.is_verb or t.dep == "acl", sentence.ancestors(fact)))
    nouns = [place for place, token in enumerate(chain) if token.is_noun]
    return found + chain[: nouns[0] + 1] if nouns else found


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
