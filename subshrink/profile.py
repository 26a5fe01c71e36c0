"""A device's limits and how to meet them. Field names are the TOML keys and the API's options."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from subshrink.frame_rates import ShotList, read_rate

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
    "min_duration_frames",
    "max_duration_frames",
    "min_gap_frames",
)
# Limits in frames, each with the one in milliseconds that holds where no frame rate is known.
IN_FRAMES = {key: key.replace("_frames", "_ms") for key in LIMITS if key.endswith("_frames")}
_PAL_FRAME_MS = 40
FLASH_MS = 700  # where a profile sets no minimum duration, no cue is made shorter than this


@dataclass(frozen=True)
class Profile:
    """The limits that text must meet, and the settings of the remedies."""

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

    min_duration_frames: int | None = None
    max_duration_frames: int | None = None
    min_gap_frames: int | None = None
    max_cps_by_language: tuple[tuple[str, float], ...] = ()  # in place of max_cps
    max_start_lead_ms: int | None = None  # a tighter drift for a start that moves earlier
    close_gaps: bool = False  # leave no gap between the least and half a second
    prefer_one_line: bool = False
    fps: str | None = None  # a rate, or "off"; None: the file's or the video's
    shots: Path | ShotList | None = None  # a list's file, until it has been read
    video: Path | None = None

    @property
    def frame_rate(self) -> Fraction | None:
        """The rate that `fps` gives."""
        return None if self.fps in (None, "off") else read_rate(self.fps)

    @property
    def passing_gap_ms(self) -> int:
        """The shortest gap that passes. Frames at an unknown rate may be 25 to the second."""
        gap = self.min_gap_ms or 0
        return min(gap, self.min_gap_frames * _PAL_FRAME_MS) if self.min_gap_frames else gap

    @property
    def has_limits(self) -> bool:
        return any(getattr(self, name) is not None for name in LIMITS)

    @property
    def shortest_ms(self) -> int:
        """No remedy makes a cue shorter than this."""
        return FLASH_MS if self.min_duration_ms is None else self.min_duration_ms
