"""Meaning guards: classes of words whose loss leaves good grammar and a false claim."""

from subshrink.languages.english.rules.grammar import Family
from subshrink.languages.english.rules.guards.claims import (
    appointment,
    condition,
    degree,
    hedge,
    number,
    reach,
    scope,
)
from subshrink.languages.english.rules.guards.dialogue import answer, repair
from subshrink.languages.english.rules.guards.phrases import (
    complement,
    compound,
    determiner,
    name,
    restriction,
)

GUARDS: dict[str, Family] = {
    family.__name__: family
    for family in (
        scope,
        reach,
        degree,
        hedge,
        condition,
        number,
        appointment,
        restriction,
        complement,
        compound,
        name,
        determiner,
        repair,
        answer,
    )
}
