"""Where a run of speech has its sentences and phrases, by its punctuation or for want of any."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from subshrink.languages import points
from subshrink.languages.choosing import language_for
from subshrink.models.sentence_ends import REACH, Chances, punctuation_chances
from subshrink.text.words import Role, Word
from subshrink.timing.layout.breaks import break_costs, cue_break_costs

_UNPUNCTUATED = 22  # words in a row without a mark
_COMMA_SHARE = 0.7  # of a full stop's worth, as a place to break
_POINTS_PER_LOG = 1.9  # so that a chance of one in five is as good as a conjunction
_TELLING_PAUSE_MS = 200  # each multiplies the odds of a mark by e
_MOST_PAUSES = 3.0
_CAPITAL_ODDS = 3.0


class Phrasing(NamedTuple):
    """For the gap before each word: the points for a break there, and if a sentence starts."""

    line_costs: list[float]
    cue_costs: list[float]
    starts: list[float]  # a chance
    guessed: list[bool]  # there was no punctuation to go by


def find_phrasing(words: Sequence[Word], pauses: Sequence[int]) -> Phrasing:
    """`pauses` are the milliseconds of silence before each word."""
    starts = [1.0] + [
        float(right.opens_line or language_for(left.language).ends_sentence(left.text, right.text))
        for left, right in pairwise(words)
    ]
    found = Phrasing(break_costs(words), cue_break_costs(words), starts, [False] * len(words))
    for stretch in _unpunctuated(words):
        first = max(0, stretch.start - REACH)
        chances = punctuation_chances([word.text for word in words[first : stretch.stop + REACH]])
        for place in stretch[1:]:
            comma, stop = _heard(chances[place - first], words[place].text, pauses[place])
            for costs in (found.line_costs, found.cue_costs):
                costs[place] = _blended(costs[place], stop + _COMMA_SHARE * comma)
            starts[place], found.guessed[place] = stop, True
    for place, pause in enumerate(pauses):
        if not found.guessed[place] and found.cue_costs[place] < points.AWKWARD:
            relief = min(_MOST_PAUSES, pause / _TELLING_PAUSE_MS)
            found.cue_costs[place] = max(0.0, found.cue_costs[place] - relief)
    return found


def _unpunctuated(words: Sequence[Word]) -> Iterator[range]:
    """The long stretches of English speech that have no mark but at their end."""
    start = 0
    for stop, word in enumerate(words, 1):
        is_speech = word.role is Role.SPEECH and word.language == "en"
        is_last = stop == len(words) or words[stop].turn
        if is_last or not is_speech or word.text[-1] in ",.?!;:…":
            end = stop if is_speech else stop - 1
            if end - start >= _UNPUNCTUATED:
                yield range(start, end)
            start = stop


def _heard(chances: Chances, word: str, pause: int) -> Chances:
    """The model's chances, raised by a pause or by a capital."""
    odds = math.exp(min(_MOST_PAUSES, pause / _TELLING_PAUSE_MS))
    is_capital = word.istitle() and word != "I"
    comma, stop = chances.comma * odds, chances.stop * odds * (_CAPITAL_ODDS if is_capital else 1)
    total = 1 - chances.comma - chances.stop + comma + stop
    return Chances(comma / total, stop / total)


def _blended(cost: float, chance: float) -> float:
    """A likely mark makes a break cheap; an unlikely one makes it a little dearer."""
    if cost >= points.UNBREAKABLE:
        return cost
    surprise = -_POINTS_PER_LOG * math.log(max(chance, 0.005))
    if surprise < min(cost, points.PREPOSITION):
        return 0.25 * cost + 0.75 * surprise
    return max(cost, 0.65 * cost + 0.35 * surprise)
