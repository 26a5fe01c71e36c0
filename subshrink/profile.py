"""A device's limits and how to meet them. Field names are the TOML keys and the API's options."""

from dataclasses import dataclass
from pathlib import Path

MODELS = ("neural", "lm", "sig", "mcd", "arc")
CUT_LEVELS = ("none", "fillers", "light", "details", "force")
UNITS = ("line", "sentence", "paragraph")
COUNTING_RULES = ("all", "no-spaces", "letters", "sms")
TASKS = ("subtitle", "message", "summary")
MAX_ALTERNATIVES = 100  # each is one more solve, under a ban on all before it
FAMILIES = (
    "modifier",
    "negation",
    "possessive",
    "argument",
    "verb",
    "introducer",
    "coordination",
    "bracket",
    "pronoun",
)
# The settings that a text can break. `False` lifts one, and a profile with none changes nothing.
LIMITS = (
    "max_line_chars",
    "max_lines",
    "max_cps",
    "max_wpm",
    "min_duration_ms",
    "max_duration_ms",
    "min_gap_ms",
    "max_chars",
    "max_words",
    "min_words",
    "rate",
)
FLASH_MS = 700  # where a profile sets no minimum duration, no cue is made shorter than this


@dataclass(frozen=True)
class Profile:
    name: str = "text"
    description: str = ""

    max_line_chars: int | None = None
    max_lines: int | None = None
    max_cps: float | None = None
    max_wpm: float | None = None
    min_duration_ms: int | None = None
    max_duration_ms: int | None = None
    min_gap_ms: int | None = None
    max_chars: int | None = None
    max_words: int | None = None
    min_words: int | None = None
    rate: float | str | None = None
    count: str = "all"
    sms_parts: int = 1  # messages that one unit may be sent as

    max_start_drift_ms: int = 250
    max_end_drift_ms: int = 500
    keep_timing: bool = False
    resegment: bool | None = None  # None: round cues that fail, and throughout a raw transcript
    repeat_labels: bool = False  # name a transcript's speaker on every cue, not once a turn
    wrap: bool = True
    unit: str = "line"
    language: str | None = None  # an ISO 639-1 code; None: detected, cue by cue

    model: str = "neural"
    model_path: Path | None = None
    judge_path: Path | None = None
    task: str = "subtitle"
    cut: str = "details"
    clean: bool = False  # drop hesitations and stutters from cues that fit, too
    headline: bool = False  # plain text may lose articles and forms of "be"
    best_effort: bool = False
    constraints: tuple[str, ...] = FAMILIES
    literal: bool = False
    guards: bool = True
    protect: tuple[str, ...] = ()
    rewrites: bool = True
    phrases: tuple[tuple[str, str], ...] = ()

    @property
    def has_limits(self) -> bool:
        return any(getattr(self, name) is not None for name in LIMITS)

    @property
    def shortest_ms(self) -> int:
        """No remedy makes a cue shorter than this."""
        return FLASH_MS if self.min_duration_ms is None else self.min_duration_ms
