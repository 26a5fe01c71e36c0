"""The rules that a profile's constraint families put on one sentence."""

from collections.abc import Iterable

from subshrink.compression.grammar import LITERAL
from subshrink.compression.problem import Rule
from subshrink.language.sentence import Sentence


def rules_for(sentence: Sentence, families: Iterable[str], *, literal: bool = False) -> list[Rule]:
    table = LITERAL
    rules = (
        Rule(name, given, needs)
        for name in families
        for given, needs in table[name](sentence)
        if not set(given) & set(needs)
    )
    return list(dict.fromkeys(rules))
