"""The cost of a break before each word of a cue: its language's, and what the cue's marks add."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from subshrink import prices
from subshrink.languages import points
from subshrink.languages.choosing import language_for
from subshrink.text.words import Role, Word


def break_costs(words: Sequence[Word]) -> list[float]:
    """Points for a line break before each word, on the scale of `languages.points`."""
    costs: list[float] = []
    for code, run in groupby(words, lambda word: word.language):
        costs += language_for(code).break_costs([word.text for word in run])
    for place, (left, right) in enumerate(pairwise(words), 1):
        inside_sound = left.role is right.role is Role.SOUND and right.text[0] not in "[(*"
        if right.turn or (right.role is Role.LYRIC and right.began_line):
            costs[place] = points.SENTENCE
        elif left.role in (Role.DASH, Role.LABEL) or inside_sound:
            costs[place] = points.PLAIN if left.text.endswith(":") else prices.BREAK_INSIDE_A_MARK
        elif Role.SOUND in (left.role, right.role):
            costs[place] = points.CLAUSE
        elif right.began_line and max(left.text[-1], right.text[0]) > "\u036f":
            costs[place] = points.SENTENCE  # we know nothing of this script: trust the author
    return costs


def cue_break_costs(words: Sequence[Word]) -> list[float]:
    """Points for starting a new cue at each word, on the same scale."""
    return break_costs(words)
