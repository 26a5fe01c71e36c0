"""A blind reading of shortened text: write a sheet, then tally or plot the reader's grades.

    python benchmarks/blind_reading.py sheet FOLDER FILE... [--profile P] [--cut C] [--suggestions]
    python benchmarks/blind_reading.py peer FOLDER OTHER_FOLDER PYTHON_WITH_LLMLINGUA
    python benchmarks/blind_reading.py tally FOLDER
    python benchmarks/blind_reading.py plot FOLDER IMAGE

The reader sees FOLDER/sheet.txt and nothing else, and writes FOLDER/grades.txt.
"""

import json
import random
import re
import subprocess
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
from quality import is_readable, readable_sources

from subshrink import Result, Shrinker
from subshrink.learning.evaluation_tables import markdown, percent
from subshrink.results import Caption

INSTRUCTIONS = """\
Each item is a source, then one or more shortened wordings after "=>". Text in «» stands before and
after it, and is context only. Grade each wording as a quality editor would who knows that
something had to go:

2  Good. Natural English, and nothing of note is lost.
1  Acceptable. Natural English and still true; a secondary detail or a minor sentence is lost.
0  Wrong. Broken or unnatural English, a changed meaning, or a lost main point, fact or answer.

Write entries such as "7:2" or "8:102" to grades.txt: the item's number, and a digit a wording.
"""
BANDS = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 1.01)


class Item(NamedTuple):
    text: str
    wordings: list[str]
    risk: float


def said(cues: Sequence[Caption]) -> str:
    return " ".join(" ".join(cue.text.split()) for cue in cues)


def among(cues: Sequence[Caption], every: Sequence[Caption], timed: bool) -> str:
    first, last = cues[0].number - 1, cues[-1].number
    before, after = said(every[max(0, first - 1) : first]), said(every[last : last + 1])
    return f"«{before}» {said(cues)} «{after}»" if timed else said(cues)


def shortened(result: Result) -> Iterator[Item]:
    for change in (change for change in result.changes if change.words):
        source = among(change.before, result.before, result.timed)
        yield Item(source, [said(change.after)], change.risk)


def suggested(result: Result) -> Iterator[Item]:
    for left in (left for left in result.unresolved if left.suggestions):
        source = among([left.cue], result.after, result.timed)
        yield Item(source, [one.text for one in left.suggestions], left.suggestions[0].risk)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=Path)
@click.argument("files", nargs=-1, type=Path)
@click.option("--profile", default="mobile")
@click.option("--cut", default="details")
@click.option("--model", default="neural")
@click.option("--suggestions", is_flag=True, help="Draw unresolved cues, with their suggestions.")
@click.option("--count", default=400)
@click.option("--seed", default=0)
def sheet(folder: Path, files: tuple[Path], count: int, seed: int, **options) -> None:
    """Draw at random from the cues or units whose words changed."""
    results = [Shrinker(**options).shrink_file(path) for path in files]
    write_sheet(folder, results, options["suggestions"], count, seed)


def write_sheet(
    folder: Path, results: Sequence[Result], suggestions: bool, count: int, seed: int
) -> None:
    pool = [item for one in results for item in (suggested if suggestions else shortened)(one)]
    items = random.Random(seed).sample(pool, min(count, len(pool)))
    entries = (f"#{n} {'  => '.join((i.text, *i.wordings))}" for n, i in enumerate(items, 1))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join((INSTRUCTIONS, *entries, "")), encoding="utf-8")
    changes = (change for result in results for change in result.changes if change.words)
    key = {
        "risks": [item.risk for item in items],
        "cues": sum(result.summary.cues for result in results),
        "fitting": sum(map(readable_sources, results)),
        "fitted_by_cuts": [
            (change.risk, sum(not is_readable(cue) for cue in change.before))
            for change in changes
            if all(map(is_readable, change.after))
        ],
    }
    (folder / "key.json").write_text(json.dumps(key))


