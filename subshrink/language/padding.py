"""Hesitations, discourse markers and stutters: hidden from the parser, which they mislead."""

import re
from collections.abc import Sequence

from subshrink.language.sentence import core

_HESITATION = re.compile(r"u+h+|u+m+|uhm|erm|er|a+h+|eh|h+m+|mmm+|o+h+")
_MARKERS = (("you", "know"), ("i", "mean"), ("you", "see"), ("like",), ("well",))
_OPENERS = frozenset(("and", "but", "so", "or", "because"))
_MEANT_TWICE = frozenset(("had", "bye", "her", "do", "long", "many", "far", "no", "not", "never"))
_BROKEN_OFF = ("-", "—", "–", "...", "…")
_LONGEST_STUTTER = 5


def find_padding(words: Sequence[str]) -> tuple[range, ...]:
    cores = [core(word) for word in words]
    runs: list[range] = []
    place = 0
    while place < len(words):
        length = _filler(words, cores, place)
        if length:
            runs.append(range(place, place + length))
        place += length or 1
    hidden = {word for run in runs for word in run}
    spoken = [place for place in range(len(words)) if place not in hidden]
    place = 0
    while place < len(spoken):
        length = _stutter(words, cores, spoken[place : place + 2 * _LONGEST_STUTTER])
        if length and spoken[place + length - 1] - spoken[place] == length - 1:
            runs.append(range(spoken[place], spoken[place] + length))
        place += length or 1
    return tuple(sorted(runs, key=lambda run: run.start))


def _filler(words: Sequence[str], cores: Sequence[str], place: int) -> int:
    word = words[place]
    if _HESITATION.fullmatch(cores[place]):
        initials = sum(char.isupper() for char in word) > 1  # the ER
        digit = cores[place] == "oh" and word[-1].isalpha() and place > 0  # room four oh two
        return 0 if initials or digit else 1
    set_off = place == 0 or words[place - 1].endswith((",", *_BROKEN_OFF))
    for marker in _MARKERS:
        stop = place + len(marker)
        if tuple(cores[place:stop]) != marker:
            continue
        if words[stop - 1].endswith((",", *_BROKEN_OFF)) and (
            set_off or cores[place - 1] in _OPENERS
        ):
            return len(marker)
        if stop == len(words) and place and set_off and len(marker) > 1:
            return len(marker)
    return 0


def _stutter(words: Sequence[str], cores: Sequence[str], ahead: Sequence[int]) -> int:
    """How many words at the head of `ahead` are said again at once."""
    for length in range(1, len(ahead) // 2 + 1):
        first, second = ahead[:length], ahead[length : 2 * length]
        said, again = [cores[place] for place in first], [cores[place] for place in second]
        if words[first[-1]].endswith("-") and again[-1].startswith(said[-1]):
            said[-1] = again[-1]  # "th- the"
        if said != again or not all(said) or re.search(r"\d", "".join(said)):
            continue
        if length > 1 or not words[first[0]][-1].isalpha():
            return length
        is_name = words[second[0]][0].isupper() and said[0].split("'")[0] != "i"  # Walla Walla
        if said[0] not in _MEANT_TWICE and not is_name:
            return length
    return 0
