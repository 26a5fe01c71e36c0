"""Reads JSON: the transcripts of Whisper and its relatives, and subshrink's own output."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, repeat
from typing import Any

from subshrink.errors import FileError
from subshrink.formats.decoding import without_surrogates
from subshrink.formats.limits import MAX_JSON_CONTAINERS, check_cue_count, check_cue_length
from subshrink.formats.source import File, Layout
from subshrink.text.document import Cue, Document

OWN_FORMAT, OWN_VERSION = "subshrink", 1
UNNAMED_VOICE = "#turn-"  # opens the name of a speaker who is only known to be another
_TURN_MARK = "[SPEAKER_TURN]"
_STRAY_MS = 250  # aligners put a word this far outside its segment
_LATEST_MS = 999_999 * 3_600_000
_WORD_SEARCH = 60  # how far ahead a timed word may lie, past words that have no time
_SEPARATORS = re.compile(r"[\s,]*")


class _ShapeError(Exception):
    """An entry lacks something. The reader adds the file and the line."""


def read(file: File) -> tuple[Document, Layout]:
    """Reads a transcript, or subshrink's own JSON."""
    text, name = file.text, file.name
    root = _parse(text, name)
    key, entries = _entries(root, name)
    check_cue_count(len(entries), name)
    timed = key != "cues" or root.get("timed", True) is not False
    cues: list[Cue] = []
    for entry, line in zip(entries, chain(_entry_lines(text, key), repeat(1)), strict=False):
        try:
            if not isinstance(entry, dict):
                raise _ShapeError("must be an object")
            cue = _own_cue(entry, line, timed) if key == "cues" else _segment(entry, line)
        except _ShapeError as error:
            raise FileError(name, f"entry {len(cues) + 1} {error}", line) from error
        check_cue_length(len(cue.text), name, line)
        cues.append(cue)
    if key != "cues":
        cues = _with_turns(cues, entries)
    return Document(tuple(cues), timed, recognised=key != "cues"), Layout(text)


def _with_turns(cues: list[Cue], entries: list[dict[str, Any]]) -> list[Cue]:
    """Gives each turn a voice of its own, where whisper.cpp tells turns but not speakers."""
    ends_turn = [
        entry.get("speaker_turn_next") is True or entry["text"].rstrip().endswith(_TURN_MARK)
        for entry in entries
    ]
    if not any(ends_turn):
        return cues
    return [
        replace(cue, voices=cue.voices or ((0, f"{UNNAMED_VOICE}{turn}"),))
        for cue, turn in zip(cues, accumulate(ends_turn, initial=1), strict=False)
    ]


def _parse(text: str, name: str) -> Any:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        problem = f"has more than the limit of {MAX_JSON_CONTAINERS:,} lists and objects"
        raise FileError(name, f"{problem}; split it into parts")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON ({error.msg}); repair it or export it again"
        raise FileError(name, problem, error.lineno) from error
    except (RecursionError, ValueError) as error:
        problem = "nests too deeply or holds too long a number; export it again"
        raise FileError(name, problem) from error


def _entries(root: Any, name: str) -> tuple[str, list[Any]]:
    if isinstance(root, list):
        return "", root
    if isinstance(root, dict):
        is_own = root.get("format") == OWN_FORMAT
        if is_own and root.get("version") != OWN_VERSION:
            raise FileError(name, f"is not version {OWN_VERSION} of the format; upgrade subshrink")
        for key in ("cues",) if is_own else ("segments", "transcription"):
            if isinstance(root.get(key), list):
                return key, root[key]
    raise FileError(
        name, 'has no list of "segments"; give the JSON that Whisper writes, or SRT or WebVTT'
    )


def _entry_lines(text: str, key: str) -> Iterator[int]:
    """The line on which each entry starts, which `json` does not tell."""
    opening = re.search(rf'"{key}"\s*+:\s*+\[' if key else r"\[", text)
    decoder, line, counted = json.JSONDecoder(strict=False), 1, 0
    place = opening.end() if opening else len(text)
    while separators := _SEPARATORS.match(text, place):
        line, counted = line + text.count("\n", counted, separators.end()), separators.end()
        try:
            place = decoder.raw_decode(text, counted)[1]
        except (RecursionError, ValueError):
            return
        yield line


