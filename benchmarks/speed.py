"""Time whole processes on one film, against a process that only parses it with spaCy."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from subshrink import Shrinker
from subshrink.languages.english.parser_files import find_parser
from subshrink.learning.evaluation_tables import markdown

BASELINE = """
import sys, spacy
parser = spacy.load(sys.argv[1], exclude=["ner", "lemmatizer"])
for _ in parser.pipe(open(sys.argv[2], encoding="utf-8"), batch_size=64):
    pass
"""
SUBSHRINK = [sys.executable, "-m", "subshrink"]
SENTENCE_WORDS, SENTENCES = 25, 200
STAMP = re.compile(r"\d+(?=:\d\d:\d\d,\d{3})")


class Cost(NamedTuple):
    seconds: float  # of CPU
    megabytes: float
    wall_seconds: float


def cost_of(command: Sequence[object], stdin: Path | None = None, **variables: str) -> Cost:
    began = time.monotonic()
    with (stdin or Path(os.devnull)).open("rb") as source:
        process = subprocess.Popen(
            list(map(str, command)),
            stdin=source,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"OMP_NUM_THREADS": "1"} | variables,
        )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode and "check" not in command:
        raise click.ClickException(f"failed: {command}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, time.monotonic() - began)


def end_to_end(film: str, copies: int) -> str:
    hours = 1 + max(map(int, STAMP.findall(film)))
    shifts = range(0, copies * hours, hours)
    return "\n\n".join(
        STAMP.sub(lambda m, s=s: f"{int(m[0]) + s:02}", film.strip()) for s in shifts
    )


def sentence_ms(words: Sequence[str]) -> float:
    """The median, over different stretches of the film, so that nothing comes from memory."""
    shrinker, times = Shrinker("text", rate=0.8, best_effort=True, suggestions=False), []
    for start in range(0, SENTENCES * SENTENCE_WORDS, SENTENCE_WORDS):
        stretch = " ".join(words[start : start + SENTENCE_WORDS])
        sentence = re.sub(r"[.?!]+(?= )", ",", stretch).rstrip(",.?!") + "."
        began = time.process_time()
        shrinker.shrink_text(sentence)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


@click.command(help=__doc__)
@click.argument("film", type=click.Path(exists=True, path_type=Path))
@click.option("--llmlingua", "python", type=Path, help="A Python that has llmlingua.")
@click.option("--repeat", default=3, help="Runs of each short job, of which the median counts.")
@click.option("--copies", "count", default=10, help="Of the film in one file, to see it scale.")
def main(film: Path, python: Path | None, repeat: int, count: int) -> None:
    source = Shrinker("text").shrink_file(film)
    said = [" ".join(cue.text.split()) for cue in source.before]
    with tempfile.TemporaryDirectory() as scratch:
        text, copies = Path(scratch, "film.txt"), Path(scratch, "copies.srt")
        text.write_text("\n".join(said), encoding="utf-8")
        copies.write_text(end_to_end(source.text, count), encoding="utf-8")
        shrink = [*SUBSHRINK, "shrink", "-q", "--no-cache", "--no-config", "-o", "-"]
        jobs = {
            "baseline": [sys.executable, "-c", BASELINE, find_parser(), text],
            "`--profile mobile`": [*shrink, film],
            "`--jobs 2`": [*shrink, film, "--jobs", "2"],
            "`--cut light`": [*shrink, film, "--cut", "light"],
            "`--cut none`": [*shrink, film, "--cut", "none"],
            "`check`": [*SUBSHRINK, "check", "-q", "--no-config", film],
            "`--help`": [*SUBSHRINK, "--help"],
        }
        rounds = [{name: cost_of(job) for name, job in jobs.items()} for _ in range(repeat)]
        costs = {name: statistics.median_low(r[name] for r in rounds) for name in jobs}
        if count > 1:
            name = f"{count} copies, {copies.stat().st_size / 1e6:.2f} MB, nothing remembered"
            costs[name] = cost_of([*shrink, copies], SUBSHRINK_MEMO="off")
        if python:
            peer = Path(__file__).with_name("llmlingua_peer.py")
            costs["LLMLingua-2"] = cost_of([python, peer, "compress"], text)
    baseline, ours = costs["baseline"], costs["`--profile mobile`"]
    rows = [
        [
            name,
            f"{cost.seconds:.2f}",
            f"{cost.seconds / baseline.seconds:.2f}",
            f"{cost.wall_seconds / ours.wall_seconds:.2f}",
            f"{cost.megabytes:.0f}",
        ]
        for name, cost in costs.items()
    ]
    click.echo(markdown(["work", "CPU s", "× baseline", "wall time × mobile", "peak MB"], rows))
    words = [word for line in said for word in line.split() if word[0].isalnum()]
    click.echo(f"\nOne {SENTENCE_WORDS}-word sentence: median {sentence_ms(words):.1f} ms")


if __name__ == "__main__":
    main()
