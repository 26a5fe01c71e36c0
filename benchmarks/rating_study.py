"""The papers' rating study, blind: write a sheet without system names, then tally its ratings.

    python benchmarks/rating_study.py sheet DATA FOLDER
    python benchmarks/rating_study.py tally FOLDER

The rater reads FOLDER/sheet.txt and nothing else, and writes FOLDER/ratings.txt.
"""

import json
import random
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import click

from subshrink.learning.evaluation_tables import markdown
from subshrink.learning.metrics import kept_places, wilcoxon
from subshrink.learning.pairs import kept_words, read_pairs
from subshrink.learning.systems import (
    Case,
    ModelChoice,
    ModelSystem,
    load_model,
    parse_cases,
    score_cases,
)
from subshrink.models.published.loading import PUBLISHED

SENTENCES_EACH = 20  # from each of the two corpora
LENGTHS = range(10, 41)  # in words: enough to cut, and few enough to read
MODELS = (*PUBLISHED, "neural")
SHARES = (1.0, 0.75, 0.5)
SCALES = ("grammaticality", "importance")
INSTRUCTIONS = """\
Each source sentence is followed by compressions of it, in random order. Rate each from 1 (worst)
to 5 (best) on two scales:

- grammaticality: is it well-formed English, read by itself?
- importance: does it keep the most important information of the source?

The text is tokenised. Ignore capitals, spacing, and stray or missing punctuation.
Write one line for each compression to ratings.txt: its label and the two ratings, as in "7c 4 2".
"""


def rivals() -> list[tuple[str, str]]:
    """The pairs of systems that the papers compare."""
    constrained = [(f"{model} + constraints", model) for model in MODELS]
    return constrained + [(f"arc at {share:.0%}", f"mcd at {share:.0%}") for share in SHARES]


def compressions(
    cases: list[Case], chosen: list[int], models: tuple[str, ...]
) -> list[dict[str, frozenset[int]]]:
    """For each chosen case, the words that each system drops."""
    made = {place: {"reference": cases[place].pair.references[0]} for place in chosen}
    for model in models:
        for place, scores in enumerate(score_cases(load_model(ModelChoice(model)), cases)):
            if place not in made:
                continue
            case, bare = cases[place], ModelSystem(model, constrained=False)
            for system in (bare, ModelSystem(model, constrained=True)):
                made[place][system.name] = system.compress(case, scores, None).dropped
            words = len(kept_places(case.pair.words, case.pair.references[0]))
            for share in SHARES if model in ("mcd", "arc") else ():
                output = bare.compress(case, scores, max(1, int(share * words + 0.5)))
                made[place][f"{model} at {share:.0%}"] = output.dropped
    return list(made.values())


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("data", type=Path)
@click.argument("folder", type=Path)
@click.option("--seed", default=0)
@click.option("--published-only", is_flag=True, help="Leave out the neural model.")
def sheet(data: Path, folder: Path, seed: int, published_only: bool) -> None:
    """Write sheet.txt and key.json. Systems that give the same text share one line."""
    shuffler, models = random.Random(seed), PUBLISHED if published_only else MODELS
    items: list[tuple[tuple[str, ...], dict[str, frozenset[int]]]] = []
    for corpus in ("written", "spoken"):
        cases = parse_cases(read_pairs([data / "pairs" / f"clarke-{corpus}-test.jsonl"]).pairs)
        fitting = [n for n, c in enumerate(cases) if len(kept_places(c.pair.words, ())) in LENGTHS]
        chosen = shuffler.sample(fitting, SENTENCES_EACH)
        items += zip(
            (cases[n].pair.words for n in chosen), compressions(cases, chosen, models), strict=True
        )
    shuffler.shuffle(items)
    lines, key = [INSTRUCTIONS], defaultdict(list)
    for number, (words, dropped_by) in enumerate(items, 1):
        texts = {system: " ".join(kept_words(words, d)) for system, d in dropped_by.items()}
        distinct = sorted(set(texts.values()))
        shuffler.shuffle(distinct)
        labels = {text: f"{number}{chr(ord('a') + place)}" for place, text in enumerate(distinct)}
        lines += [f"SOURCE {number}: {' '.join(words)}"]
        lines += [*(f"{label}  {text}" for text, label in labels.items()), ""]
        for system, text in texts.items():
            key[system].append((labels[text], 1 - len(dropped_by[system]) / len(words)))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.txt").write_text("\n".join(lines), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


@main.command()
@click.argument("folder", type=Path)
def tally(folder: Path) -> None:
    """Print each system's mean ratings, and Wilcoxon tests between the papers' rivals."""
    key = json.loads((folder / "key.json").read_text(encoding="utf-8"))
    ratings = {}
    for line in (folder / "ratings.txt").read_text(encoding="utf-8").splitlines():
        match line.split():
            case [label, *marks] if len(marks) == len(SCALES) and set(marks) <= set("12345"):
                ratings[label] = [int(mark) for mark in marks]
    if missing := sorted({label for items in key.values() for label, _ in items} - set(ratings)):
        raise click.ClickException(f"no two ratings from 1 to 5 for: {' '.join(missing)}")
    scores = {
        system: list(zip(*(ratings[label] for label, _ in items), strict=True))
        for system, items in key.items()
    }
    against = dict(rivals())
    rows = []
    for system, scales in scores.items():
        row = [system, f"{100 * fmean(rate for _, rate in key[system]):.1f}"]
        row += [f"{fmean(scale):.2f}" for scale in scales]
        paired = zip(scales, scores[against[system]], strict=True) if system in against else ()
        tests = ", ".join(f"{wilcoxon(*both):.3f}" for both in paired)
        rows.append([*row, against.get(system, ""), tests])
    click.echo(markdown(["system", "rate", *SCALES, "against", "p on each scale"], rows))


if __name__ == "__main__":
    main()