def _own_cue(entry: dict[str, Any], line: int, timed: bool) -> Cue:
    rows = entry.get("lines")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise _ShapeError('needs "lines", a list of strings')
    text = _clean("\n".join(rows))
    start, end = (_required_time(entry, key, 1) if timed else 0 for key in ("start_ms", "end_ms"))
    changes = entry.get("speaker_changes")
    voices = {0: speaker} if (speaker := _speaker(entry)) else {}
    for change in changes if isinstance(changes, list) else ():
        offset = change.get("offset") if isinstance(change, dict) else None
        if type(offset) is not int or not 0 <= offset < len(text):
            raise _ShapeError('needs an "offset" within its text for each change of speaker')
        voices[offset] = _speaker(change)
    return Cue(start, end, text, line, tuple(sorted(voices.items())))


def _segment(entry: dict[str, Any], line: int) -> Cue:
    if not isinstance(entry.get("text"), str):
        raise _ShapeError('needs a "text" string')
    text = _clean(entry["text"]).strip().removesuffix(_TURN_MARK).rstrip()
    if isinstance(offsets := entry.get("offsets"), dict):  # whisper.cpp
        start, end = (_required_time(offsets, key, 1) for key in ("from", "to"))
    else:
        start, end = (_required_time(entry, key, 1000) for key in ("start", "end"))
    voices = [(0, speaker)] if (speaker := _speaker(entry)) else []
    stamps = []
    for place, (offset, word) in enumerate(_located_words(entry, text)):
        if (time := _word_time(word)) is not None:
            stamps.append((offset, time))
        if (speaker := _speaker(word)) and (not voices or speaker != voices[-1][1]):
            voices = voices if place else []
            voices.append((offset if place else 0, speaker))
    # Under voice detection, whisper.cpp times words on a clock that skips the silences.
    if not all(start - _STRAY_MS <= time <= end + _STRAY_MS for _, time in stamps):
        stamps = []
    return Cue(start, end, text, line, tuple(voices), tuple(stamps))


def _located_words(entry: dict[str, Any], text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    words, done = entry.get("words") or entry.get("tokens"), 0
    for word in words if isinstance(words, list) else ():
        spelling = word.get("word", word.get("text")) if isinstance(word, dict) else None
        if not isinstance(spelling, str) or not (spelling := spelling.strip()):
            continue
        offset = text.find(spelling, done, done + len(spelling) + _WORD_SEARCH)
        if offset < 0:
            continue
        done = offset + len(spelling)
        # Tokens are parts of words, except in the scripts that have no spaces.
        if offset == 0 or text[offset - 1].isspace() or _is_unspaced_script(spelling[0]):
            yield offset, word


def _is_unspaced_script(character: str) -> bool:
    return character.isalpha() and ("\u0e00" <= character <= "\u109f" or character >= "\u2e80")


def _word_time(word: dict[str, Any]) -> int | None:
    if isinstance(offsets := word.get("offsets"), dict):
        return _time(offsets.get("from"), 1)
    return _time(word.get("start"), 1000)


def _time(value: Any, scale: int) -> int | None:
    if isinstance(value, str):  # as spreadsheets and some exporters write numbers
        try:
            value = float(value)
        except ValueError:
            return None
    if type(value) not in (int, float) or not abs(value) * scale <= _LATEST_MS:
        return None
    return max(round(value * scale), 0)


def _required_time(entry: dict[str, Any], key: str, scale: int) -> int:
    if (time := _time(entry.get(key), scale)) is None:
        unit = "milliseconds" if scale == 1 else "seconds"
        raise _ShapeError(f'needs "{key}", a number of {unit}')
    return time


def _speaker(entry: dict[str, Any]) -> str:
    speaker = entry.get("speaker")
    if type(speaker) not in (str, int) or speaker == "?":  # whisper.cpp's word for nobody
        return ""
    return " ".join(_clean(str(speaker)).split())[:100]


def _clean(text: str) -> str:
    return re.sub(r"\r\n?", "\n", without_surrogates(text)).replace("\0", "\ufffd")
