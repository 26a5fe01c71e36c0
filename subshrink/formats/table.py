"""The one table of formats. Each takes bytes in, and gives bytes out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from subshrink.formats import ass, converting, plain, sbv, subrip, transcripts, vtt
from subshrink.formats.source import File, Layout, Output, Source
from subshrink.formats.splicing import spliced
from subshrink.text.document import Document, Shown


@dataclass(frozen=True, slots=True)
class Format:
    """How one kind of file is read and written."""

    name: str  # as `--to` and `Source.format` spell it
    title: str
    extensions: tuple[str, ...]  # the usual one first
    read: Callable[[File], tuple[Document, Layout]]
    splice: Callable[[Source, Sequence[Shown]], str] | None = None  # edits the source's own text
    compose: Callable[[Source, Sequence[Shown]], Output] | None = None  # writes a file afresh
    becomes: str | None = None  # what it is written as by default, if not as itself
    timed: bool = True  # it cannot be written without times
    may_roll: bool = False  # its captions may repeat their lines as they scroll


FORMATS = {
    entry.name: entry
    for entry in (
        Format("srt", "SRT", (".srt",), subrip.read, spliced, converting.to_srt, may_roll=True),
        Format("vtt", "WebVTT", (".vtt",), vtt.read, spliced, converting.to_vtt, may_roll=True),
        Format("ass", "ASS", (".ass", ".ssa"), ass.read, spliced),
        Format("sbv", "SBV", (".sbv",), sbv.read, spliced, may_roll=True),
        Format(
            "txt", "text", (".txt",), plain.read, plain.spliced, converting.to_text, timed=False
        ),
        Format("json", "JSON", (".json",), transcripts.read, None, converting.to_json, timed=False),
        Format("whisper", "Whisper's JSON", (".json",), transcripts.read, becomes="srt"),
    )
}
TARGETS = tuple(name for name, entry in FORMATS.items() if entry.compose)
EXTENSIONS = tuple(dict.fromkeys(ext for entry in FORMATS.values() for ext in entry.extensions))


def named_by(name: str | PurePath) -> Format | None:
    """The format that a file name's extension stands for."""
    suffix = PurePath(name).suffix.lower()
    return next((entry for entry in FORMATS.values() if suffix in entry.extensions), None)
