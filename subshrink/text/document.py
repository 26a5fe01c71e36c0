"""What passes between the formats and the planner. Times are integer milliseconds.

The planner never sees markup. It gets each cue's visible text, and answers with fragments that
point back into that text, from which a format puts the markup back.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from subshrink.text.timeline import Timeline


@dataclass(frozen=True, slots=True)
class Cue:
    """A subtitle as read, or one unit of plain text (whose times are 0)."""

    start: int
    end: int
    text: str  # what is seen: no tags, entities decoded, "\n" between lines
    line: int  # in the source file, from 1
    voices: tuple[tuple[int, str], ...] = ()  # (offset in text, speaker) as told by markup
    stamps: tuple[tuple[int, int], ...] = ()  # (offset in text, time) of words, where known
    placement: str = ""  # settings, position or style: only cues that share it may merge
    frozen: bool = False  # drawings, karaoke, ruby: neither text nor times may change
    track: int = field(default=0, kw_only=True)  # cues of different tracks may overlap
    locked: str = field(default="", kw_only=True)  # why it is measured but cannot be changed

    @property
    def duration(self) -> int:
        return self.end - self.start


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the user should hear about a file that was read all the same."""

    message: str
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A file's cues, with what is known of its timing."""

    cues: tuple[Cue, ...]  # in file order
    timed: bool  # False for plain text
    tick: int = 1  # the format stores only multiples of this many milliseconds
    notices: tuple[Notice, ...] = ()
    frame_rate: Fraction | None = field(default=None, kw_only=True)  # as the file states it
    picture: Timeline | None = field(default=None, kw_only=True)  # its frames and shots, if known
    # Rolling captions or Whisper's JSON, whose boundaries mean nothing.
    recognised: bool = field(default=False, kw_only=True)

    @property
    def timeline(self) -> Timeline:
        """The times at which its cues' edges can lie."""
        return self.picture or Timeline(self.tick)


@dataclass(frozen=True, slots=True)
class Fragment:
    """An output word, standing for `cues[cue].text[start:end]`; `text` differs if it was edited."""

    text: str
    cue: int
    start: int
    end: int
    spaced: bool = True  # a space goes before it, unless it opens a line
    # The direction marks round its source line, which go round any line that it opens.
    direction: tuple[str, str] = field(default=("", ""), kw_only=True)


Line = tuple[Fragment, ...]


@dataclass(frozen=True, slots=True)
class Shown:
    """An output cue. The pieces of a split share their `sources`; a merge has several."""

    sources: tuple[int, ...]
    start: int
    end: int
    lines: tuple[Line, ...] | None = None  # None: the one source's text, byte for byte
    estimated: bool = False  # its start is a guess at when its first word is said


def line_text(line: Line) -> str:
    """The line as it is written, with its spaces and direction marks."""
    opening, closing = line[0].direction if line else ("", "")
    words = (" " + f.text if f.spaced and place else f.text for place, f in enumerate(line))
    return opening + "".join(words) + closing


def shown_text(shown: Shown, document: Document) -> str:
    """The text on screen: the new lines, or the source cue's text if it is unchanged."""
    if shown.lines is None:
        return document.cues[shown.sources[0]].text
    return "\n".join(line_text(line) for line in shown.lines)
