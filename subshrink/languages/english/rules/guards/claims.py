"""Guards on how much is claimed: negation, degree, hedges, conditions and numbers."""

import re
from collections.abc import Iterator

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS, Clause, needs, pins, words_of
from subshrink.languages.english.rules.guards.governing import (
    find,
    hold,
    scope_of,
    telling,
    to_next_pause,
    token_of,
)
from subshrink.text.sentence import Sentence, Token

_OBLIGING = lexicon.words("must should may shall required allowed eligible")
_CLOCK_TIME = re.compile(r"noon|midday|midnight|o'clock|(?:\d+(?:[:.]\d\d)?)?[ap]\.?m|\d+:\d\d")
_LONGEST_ATTRIBUTION = 4
_PERIODS = lexicon.inflected("second minute hour day night week month year decade")
_SHARING = lexicon.words("per each apiece ago between combined altogether")
_DRAW_A_NEGATION = lexicon.DEGREES - {"any"} | lexicon.words(
    "always all because necessarily entirely completely very quite exactly again anymore until"
)
_DAYS = lexicon.CALENDAR | lexicon.words("tomorrow yesterday")


def scope(sentence: Sentence) -> Iterator[Clause]:
    """Negative words, and what they fall on: the next word, a verb, "always", "because"."""
    for token in _negatives(sentence):
        denied = telling(sentence, scope_of(sentence, token))
        focus = [word for word in denied if sentence.cores[word] in _DRAW_A_NEGATION]
        yield from hold(sentence, token, [token.word, *denied[:2], *focus])
        if token.lower == "not" and token.word:  # "certainly not", "the blue one, not the red"
            yield (), (token.word,)
            if to_next_pause(sentence, token.word) == [token.word]:
                yield (), (token.word - 1,)


def reach(sentence: Sentence) -> Iterator[Clause]:
    """The rest of what is denied or made a condition: "didn't sell it [for the money]"."""
    for token in _negatives(sentence):
        yield from hold(sentence, token, telling(sentence, scope_of(sentence, token)))
    for run in _conditions(sentence):
        yield from _held(sentence, run, telling(sentence, to_next_pause(sentence, run.start)))


def _held(sentence: Sentence, condition: range, words: list[int]) -> Iterator[Clause]:
    """In writing, a condition may go along with the relative clause that it lies in."""
    above = sentence.ancestors(token_of(sentence, condition.start)) if sentence.written else []
    given = tuple(token.word for token in above if token.dep in ("relcl", "appos"))[:1]
    return ((given, (word,)) for word in words)


def _negatives(sentence: Sentence) -> Iterator[Token]:
    for token in sentence.content:
        is_some = token.lower == "few" and sentence.tokens[token.index - 1].lower == "a"
        if (token.lower in lexicon.NEGATIONS or token.lower in lexicon.DENYING) and not is_some:
            yield token


def _conditions(sentence: Sentence) -> Iterator[range]:
    for run in find(sentence, lexicon.CONDITIONS):
        if run.start not in sentence.padded and not _qualifies_number(sentence, run):
            yield run


def degree(sentence: Sentence) -> Iterator[Clause]:
    """Degree words and quantifiers, and what "too" or "best" is measured against."""
    for token in sentence.content:
        head = sentence.head(token)
        if token.lower == "too" and token.index > head.index:
            continue  # it means "also"
        if token.lower == "much" and sentence.content[0].lower in ("thank", "thanks"):
            continue
        if token.lower in lexicon.DEGREES or token.tag in ("JJS", "RBS", "RBR"):
            yield needs(head, token)
            yield from (needs(t, token) for t in sentence.content if t.word == token.word + 1)
        if token.lower in ("almost", "nearly") and head.dep == "advmod":
            yield needs(sentence.head(head), token)  # "almost certainly" is no mere emphasis
        is_extreme = token.lower in lexicon.NEGATIONS or token.lower == "nearly"
        if is_extreme and token.word and sentence.cores[token.word - 1] == "very":
            yield (token.word,), (token.word - 1,)
        if token.lower in ("too", "enough") or token.tag in ("JJS", "RBS"):
            yield from (((token.word,), (w,)) for w in telling(sentence, scope_of(sentence, token)))
        is_bare = head.tag == "NN" and not sentence.children(head, "det", "poss")
        if token.lower in ("little", "bit") and (is_bare or not head.is_noun):
            yield needs(head, token)  # "little hope", "a bit late"
        has_result = not head.is_verb and sentence.children(head, "ccomp", "advcl")
        if token.lower in ("so", "such", "as") and has_result:
            yield needs(head, token)  # "so tired that"


