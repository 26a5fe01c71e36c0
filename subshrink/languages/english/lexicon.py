"""Closed classes of English words that bear on what a sentence claims, read from `data/`."""

import tomllib
from pathlib import Path

_LISTS = tomllib.loads((Path(__file__).parent / "data" / "lexicon.toml").read_text("utf-8"))


def words(listed: str) -> frozenset[str]:
    """The words of a list that is parted by spaces."""
    return frozenset(listed.split())


def phrases(listed: str) -> frozenset[tuple[str, ...]]:
    """The phrases of a list that is parted by commas, each as its words."""
    return frozenset(tuple(phrase.split()) for phrase in listed.split(","))


def inflected(verbs: str) -> frozenset[str]:
    """Each verb with its regular forms, and some that no text has. List irregular forms too."""
    return frozenset(
        stem + ending
        for verb in verbs.split()
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
        for ending in (("", "s", "es", "ed", "ing") if stem == verb else ("es", "ed", "ing"))
    )


def _words(name: str) -> frozenset[str]:
    return words(_LISTS[name].get("words", "")) | inflected(_LISTS[name].get("verbs", ""))


def _phrases(name: str) -> frozenset[tuple[str, ...]]:
    return phrases(_LISTS[name]["phrases"])


NEGATIONS = _words("negations")
DENYING = _words("denying")
DEGREES = _words("degrees")
HEDGES = _words("hedges")
HEDGING_PHRASES = _phrases("hedging_phrases")
VIEWPOINTS = _words("viewpoints")
REPORTING = _words("reporting")
CONDITIONS = _phrases("conditions")
CONDITIONAL_OPENERS = _words("conditional_openers")
QUALIFIERS = _words("qualifiers")
CANCELLING = _words("cancelling")
FIXED_COMPOUNDS = _phrases("fixed_compounds")
PLACING = _words("placing")
PREPOSITIONAL = _words("prepositional")
JUDGED = _words("judged")
CALENDAR = _words("calendar")
TIMES = CALENDAR | _words("times")
EVALUATIVE = _words("evaluative")
PLAIN_ANSWERS = _words("plain_answers")
ANSWERS = _phrases("answers")
EDITING_TERMS = _phrases("editing_terms")
SWEARING = _words("swearing")
