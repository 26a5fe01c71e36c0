"""Guards on phrases that mean something else in part."""

import re
from collections.abc import Iterator
from itertools import pairwise

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS, Clause, needs, pins, together
from subshrink.languages.english.rules.guards.reach import find
from subshrink.text.sentence import Sentence, Token

_ADDRESS_OR_CODE = re.compile(
    r"\w://|www\.|[@#]\w|\w[._/\\=]\w|^--?[a-z]|[\u2190-\U0001ffff]|[:;=][-']?[()DP/|]+$|^<3"
)
_SIGN_OFFS = lexicon.words("love regards wishes sincerely yours cheers best kisses")
_LONGEST_SIGN_OFF = 5
_BE = lexicon.words("be am is are was were been being 's 're 'm")
_FINE = lexicon.phrases("all right, alright, okay, ok")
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
    for run in find(sentence, _FINE):
        if run.start and run.start not in sentence.padded and sentence.cores[run.start - 1] in _BE:
            yield from (((run.start - 1,), (word,)) for word in run)  # "we'll be all right here"
    for left, right in pairwise(sentence.content):
        is_compound = right.index == left.index + 1 and right.tag in ("VBN", "VBD", "NN", "JJ")
        if left.lower == "well" and is_compound:
            yield needs(right, left)  # "Well played", which the parser takes for an interjection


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
    if len(sentence.words) <= _LONGEST_SIGN_OFF and sentence.words[-1].istitle():
        farewells = (n for n, text in enumerate(sentence.cores) if text in _SIGN_OFFS)
        if any(sentence.words[n].endswith(",") for n in farewells):
            yield (), (len(sentence.words) - 1,)  # "Love, Anna" is signed, not addressed
    for run in find(sentence, lexicon.FIXED_COMPOUNDS):
        yield from (((a,), (b,)) for a in run for b in run)
    yield from pins(n for n, word in enumerate(sentence.words) if _ADDRESS_OR_CODE.search(word))
