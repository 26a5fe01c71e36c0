"""What a reviewer can decide, as data."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

KEEP_WORDS, LEAVE_ALONE, REWORD, ACCEPT = ACTIONS = (
    "keep-words",
    "leave-alone",
    "reword",
    "accept",  # as REWORD, and `check` lets the cue break its limits
)
_SKETCH_SIZE = 16


@dataclass(frozen=True, slots=True)
class QuotedCue:
    """A cue as the reviewer saw it. An output cue also has the wording that it is to get."""

    cue: int
    start: int
    end: int
    text: str
    wording: str = ""


@dataclass(frozen=True, slots=True)
class Decision:
    """What to do with the source cue that has this text and these times."""

    action: str
    cue: int  # its number then, which only tells identical cues apart
    start: int
    end: int
    text: str
    wording: str = ""
    following: tuple[QuotedCue, ...] = ()  # the next source cues, which the wording covers too
    pieces: tuple[QuotedCue, ...] = ()  # the output cues that the wording was written over
    in_place: bool = False  # the pieces are to keep their times

    @property
    def sources(self) -> tuple[QuotedCue, ...]:
        """Every source cue that it covers."""
        return (QuotedCue(self.cue, self.start, self.end, self.text), *self.following)

    @property
    def has_wording(self) -> bool:
        """Whether the reviewer gave the words."""
        return self.action in (REWORD, ACCEPT)

    def record(self) -> dict[str, Any]:
        """The decision as plain JSON, without the optional fields that it does not use."""
        fields = asdict(self)
        optional = {key: list(fields.pop(key)) for key in ("following", "pieces")}
        used = optional | {"in_place": fields.pop("in_place")}
        return fields | {key: value for key, value in used.items() if value}


@dataclass(frozen=True, slots=True)
class ReviewedFile:
    """The decisions on one file under one profile."""

    name: str
    profile: str
    sketch: tuple[str, ...]
    decisions: tuple[Decision, ...]

    def record(self) -> dict[str, Any]:
        """The file's part of a review, as plain JSON."""
        return asdict(self) | {"decisions": [decision.record() for decision in self.decisions]}


def sketch(texts: Iterable[str]) -> tuple[str, ...]:
    """The smallest hashes of a file's cues, most of which outlast an edit of the file."""
    spelled = (spaced(text).encode("utf-8", "replace") for text in texts)
    hashes = {hashlib.blake2s(text, digest_size=4).hexdigest() for text in spelled}
    return tuple(sorted(hashes)[:_SKETCH_SIZE])


def spaced(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join(text.split())
