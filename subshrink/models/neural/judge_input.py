"""A wording and its source as the judge reads them, the same in training and in use."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from subshrink.languages.english.boundaries import ends_sentence
from subshrink.models.scorer import Comparison
from subshrink.text.sentence import core

_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--"})
_MOST_PIECES = 8  # of one word

# How many words are read on each side of the edits.
_SOURCE_REACH, _WRITTEN_REACH = 14, 45
_PREVIOUS_REACH, _FOLLOWING_REACH = 7, 5
_RESULT_REACH, _PAST_A_STOP = 7, 3


class Part(IntEnum):
    """What a piece of the input is, which the network is told beside the piece itself."""

    NEIGHBOUR = 0
    KEPT = 1
    CUT = 2
    RESULT = 3
    NEW = 4
    SEAM = 5  # a word of the result that stands next to a cut
    SPOKEN = 6  # the opening piece says which task it is
    WRITTEN = 7


class Difference(NamedTuple):
    """The source's words `cut` became the result's words `new`."""

    cut: range
    new: range


def differences(before: Sequence[str], after: Sequence[str]) -> list[Difference]:
    """Where two wordings differ in more than punctuation, capitals and a/an."""
    old, new = ([_key(word) for word in words] for words in (before, after))
    # From the end, so that of words said twice it is the first that counts as cut.
    steps = SequenceMatcher(None, old[::-1], new[::-1], autojunk=False).get_opcodes()
    return [
        Difference(range(len(old) - b, len(old) - a), range(len(new) - d, len(new) - c))
        for kind, a, b, c, d in reversed(steps)
        if kind != "equal"
    ]


def _key(word: str) -> str:
    return "a" if core(word) == "an" else core(word)


class PairEncoder:
    """Reads the source with its cuts marked, then the result, each as far as the edits reach."""

    def __init__(self, tokenizer: Any) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self._open, self._close = tokenizer.encode("").ids
        self._pieces = lru_cache(maxsize=100_000)(self._split)

    def encode(self, comparison: Comparison) -> tuple[list[int], list[int]]:
        """The pieces, and the `Part` of each."""
        pieces, parts = [self._open], [int(Part.WRITTEN if comparison.written else Part.SPOKEN)]
        for side in _sides(comparison):
            for word, part in side:
                pieces += self._pieces(word)
                parts += [part] * len(self._pieces(word))
            pieces.append(self._close)
            parts.append(Part.NEIGHBOUR)
        return pieces, parts

    def _split(self, word: str) -> list[int]:
        pieces = self.tokenizer.encode(word.translate(_PLAIN), add_special_tokens=False).ids
        return [*pieces[:-1][: _MOST_PIECES - 1], *pieces[-1:]]


Side = list[tuple[str, Part]]


def _sides(comparison: Comparison) -> tuple[Side, Side]:
    before, after = comparison.before.split(), comparison.after.split()
    previous, following = comparison.previous.split(), comparison.following.split()
    found = differences(before, after) or [Difference(range(len(before)), range(len(after)))]
    cut = {word for difference in found for word in difference.cut}
    source = [(w, Part.CUT if n in cut else Part.KEPT) for n, w in enumerate(before)]
    parts = {n: Part.SEAM for d in found for n in (d.new.start - 1, d.new.stop)}
    parts |= {n: Part.NEW for d in found for n in d.new}
    result = [(word, parts.get(n, Part.RESULT)) for n, word in enumerate(after)]

    first, last = found[0].cut.start, found[-1].cut.stop
    reach = _WRITTEN_REACH if comparison.written else _SOURCE_REACH
    lead = previous[max(0, len(previous) - max(0, _PREVIOUS_REACH - first)) :]
    trail = following[: max(0, _FOLLOWING_REACH - (len(before) - last))]
    source = [
        *_neighbours(lead),
        *source[max(0, first - reach) : last + reach],
        *_neighbours(trail),
    ]

    runs_in = lead and before and not ends_sentence(lead[-1], before[0])
    runs_on = trail and before and not ends_sentence(before[-1], trail[0])
    lead, trail = lead[-_PAST_A_STOP:] if runs_in else [], trail[:_PAST_A_STOP] if runs_on else []
    result = [*_neighbours(lead), *result, *_neighbours(trail)]
    first, last = len(lead) + found[0].new.start, len(lead) + found[-1].new.stop
    return source, result[_edge(result, first, -1) : _edge(result, last, 1)]


def _neighbours(words: Sequence[str]) -> Side:
    return [(word, Part.NEIGHBOUR) for word in words]


def _edge(side: Side, start: int, step: int) -> int:
    """How far to read from `start`: to the end of the sentence, within reason."""
    place = start
    while 0 <= place + step <= len(side) and abs(place - start) < _RESULT_REACH:
        place += step
        is_inside = 0 < place < len(side) and abs(place - start) >= _PAST_A_STOP
        if is_inside and ends_sentence(side[place - 1][0], side[place][0]):
            break
    return place
