"""A blind reading of shortened text: write a sheet, then tally the reader's verdicts.

    python benchmarks/blind_reading.py sheet FOLDER FILE... [--meaning meaning.tsv]
    python benchmarks/blind_reading.py tally FOLDER

The reader sees FOLDER/sheet.txt and nothing else, and writes FOLDER/verdicts.txt.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click
from quality import MEANING_RATES, shortened

from subshrink import Shrinker
from subshrink.learning.evaluation_tables import markdown, percent
from subshrink.results import Caption

VERDICTS = ("ok", "grammar", "meaning")
INSTRUCTIONS = """\
Each item is a subtitle or sentence and its shortened form. The subtitles around it are in
(brackets), for context only.
Write one line for each item to verdicts.txt: its number and a verdict, as in "7 ok".

ok       as grammatical as the source and true to it, though filler, colour or a detail may be gone
grammar  the shortening broke the English
meaning  the shortening changed the claim, misleads, or lost the point
"""


class Item(NamedTuple):
    kind: str
    source: str
    short: str


def among(cues: Sequence[Caption], every: Sequence[Caption]) -> str:
    first, last = cues[0].number - 1, cues[-1].number
    parts = (every[max(0, first - 1) : first], cues, every[last : last + 1])
    return "({}) {} ({})".format(*(" ".join(c.text for c in p).replace("\n", " ") for p in parts))


def changed_cues(path: Path) -> Iterator[Item]:
    result = Shrinker("mobile").shrink_file(path)
    for change in (change for change in result.changes if change.words):
        yield Item("cues", among(change.before, result.before), among(change.after, result.after))


def meaning_cases(path: Path) -> list[Item]:
    rows = (row for row in path.read_text(encoding="utf-8").splitlines() if row[0] != "#")
    texts = [re.sub(r"[*+]", "", row.split("\t")[1]) for row in rows]
    pairs = zip(texts, shortened(texts, rate=min(MEANING_RATES)), strict=True)
    return [Item("meaning cases", text, short) for text, short in pairs if short != text]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=Path)
@click.argument("files", nargs=-1, type=Path)
@click.option("--meaning", type=Path, help="Add these cases, shortened as far as they go.")
@click.option("--cues", default=200)
@click.option("--seed", default=0)
def sheet(folder: Path, files: tuple[Path], meaning: Path | None, cues: int, seed: int) -> None:
    """Draw at random from the cues whose words changed."""
    chance = random.Random(seed)
    items = chance.sample([item for path in files for item in changed_cues(path)], cues)
    items += meaning_cases(meaning) if meaning else []
    chance.shuffle(items)
    entries = (f"{n}. FROM {item.source}\n   TO {item.short}" for n, item in enumerate(items, 1))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join((INSTRUCTIONS, *entries)), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps([item.kind for item in items]))


@main.command()
@click.argument("folder", type=Path)
def tally(folder: Path) -> None:
    """Count the verdicts on each kind of item."""
    written = (folder / "verdicts.txt").read_text(encoding="utf-8")
    verdicts = dict(re.findall(rf"^(\d+)\.? ({'|'.join(VERDICTS)})\b", written, re.MULTILINE))
    counts: dict[str, Counter[str]] = {}
    for number, kind in enumerate(json.loads((folder / "key.json").read_text()), 1):
        if str(number) not in verdicts:
            raise click.ClickException(f"item {number} has no verdict")
        counts.setdefault(kind, Counter())[verdicts[str(number)]] += 1
    rows = [
        [kind, *(str(own[verdict]) for verdict in VERDICTS), percent(own["ok"] / own.total())]
        for kind, own in sorted(counts.items())
    ]
    click.echo(markdown(["items", *VERDICTS, "ok %"], rows))


if __name__ == "__main__":
    main()
