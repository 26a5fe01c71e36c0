"""Ask ffmpeg for a video's frame rate and shot changes, and keep the answer for next time."""

import hashlib
import json
import logging
import re
import shutil
import subprocess
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from subshrink.errors import FileError
from subshrink.frame_rates import ShotList, read_rate
from subshrink.languages.english.parser_files import cache_folder
from subshrink.storage import read_bytes, write_atomically

CACHE_VERSION = 1
# Small frames are quick to compare, and in RGB a change of colour counts like one of brightness.
_DETECTOR = "scale=256:144,format=rgb24,select='gt(scene,0.3)',showinfo"
_FOUND = re.compile(r"showinfo.* pts_time:([0-9.]+)")
_NO_VIDEO = re.compile(r"tty|image2|.*_pipe")  # ffmpeg can show a text or a photograph, too
_PROGRESS_STEP = 10  # per cent

_log = logging.getLogger(__name__)


def video_rate(path: Path) -> Fraction | None:
    """The frame rate that a video states."""
    return _probe(path)[0]


def video_shots(path: Path) -> ShotList:
    """A video's shot changes and rate. It is looked through once, until the file changes."""
    cached = _cache_path(path)
    with suppress(FileError, ValueError, KeyError, TypeError):
        stored = json.loads(read_bytes(cached))
        if stored["version"] == CACHE_VERSION:
            rate = read_rate(stored["rate"]) if stored["rate"] else None
            return ShotList(str(path), tuple(map(float, stored["seconds"])), "seconds", rate)
    rate, length = _probe(path)
    seconds = _detect(path, length)
    stored = {"version": CACHE_VERSION, "rate": rate and str(rate), "seconds": seconds}
    with suppress(FileError):  # without a cache, the next run is only slower
        write_atomically(cached, json.dumps(stored).encode())
    return ShotList(str(path), tuple(seconds), "seconds", rate)


def _cache_path(path: Path) -> Path:
    try:
        status = path.stat()
    except OSError as error:
        raise FileError(str(path), f"cannot be read: {error.strerror}; check --video") from error
    identity = ascii((path.resolve(), status.st_size, status.st_mtime_ns, _DETECTOR))
    return cache_folder() / "shots" / f"{hashlib.sha256(identity.encode()).hexdigest()}.json"


def _command(program: str, path: Path) -> list[str]:
    """The start of a command that reads the video as a local file, whatever it is called."""
    if not (found := shutil.which(program)):
        remedy = "install ffmpeg, or give a list of shot changes with --shots"
        raise FileError(str(path), f"{program} is needed to read a video; {remedy}")
    return [found, "-hide_banner", "-protocol_whitelist", "file", "-i", f"file:{path.absolute()}"]


def _probe(path: Path) -> tuple[Fraction | None, float]:
    """The rate, and the length in seconds or 0."""
    entries = "stream=r_frame_rate:format=duration,format_name"
    asking = ["-select_streams", "V:0", "-show_entries", entries, "-of", "json"]
    done = subprocess.run([*_command("ffprobe", path), *asking], capture_output=True, check=False)
    found = {} if done.returncode else json.loads(done.stdout)
    if not found.get("streams") or _NO_VIDEO.fullmatch(found["format"]["format_name"]):
        raise FileError(str(path), "is no video that ffmpeg can read; give the film to --video")
    length = float(found["format"].get("duration", 0))
    try:
        return read_rate(found["streams"][0]["r_frame_rate"]), length
    except ValueError:
        return None, length


def _detect(path: Path, length: float) -> list[float]:
    asking = ["-nostdin", "-nostats", "-map", "0:V:0", "-vf", _DETECTOR, "-f", "null", "-"]
    command = [*_command("ffmpeg", path), *asking]
    _log.info("%s: finding its shot changes, once", path)
    seconds: list[float] = []
    told, last_words = 0, ""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as ffmpeg:
        try:
            for row in ffmpeg.stderr or ():
                last_words = row.strip()
                if found := _FOUND.search(row):
                    seconds.append(float(found[1]))
                    if (
                        length
                        and (done := int(100 * seconds[-1] / length)) >= told + _PROGRESS_STEP
                    ):
                        told = done
                        _log.info("%s: %d%%, %d found", path, done, len(seconds))
        except BaseException:
            ffmpeg.kill()
            raise
    if ffmpeg.returncode:
        raise FileError(str(path), f"ffmpeg could not read it ({last_words}); try another copy")
    return seconds
