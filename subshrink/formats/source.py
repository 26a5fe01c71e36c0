"""A file as read, with what is needed to splice edits into it; and a file as written."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from subshrink.formats.decoding import Encoding, decode
from subshrink.formats.lines import Lines, with_line_feeds
from subshrink.formats.markup.styled import Styled, Tags
from subshrink.text.document import Document, Notice


class File:
    """An input's bytes. They are decoded only if a format asks for the text."""

    def __init__(
        self, data: bytes, name: str, encoding: str | None = None, unit: str = "line"
    ) -> None:
        self.data, self.name, self.unit = data, name, unit
        self.encoding = encoding  # as the user names it
        self.codec = Encoding()  # as found, once the text has been asked for

    @cached_property
    def text(self) -> str:
        """The bytes decoded, without a byte-order mark."""
        text, self.codec = decode(self.data, self.name, self.encoding)
        return text

    def lines(self) -> Lines:
        """The text, in rows."""
        return Lines(self.text, self.name)


class Block(NamedTuple):
    """Where a cue lies in the file's text, as offsets."""

    head: int  # its id or number; else the same as `timing`
    timing: int  # the line that holds its times
    start_from: int
    start_to: int
    end_from: int
    end_to: int
    text_from: int
    text_to: int
    base: Tags = ()  # implied by its style

    @classmethod
    def untimed(cls, start: int, end: int) -> "Block":
        """The block of a unit of plain text."""
        return cls(start, start, start, start, start, start, start, end)


class Syntax(ABC):
    """How one format spells cue text and times."""

    numbered = False  # ids are running numbers
    one_line = False  # a cue's times and text share a line, with no blank line after it
    line_break = "\n"

    @abstractmethod
    def lift(self, markup: str, base: Tags = ()) -> Styled:
        """Parts a cue's markup into its visible text and its tags."""

    @abstractmethod
    def escape(self, text: str, *, strictly: bool) -> str:
        """Escapes what always needs it or, `strictly`, all that could be taken for markup."""

    @abstractmethod
    def spell_time(self, time: int, like: str) -> str:
        """In the manner of the time `like`, as far as that is valid."""

    def change_tags(self, before: Tags, after: Tags) -> tuple[str, str]:
        """The markup that ends the text before, and the markup that starts the text after."""
        shared = 0
        while shared < min(len(before), len(after)) and before[shared] == after[shared]:
            shared += 1
        closing = "".join(tag.closing for tag in reversed(before[shared:]))
        return closing, "".join(tag.opening for tag in after[shared:])

    def close_tags(self, tags: Tags) -> str:
        """The markup that ends a cue in which `tags` are still open."""
        return self.change_tags(tags, ())[0]

    def protect(self, markup: str) -> str:
        """Keeps a cue's finished text from being read as part of the file's structure."""
        return markup


@dataclass(frozen=True, slots=True)
class Layout:
    """A file's text, and where its cues lie in it."""

    text: str
    newline: str = "\n"
    blocks: tuple[Block, ...] = ()  # one for each cue, in the formats that are read line by line
    syntax: Syntax | None = None  # None where cues have no markup to splice into
    styled: tuple[Styled, ...] = ()  # of each cue, where its markup alone would not tell
    language: str = ""  # as the file states it

    def markup(self, cue: int) -> str:
        """A cue's text as the file spells it."""
        block = self.blocks[cue]
        return with_line_feeds(self.text[block.text_from : block.text_to], self.newline)


@dataclass(frozen=True, slots=True)
class Source:
    """A file as read."""

    document: Document
    name: str
    format: str  # a name in the table of formats
    collapsed: bool  # it held rolling captions; the document and layout are as collapsed
    data: bytes = field(repr=False)
    codec: Encoding = field(repr=False)
    layout: Layout = field(repr=False, compare=False)

    @property
    def encoding(self) -> str:
        """The name of the codec that it was read with."""
        return self.codec.name


@dataclass(frozen=True, slots=True)
class Output:
    """A file as written."""

    text: str  # without a byte-order mark, with the file's own line ends
    data: bytes
    extension: str  # with its dot, such as ".srt"
    encoding: str
    notices: tuple[Notice, ...] = ()  # what the format could not hold

    @classmethod
    def composed(cls, text: str, extension: str, notices: tuple[Notice, ...] = ()) -> "Output":
        """A new file, in UTF-8."""
        data, encoding = Encoding().encode(text)
        return cls(text, data, extension, encoding, notices)
