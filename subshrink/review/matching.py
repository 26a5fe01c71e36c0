"""Find the file of a review, and the cues of that file, that each decision applies to."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import takewhile

from subshrink.review.decisions import (
    ACCEPT,
    KEEP_WORDS,
    LEAVE_ALONE,
    Decision,
    QuotedCue,
    ReviewedFile,
    sketch,
    spaced,
)
from subshrink.text.document import Cue, Document, Notice
from subshrink.timing.slots import Overrides, Rewording

_QUOTED_CHARACTERS = 40

Match = tuple[Decision, int | None]  # with the number that its first cue has now, if any


@dataclass(frozen=True, slots=True)
class ReviewNotice(Notice):
    """Says what a review did to a file, and brings its decisions along to the next report."""

    digest: str = ""
    place: int | None = None  # of the file in the review
    matches: tuple[Match, ...] = ()


@dataclass(frozen=True)
class Review:
    """The decisions that one review page saved."""

    files: tuple[ReviewedFile, ...]

    @cached_property
    def digest(self) -> str:
        """A hash of every decision."""
        return hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()

    def overrides(
        self, name: str, profile_name: str, document: Document
    ) -> tuple[Overrides, tuple[Notice, ...]]:
        """What the planner must obey in this document, and what the user should hear of it."""
        place = self.place_of(name, profile_name, document)
        if place is None:
            message = f"the review has nothing on this file with the profile {profile_name}"
            return Overrides(), (ReviewNotice(message, digest=self.digest),)
        matches = tuple(_matches(self.files[place].decisions, document))
        found = {number - 1: decision for decision, number in matches if number}
        worded = {n: d for n, d in found.items() if d.has_wording}
        overrides = Overrides(
            locked=frozenset(n for n, d in found.items() if d.action == LEAVE_ALONE),
            verbatim=frozenset(n for n, d in found.items() if d.action == KEEP_WORDS),
            reworded={n: d.wording for n, d in worded.items() if _is_simple(d)},
            rewordings=tuple(_rewording(n, d) for n, d in worded.items() if not _is_simple(d)),
        )
        applied = f"review decisions applied: {len(found)} of {len(matches)}"
        stale = (_warning(decision, document) for decision, number in matches if not number)
        return overrides, (ReviewNotice(applied, None, self.digest, place, matches), *stale)

    def place_of(self, name: str, profile_name: str, document: Document) -> int | None:
        """Which of `files` this is. The content says; the path settles a tie or a rewrite."""
        own, ranked = sketch(cue.text for cue in document.cues), []
        for place, file in enumerate(self.files):
            shared = len(set(own).intersection(file.sketch)) / max(len(own), len(file.sketch), 1)
            is_alike, is_namesake = shared > 0.5, _parts(file.name) == _parts(name)
            tail = _shared_tail(file.name, name)
            if file.profile == profile_name and (is_alike or is_namesake):
                ranked.append((is_alike, is_namesake, shared, tail, place))
        return max(ranked)[-1] if ranked else None


def _is_simple(decision: Decision) -> bool:
    return not (decision.following or decision.pieces or decision.in_place)


def _rewording(first: int, decision: Decision) -> Rewording:
    texts = tuple(piece.wording for piece in decision.pieces) or (decision.wording,)
    return Rewording(range(first, first + len(decision.sources)), texts, decision.in_place)


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def _shared_tail(one: str, other: str) -> int:
    pairs = zip(reversed(_parts(one)), reversed(_parts(other)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _key(cue: Cue | QuotedCue) -> tuple[int, int, str]:
    return cue.start, cue.end, spaced(cue.text)


def _matches(decisions: Iterable[Decision], document: Document) -> Iterator[Match]:
    finder = _Finder(document)
    for decision in decisions:
        if number := finder.take(decision):
            yield decision, number
            continue
        # The output that was reviewed may have become the source, as under --in-place.
        parts = [_on_output(decision, piece) for piece in decision.pieces]
        found = [(part, finder.take(part)) for part in parts]
        yield from found if any(number for _, number in found) else [(decision, None)]


def _on_output(decision: Decision, piece: QuotedCue) -> Decision:
    quoted = (piece.cue, piece.start, piece.end, piece.text, piece.wording)
    return Decision(decision.action, *quoted, pieces=(piece,), in_place=decision.in_place)


class _Finder:
    """Gives each cue of a document to one decision at most."""

    def __init__(self, document: Document) -> None:
        self._cues = document.cues
        self._taken: set[int] = set()
        self._by_key = defaultdict(list)
        for index, cue in enumerate(document.cues):
            self._by_key[_key(cue)].append(index)

    def take(self, decision: Decision) -> int | None:
        twins = (n for n in self._by_key[_key(decision.sources[0])] if self._suits(decision, n))
        first = min(twins, key=lambda index: abs(index + 1 - decision.cue), default=None)
        if first is None:
            return None
        self._taken.update(range(first, first + len(decision.sources)))
        return first + 1

    def _suits(self, decision: Decision, first: int) -> bool:
        stop = first + len(decision.sources)
        cues = self._cues[first:stop]
        return (
            self._taken.isdisjoint(range(first, stop))
            and list(map(_key, cues)) == list(map(_key, decision.sources))
            and not (_changes_words(decision) and any(map(_is_fixed, cues)))
        )


def _changes_words(decision: Decision) -> bool:
    is_kept = decision.action == ACCEPT and spaced(decision.wording) == spaced(decision.text)
    return decision.has_wording and not is_kept


def _is_fixed(cue: Cue) -> bool:
    return cue.frozen or bool(cue.locked) or not cue.text.strip()


def _warning(decision: Decision, document: Document) -> Notice:
    text, times = spaced(decision.text), (decision.start, decision.end)
    cues = document.cues if document.timed else ()
    same = (c.line for c in cues if decision.following and _key(c) == (*times, text))
    reworded = (c.line for c in cues if (c.start, c.end) == times)
    retimed = (c.line for c in cues if spaced(c.text) == text)
    fixed = (c.line for c in document.cues if _is_fixed(c) and (c.start, c.end) == times)
    if decision.has_wording and (line := next(fixed, None)):
        why = "signs, drawings, karaoke, ruby and empty cues cannot be reworded"
    elif line := next(same, None):
        why = "a following cue that it covers has changed"
    elif line := next(reworded, None):
        why = "the cue's text has changed"
    elif line := next(retimed, None):
        why = "the cue's times have changed"
    else:
        why = "the cue is gone"
    quoted = text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "..."
    return Notice(f'the review decision on "{quoted}" no longer matches: {why}', line)
