"""Which cues may be redrawn, and which of their boundaries a word may cross."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from subshrink import prices
from subshrink.languages import points
from subshrink.languages.choosing import language_for
from subshrink.text.sentence import core
from subshrink.text.words import Role
from subshrink.timing.layout.breaks import cue_break_costs
from subshrink.timing.resegmenting.labels import goes_on
from subshrink.timing.slots import Slot, Words

LONGEST_SILENCE_MS = 1500  # no new cue stays on screen through a longer one
_CONTEXT = 4  # words
_BREAKING_OFF = ("-", "–", "—", "...", "…")


def is_movable(slot: Slot) -> bool:
    """Whether a cue's words may be dealt out anew. Verses and dialogues keep their cues."""
    return (
        slot.divisible
        and not (slot.frozen or slot.pinned)
        and any(word.role is Role.SPEECH for word in slot.words)
        and not any(word.role is Role.LYRIC for word in slot.words)
        and not any(word.role is Role.DASH and word.text[0] != ">" for word in slot.words[1:])
    )


def always_capitals(slots: Sequence[Slot]) -> set[str]:
    """Names, "I" and the like: words that the file gives a capital even inside a sentence."""
    inside = {
        word.text
        for slot in slots
        for before, word in pairwise(slot.words)
        if before.text[-1].islower() and not word.began_line
    }
    small = {core(text) for text in inside if text[0].islower()}
    return {core(text) for text in inside if text[0].isupper()} - small


def may_cross(earlier: Slot, later: Slot, is_raw: bool, capitals: Collection[str]) -> bool:
    """Whether words may move over a boundary: only inside one speaker's sentence.

    Where the boundaries are a machine's (`is_raw`), only a mark shows a new speaker. Elsewhere any
    boundary may, so the sentence must be seen to run on; `capitals` are no sign either way.
    """
    last, first = earlier.words[-1], later.words[0]
    is_named, language = goes_on(earlier, later), language_for(last.language)
    if first.role is Role.LABEL and is_named:
        first = next(word for word in later.words if word.role is not Role.LABEL)
    if (
        earlier.sources[-1] + 1 != later.sources[0]
        or earlier.placement != later.placement
        or later.start.ideal - earlier.end.ideal > LONGEST_SILENCE_MS
        or not (last.role is first.role is Role.SPEECH)
        or first.keeps_break
        or (last.speaker, last.language) != (first.speaker or last.speaker, first.language)
        or language.ends_sentence(last.text, first.text)
    ):
        return False
    if is_named or is_raw or not first.spaced:
        return True
    if last.text.endswith(_BREAKING_OFF) or first.text.startswith(_BREAKING_OFF):
        return False
    return (
        first.text[0].islower()
        or (last.text + first.text).isupper()
        or last.text.endswith((",", "，", "、", "،"))
        or (last.text.islower() and last.text in language.lists.determiners)
        or (core(first.text) in capitals and _cost(earlier.words, later.words) > points.PLAIN)
    )


def reads_well(earlier: Slot, later: Slot) -> bool:
    """Whether a boundary falls between phrases, and leaves no scrap of a sentence on one side."""
    near = (*earlier.words[-_CONTEXT:], *later.words[:_CONTEXT])
    ends_sentence = language_for(near[0].language).ends_sentence
    has_scrap = any(ends_sentence(left.text, right.text) for left, right in pairwise(near))
    return not has_scrap and _cost(earlier.words, later.words) < prices.POOR_BOUNDARY


def _cost(before: Words, after: Words) -> float:
    left = before[-_CONTEXT:]
    return cue_break_costs([*left, *after[:_CONTEXT]])[len(left)]


def consecutive(places: Collection[int]) -> Iterator[range]:
    """The places, in runs of neighbours."""
    ordered: Sequence[int] = sorted(places)
    start = 0
    for stop, place in enumerate(ordered, 1):
        if stop == len(ordered) or ordered[stop] != place + 1:
            yield range(ordered[start], place + 1)
            start = stop
