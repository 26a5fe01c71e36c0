"""The cost of a break before each word of a cue: its language's, and what the cue's marks add."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from subshrink import prices
from subshrink.languages import points
from subshrink.languages.choosing import language_for
from subshrink.languages.unspaced import unspaced_costs
from subshrink.text.scripts import UNSPACED, is_latin
from subshrink.text.words import Role, Word

_NOTES = "♪♫♬♩¶#"


def break_costs(words: Sequence[Word]) -> list[float]:
    """Points for a line break before each word, on the scale of `languages.points`."""
    return _costs(words, between_cues=False)


def cue_break_costs(words: Sequence[Word]) -> list[float]:
    """Points for starting a new cue at each word, on the same scale."""
    return _costs(words, between_cues=True)


def _costs(words: Sequence[Word], between_cues: bool) -> list[float]:
    costs: list[float] = []
    for run in _runs(words):
        costs += _language_costs(run, between_cues)
    for place, (left, right) in enumerate(pairwise(words), 1):
        if (marked := _marked_cost(left, right, words[place + 1 : place + 2])) is not None:
            costs[place] = marked
    return costs


def _runs(words: Sequence[Word]) -> list[list[Word]]:
    """Divide the words where the language or the speaker changes, and round each mark."""
    runs: list[list[Word]] = []
    for _, alike in groupby(words, lambda word: (word.language, word.role)):
        for place, word in enumerate(alike):
            if not place or word.opens_line:
                runs.append([])
            runs[-1].append(word)
    return runs


def _language_costs(words: Sequence[Word], between_cues: bool) -> list[float]:
    texts = [word.text for word in words]
    spaced = [word.spaced for word in words]
    language = language_for(words[0].language)
    if not UNSPACED.search("".join(texts)):
        return language.break_costs(texts, spaced, between_cues)
    costs = language.break_costs(texts, None, between_cues)
    for place, cost in unspaced_costs(texts, spaced):
        if costs[place] < points.UNBREAKABLE:
            costs[place] = cost
    return costs


def _marked_cost(left: Word, right: Word, following: Sequence[Word]) -> float | None:
    """The cost where a mark or the source's own break settles it."""
    if right.opens_line:
        return points.SENTENCE
    if left.role is Role.DASH:
        return points.UNBREAKABLE
    if left.role is Role.LABEL:
        return points.PLAIN if left.text.endswith(":") else prices.BREAK_INSIDE_A_MARK
    if left.role is right.role is Role.SOUND and right.text[0] not in "[(*":
        return prices.BREAK_INSIDE_A_MARK
    if Role.SOUND in (left.role, right.role):
        return points.CLAUSE
    if left.role is right.role is Role.LYRIC:
        return _sung_cost(left, right, following)
    if right.began_line and not is_latin(left.text + right.text):
        return points.CLAUSE  # we know little of this language: trust the author
    return None


def _sung_cost(left: Word, right: Word, following: Sequence[Word]) -> float | None:
    """A note stays with its verse."""
    after_note, before_note = (not word.text.strip(_NOTES) for word in (left, right))
    if right.began_line or (after_note and before_note):
        return points.SENTENCE
    goes_on = any(
        w.role is Role.LYRIC and w.text[0].isalnum() and not w.began_line for w in following
    )
    if before_note and goes_on:
        return points.CLAUSE
    return points.UNBREAKABLE if after_note or before_note else None