@main.command()
@click.argument("ours", type=Path)
@click.argument("folder", type=Path)
@click.argument("python", type=Path)
@click.option("--count", default=100)
def peer(ours: Path, folder: Path, python: Path, count: int) -> None:
    """Our sheet's first items, which LLMLingua-2 shortens to the same lengths."""
    sheet = (ours / "sheet.txt").read_text(encoding="utf-8")
    items = re.findall(r"^#\d+ («.*?») (.*) («.*?»)  => (.*)$", sheet, re.MULTILINE)[:count]
    command = [python, Path(__file__).with_name("llmlingua_peer.py"), "rank"]
    sources = "".join(source + "\n" for _, source, _, _ in items)
    ranks = json.loads(subprocess.check_output(command, input=sources, text=True))
    entries = []
    for n, ((before, source, after, short), worths) in enumerate(zip(items, ranks, strict=True), 1):
        kept = dict(enumerate(source.split()))
        for word in sorted(kept, key=worths.__getitem__)[:-1]:
            if len(" ".join(kept.values())) > len(short):
                del kept[word]
        entries.append(f"#{n} {before} {source} {after}  => {' '.join(kept.values())}")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join((INSTRUCTIONS, *entries, "")), encoding="utf-8")
    (folder / "key.json").write_text(
        json.dumps({"risks": [0] * len(items), "cues": 1, "fitting": 1})
    )


def graded(folder: Path) -> tuple[dict, list[tuple[float, bool]]]:
    """The key, and each item's risk with whether all its wordings are wrong."""
    key = json.loads((folder / "key.json").read_text())
    grades = dict(re.findall(r"(\d+):([012]+)", (folder / "grades.txt").read_text()))
    if missing := [n for n in range(1, len(key["risks"]) + 1) if str(n) not in grades]:
        raise click.ClickException(f"items {missing} have no grade")
    return key, [(risk, max(grades[str(n)]) == "0") for n, risk in enumerate(key["risks"], 1)]


@main.command()
@click.argument("folder", type=Path)
def tally(folder: Path) -> None:
    """The share that is acceptable, and the risk that was stated against the share found wrong."""
    key, items = graded(folder)
    rows = []
    for low, high in pairwise(BANDS):
        if band := [item for item in items if low <= item[0] < high]:
            stated, found = map(mean, zip(*band, strict=True))
            rows.append([f"{low:.0%} up", str(len(band)), percent(stated), percent(found)])
    click.echo(markdown(["risk", "items", "mean risk %", "wrong %"], rows))
    acceptable = percent(1 - mean(wrong for _, wrong in items))
    click.echo(f"\n{percent(key['fitting'] / key['cues'])}% fit; {acceptable}% are acceptable")


@main.command()
@click.argument("folder", type=Path)
@click.argument("image", type=Path)
def plot(folder: Path, image: Path) -> None:
    """From a reading at `force`: cues fitting against wrong wordings, up to each risk."""
    from matplotlib.figure import Figure

    key, items = graded(folder)
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    points = []
    for limit in (0.03, 0.05, 0.1, 0.15, 0.25, 0.4, 0.6, 1):
        fitting = key["fitting"] - sum(n for risk, n in key["fitted_by_cuts"] if risk > limit)
        wrong = mean(wrong for risk, wrong in items if risk <= limit)
        points.append((100 * fitting / key["cues"], 100 * wrong))
        axes.annotate(f"{limit:.0%}", points[-1], xytext=(-14, 8), textcoords="offset points")
    axes.plot(*zip(*points, strict=True), "o-")
    axes.set(xlabel="cues that fit (%)", ylabel="shortened cues that are wrong (%)", ylim=0)
    axes.set_title("Taking only the wordings up to each risk", fontsize=10)
    axes.grid(alpha=0.3)
    figure.savefig(image, dpi=110)


if __name__ == "__main__":
    main()
