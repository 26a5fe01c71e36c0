"""Meaning guards: classes of words whose loss leaves good grammar and a false claim."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from subshrink.compression.grammar import SUBJECTS, Clause, Family, needs, together, words_of
from subshrink.language import lexicon
from subshrink.language.sentence import Sentence, Token

_NEVER_MATTER = lexicon.words("actually basically literally even ever honestly frankly anyway")
_IDLE_PHRASES = lexicon.phrases(
    "at all, or something, or anything, or whatever, and so on, the hell, the heck, on earth"
)
_ADDRESS_OR_CODE = re.compile(r"\w://|www\.|[@#]\w|\w[._/\\=]\w|^--?[a-z]|[\u2190-\U0001ffff]")
_OBLIGING = lexicon.words("must should may shall required allowed eligible")
_LONGEST_PHRASE, _CORRECTED_WORDS = 5, 3


def find(sentence: Sentence, listed: Collection[tuple[str, ...]]) -> Iterator[range]:
    cores = sentence.cores
    for start in range(len(cores)):
        for stop in range(start + 1, min(len(cores), start + _LONGEST_PHRASE) + 1):
            if cores[start:stop] in listed:
                yield range(start, stop)


def _token_of(sentence: Sentence, word: int) -> Token:
    return next(token for token in sentence.tokens if token.word == word)


def _hold(sentence: Sentence, token: Token, words: Iterable[int]) -> Iterator[Clause]:
    """Pin words for the sake of `token`, unless it lies in an aside that goes whole."""
    asides = (
        other.word
        for other in (token, *sentence.ancestors(token))
        if other.dep in ("appos", "relcl") and sentence.is_set_off(other)
    )
    given = tuple(asides)[:1]
    return ((given, (word,)) for word in words)


def _to_next_pause(sentence: Sentence, start: int) -> list[int]:
    stop = start + 1
    while stop < len(sentence.words) and not sentence.follows_pause(stop):
        stop += 1
    return [word for word in range(start, stop) if word not in sentence.padded]


def _telling(sentence: Sentence, words: Iterable[int]) -> list[int]:
    """Leave out the words that no negation or condition can give weight to."""
    idle = {t.word for t in sentence.content if t.dep == "intj" or _is_idle(sentence, t)}
    for run in find(sentence, _IDLE_PHRASES):
        following = [token for token in sentence.tokens if token.word == run.stop][:1]
        quantifies = any(t.tag[:2] in ("DT", "JJ", "NN") or t.tag == "PRP$" for t in following)
        if not (sentence.words[run[-1]] == "all" and quantifies):  # "look at all the rest"
            idle.update(run)
    return [word for word in words if word not in idle and word not in sentence.padded]


def _is_idle(sentence: Sentence, token: Token) -> bool:
    denied = token.index > 0 and sentence.tokens[token.index - 1].lower in ("not", "never")
    return (
        token.lower in _NEVER_MATTER
        or (token.lower in ("damn", "damned", "bloody", "darn", "fucking") and token.dep != "ROOT")
        or (token.lower == "that" and (token.dep == "mark" or token.tag == "WDT"))
        or (token.lower in ("just", "really") and sentence.head(token).is_verb and not denied
            and sentence.tokens[token.index - 1].lower != "n't")
    )  # fmt: skip


def _scope(sentence: Sentence, token: Token) -> list[int]:
    """From a word to the end of its clause, which a new "and I..." or a pause ends."""
    words = _to_next_pause(sentence, token.word)
    if token.lower == "without" and sentence.children(token, "pobj"):
        return [word for word in words if word <= sentence.subtree(token)[-1].word]
    for other in sentence.content:
        is_clause = other.dep == "conj" and sentence.children(other, *SUBJECTS)
        if is_clause and other.index > token.index and sentence.head(other).is_root:
            words = [word for word in words if word < sentence.subtree(other)[0].word]
    return words


def scope(sentence: Sentence) -> Iterator[Clause]:
    """Negative words, and what they deny: "not always", "nobody under twelve"."""
    for token in sentence.content:
        if token.lower in lexicon.NEGATIONS or token.lower in lexicon.DENYING:
            if token.lower == "few" and sentence.tokens[token.index - 1].lower == "a":
                continue
            yield from _hold(sentence, token, [token.word])
            yield from _hold(sentence, token, _telling(sentence, _scope(sentence, token)))
            if token.lower == "not" and token.word:  # "certainly not", "the blue one, not the red"
                yield (), (token.word,)
                is_last = _to_next_pause(sentence, token.word) == [token.word]
                yield from [((), (token.word - 1,))] * is_last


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
        if token.lower in ("too", "enough") or token.tag in ("JJS", "RBS"):
            yield from (((token.word,), (w,)) for w in _telling(sentence, _scope(sentence, token)))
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
            yield from _hold(sentence, token, [token.word])
        if token.lower in lexicon.REPORTING and token.is_verb and token.dep != "amod":
            subjects = sentence.children(token, *SUBJECTS)
            if subjects or token.tag == "VBN":
                yield from _hold(sentence, token, words_of((token, *subjects)))
        if token.lower in lexicon.VIEWPOINTS and token.dep == "pobj":
            yield from _hold(sentence, token, words_of(sentence.subtree(sentence.head(token))))
    for run in find(sentence, lexicon.HEDGING_PHRASES):
        yield from _hold(sentence, _token_of(sentence, run.start), run)


def condition(sentence: Sentence) -> Iterator[Clause]:
    """Conditions and exceptions stay, and stay whole."""
    for run in find(sentence, lexicon.CONDITIONS):
        if run.start not in sentence.padded and not _qualifies_number(sentence, run):
            words = _telling(sentence, _to_next_pause(sentence, run.start))
            yield from (((), (word,)) for word in words)
    for token in sentence.content:
        head = sentence.head(token)
        if token.dep == "advcl" and sentence.subtree(token)[0].lower in lexicon.CONDITIONAL_OPENERS:
            yield needs(head, token)
        contrasts = token.dep == "cc" and token.lower in ("or", "but")
        if contrasts and token != sentence.content[0] and _telling(sentence, [token.word]):
            yield needs(head, token)
        is_order = head.tag == "VB" and not sentence.children(head, "aux", *SUBJECTS)
        if token.dep == "prep" and token.index < head.index and is_order:
            yield needs(head, token)  # "In a fire, use the stairs"
        if token.lower in _OBLIGING and token.tag != "NNP":  # a rule holds only as it is stated
            governor = head if token.tag == "MD" else token
            yield from (needs(governor, t) for t in sentence.children(governor, "prep", "advcl"))


def _qualifies_number(sentence: Sentence, run: range) -> bool:
    """ "More than 400" compares nothing, and the number guard holds it."""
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
        rates += [t for t in sentence.content if t.lower in ("per", "each", "apiece", "ago")]
        held = [*range(start, token.word + 1), *words_of((unit, *rates))]
        yield from _hold(sentence, token, (word for word in held if word not in sentence.padded))


def restriction(sentence: Sentence) -> Iterator[Clause]:
    """Modifiers that say which ones are meant, or that cancel their noun."""
    for token in sentence.content:
        noun = sentence.head(token)
        if token.dep not in ("amod", "nmod", "prep", "acl", "relcl") or noun.is_verb:
            continue
        determiners = {t.lower for t in sentence.children(noun, "det", "predet", "poss")}
        is_general = bool(determiners & {"all", "every", "any", "each", "no"}) or (
            noun.dep in SUBJECTS and not determiners and noun.tag != "NNP"
        )
        is_contrasted = sentence.cores.count(noun.lower) > 1
        if token.dep in ("amod", "nmod"):
            picks_out = (is_general or is_contrasted) and token.lower not in lexicon.EVALUATIVE
            if picks_out or token.lower in lexicon.CANCELLING or token.tag == "JJR":
                yield needs(noun, token)
        elif not sentence.is_set_off(token) and (
            is_general or is_contrasted or noun.dep in SUBJECTS or token.dep == "relcl"
        ):
            yield needs(noun, token)


def complement(sentence: Sentence) -> Iterator[Clause]:
    """Particles, and the phrases without which a verb or adjective means something else."""
    for token in sentence.content:
        head = sentence.head(token)
        objects = sentence.children(token, "pobj", "pcomp")
        is_clause = token.dep == "ccomp" and token.index > head.index
        if token.dep in ("prt", "xcomp") or is_clause or (token.dep == "prep" and not objects):
            yield needs(head, token)
        elif token.dep == "prep" and token == _first_phrase_after(sentence, head):
            is_bare_copula = head.lower in _BE and not sentence.children(head, "attr", "acomp")
            is_wanted = head.lower in lexicon.PLACING or head.lower in lexicon.PREPOSITIONAL
            if is_bare_copula or (is_wanted and objects[0].lower not in lexicon.TIMES):
                yield needs(head, token)
        elif token.dep == "advmod" and head.is_verb:
            is_manner = head.lower in lexicon.JUDGED and token.index > head.index
            if is_manner or token.lower in _PARTICLES:
                yield needs(head, token)


_BE = lexicon.words("be am is are was were been being 's 're 'm")
_PARTICLES = lexicon.words("up down out off in on away back over through apart aside along well")


def _first_phrase_after(sentence: Sentence, head: Token) -> Token | None:
    return next((t for t in sentence.children(head, "prep") if t.index > head.index), None)


def name(sentence: Sentence) -> Iterator[Clause]:
    """Names and fixed compounds stay whole; web addresses, handles, codes and emoji stay."""
    for token in sentence.content:
        if token.dep == "compound" or (token.dep == "appos" and not sentence.is_set_off(token)):
            yield from together(token, sentence.head(token))
    for left, right in pairwise(sentence.content):
        capitals = left.text[0].isupper() and right.text[0].isupper() and right.lower != "i"
        if capitals and right.index == left.index + 1 and (left.word or left.tag == "NNP"):
            yield from together(left, right)
    for run in find(sentence, lexicon.FIXED_COMPOUNDS):
        yield from (((a,), (b,)) for a in run for b in run)
    yield from (
        ((), (n,)) for n, word in enumerate(sentence.words) if _ADDRESS_OR_CODE.search(word)
    )


def repair(sentence: Sentence) -> Iterator[Clause]:
    """In "at five, no, six" the correction stays, and so does its signal while "five" does."""
    for run in find(sentence, lexicon.EDITING_TERMS):
        before = [token for token in sentence.content if token.word < run.start]
        is_set_off = run.start and not sentence.words[run.start - 1][-1].isalnum()
        if not (before and is_set_off and run.stop < len(sentence.words)):
            continue
        correction = _to_next_pause(sentence, run.stop)
        tokens = [token for token in sentence.content if token.word in correction]
        is_ambiguous = sentence.cores[run.start] in ("i", "actually", "well")
        if is_ambiguous and not _corrects(before, tokens):
            continue
        yield from (((), (word,)) for word in correction)
        corrected = words_of(before[-_CORRECTED_WORDS:])
        yield from (((before[-1].word,), (word,)) for word in (*corrected, *run))


def _corrects(before: list[Token], after: list[Token]) -> bool:
    if not after or before[-1].dep == "intj":
        return False
    recent = before[-4:]
    is_alike = after[0].tag[:2] == before[-1].tag[:2] or after[0].lower in (t.lower for t in recent)
    return is_alike or not any(token.is_verb for token in after)


def answer(sentence: Sentence) -> Iterator[Clause]:
    cores = sentence.cores
    for word, text in enumerate(cores):
        if text in ("yes", "no", "nope", "nah") and cores[word + 1 : word + 2] != (text,):
            yield (), (word,)
    if sentence.follows_question:
        for run in list(find(sentence, lexicon.ANSWERS))[:1]:
            if all(word in sentence.padded for word in range(run.start)):
                yield from (((), (word,)) for word in run)


GUARDS: dict[str, Family] = {
    family.__name__: family
    for family in (
        scope,
        degree,
        hedge,
        condition,
        number,
        restriction,
        complement,
        name,
        repair,
        answer,
    )
}
