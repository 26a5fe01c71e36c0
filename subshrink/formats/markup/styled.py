"""A cue's text with its markup lifted out, in terms that all formats share."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from subshrink.formats.limits import MAX_TAG_CHARACTERS, MAX_TAG_DEPTH, MarkupLimitError

_VISIBLE = re.compile(r"\S")
_TURN_MARKS = " \t\xa0-–—>"
_SENTENCE_ENDS = ".?!…:\"”’')]♪。？！"


@dataclass(frozen=True, slots=True)
class Tag:
    """Markup that holds words, and what it means."""

    name: str
    opening: str
    closing: str
    speaker: str = ""
    colour: str = ""


Tags = tuple[Tag, ...]  # outermost first


@dataclass(slots=True)
class Styled:
    """A cue's visible text, and the markup that was lifted out of it."""

    text: str
    runs: list[tuple[int, Tags]] = field(default_factory=list)  # the tags open from each offset on
    stamps: list[tuple[int, int]] = field(default_factory=list)  # (offset, time)
    position: str = ""  # markup that places the whole cue, such as {\an8}
    asides: str = ""  # markup that shows nothing and holds no words, such as a comment
    spellings: dict[int, str] = field(default_factory=dict)  # characters written as escapes
    frozen: bool = False

    def tags_at(self, offset: int) -> Tags:
        """The tags that hold the character at `offset`."""
        place = bisect_right(self.runs, offset, key=itemgetter(0))
        return self.runs[place - 1][1] if place else ()

    def voices(self) -> tuple[tuple[int, str], ...]:
        """Where the speaker changes; "" is nobody in particular."""
        if not any(tag.speaker or tag.colour for _, tags in self.runs for tag in tags):
            return ()
        changes: list[tuple[int, str]] = []
        current = ""
        for place, (start, end, speaker, colour) in enumerate(self._stretches()):
            voice = speaker or (colour if self._is_whole_turn(start, end) else "")
            if voice != current:
                changes.append((start if place else 0, voice))
                current = voice
        return tuple(changes)

    def _stretches(self) -> list[tuple[int, int, str, str]]:
        """(start, end, speaker, colour) of visible text, as long as both stay the same."""
        runs = [(0, ()), *self.runs]
        ends = [start for start, _ in self.runs] + [len(self.text)]
        pieces = []
        for (start, tags), end in zip(runs, ends, strict=True):
            if visible := _VISIBLE.search(self.text, start, end):
                speaker = next((tag.speaker for tag in reversed(tags) if tag.speaker), "")
                colour = next((tag.colour for tag in reversed(tags) if tag.colour), "")
                stop = start + len(self.text[start:end].rstrip())
                pieces.append((visible.start(), stop, speaker, colour))
        groups = (list(group) for _, group in groupby(pieces, itemgetter(2, 3)))
        return [(group[0][0], *group[-1][1:]) for group in groups]

    def _is_whole_turn(self, start: int, end: int) -> bool:
        """A colour on whole lines or sentences is a speaker's; on less it is emphasis."""
        before = self.text[max(start - 20, 0) : start].rstrip(_TURN_MARKS)[-1:]
        after = self.text[end : end + 20].lstrip(" \t\xa0")[:1]
        opens = before in ("", "\n") or before in _SENTENCE_ENDS
        return opens and (after in ("", "\n") or self.text[end - 1] in _SENTENCE_ENDS)


class Lifter:
    """Builds a Styled from text and tags given in source order."""

    def __init__(self, base: Tags = ()) -> None:
        self.styled = Styled("")
        self.open_tags = list(base)
        self._parts: list[str] = []
        self._length = 0
        self._positions: list[str] = []
        self._asides: list[str] = []
        self._waiting_time: int | None = None

    def add_text(self, text: str) -> None:
        """Adds visible text, inside the tags that are open."""
        if not text:
            return
        runs, tags = self.styled.runs, tuple(self.open_tags)
        if tags != (runs[-1][1] if runs else ()):
            runs.append((self._length, tags))
        if self._waiting_time is not None and (visible := _VISIBLE.search(text)):
            self.styled.stamps.append((self._length + visible.start(), self._waiting_time))
            self._waiting_time = None
        self._parts.append(text)
        self._length += len(text)

    def add_time(self, time: int) -> None:
        """Says when the next word is spoken."""
        self._waiting_time = time

    def add_position(self, markup: str) -> None:
        """Adds markup that places the whole cue."""
        self._positions.append(markup)

    def add_aside(self, markup: str) -> None:
        """Adds markup that shows nothing."""
        self._asides.append(markup)

    def open(self, tag: Tag) -> None:
        """Opens a tag round the text that follows."""
        if tag.name == "v" or (tag in self.open_tags and tag.name in ("i", "b", "u")):
            self.close(tag.name)  # files leave these unclosed line after line
        if len(self.open_tags) >= MAX_TAG_DEPTH:
            raise MarkupLimitError(f"tags nest deeper than the limit of {MAX_TAG_DEPTH}")
        _check_length(tag.opening)
        self.open_tags.append(tag)

    def close(self, name: str) -> None:
        """Closes the innermost open tag of that name, if there is one."""
        for place in reversed(range(len(self.open_tags))):
            if self.open_tags[place].name == name:
                del self.open_tags[place]
                return

    def finish(self) -> Styled:
        """All that was added."""
        self.styled.text = "".join(self._parts)
        self.styled.position = "".join(self._positions).replace("}{", "")
        self.styled.asides = "".join(self._asides)
        if not self.styled.frozen:
            _check_length(self.styled.position)
        return self.styled


def _check_length(markup: str) -> None:
    """Tags are repeated on each piece of a split, so their size multiplies."""
    if len(markup) > MAX_TAG_CHARACTERS:
        raise MarkupLimitError(f"a tag is longer than the limit of {MAX_TAG_CHARACTERS:,}")
