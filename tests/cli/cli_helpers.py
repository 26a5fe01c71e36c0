"""Small inputs whose fate needs no model, so that no test depends on which words are cut."""

import json
import shlex
from pathlib import Path

from click.testing import CliRunner

from subshrink.cli import main
from subshrink.formats.clock import spell

FITS = "1\n00:00:01,000 --> 00:00:03,000\nGood morning.\n"
WIDE = "1\n00:00:01,000 --> 00:00:05,000\nThe harbour is closed until Monday morning.\n"
FAST = "1\n00:00:01,000 --> 00:00:02,000\nThe harbour master closed\nthe eastern gate on Monday.\n"
BAD_FILES = {
    "empty.srt": b"",
    "binary.srt": bytes(range(256)) * 8,
    "prose.srt": b"No cue is here.\n",
    "timing.srt": b"1\n00:00:01,000 --> soon\nHello.\n",
    "picture.vtt": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0",
}


def run(command, stdin=None):
    return CliRunner().invoke(main, shlex.split(command), input=stdin, catch_exceptions=False)


def shrink(command, stdin=None):
    return run(f"{command} --cut none", stdin)


def put(name, content=WIDE):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def tree(folder="."):
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def reported(name="report.json"):
    return json.loads(Path(name).read_text())["files"]


def errors(stderr):
    return [line for line in stderr.splitlines() if line.startswith("subshrink: ")]


def film(cues, mark=0):
    blocks = (
        f"{n + 1}\n{spell(n * 5000)} --> {spell(n * 5000 + 4000)}\n"
        f"Pier {mark} is closed to boat {n} until Monday morning.\n"
        for n in range(cues)
    )
    return "\n".join(blocks)


def put_two_hundred_files(folder):
    for n in range(195):
        put(f"{folder}/season{n % 3}/episode{n:03}.srt", film(1 + n % 3, n))
    for n, (name, content) in enumerate(BAD_FILES.items()):
        put(f"{folder}/season{n % 3}/{name}", content)
