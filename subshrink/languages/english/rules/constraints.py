"""The rules that a profile's constraint families and guards put on one sentence."""

from collections.abc import Iterable, Iterator, Mapping

from subshrink.languages.english.rules.caution import caution
from subshrink.languages.english.rules.grammar import LITERAL, Family
from subshrink.languages.english.rules.guards import GUARDS
from subshrink.languages.english.rules.refined import REFINED
from subshrink.program.problem import Rule
from subshrink.text.sentence import Sentence, core

# Speech misleads the parser more often than it does the encoder, so these families give way to a
# span whose risk is below their figure. No guard does, nor negation, possessive or bracket.
WAIVERS = {"caution": 0.3, "pronoun": 0.08} | dict.fromkeys(
    ("modifier", "argument", "verb", "introducer", "coordination"), 0.15
)


def rules_for(sentence: Sentence, families: Iterable[str], *, literal: bool = False) -> list[Rule]:
    table = LITERAL if literal else REFINED
    return _rules(sentence, {name: table[name] for name in families}, {} if literal else WAIVERS)


def guard_rules(sentence: Sentence) -> list[Rule]:
    return _rules(sentence, GUARDS, {})


def caution_rules(sentence: Sentence) -> list[Rule]:
    return _rules(sentence, {"caution": caution}, WAIVERS)


def protected_words(words: Iterable[str], terms: Iterable[str]) -> Iterator[int]:
    """The words of each term wherever it occurs, in any case, possessives included."""
    cores = [core(word).removesuffix("'s") for word in words]
    for term in terms:
        wanted = [core(word).removesuffix("'s") for word in term.split()]
        for start in range(len(cores)):
            if cores[start : start + len(wanted)] == wanted:
                yield from range(start, start + len(wanted))


def _rules(
    sentence: Sentence, table: Mapping[str, Family], waivers: Mapping[str, float]
) -> list[Rule]:
    if sentence.repeats:  # it may go, but only whole
        return [
            Rule("repeat", (a,), ((a + 1) % len(sentence.words),))
            for a in range(len(sentence.words))
            if table
        ]
    rules = (
        Rule(name, given, needs, waivers.get(name, 0.0))
        for name, family in table.items()
        for given, needs in family(sentence)
        if not set(given) & set(needs)
    )
    return list(dict.fromkeys(rules))
