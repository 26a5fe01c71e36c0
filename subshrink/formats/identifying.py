"""Tells the formats apart: by the content, and by the extension where that leaves a doubt."""

import re
from itertools import islice
from pathlib import PurePath

from subshrink.errors import FileError
from subshrink.formats import foreign, sbv, subrip, vtt
from subshrink.formats.lines import INVISIBLE
from subshrink.formats.source import File
from subshrink.formats.table import FORMATS, Format, named_by

_OPENING_CHARACTERS = 65_536
_OPENING_ROWS = 10  # in a file not named as subtitles, later timing lines are quotations
_ASS_ROW = re.compile(r"\[(?:script info|events|v4\+? styles)\]$|dialogue: ?[^,]*,\d+:\d\d:", re.I)
_EBU_STL = re.compile(rb"...STL..\.\d\d", re.DOTALL)
_TTML = re.compile(
    rf"{foreign.PROLOG}<(?:[\w.-]+:)?tt(?:\s[^>]*xmlns|(?:\s[^>]*+)?>\s*+<(?:head|body)\b)"
)
_SCC_ROW = re.compile(r"\d\d:\d\d:\d\d[:;]\d\d\s++9[14][0-9a-f]{2}\b", re.IGNORECASE)
_JSON_OPENING = re.compile(r'(?:\[\s*+)?\{\s*+"')
_TRANSCRIPT_KEY = re.compile(r'"(?:segments|transcription|cues|start)"\s*+:')
_OWN_JSON = re.compile(r'"format"\s*+:\s*+"subshrink"')


def identify(file: File) -> Format:
    """The file's format. One that is known and not read is refused by name."""
    if _EBU_STL.match(file.data):
        return FORMATS["stl"]
    unread, suffix = foreign.format_named(file.name), PurePath(file.name).suffix.lower()
    try:
        text = file.text
    except FileError as error:
        if unread:
            raise foreign.refusal(file.name, unread) from error
        raise
    if not text.strip():
        raise FileError(file.name, "is empty; give a file that holds subtitles or text")
    opening = text.lstrip().lstrip(INVISIBLE)[:_OPENING_CHARACTERS]
    if declared := _declared(opening, text):
        return FORMATS[declared]
    if title := foreign.format_opening(opening):
        raise foreign.refusal(file.name, title)
    # Only its content makes a file TTML: an .xml name is any program's.
    named = "txt" if suffix == ".xml" else (named_by(file.name) or FORMATS["txt"]).name
    rows = [row.strip() for row in re.split(r"[\r\n]", opening) if row.strip()]
    if timed := _by_timing_lines(rows, named):
        return FORMATS[timed]
    if title := foreign.format_of_rows(rows[:_OPENING_ROWS]) or unread:
        raise foreign.refusal(file.name, title)
    if named == "stl":
        raise FileError(file.name, "is not EBU STL; export it as that, or as TTML or SRT")
    return FORMATS[named]


def _declared(opening: str, text: str) -> str | None:
    if vtt.SIGNATURE.match(opening):
        return "vtt"
    if opening.lower().startswith("scenarist_scc"):
        return "scc"
    if _TTML.match(opening):
        return "ttml"
    if _JSON_OPENING.match(opening) and _TRANSCRIPT_KEY.search(text):
        return "json" if _OWN_JSON.search(text) else "whisper"
    return None


def _by_timing_lines(rows: list[str], named: str) -> str | None:
    above = ""
    for row in islice(rows, _OPENING_ROWS if named in ("txt", "json") else None):
        if _ASS_ROW.match(row):
            return "ass"
        if _SCC_ROW.match(row):
            return "scc"
        if (timing := sbv.TIMING.match(row)) and (named == "sbv" or not timing["words"]):
            return "sbv"
        if timing := subrip.TIMING.match(row):
            return _srt_or_headless_vtt(timing["start"], above, named, rows[0])
        if named == "txt" and above.isdigit() and subrip.SubRip().resembles_timing(row):
            return "srt"  # whose reader will say what is wrong with the line
        above = row.strip(INVISIBLE)
    return None


def _srt_or_headless_vtt(time: str, above: str, named: str, first_row: str) -> str:
    if first_row[:6].upper() == "WEBVTT":
        return "vtt"
    if "." not in time:
        return "srt"
    if named in ("srt", "vtt"):
        return named
    return "srt" if above.isdigit() and time.count(":") == 2 else "vtt"
