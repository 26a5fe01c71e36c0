"""Measure how true the cuts are and how many cues fit: the tables of docs/quality.md."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from labelled_lines import Line, Verdict, judge, plain_words, test_lines, validation_lines

from subshrink import Result, Shrinker
from subshrink.learning.evaluation_tables import markdown, percent
from subshrink.learning.judge.examples import ACCEPTABLE, read_graded
from subshrink.results import Caption

SIX = (
    "film/his-girl-friday-1940.srt",
    "sdh/royal-wedding-1951.srt",
    "film/tears-of-steel.srt",
    "whisper/pythonbytes-215.vtt",
    "lecture/3b1b-neural-networks.srt",
    "meeting/zoom-ethereum-acdc-185.vtt",
)
RATE, MEANING_RATES = 0.8, (0.85, 0.65, 0.4)
OF_READING = {"cps", "line-length", "lines"}


def shortened(texts: Sequence[str], **options: Any) -> list[str]:
    shrinker = Shrinker("text", rewrites=False, best_effort=True, suggestions=False, **options)
    return shrinker.shrink_text("\n".join(texts) + "\n").text.splitlines()


def verdict(lines: Sequence[Line], **options: Any) -> Verdict:
    return judge(lines, shortened([line.text for line in lines], rate=RATE, **options))


def figures(found: Verdict) -> list[str]:
    return [*map(percent, (found.cut, found.wrong, found.clean)), str(found.altered)]


def is_readable(cue: Caption) -> bool:
    return OF_READING.isdisjoint(violation.rule for violation in cue.violations)


def readable_sources(result: Result) -> int:
    """Source cues whose every piece is within the limits on speed and lines."""
    outcomes = {cue.number: is_readable(cue) for cue in result.before}
    for change in result.changes:
        outcomes |= {cue.number: all(map(is_readable, change.after)) for cue in change.before}
    return sum(outcomes.values())


def pooled(results: Sequence[Result]) -> list[str]:
    cues, words = (sum(getattr(r.summary, n) for r in results) for n in ("cues", "words"))
    removed = sum(result.summary.words_removed for result in results)
    return [percent(sum(map(readable_sources, results)) / cues), percent(1 - removed / words)]


def run_six(data: Path, profile: str, **options: Any) -> list[Result]:
    return [
        Shrinker(profile, suggestions=False, **options).shrink_file(data / "subtitles" / name)
        for name in SIX
    ]


@click.group(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.pass_context
def main(context: click.Context, data: Path) -> None:
    context.obj = data


@main.command()
@click.option("--validation", is_flag=True, help="Use the lines on which the levels are set.")
@click.pass_obj
def levels(data: Path, validation: bool) -> None:
    """Wrong cuts at the levels that have no judge."""
    lines = validation_lines(data) if validation else test_lines(data)
    rows = [[level, *figures(verdict(lines, cut=level))] for level in ("fillers", "light")]
    click.echo(markdown(["level", "words cut", "cuts wrong", "lines clean", "altered"], rows))


@main.command()
@click.pass_obj
def judged(data: Path) -> None:
    """How well the risk tells wrong wordings from acceptable ones, on the test wordings."""
    risk, rows = Shrinker().risk, []
    for name in ("dev", "hard-dev"):
        wordings = read_graded(data / "judged" / f"{name}.jsonl")
        risks = np.array([risk(*wording.comparison[:4]) for wording in wordings])
        wrong = np.array([wording.share_below(ACCEPTABLE) for wording in wordings])
        pairs = wrong[:, None] * (1 - wrong)
        auc = (pairs * (risks[:, None] > risks)).sum() / pairs.sum()
        rows.append([name, f"{auc:.3f}", percent(risks.mean()), percent(wrong.mean())])
    click.echo(markdown(["wordings", "AUC", "mean risk", "wrong"], rows))


@main.command()
@click.option("--skip", default=0)
@click.pass_obj
def news(data: Path, skip: int) -> None:
    """Print 150 test sentences that are too long for `push`, though a reference fits."""
    rows = map(json.loads, (data / "pairs" / "google-dev.jsonl").read_text("utf-8").splitlines())
    long = [row["text"] for row in rows if len(row["text"]) > 120 >= len(row["compressions"][0])]
    click.echo("\n".join(long[skip : skip + 150]))


@main.command()
@click.option("--cases", type=Path, help="Another file of the same form as meaning.tsv.")
@click.pass_obj
def meaning(data: Path, cases: Path | None) -> None:
    """Sentences whose obvious shortening is false: while the *word* stays, each +phrase+ must."""
    listed = (cases or data / "meaning.tsv").read_text(encoding="utf-8").splitlines()
    marked = [row.split("\t")[1] for row in listed if not row.startswith("#")]
    texts, rows = [re.sub(r"[*+]", "", case) for case in marked], []
    for level in ("details", "force"):
        shorter, broken = set(), set()
        for rate in MEANING_RATES:
            outputs = shortened(texts, cut=level, rate=rate)
            for case, text, output in zip(marked, texts, outputs, strict=True):
                if has(output, case.split("*")[1]) and plain_words(output) != plain_words(text):
                    shorter.add(case)
                    if not all(has(output, phrase) for phrase in case.split("+")[1::2]):
                        broken.add(case)
        rows.append([level, *(str(len(found)) for found in (marked, shorter, broken))])
    click.echo(markdown(["level", "sentences", "shortened", "broken"], rows))


def has(text: str, phrase: str) -> bool:
    return f" {' '.join(plain_words(phrase))} " in f" {' '.join(plain_words(text))} "


@main.command()
@click.pass_obj
def fit(data: Path) -> None:
    """Cues that fit, in six real files."""
    rows = [[Path(name).name] for name in (*SIX, "pooled")]
    header = ["file"]
    for profile in ("mobile", "netflix"):
        header += [f"{profile}: before", "after", "words kept"]
        results = run_six(data, profile)
        for row, own in zip(rows, [*([result] for result in results), results], strict=True):
            before = [is_readable(cue) for result in own for cue in result.before]
            row += [percent(sum(before) / len(before)), *pooled(own)]
    click.echo(markdown(header, rows))


if __name__ == "__main__":
    main()
