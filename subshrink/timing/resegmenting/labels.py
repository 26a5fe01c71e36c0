"""A transcript's speaker labels, which need stand only where a turn begins."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from subshrink.text.document import line_text
from subshrink.text.words import Role
from subshrink.timing.slots import Slot, Words

_NEW_TURN_MS = 10_000  # after such a silence, a viewer wants the name again


def opening_label(words: Words) -> Words:
    """The label before a cue's speech, or nothing if there is none, or no speech."""
    label = tuple(takewhile(lambda word: word.role is Role.LABEL, words))
    return label if len(label) < len(words) else ()


def goes_on(earlier: Slot, later: Slot) -> bool:
    """Whether the file says that whoever spoke last in one cue opens the next."""
    return (
        bool(earlier.words and later.words)
        and earlier.words[-1].speaker == later.words[0].speaker != ""
        and later.start.ideal - earlier.end.ideal <= _NEW_TURN_MS
    )


def named_once(slots: Sequence[Slot], places: Collection[int]) -> list[Slot]:
    """The slots, less the labels of those at `places` whose speaker was already speaking."""
    return [
        _unlabelled(slot) if place and place in places and goes_on(slots[place - 1], slot) else slot
        for place, slot in enumerate(slots)
    ]


def _unlabelled(slot: Slot) -> Slot:
    words = slot.words[len(opening_label(slot.words)) :]
    # A second label, as in "Ana: Step one: mix", would be taken for the speaker's.
    if len(words) == len(slot.words) or ":" in line_text(words[:4]):
        return slot
    starts = [0, *(n for n, word in enumerate(words) if n and word.began_line), len(words)]
    lines = tuple(words[start:stop] for start, stop in pairwise(starts))
    return replace(slot, words=words, lines=lines, text="\n".join(map(line_text, lines)))
