"""Recognise, in a source or an output, the cues that a reviewer chose to keep."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from subshrink.review.decisions import REWORD, Decision, spaced
from subshrink.review.matching import Review
from subshrink.text.document import Cue, Document

_LABEL = re.compile(r"^[^:\n]{1,40}:(?=\s)", re.MULTILINE)


class _Kept(NamedTuple):
    start: int
    end: int
    text: str


def kept_cues(
    review: Review, name: str, profile_name: str, document: Document, wanted: Iterable[int]
) -> set[int]:
    """Those of the `wanted` cues (from 0) that show kept words at the time that they were kept.

    An output may share too few cues with its source to be known as the same file. Then the
    decisions on every file of the profile are tried, as words and times together are proof enough.
    """
    place = review.place_of(name, profile_name, document)
    files = review.files if place is None else [review.files[place]]
    decisions = (d for file in files if file.profile == profile_name for d in file.decisions)
    kept = sorted(_kept(decision) for decision in decisions if decision.action != REWORD)
    if not document.timed:
        texts = {spaced(each.text) for each in kept}
        return {index for index in wanted if spaced(document.cues[index].text) in texts}
    return {index for index in wanted if _is_kept(document.cues[index], kept)}


def _kept(decision: Decision) -> _Kept:
    quoted = (*decision.sources, *decision.pieces)
    start, end = min(cue.start for cue in quoted), max(cue.end for cue in quoted)
    return _Kept(start, end, decision.wording or decision.text)


def _is_kept(cue: Cue, kept: Sequence[_Kept]) -> bool:
    """A run may have moved the cue, split it or joined it with another that was kept."""
    first, last = sorted((cue.start, cue.end))
    near = [k for k in kept if min(k.start, k.end) <= last and first <= max(k.start, k.end)]
    if any(spaced(each.text) == spaced(cue.text) for each in near):
        return True
    if not near or not near[0].start <= (first + last) // 2 <= max(each.end for each in near):
        return False
    whole = "\n".join(each.text for each in near)
    # Splitting and joining may repeat a speaker's label or take it away.
    pairs = ((cue.text, whole), (_LABEL.sub("", cue.text), _LABEL.sub("", whole)))
    return any(_words(part).strip() and _words(part) in _words(text) for part, text in pairs)


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", text), ""])
