"""How much a reader minds a break between two words. By word lists, so that no model is needed."""

from collections.abc import Sequence
from functools import lru_cache

from subshrink.languages.english import lexicon
from subshrink.languages.english.boundaries import CLOSERS, is_abbreviation
from subshrink.text.sentence import core

SENTENCE, CLAUSE, CONJUNCTION, PREPOSITION, PLAIN, AWKWARD, BOUND = 0, 1, 3, 4, 6, 9, 13

_CONJUNCTIONS = lexicon.words(
    "and but or so because if when while where which who that unless until although though "
    "whether since before after as how what why than"
)
_PREPOSITIONS = lexicon.words(
    "to in on at for with from by about into over under through between without against like "
    "during onto across among towards around"
)
_DETERMINERS = lexicon.words("a an the my your his our their its every each some any another")
_AUXILIARIES = lexicon.words(
    "am is are was were be been have has had do does did will would shall should can could may "
    "might must not never gonna"
)
_SUBJECTS = lexicon.words("i we he she they")
_TAKE_TO = lexicon.words("going used supposed got ought able want wanted need next due")
_ATTACHED = lexicon.words("me him us them it up out off down away back of not")
_MODIFIERS = lexicon.words(
    "very too quite good bad big little small large new old young great long high whole other "
    "same first last next few many more most real nice best two three four five"
)
_ADJECTIVE_ENDINGS = ("ous", "ful", "ive", "ical", "able", "less", "ent", "al", "ic")
_FUNCTION_WORDS = _CONJUNCTIONS | _PREPOSITIONS | _DETERMINERS | _AUXILIARIES | _SUBJECTS


def break_costs(words: Sequence[str]) -> list[int]:
    """The cost of breaking before each word."""
    earlier = ["", "", *words]
    costs = [
        _between(earlier[place + 1], word, earlier[place].lower() in _DETERMINERS) if place else 0
        for place, word in enumerate(words)
    ]
    # A word or two beyond a comma belong with their sentence: "Oh, | ..." and "..., | you know."
    ends = {place for place, word in enumerate(words, 1) if word[-1] in ".?!"}
    starts = {0, *ends, *(place for place, word in enumerate(words, 1) if word == "-")}
    for place in (place for place, cost in enumerate(costs) if cost == CLAUSE):
        if place - 1 in starts or place + 1 in ends:
            costs[place] = PLAIN
        elif place + 2 in ends:
            costs[place] = PREPOSITION
    return costs


@lru_cache(maxsize=100_000)
def _between(before: str, after: str, follows_determiner: bool) -> int:
    left, right = core(before), core(after)
    ending = before.rstrip(CLOSERS)[-1:] or before[-1]
    if not right and after[0] not in "♪([":
        return BOUND
    if is_abbreviation(before):
        return BOUND if after[0].isupper() else PLAIN
    if ending in ".?!…。？！":
        return SENTENCE
    if ending in ",;:—–-，、；：":
        return CLAUSE
    if left in _DETERMINERS:
        return BOUND
    if (left in _TAKE_TO and right == "to") or (left in ("all", "both") and right in _DETERMINERS):
        return AWKWARD
    if left in _SUBJECTS or left in _AUXILIARIES or "'" in left:
        return AWKWARD if right in _FUNCTION_WORDS - _AUXILIARIES else AWKWARD + 2
    if left in _PREPOSITIONS or left in _CONJUNCTIONS or left == "of":
        return AWKWARD
    if right in _CONJUNCTIONS:
        return CONJUNCTION
    if right in _PREPOSITIONS:
        return PREPOSITION
    if right in _FUNCTION_WORDS:
        return AWKWARD if left in ("you", "it", "there") and right in _AUXILIARIES else PLAIN - 1
    if right in _ATTACHED:
        return PLAIN + 1 if right == "of" else AWKWARD + 1
    if (before.istitle() and after.istitle()) or left[-1:].isdigit() or left in _MODIFIERS:
        return BOUND - 1
    if follows_determiner or left == "you" or left.endswith(_ADJECTIVE_ENDINGS):
        return AWKWARD + 1
    return PLAIN + 1
