"""Judge one input against its profiles, changing nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from subshrink import formats
from subshrink.batch.failures import unexpected
from subshrink.batch.inputs import Input
from subshrink.errors import SubshrinkError
from subshrink.profile import Profile
from subshrink.text.document import Notice
from subshrink.text.violations import find_violations


@dataclass(frozen=True, slots=True)
class Finding:
    file: str
    line: int
    cue: int  # from 1
    profile: str
    rule: str
    message: str
    excess_chars: int
    missing_ms: int


@dataclass(frozen=True, slots=True)
class Verdict:
    cues: int
    findings: list[Finding]
    notices: list[Notice]


def check_input(source: Input, profiles: Sequence[Profile], encoding: str | None) -> Verdict:
    data = source.read()
    try:
        return _judge(data, source.name, profiles, encoding)
    except SubshrinkError:
        raise
    except Exception as error:  # a traceback's status is 1, which a hook would take for a verdict
        raise unexpected(source.name, error) from error


def _judge(data: bytes, name: str, profiles: Sequence[Profile], encoding: str | None) -> Verdict:
    # Rolling captions stay as they are: that is how a player would show them.
    documents = {
        unit: formats.load(
            data, name, encoding=encoding, unit=unit, collapse_rolling=False
        ).document
        for unit in dict.fromkeys(profile.unit for profile in profiles)
    }
    findings = []
    for profile in profiles:
        document = documents[profile.unit]
        judged = zip(document.cues, find_violations(document, profile), strict=True)
        findings += [
            Finding(
                name, cue.line, n, profile.name, v.rule, v.message, v.excess_chars, v.missing_ms
            )
            for n, (cue, violations) in enumerate(judged, 1)
            for v in violations
        ]
    findings.sort(key=lambda finding: finding.line)
    notices = dict.fromkeys(n for document in documents.values() for n in document.notices)
    return Verdict(max(len(d.cues) for d in documents.values()), findings, list(notices))
