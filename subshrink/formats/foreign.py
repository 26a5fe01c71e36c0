"""Subtitle formats that are known and not read, so that none is taken for prose."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from subshrink.errors import FileError

_BY_EXTENSION = {
    ".smi": "SAMI",
    ".sami": "SAMI",
    ".lrc": "LRC lyrics",
    ".sub": "MicroDVD or VobSub",
    ".idx": "VobSub",
    ".sup": "Blu-ray PGS",
    ".mpl": "MPL2",
    ".usf": "USF",
    ".mcc": "MacCaption MCC",
    ".pac": "Screen PAC",
    ".890": "Cavena 890",
    ".cap": "CAP",
    ".rt": "RealText",
    ".jss": "JACOsub",
    ".pjs": "Phoenix PJS",
    ".aqt": "AQTitle",
    **dict.fromkeys((".srv1", ".srv2", ".srv3", ".ytt", ".json3"), "YouTube timed text"),
}
# What may stand before an XML document's first element.
PROLOG = r"(?:<\?[^>]*+>\s*+|<!--(?s:.*?)-->\s*+|<!DOCTYPE[^\[>]*+(?:\[[^\]]*+\]\s*+)?>\s*+)*+"
_BY_OPENING = {
    "SAMI": rf"{PROLOG}<sami\b",
    "YouTube timed text": rf"{PROLOG}<(?:transcript|timedtext)\b|\{{\s*+\"wireMagic\"",
    "USF": rf"{PROLOG}<USFSubtitles\b",
    "digital cinema XML": rf"{PROLOG}<(?:\w+:)?(?:DCSubtitle|SubtitleReel)\b",
    "RealText": rf"{PROLOG}<window\b",
    "XML other than TTML": r"<\?xml\b",
    "QuickTime text": r"\{QTtext\}",
    "MacCaption MCC": r"File Format=MacCaption",
    "VobSub": r"# VobSub index",
}
_TIME_CODE = r"\d\d:\d\d:\d\d[:;.]\d\d"
_BY_ROWS = {
    "MicroDVD": r"\{(?:\d+|DEFAULT)\}\{\d*\}",
    "MPL2": r"\[\d+\]\[\d*\]",
    "LRC lyrics": r"\[\d{1,3}:\d\d[.:]\d{2,3}\]|\[\d\d:\d\d\]\S|\[(?:ar|ti|al|by|offset):.*\]$",
    "Whisper's TSV": r"\d+\t\d+\t\S",
    "TMPlayer": r"\d\d?:\d\d:\d\d[:=][^\s\d]",
    "Spruce STL": rf"{_TIME_CODE}\s*+,\s*+{_TIME_CODE}\s*+,|\$\w+\s*+=\s*+\w+$|//\w+ select",
    "a list of time codes": rf"(?:\d+\W+)?{_TIME_CODE}[\s,;>-]++{_TIME_CODE}",
}
_ROWS_A_CUE = 3  # a list of time codes may give its times, then two lines of text


def format_named(name: str | PurePath) -> str | None:
    """The unread format that a file name's extension stands for."""
    return _BY_EXTENSION.get(PurePath(name).suffix.lower())


def format_opening(opening: str) -> str | None:
    """The unread format that a text declares itself to be."""
    found = (title for title, sign in _BY_OPENING.items() if re.match(sign, opening, re.I))
    return next(found, None)


def format_of_rows(rows: Sequence[str]) -> str | None:
    """The unread format that a good share of a text's first rows are written in."""
    for title, sign in _BY_ROWS.items():
        timed = sum(bool(re.match(sign, row)) for row in rows)
        if timed and (timed >= min(2, len(rows))) and timed >= len(rows) // _ROWS_A_CUE:
            return title
    return None


def refusal(name: str, title: str) -> FileError:
    """The error for a file in an unread format."""
    return FileError(name, f"is {title}, which subshrink does not read; convert it to SRT first")
