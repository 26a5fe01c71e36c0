"""Guards on phrases that mean something else in part."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS, Clause, needs, pins, together
from subshrink.languages.english.rules.guards.governing import find
from subshrink.text.sentence import Sentence, Token

_ADDRESS_OR_CODE = re.compile(
    r"\w://|www\.|[@#]\w|\w[._/\\=]\w|^--?[a-z]|[\u2190-\U0001ffff]|[:;=][-']?[()DP/|]+$|^<3"
)
_TITLES = lexicon.words("president minister secretary governor senator chancellor mayor")
_IN_A_NOUN_PHRASE = ("NN", "NNS", "JJ", "VBG")
_PRONOUNS = lexicon.words("someone everyone anyone somebody everybody nobody something everything")
_BE = lexicon.words("be am is are was were been being 's 're 'm")
_PARTICLES = lexicon.words("up down out off in on away back over through apart aside along well")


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
            cancels = not lexicon.CANCELLING.isdisjoint((token.lower, sentence.cores[token.word]))
            if picks_out or cancels or token.tag == "JJR":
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


def _first_phrase_after(sentence: Sentence, head: Token) -> Token | None:
    return next((t for t in sentence.children(head, "prep") if t.index > head.index), None)


def compound(sentence: Sentence) -> Iterator[Clause]:
    """Compound nouns stay whole."""
    for token in sentence.content:
        if token.dep == "compound" or (token.dep == "appos" and not sentence.is_set_off(token)):
            yield from together(token, sentence.head(token))
    for run in find(sentence, lexicon.FIXED_COMPOUNDS):
        yield from (((a,), (b,)) for a in run for b in run)


def name(sentence: Sentence) -> Iterator[Clause]:
    """Names stay whole; web addresses, handles, codes and emoji stay."""
    for left, right in pairwise(sentence.content):
        capitals = left.text[0].isupper() and right.text[0].isupper() and right.lower != "i"
        is_title = sentence.written and left.lower in _TITLES  # news gives a name without it too
        if capitals and right.index == left.index + 1 and (left.word or left.tag == "NNP"):
            yield from together(left, right)[: 1 if is_title else 2]
    yield from pins(n for n, word in enumerate(sentence.words) if _ADDRESS_OR_CODE.search(word))


def determiner(sentence: Sentence) -> Iterator[Clause]:
    """A bare singular noun keeps the "that" before it, which may be its only article."""
    for token, following in pairwise(sentence.content):
        if token.lower == "that" and following.word == token.word + 1:
            rest = (t for t in sentence.content if t.index > token.index)
            opening = [t.tag for t in takewhile(lambda t: t.tag in _IN_A_NOUN_PHRASE, rest)]
            if opening[-1:] == ["NN"] and following.lower not in _PRONOUNS:
                yield needs(following, token)
