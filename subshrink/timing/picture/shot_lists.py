"""Read lists of shot changes: Subtitle Edit's, Aegisub's keyframes, and plain lists of times."""

import math
import re
from fractions import Fraction
from pathlib import Path

from subshrink.errors import FileError
from subshrink.formats.decoding import decode
from subshrink.frame_rates import ShotList, read_rate
from subshrink.storage import read_bytes
from subshrink.text.timeline import FILM_FRAME_MS

_UNIT = re.compile(r"#\s*(?:(frames|milliseconds|seconds)|keyframe format v1)", re.IGNORECASE)
_RATE = re.compile(r"fps\s+(\S+)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,10}(?:[.,][0-9]{1,20})?")
_CLOCK = re.compile(r"(?:([0-9]{1,3}):)?([0-9]{1,2}):([0-9]{1,2}(?:[.,][0-9]{1,9})?)")
_TIMECODE = re.compile(r"([0-9]{1,2}):([0-9]{2}):([0-9]{2})([:;])([0-9]{2})")
_DROPPED_A_MINUTE = 2  # frame numbers that a drop-frame timecode skips, but each tenth minute


def read_shot_list(path: Path, rate: Fraction | None) -> ShotList:
    """The list in a file. `rate`, the one that was asked for, is needed only for timecodes."""
    text, _ = decode(read_bytes(path), str(path), None)
    unit = "seconds" if path.suffix.lower() == ".shotchanges" else None
    stated, marks = None, []
    for line, row in enumerate(map(str.strip, text.splitlines()), 1):
        if named := _UNIT.fullmatch(row):
            unit = (named[1] or "frames").lower()
        elif told := _RATE.fullmatch(row):
            stated = _stated_rate(told[1], path, line)
        elif row and not row.startswith("#"):
            mark, own_unit = _mark(row, rate or stated, path, line)
            if own_unit and unit not in (None, own_unit) and not _NUMBER.fullmatch(row):
                raise FileError(str(path), f"this list counts {unit}; give every line so", line)
            marks.append(mark)
            unit = unit or own_unit
    if not marks:
        raise FileError(str(path), "lists no shot change; give a time on each line, like 12.48")
    return ShotList(str(path), tuple(sorted(set(marks))), unit, stated)


def likeliest_unit(shots: ShotList, last_cue_ms: int, rate: Fraction | None) -> str:
    """For a list of bare whole numbers: the unit in which it ends nearest to the last cue."""
    sizes = _unit_sizes(rate or Fraction(1000 / FILM_FRAME_MS))
    last = max(1.0, shots.marks[-1]) / max(1, last_cue_ms)
    return min(sizes, key=lambda unit: abs(math.log(last * sizes[unit])))


def shot_times(shots: ShotList, unit: str, rate: Fraction | None) -> list[int]:
    """The shot changes in milliseconds. The first frame of all is none."""
    if unit == "frames" and not rate:
        raise FileError(shots.name, "counts frames, but no frame rate is known; give --fps")
    size = _unit_sizes(rate or Fraction(1))[unit]
    return [round(mark * size) for mark in shots.marks if mark]


def _unit_sizes(rate: Fraction) -> dict[str, float]:
    return {"seconds": 1000.0, "frames": float(1000 / rate), "milliseconds": 1.0}


def _stated_rate(text: str, path: Path, line: int) -> Fraction | None:
    """Aegisub writes a rate of 0 where it knows none."""
    if not text.strip("0."):
        return None
    try:
        return read_rate(text)
    except ValueError as error:
        raise FileError(str(path), f"cannot read this frame rate; give {error}", line) from error


def _mark(row: str, rate: Fraction | None, path: Path, line: int) -> tuple[float, str | None]:
    """A line's number, and its unit where its form shows one."""
    if _NUMBER.fullmatch(row):
        return float(row.replace(",", ".")), None if row.isdigit() else "seconds"
    if clock := _CLOCK.fullmatch(row):
        minutes = 60 * int(clock[1] or 0) + int(clock[2])
        return 60 * minutes + float(clock[3].replace(",", ".")), "seconds"
    if not (code := _TIMECODE.fullmatch(row)):
        problem = f"cannot read {row[:30]!r} as a shot change; write it like 12.48 or 00:01:02.500"
        raise FileError(str(path), problem, line)
    if not rate:
        raise FileError(str(path), "a timecode needs a frame rate; give --fps", line)
    minutes = 60 * int(code[1]) + int(code[2])
    frames = (60 * minutes + int(code[3])) * round(rate) + int(code[5])
    if code[4] == ";":
        frames -= _DROPPED_A_MINUTE * round(rate / 30) * (minutes - minutes // 10)
    return float(frames / rate), "seconds"
