"""Judge one input against its profiles, changing nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from subshrink import formats
from subshrink.batch.failures import unexpected
from subshrink.batch.inputs import Input
from subshrink.errors import SubshrinkError
from subshrink.profile import Profile
from subshrink.review import Review
from subshrink.review.baseline import Baseline, Fault
from subshrink.review.decisions import spaced
from subshrink.review.keeping import kept_cues
from subshrink.text.document import Document, Notice
from subshrink.text.violations import Violation, find_violations
from subshrink.timing.advice import find_warnings
from subshrink.timing.preparing import prepared


@dataclass(frozen=True, slots=True)
class Finding:
    """One rule that one cue breaks."""

    file: str
    line: int
    cue: int  # from 1
    profile: str
    rule: str
    message: str
    excess_chars: int
    missing_ms: int


@dataclass(frozen=True, slots=True)
class CheckedFile:
    """What is wrong with one input."""

    cues: int
    findings: list[Finding]
    notices: list[Notice]
    timed: bool = True
    faults: list[Fault] = field(default_factory=list)  # the findings, as a baseline has them
    excused: frozenset[int] = frozenset()  # cues with a fault that a review or baseline accepts
    warnings: list[Finding] = field(default_factory=list)  # these fail nothing


def check_input(
    source: Input, profiles: Sequence[Profile], encoding: str | None, review: Review | None = None
) -> CheckedFile:
    """Find the broken rules, but for those of cues that the review chose to keep."""
    data = source.read()
    try:
        return _judge(data, source.name, profiles, encoding, review)
    except SubshrinkError:
        raise
    except Exception as error:  # a traceback's status is 1, which a hook would take for a verdict
        raise unexpected(source.name, error) from error


def without_known(verdict: CheckedFile, source: Input, baseline: Baseline) -> CheckedFile:
    """The verdict on the faults that the baseline does not hold."""
    known = baseline.accepted(source.path, verdict.faults)
    return replace(
        verdict,
        findings=[finding for n, finding in enumerate(verdict.findings) if n not in known],
        faults=[fault for n, fault in enumerate(verdict.faults) if n not in known],
        excused=verdict.excused | {verdict.findings[n].cue for n in known},
    )


def _judge(
    data: bytes, name: str, profiles: Sequence[Profile], encoding: str | None, review: Review | None
) -> CheckedFile:
    # Rolling captions stay as they are: that is how a player would show them.
    documents = {
        unit: formats.load(
            data, name, encoding=encoding, unit=unit, collapse_rolling=False
        ).document
        for unit in dict.fromkeys(profile.unit for profile in profiles)
    }
    found: list[tuple[Finding, Fault]] = []
    excused: set[int] = set()
    notices: list[Notice] = []
    warnings: list[Finding] = []
    for profile in profiles:
        document, limits = prepared(documents[profile.unit], profile, name)
        notices += document.notices
        warnings += [
            _finding(name, document, n, profile, v) for n, v in find_warnings(document, limits)
        ]
        own = _findings(name, document, limits)
        failing = {finding.cue - 1 for finding, _ in own}
        kept = kept_cues(review, name, profile.name, document, failing) if review else set()
        found += [(finding, fault) for finding, fault in own if finding.cue - 1 not in kept]
        excused.update(index + 1 for index in kept)
    found.sort(key=lambda pair: pair[0].line)
    return CheckedFile(
        cues=max(len(document.cues) for document in documents.values()),
        findings=[finding for finding, _ in found],
        notices=list(dict.fromkeys(notices)),
        timed=any(document.timed for document in documents.values()),
        faults=[fault for _, fault in found],
        excused=frozenset(excused),
        warnings=warnings,
    )


def _findings(name: str, document: Document, profile: Profile) -> list[tuple[Finding, Fault]]:
    judged = zip(document.cues, find_violations(document, profile), strict=True)
    return [
        (
            _finding(name, document, n, profile, v),
            Fault(profile.name, v.rule, spaced(cue.text), v.excess_chars, v.missing_ms),
        )
        for n, (cue, violations) in enumerate(judged)
        for v in violations
    ]


def _finding(name: str, document: Document, index: int, profile: Profile, v: Violation) -> Finding:
    place = name, document.cues[index].line, index + 1
    return Finding(*place, profile.name, v.rule, v.message, v.excess_chars, v.missing_ms)
