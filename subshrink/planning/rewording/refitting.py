"""Put a wording that was written whole in the place of a planned cue, at that cue's own times."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from subshrink.planning.rewording.reviewed import tied_words
from subshrink.profile import Profile
from subshrink.text.document import Cue, Document, line_text
from subshrink.text.violations import find_violations
from subshrink.text.words import Role
from subshrink.timing.layout.breaks import break_costs
from subshrink.timing.layout.lines import LineBreaker
from subshrink.timing.slots import Slot, Words

WORDING_RULES = frozenset(("cps", "wpm", "line-length", "lines", "chars", "words"))
_WORTH_TWO_LINES = 20  # characters; the review page's fit.js has the same figure


class Author(NamedTuple):
    """Who wrote the wording that stands for a source word, where the planner did not."""

    origin: str
    risk: float = 0.0
    needs_review: bool = False


def source_of(slots: Sequence[Slot], place: int, source_words: Sequence[Words]) -> Words:
    """The source's words that a slot stands for, those that were cut from it included."""
    slot = slots[place]
    sharing = [n for n in (place - 1, place + 1) if 0 <= n < len(slots) and slots[n].speech]
    taken = {n: slots[n] for n in sharing if set(slots[n].sources) & set(slot.sources)}
    last, first = taken.get(place - 1), taken.get(place + 1)
    own = [
        word
        for source in slot.sources
        for word in source_words[source]
        if word.role is Role.SPEECH
        and not (last and (word.cue, word.start) < (last.speech[-1].cue, last.speech[-1].end))
        and not (first and (word.cue, word.start) >= (first.speech[0].cue, first.speech[0].start))
    ]
    marks = [word for word in slot.words if word.role is not Role.SPEECH]
    return tuple(sorted([*marks, *own], key=lambda word: (word.cue, word.start))) or slot.words


def refitted(slot: Slot, source: Words, text: str, profile: Profile, timed: bool) -> Slot | None:
    """The slot with `text` for its words, or None if no layout of it meets the limits."""
    words = tied_words(source, text)
    for stops in _layouts(words, profile, timed):
        lines = tuple(words[start:stop] for start, stop in pairwise((0, *stops)))
        laid = replace(slot, words=words, lines=lines, text="\n".join(map(line_text, lines)))
        if is_readable(laid, profile, timed):
            return laid
    return None


def is_readable(slot: Slot, profile: Profile, timed: bool) -> bool:
    """Whether a slot meets every limit that a wording can break."""
    alone = Document((Cue(slot.start.ideal, slot.end.ideal, slot.text, 0),), timed)
    return WORDING_RULES.isdisjoint(found.rule for found in find_violations(alone, profile)[0])


def _layouts(words: Words, profile: Profile, timed: bool) -> Iterator[tuple[int, ...]]:
    """Where the lines might end, the writer's own breaks first."""
    count = len(words)
    breaker = LineBreaker(words, break_costs(words), profile.max_line_chars)
    if not timed:
        yield (count,)
        if profile.wrap:
            yield breaker.wrapped(0, count).stops
        return
    typed = (*(n for n, word in enumerate(words) if n and word.began_line), count)
    if len(typed) > 1 and all(n in typed for n, word in enumerate(words) if n and word.turn):
        yield typed
    if best := breaker.best(0, count, profile.max_lines):
        yield best.stops
    # A line break stands where a space stood, and is not read.
    if breaker.width(0, count) >= _WORTH_TWO_LINES and (two := breaker.in_two(0, count)):
        yield two.stops
