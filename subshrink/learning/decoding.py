"""Compressing one sentence as the papers do, for tuning and measuring."""

from subshrink.languages.english.rules import grammar
from subshrink.languages.english.rules.constraints import rules_for
from subshrink.models.scorer import Scores
from subshrink.program.problem import Budget, Limit, Problem, Rule
from subshrink.text.sentence import Sentence


def word_size(text: str) -> int:
    """1 for a word, 0 for punctuation that stands alone."""
    return int(any(map(str.isalnum, text)))


def paper_rules(sentence: Sentence) -> tuple[Rule, ...]:
    """The sentence's constraints as Clarke and Lapata state them."""
    return tuple(rules_for(sentence, grammar.LITERAL, literal=True))


def sentence_problem(
    words: tuple[str, ...], scores: Scores, rules: tuple[Rule, ...] = (), length: int | None = None
) -> Problem:
    """Keep exactly `length` words and any punctuation, or at free length at least one word."""
    places = range(len(words))
    limits: tuple[Limit, ...] = ()
    if length is None:
        spoken = tuple(place for place in places if word_size(words[place]))
        rules = (*rules, Rule("length", (), spoken or tuple(places)))
    else:
        limits = (Limit(word_size, length, length),)
    budgets = (Budget(places, limits),)
    if scores.path is None:
        return Problem(words, budgets, rules, loose=scores.drop)
    return Problem(words, budgets, rules, loose=(0.0,) * len(words), paths=((0, scores.path),))
