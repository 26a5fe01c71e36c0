"""Credit a change's edits to whoever wrote them, where that was not the planner."""

from collections.abc import Mapping
from dataclasses import replace

from subshrink.planning.rewording.refitting import Author
from subshrink.results import REMEDIES, REVIEWER, Change, WordChange

Authors = Mapping[tuple[int, int], Author]  # by a source word's cue (from 0) and offset


def credited(change: Change, authors: Authors) -> Change:
    """The change with its edits' origins and risks. A reviewer's edits are the remedy "reword"."""
    own = [authors.get((word.cue - 1, word.start)) for word in change.words]
    if not any(own):
        return change
    words = tuple(
        replace(word, origin=author.origin, risk=author.risk, grade=None) if author else word
        for word, author in zip(change.words, own, strict=True)
    )
    used = {*change.remedies} - {"cut", "rewrite"} | set(map(remedy_of, words))
    needs_review = any(author.needs_review if author else change.needs_review for author in own)
    return replace(
        change,
        words=words,
        remedies=tuple(remedy for remedy in REMEDIES if remedy in used),
        needs_review=needs_review,
    )


def remedy_of(word: WordChange) -> str:
    """Which of REMEDIES an edit counts as."""
    return "reword" if word.origin == REVIEWER else word.kind
