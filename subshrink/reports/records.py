"""The record of one file and profile, from which every report is made. It is plain JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from subshrink.profile import LIMITS, Profile
from subshrink.results import Caption, Change, Result, Unresolved
from subshrink.review import ReviewNotice
from subshrink.text.violations import BLINK_MS

Entry = dict[str, Any]
_LISTED_APART = ("frozen", "locked", "rate_words")
_LATITUDE = ("keep_timing", "max_start_drift_ms", "max_end_drift_ms", "shortest_ms", "wrap")


def entry(result: Result, profile: Profile) -> Entry:
    """The record of one result. docs/review.md lists its keys."""
    profile = result.limits or profile
    review = next((n for n in result.notices if isinstance(n, ReviewNotice)), None)
    rate_words = [cue.rate_words for cue in result.before]
    return {
        "name": result.name,
        "profile": result.profile,
        "timed": result.timed,
        "fits": result.fits,
        "limits": {key: value for key in LIMITS if (value := getattr(profile, key)) is not None},
        "counting": profile.count,
        "latitude": latitude(profile),
        "summary": asdict(result.summary),
        "failures": _failures(result),
        "speed": _speed(result, profile) if result.timed else None,
        "shots": list(result.shots),
        "changes": [_change(change) for change in result.changes],
        "unresolved": [_unresolved(unresolved) for unresolved in result.unresolved],
        "notices": [
            {"line": notice.line, "message": notice.message}
            for notice in result.notices
            if notice is not review
        ],
        "review": _review(review) if review else None,
        "cues": {
            "before": [_row(cue) for cue in result.before],
            "after": [_row(cue) for cue in result.after],
        },
        "frozen": [cue.number for cue in result.before if cue.frozen or cue.locked],
        "rate_words": rate_words if any(rate_words) else None,
    }


def latitude(profile: Profile) -> dict[str, Any]:
    """What a run may do to make a wording fit, from which the page tells whether one will."""
    return {key: getattr(profile, key) for key in _LATITUDE}


def failure(name: str, message: str) -> Entry:
    """The record of an input that could not be done."""
    return {"name": name, "error": message}


def _failures(result: Result) -> dict[str, dict[str, int]]:
    """Counts of source cues, as in the summary: a cue split in two does not fail twice."""
    before = Counter(rule for cue in result.before for rule in _rules([cue]))
    changed = {cue.number for change in result.changes for cue in change.after}
    after = Counter(
        rule for cue in result.after if cue.number not in changed for rule in _rules([cue])
    )
    for change in result.changes:
        broken = Counter(rule for cue in change.after for rule in _rules([cue]))
        sources = len(change.before)  # all fail with a merge; of redrawn cues, one for each
        after.update(
            {r: min(n, sources) if change.after[1:] else sources for r, n in broken.items()}
        )
    return {"before": dict(before), "after": dict(after)}


def _rules(cues: Sequence[Caption]) -> list[str]:
    return list(dict.fromkeys(violation.rule for cue in cues for violation in cue.violations))


def _speed(result: Result, profile: Profile) -> dict[str, Any]:
    return {
        "unit": "wpm" if profile.max_wpm and not profile.max_cps else "cps",
        "limit": profile.max_cps or profile.max_wpm,
        "before": _mean_and_peak(result.before),
        "after": _mean_and_peak(result.after),
    }


def _mean_and_peak(cues: Sequence[Caption]) -> dict[str, float]:
    """The mean is over time on screen. Blinks are faults of timing, and would own the peak."""
    timed = ((cue.speed, cue.end - cue.start) for cue in cues if not cue.frozen)
    read = [(speed, duration) for speed, duration in timed if speed and duration >= BLINK_MS]
    shown = sum(duration for _, duration in read)
    mean = sum(speed * duration for speed, duration in read) / shown if shown else 0.0
    return {"mean": round(mean, 1), "peak": round(max(read, default=(0.0, 0))[0], 1)}


def _rounded(speed: float | None) -> float | None:
    return None if speed is None else round(speed, 1)


def _row(cue: Caption) -> list[Any]:
    return [cue.start, cue.end, cue.text, _rounded(cue.speed), _rules([cue])]


def _caption(cue: Caption) -> dict[str, Any]:
    violations = [_fields(violation) for violation in cue.violations]
    own = {key: value for key, value in _fields(cue).items() if key not in _LISTED_APART}
    return own | {"speed": _rounded(cue.speed), "violations": violations}


def _fields(record: Any) -> dict[str, Any]:
    """As `asdict`, without its deep copies."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def _change(change: Change) -> dict[str, Any]:
    return {
        "remedies": list(change.remedies),
        "reason": change.reason,
        "risk": change.risk,
        "proved": change.proved,
        "needs_review": change.needs_review,
        "suggestions": [asdict(suggestion) for suggestion in change.suggestions],
        "before": [_caption(cue) for cue in change.before],
        "after": [_caption(cue) for cue in change.after],
        "words": [asdict(word) for word in change.words],
    }


def _unresolved(unresolved: Unresolved) -> dict[str, Any]:
    return _caption(unresolved.cue) | {
        "reason": unresolved.reason,
        "excess_chars": unresolved.excess_chars,
        "missing_ms": unresolved.missing_ms,
        "suggestions": [asdict(suggestion) for suggestion in unresolved.suggestions],
    }


def _review(notice: ReviewNotice) -> dict[str, Any]:
    return {
        "message": notice.message,
        "digest": notice.digest,
        "place": notice.place,
        "applied": [d.record() | {"cue": number} for d, number in notice.matches if number],
        "stale": [decision.record() for decision, number in notice.matches if not number],
    }
