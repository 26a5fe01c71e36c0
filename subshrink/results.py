"""What a run did to one input. Cues are numbered from 1, and times are milliseconds."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from subshrink.profile import Profile
from subshrink.storage import write_atomically
from subshrink.text.document import Notice
from subshrink.text.violations import Violation

# The gentlest first.
REMEDIES = ("rebreak", "retime", "split", "merge", "resegment", "rewrite", "cut", "reword")
GRADES = ("free", "light", "real")
REVIEWER, ASSISTANT = "reviewer", "assistant"  # origins of edits that the planner did not make


@dataclass(frozen=True, slots=True)
class Caption:
    """A cue as a viewer sees it, or a unit of plain text (whose times are 0)."""

    number: int
    line: int  # in the source file
    start: int
    end: int
    text: str
    speed: float | None  # in the profile's unit: characters a second, else words a minute
    violations: tuple[Violation, ...]
    estimated: bool = False  # a piece of a split whose start is a guess
    frozen: bool = False  # a drawing, karaoke or ruby, which cannot be reworded
    rate_words: int | None = None  # how many of a source cue's words the profile's rate keeps
    track: int = 0  # cues of different tracks may overlap
    locked: bool = False  # it is read and measured, but its format lets nothing in it change
    sms_parts: int | None = None  # how many messages it takes, where the profile counts for SMS


@dataclass(frozen=True, slots=True)
class WordChange:
    """Characters `start` to `end` of a source cue's text, cut or rewritten."""

    kind: str  # "cut" or "rewrite"
    cue: int
    start: int
    end: int
    before: str
    after: str = ""
    grade: str | None = None  # one of GRADES; None where no graded model vouched for a cut
    risk: float = 0.0  # the chance that a subtitler would not do this; 1 where nobody knows
    origin: str = ""  # which proposer made the edit: "span", "assistant", "reviewer", ...


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A wording within the limits, for a person to choose."""

    text: str  # the whole output cue or unit, on one line, with its dashes and labels
    risk: float  # the chance that it is wrong: broken English, a changed meaning or a lost point


@dataclass(frozen=True, slots=True)
class Change:
    """Source cues, and the cues that stand in their place."""

    before: tuple[Caption, ...]
    after: tuple[Caption, ...]
    remedies: tuple[str, ...]
    words: tuple[WordChange, ...] = ()
    proved: bool = True  # False: the solver's time ran out, so a better cut may exist
    suggestions: tuple[Suggestion, ...] = ()  # a cut's runners-up, the least risky first
    needs_review: bool = False  # a forced wording above the usual risk

    @property
    def risk(self) -> float:
        return max((word.risk for word in self.words), default=0.0)

    @property
    def reason(self) -> str:
        broken = [violation.message for cue in self.before for violation in cue.violations]
        return "; ".join(dict.fromkeys(broken)) or "helps a neighbouring cue"


@dataclass(frozen=True, slots=True)
class Unresolved:
    """An output cue that still breaks a limit."""

    cue: Caption
    reason: str
    suggestions: tuple[Suggestion, ...] = ()  # the least risky first

    @property
    def excess_chars(self) -> int:
        return max(violation.excess_chars for violation in self.cue.violations)

    @property
    def missing_ms(self) -> int:
        return max(violation.missing_ms for violation in self.cue.violations)


@dataclass(frozen=True, slots=True)
class Summary:
    """Counts of source cues, so that a split does not flatter them."""

    cues: int
    fitting_before: int
    fitting_after: int
    fixed_by: dict[str, int]  # the least gentle remedy that each fixed cue needed
    words: int
    words_removed: int
    seconds_lacking_before: float = 0.0  # the reading time that cues lack, summed
    seconds_lacking_after: float = 0.0
    peak_speed_before: float | None = None  # of the fastest cue, in `speed_unit`
    peak_speed_after: float | None = None
    speed_unit: str = "cps"  # or "wpm"


@dataclass(frozen=True)
class Result:
    """One input's output, with what was changed and what is still unresolved."""

    name: str
    profile: str
    timed: bool
    text: str = field(repr=False)
    data: bytes = field(repr=False)  # `text` as it is saved, in the source's encoding
    extension: str
    summary: Summary
    changes: tuple[Change, ...] = field(default=(), repr=False)
    unresolved: tuple[Unresolved, ...] = field(default=(), repr=False)
    before: tuple[Caption, ...] = field(default=(), repr=False)
    after: tuple[Caption, ...] = field(default=(), repr=False)
    notices: tuple[Notice, ...] = ()
    alternatives: tuple[tuple[str, ...], ...] = ()  # for each unit, best first, if asked for
    frame_rate: Fraction | None = None  # that edges were kept on
    shots: tuple[int, ...] = field(default=(), repr=False)  # the times of the shot changes
    limits: Profile | None = field(default=None, repr=False)  # at this file's rate and language

    @property
    def fits(self) -> bool:
        return not self.unresolved

    def save(self, path: str | Path) -> None:
        write_atomically(Path(path), self.data)
