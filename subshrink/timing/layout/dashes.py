"""Dialogue dashes follow what is on screen: two speakers have them, and one alone has none.

Only dashes that the source has are ever shown, so the file keeps its own style: "-Yes" or "- Yes",
on both lines or on the second alone. A ">>" marks a new speaker wherever it is, and always stays.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink.text.words import Role, Word


def is_dialogue(words: Sequence[Word]) -> bool:
    """Whether dashes tell a cue's speakers apart."""
    return any(
        _is_dash(word) and word.turn and (_is_dash(words[0]) or not following.text[0].islower())
        for word, following in pairwise(words[1:])
    )


def has_second_speaker(words: Sequence[Word]) -> bool:
    """Whether someone else starts to speak after the first word."""
    return any(word.turn for word in words[1:])


def dashed_screen(words: Sequence[Word], start: int, stop: int) -> tuple[Word, ...]:
    """The words from `start` to `stop` of a dialogue, as a screen of their own shows them."""
    own = words[start:stop]
    if not has_second_speaker(own):
        if _is_dash(own[0]) and len(own) > 1:
            return (replace(own[1], turn=True, spaced=True), *own[2:])
        return tuple(own)
    opening = next((n for n in range(start, 0, -1) if words[n].turn), 0)
    if opening == start or not _is_dash(words[opening]):
        return tuple(own)
    return (words[opening], replace(own[0], spaced=words[opening + 1].spaced), *own[1:])


def _is_dash(word: Word) -> bool:
    return word.role is Role.DASH and ">" not in word.text
