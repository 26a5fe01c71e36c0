"""The one table of formats. Each takes bytes in, and gives bytes out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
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
    frame_rate: Fraction | None = None  # the only one that it can be written in
    columns: int | None = None  # the widest line that it can hold


# ttconv takes a while to import, so only a file that needs it pays.
def _read_ttml(file: File) -> tuple[Document, Layout]:
    from subshrink.formats.delivery import ttml_reading

    return ttml_reading.read(file)


def _splice_ttml(source: Source, shown: Sequence[Shown]) -> str:
    from subshrink.formats.delivery import ttml_writing

    return ttml_writing.spliced(source, shown)


def _compose_ttml(source: Source, shown: Sequence[Shown]) -> Output:
    from subshrink.formats.delivery import ttml_writing

    return ttml_writing.composed(source, shown)


def _read_stl(file: File) -> tuple[Document, Layout]:
    from subshrink.formats.delivery import broadcast

    return broadcast.read_stl(file)


def _read_scc(file: File) -> tuple[Document, Layout]:
    from subshrink.formats.delivery import broadcast

    return broadcast.read_scc(file)


def _compose_scc(source: Source, shown: Sequence[Shown]) -> Output:
    from subshrink.formats.delivery import scc_writing

    return scc_writing.composed(source, shown)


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
        Format(
            "ttml",
            "TTML",
            (".ttml", ".dfxp", ".itt", ".xml"),
            _read_ttml,
            _splice_ttml,
            _compose_ttml,
        ),
        Format("stl", "EBU STL", (".stl",), _read_stl, becomes="ttml"),
        Format(
            "scc",
            "SCC",
            (".scc",),
            _read_scc,
            compose=_compose_scc,
            becomes="ttml",
            may_roll=True,
            frame_rate=Fraction(30000, 1001),
            columns=32,
        ),
    )
}
TARGETS = tuple(name for name, entry in FORMATS.items() if entry.compose)
EXTENSIONS = tuple(dict.fromkeys(ext for entry in FORMATS.values() for ext in entry.extensions))


def named_by(name: str | PurePath) -> Format | None:
    """The format that a file name's extension stands for."""
    suffix = PurePath(name).suffix.lower()
    return next((entry for entry in FORMATS.values() if suffix in entry.extensions), None)
