"""The rules that a profile's constraint families and the guards put on one sentence."""

from collections.abc import Iterable, Iterator, Mapping

from subshrink.languages.english.rules.grammar import LITERAL, Family
from subshrink.languages.english.rules.guards import GUARDS
from subshrink.languages.english.rules.guards.facts import facts
from subshrink.languages.english.rules.refined import REFINED
from subshrink.program.problem import Rule
from subshrink.text.sentence import Sentence, core

# Speech misleads the parser more often than it does the models, so a span that breaks one of
# these families is only the likelier to be wrong.
PARSED_FAMILIES = frozenset(
    ("modifier", "argument", "verb", "introducer", "coordination", "pronoun")
)
# These guards list open classes. They give way only to a wording that the judge is sure of.
OPEN_GUARDS = frozenset(("reach", "restriction", "complement", "compound"))
# These bind even a cut that takes a whole sentence.
_NEVER_WAIVED = frozenset(("answer", "repair", "bracket"))


def rules_for(sentence: Sentence, families: Iterable[str], *, literal: bool = False) -> list[Rule]:
    """The named constraint families' rules: refined for speech, or as the paper has them."""
    table = LITERAL if literal else REFINED
    return _rules(sentence, {name: table[name] for name in families})


def guard_rules(sentence: Sentence) -> list[Rule]:
    """The rules of every meaning guard."""
    return _rules(sentence, GUARDS)


def fact_rules(sentence: Sentence, message: bool) -> list[Rule]:
    """The rules that pin the facts of a message, or of a news sentence."""
    return _rules(sentence, {"fact": lambda own: facts(own, message)})


def protected_words(words: Iterable[str], terms: Iterable[str]) -> Iterator[int]:
    """The words of each term wherever it occurs, in any case, possessives included."""
    cores = [core(word).removesuffix("'s") for word in words]
    for term in terms:
        wanted = [core(word).removesuffix("'s") for word in term.split()]
        for start in range(len(cores)):
            if cores[start : start + len(wanted)] == wanted:
                yield from range(start, start + len(wanted))


def _rules(sentence: Sentence, table: Mapping[str, Family]) -> list[Rule]:
    if sentence.repeats:  # it may go, but only whole
        return [
            Rule("repeat", (a,), ((a + 1) % len(sentence.words),))
            for a in range(len(sentence.words))
            if table
        ]
    rules = (
        Rule(name, given, needs, name not in _NEVER_WAIVED)
        for name, family in table.items()
        for given, needs in family(sentence)
        if not set(given) & set(needs)
    )
    return list(dict.fromkeys(rules))
