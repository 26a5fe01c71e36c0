"""Tells the formats apart, and reads a file in any of them."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from subshrink.errors import FileError, ProfileError
from subshrink.formats import ass, plain, rolling, sbv, subrip, transcripts, vtt
from subshrink.formats.decoding import decode
from subshrink.formats.limits import check_file_size
from subshrink.formats.lines import Lines
from subshrink.formats.source import Layout, Source
from subshrink.formats.splicing import splice
from subshrink.text.document import Document, Notice

_FORMATS = {
    ".srt": "srt",
    ".vtt": "vtt",
    ".ass": "ass",
    ".ssa": "ass",
    ".sbv": "sbv",
    ".json": "json",
    ".txt": "txt",
}
EXTENSIONS = tuple(_FORMATS)

_READERS = {"srt": subrip.read, "vtt": vtt.read, "ass": ass.read, "sbv": sbv.read}
_OPENING_CHARACTERS = 65_536
_OPENING_ROWS = 10  # in a file not named as subtitles, later timing lines are quotations
_ASS_ROW = re.compile(r"\[(?:script info|events|v4\+? styles)\]$|dialogue: ?[^,]*,\d+:\d\d:", re.I)
_JSON_OPENING = re.compile(r'(?:\[\s*+)?\{\s*+"')
_TRANSCRIPT_KEY = re.compile(r'"(?:segments|transcription|cues|start)"\s*+:')


def load(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    unit: str = "line",
    collapse_rolling: bool = True,
) -> Source:
    if unit not in plain.UNITS:
        raise ProfileError(f"unknown unit {unit!r}; choose from {', '.join(plain.UNITS)}")
    check_file_size(len(data), name)
    text, codec = decode(data, name, encoding)
    if not text.strip():
        raise FileError(name, "is empty; give a file that holds subtitles or text")
    kind, collapsed = _format_of(text, name), None
    if kind == "json":
        (document, kind), layout = transcripts.read(text, name), Layout(text)
    elif kind == "txt":
        document, layout = plain.read(Lines(text, name), unit)
    else:
        document, layout = _READERS[kind](Lines(text, name))
    if collapse_rolling and kind in ("srt", "vtt", "sbv"):
        collapsed = _collapsed(document, layout, kind, name)
        document, layout = collapsed or (document, layout)
    if codec.guessed:
        guess = Notice(f"not UTF-8, so read as {codec.name}; if that is wrong, use --encoding")
        document = replace(document, notices=(guess, *document.notices))
    return Source(document, name, kind, collapsed is not None, data, codec, layout)


def _format_of(text: str, name: str) -> str:
    named = _FORMATS.get(PurePath(name).suffix.lower(), "txt")
    opening = text.lstrip().lstrip("\ufeff")[:_OPENING_CHARACTERS]
    if vtt.SIGNATURE.match(opening):
        return "vtt"
    if _JSON_OPENING.match(opening) and _TRANSCRIPT_KEY.search(text):
        return "json"
    rows = (row.strip() for row in re.split(r"[\r\n]", opening) if row.strip())
    above = ""
    for row in islice(rows, _OPENING_ROWS if named in ("txt", "json") else None):
        if _ASS_ROW.match(row):
            return "ass"
        if sbv.TIMING.match(row):
            return "sbv"
        if timing := subrip.TIMING.match(row):
            return _srt_or_headless_vtt(timing["start"], above, named, opening)
        if named == "txt" and above.isdigit() and subrip.SubRip().resembles_timing(row):
            return "srt"  # whose reader will say what is wrong with the line
        above = row
    return named


def _srt_or_headless_vtt(time: str, above: str, named: str, opening: str) -> str:
    if opening[:6].upper() == "WEBVTT":
        return "vtt"
    if "." not in time:
        return "srt"
    if named in ("srt", "vtt"):
        return named
    return "srt" if above.isdigit() and time.count(":") == 2 else "vtt"


def _collapsed(
    document: Document, layout: Layout, kind: str, name: str
) -> tuple[Document, Layout] | None:
    """Rewrites the text with each line once and reads that, so later edits splice as usual."""
    shown = rolling.collapse(document.cues)
    if shown is None or layout.syntax is None:
        return None
    text = splice(document, layout, layout.syntax, shown)
    collapsed, layout = _READERS[kind](Lines(text, name))
    cues = tuple(
        replace(cue, line=document.cues[piece.sources[0]].line)
        for cue, piece in zip(collapsed.cues, shown, strict=True)
    )
    notice = Notice(
        f"rolling captions: {len(document.cues):,} cues collapsed to {len(cues):,}, "
        "so that each word is said once"
    )
    return replace(document, cues=cues, notices=(*document.notices, notice)), layout
