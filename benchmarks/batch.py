"""Measure what a second job gains, and whether memory grows over a batch.

    python benchmarks/batch.py FILM.srt... [--cues 100] [--files 60] [-- more subshrink options]

The films are cut into episodes that share no text, since copies would be served from the caches
of a process. Two independent runs, on half the episodes each, show what the machine allows.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.2
QUARTERS = 4


@dataclass(frozen=True)
class Measured:
    seconds: float
    peak_mb: list[int | None]  # of all processes together, in each quarter of the batch
    outputs: dict[str, bytes]


def episodes(films: list[Path], cues: int) -> Iterator[bytes]:
    for film in films:
        blocks = [b for b in re.split(rb"(?:\r?\n){2,}", film.read_bytes()) if b"-->" in b]
        for first in range(0, len(blocks) - cues + 1, cues):
            yield b"\n\n".join(blocks[first : first + cues]).replace(b"\r\n", b"\n") + b"\n"


def resident_mb(runs: list[psutil.Popen]) -> int:
    total = 0
    for run in runs:
        with suppress(psutil.NoSuchProcess):
            total += sum(p.memory_info().rss for p in (run, *run.children(recursive=True)))
    return round(total / 1e6)


def measure(groups: list[list[Path]], folder: Path, options: list[str]) -> Measured:
    """One run for each group of files, all at once."""
    folder.mkdir()
    command = [sys.executable, "-m", "subshrink", "shrink", "-q", "--no-cache", "--no-config"]
    total, peaks = sum(map(len, groups)), dict[int, int]()
    started = time.perf_counter()
    runs = [psutil.Popen([*command, *group, "-o", folder, *options]) for group in groups]
    while running := [run for run in runs if run.poll() is None]:
        quarter = min(QUARTERS * len(list(folder.iterdir())) // total, QUARTERS - 1)
        peaks[quarter] = max(peaks.get(quarter, 0), resident_mb(running))
        with suppress(psutil.TimeoutExpired):
            running[0].wait(SAMPLE_SECONDS)
    seconds = time.perf_counter() - started
    for run in runs:
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, "subshrink")
    outputs = {path.name: path.read_bytes() for path in folder.iterdir()}
    return Measured(seconds, [peaks.get(quarter) for quarter in range(QUARTERS)], outputs)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("films", nargs="+", type=Path, help="SRT files in UTF-8")
    parser.add_argument("--cues", type=int, default=100, help="in each episode")
    parser.add_argument("--files", type=int, default=60, help="the most episodes to use")
    divide = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    asked, options = parser.parse_args(sys.argv[1:divide]), sys.argv[divide + 1 :]
    with tempfile.TemporaryDirectory() as scratch:
        top, files = Path(scratch), []
        for number, episode in enumerate(islice(episodes(asked.films, asked.cues), asked.files)):
            files.append(top / f"{number:04}.srt")
            files[-1].write_bytes(episode)
        if len(files) < QUARTERS:
            parser.error("too few episodes; give more films or fewer --cues")
        load = psutil.getloadavg()[0]
        measure([files[:1]], top / "warm", options)  # so that no run pays for a cold disk cache
        runs = {
            "one_job": measure([files], top / "one", [*options, "--jobs", "1"]),
            "two_jobs": measure([files], top / "two", [*options, "--jobs", "2"]),
            "two_runs": measure([files[::2], files[1::2]], top / "apart", options),
        }
    one = runs["one_job"]
    figures = {
        name: {
            "seconds": round(run.seconds, 1),
            "speed_up": round(one.seconds / run.seconds, 2),
            "peak_mb_by_quarter": run.peak_mb,
            "same_bytes": run.outputs == one.outputs,
        }
        for name, run in runs.items()
    }
    setting = {"files": len(files), "cues_each": asked.cues, "options": options}
    machine = {"cores": os.cpu_count(), "load_before": round(load, 2)}
    print(json.dumps(setting | machine | figures, indent=2))


if __name__ == "__main__":
    main()