def hedge(sentence: Sentence) -> Iterator[Clause]:
    """Hedges, modals, and who says so."""
    for token in sentence.content:
        if token.lower in lexicon.HEDGES or token.tag == "MD":
            yield needs(sentence.head(token), token)
        if token.lower in lexicon.HEDGES:
            yield from hold(sentence, token, [token.word])
        if token.lower in lexicon.REPORTING and token.is_verb and token.dep != "amod":
            subjects = sentence.children(token, *SUBJECTS)
            if subjects or token.tag == "VBN":
                yield from hold(sentence, token, words_of((token, *subjects)))
        if token.lower in lexicon.VIEWPOINTS and token.dep == "pobj":
            yield from hold(sentence, token, words_of(sentence.subtree(sentence.head(token))))
    for start in filter(sentence.follows_pause, range(len(sentence.words))):
        aside = to_next_pause(sentence, start)  # ", police suspect," is often parsed as nouns
        if (
            1 < len(aside) <= _LONGEST_ATTRIBUTION
            and sentence.cores[aside[-1]] in lexicon.REPORTING
        ):
            yield from pins(aside)
    for run in find(sentence, lexicon.HEDGING_PHRASES):
        yield from hold(sentence, token_of(sentence, run.start), run)


def condition(sentence: Sentence) -> Iterator[Clause]:
    """Conditions and exceptions stay."""
    for run in _conditions(sentence):
        opening = telling(sentence, to_next_pause(sentence, run.start))[: len(run) + 1]
        yield from _held(sentence, run, opening)
        if sentence.cores[run.stop : run.stop + 1] == ("that",):
            yield (), (run.stop,)
    for token in sentence.content:
        head = sentence.head(token)
        if token.dep == "advcl" and sentence.subtree(token)[0].lower in lexicon.CONDITIONAL_OPENERS:
            yield needs(head, token)
        contrasts = token.dep == "cc" and token.lower in ("or", "but")
        if contrasts and token != sentence.content[0] and telling(sentence, [token.word]):
            yield needs(head, token)
        is_order = head.tag == "VB" and not sentence.children(head, "aux", *SUBJECTS)
        if token.dep == "prep" and token.index < head.index and is_order:
            yield needs(head, token)  # "In a fire, use the stairs"
        if token.lower in _OBLIGING and token.tag != "NNP":  # a rule holds only as it is stated
            governor = head if token.tag == "MD" else token
            yield from (needs(governor, t) for t in sentence.children(governor, "prep", "advcl"))


def _qualifies_number(sentence: Sentence, run: range) -> bool:
    """Whether the run is a bound on a number.

    "More than 400" compares nothing, and the number guard holds it.
    """
    before = sentence.cores[max(0, run.start - 1) : run.stop]
    is_bound = before in (("more", "than"), ("less", "than"), ("fewer", "than"))
    return is_bound and any(t.word == run.stop and t.tag in ("CD", "$") for t in sentence.tokens)


def number(sentence: Sentence) -> Iterator[Clause]:
    """Numbers, with their qualifiers and units."""
    cores = sentence.cores
    for token in sentence.content:
        if token.tag != "CD" and not re.search(r"\d", token.text):
            continue
        if token.lower == "one" and token.dep != "nummod":
            continue
        start = token.word
        while start and cores[start - 1] in lexicon.QUALIFIERS:
            start -= 1
        unit = sentence.head(token) if token.dep in ("nummod", "compound", "quantmod") else token
        rates = [t for t in sentence.children(unit) if t.dep in ("npadvmod", "advmod", "quantmod")]
        rates += [t for t in sentence.content if t.lower in _SHARING]
        rates += [t for t in sentence.content if t.word > token.word and _is_period(sentence, t)]
        held = [*range(start, token.word + 1), *words_of((unit, *rates))]
        yield from hold(sentence, token, (word for word in held if word not in sentence.padded))


def _is_period(sentence: Sentence, token: Token) -> bool:
    """The time that a count is for: "ten a day", "ten in one week"."""
    is_within = token.dep == "pobj" and sentence.head(token).lower in ("in", "within", "over")
    return token.lower in _PERIODS and (is_within or sentence.cores[token.word - 1] in ("a", "an"))


def appointment(sentence: Sentence) -> Iterator[Clause]:
    """A kept time of day keeps its day: without it, "at noon tomorrow" means today."""
    cores = sentence.cores
    hours = [
        word for word, text in enumerate(cores) if _CLOCK_TIME.fullmatch(text) and text != "am"
    ]
    hours += [t.word for t in sentence.content if t.tag == "CD" and cores[t.word - 1] == "at"]
    days = [word for word, text in enumerate(cores) if text in _DAYS]
    return (((hour,), (day,)) for hour in hours for day in days)
