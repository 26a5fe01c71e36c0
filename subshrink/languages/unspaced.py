"""Break costs for scripts without spaces: Chinese, Japanese, Thai, Lao, Khmer and Burmese."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from subshrink.languages import points
from subshrink.text.scripts import UNSPACED, phrase_starts, word_starts

_CLINGING = "的了着过们吗呢吧啊地得"  # Chinese particles, which close the word before them
_COUNTED = frozenset("0123456789０１２３４５６７８９")


def unspaced_costs(pieces: Sequence[str], spaced: Sequence[bool]) -> Iterator[tuple[int, float]]:
    """The place and cost of each break next to such a script, where no punctuation marks it."""
    text = "".join(pieces)
    starts = word_starts(text)
    phrases = phrase_starts(text) or starts
    offsets = list(accumulate(map(len, pieces)))
    # Where a recogniser has spaced every character, a space says nothing.
    spaces_tell = 2 * sum(spaced) < len(pieces)
    for place in range(1, len(pieces)):
        left, right = pieces[place - 1][-1], pieces[place][0]
        is_own = UNSPACED.match(left) or UNSPACED.match(right)
        is_spelled_out = not spaces_tell and len(pieces[place - 1]) == len(pieces[place]) == 1
        if not (is_own or is_spelled_out) or not (left.isalnum() or "\u0e00" <= left < "\u1800"):
            continue
        offset, is_space = offsets[place - 1], spaced[place] and spaces_tell
        if offset not in phrases and not is_space:
            yield place, points.BOUND if offset in starts else points.INSIDE_A_WORD
        elif left in _COUNTED or right in _CLINGING:
            yield place, points.BOUND
        else:
            yield place, points.CLAUSE + 1 if is_space else points.PLAIN
