"""Check a result against the promises about words, limits and times before it is written."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from subshrink.profile import Profile
from subshrink.results import Caption, Change

_READABILITY = frozenset(("cps", "wpm", "line-length", "lines", "chars", "words", "rate"))


def broken_promises(
    changes: Sequence[Change], before: Sequence[Caption], after: Sequence[Caption], profile: Profile
) -> Iterator[tuple[int, str]]:
    """The source line and the promise, for each one that is broken."""
    for change in changes:
        yield from ((change.before[0].line, promise) for promise in _broken(change, profile))
    overlapping = {cue.line for cue, following in pairwise(before) if cue.end > following.start}
    for cue, following in pairwise(after):
        if cue.end > following.start and cue.line not in overlapping:
            yield cue.line, "no overlap is made"


def _broken(change: Change, profile: Profile) -> Iterator[str]:
    before, after = change.before, change.after
    if abs(after[0].start - before[0].start) > profile.max_start_drift_ms:
        yield "a start stays within its drift"
    if abs(after[-1].end - before[-1].end) > profile.max_end_drift_ms:
        yield "an end stays within its drift"
    briefest = min(profile.shortest_ms, *(cue.end - cue.start for cue in before))
    if any(cue.end - cue.start < briefest for cue in after):
        yield "no flash is made"
    if not all(cue.text.strip() for cue in after) and all(cue.text.strip() for cue in before):
        yield "no cue is emptied"
    if not any(cue.violations for cue in before) and any(cue.violations for cue in after):
        yield "no cue is made to fail"
    readable = {c.number for c in before if _READABILITY.isdisjoint(v.rule for v in c.violations)}
    if profile.rate != "free" and any(word.cue in readable for word in change.words):
        yield "a cue that can be read keeps its words"
