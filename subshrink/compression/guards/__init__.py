"""Meaning guards: classes of words whose loss leaves good grammar and a false claim."""

from subshrink.compression.grammar import Family
from subshrink.compression.guards.claims import appointment, condition, degree, hedge, number, scope
from subshrink.compression.guards.dialogue import answer, repair
from subshrink.compression.guards.phrases import complement, name, restriction

GUARDS: dict[str, Family] = {
    family.__name__: family
    for family in (
        scope,
        degree,
        hedge,
        condition,
        number,
        appointment,
        restriction,
        complement,
        name,
        repair,
        answer,
    )
}
