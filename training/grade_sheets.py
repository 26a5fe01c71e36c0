"""Turn drawn wordings into sheets for a grader, and the grades into a file to train on.

    python training/grade_sheets.py sheets FOLDER DRAWN... [--size 1800]
    python training/grade_sheets.py collect FOLDER > training/judged/NAME.jsonl

The grader reads FOLDER/N.txt, and writes entries such as "7:2" or "8:102" to FOLDER/N.grades: the
item's number, and a digit for each of its wordings. A second grader writes FOLDER/N.b.grades. The
text is kept only as offsets into the corpus.
"""

import argparse
import json
import re
from difflib import SequenceMatcher
from pathlib import Path

from subshrink.learning.judge.examples import Row


def write_sheets(folder: Path, rows: list[Row], size: int) -> None:
    """Sheets of about `size` wordings, each with the rows that it was made of."""
    count = max(1, round(sum(len(row["wordings"]) for row in rows) / size))
    folder.mkdir(parents=True)
    for sheet in range(count):
        own = rows[sheet::count]
        items = (f"#{number} {item(row)}\n" for number, row in enumerate(own, 1))
        (folder / f"{sheet + 1}.txt").write_text("".join(items), encoding="utf-8")
        (folder / f"{sheet + 1}.json").write_text(json.dumps(own))


def item(row: Row) -> str:
    """A source between the nearest words of its neighbours, and its wordings."""
    previous, following = row["previous"].split()[-12:], row["next"].split()[:9]
    around = (f"«{' '.join(words)}»" if words else "" for words in (previous, following))
    source = f" {row['before']} ".join(around).strip()
    return "\n => ".join((source, *row["wordings"]))


def collect(folder: Path) -> None:
    """Print each row whose wordings are all graded."""
    for path in sorted(folder.glob("*.json")):
        texts = (grades.read_text() for grades in sorted(folder.glob(f"{path.stem}.*grades")))
        graders = [dict(re.findall(r"(\d+):([012]+)", text)) for text in texts]
        for number, row in enumerate(json.loads(path.read_text()), 1):
            said = (grader.get(str(number), "") for grader in graders)
            if whole := [digits for digits in said if len(digits) == len(row["wordings"])]:
                wordings = [
                    {"edits": edits(row["before"], after), "grades": list(map(int, grades))}
                    for after, *grades in zip(row["wordings"], *whole, strict=True)
                ]
                source = {key: row[key] for key in ("file", "line", "written") if row[key]}
                print(json.dumps(source | {"wordings": wordings}, separators=(",", ":")))


def edits(before: str, after: str) -> list[list[int | str]]:
    """The `[start, stop, new]` splices that make `after` of `before`."""
    old, new = (re.findall(r"\w+|\W", text) for text in (before, after))
    found: list[list[int | str]] = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            start, gone, put = len("".join(old[:a])), "".join(old[a:b]), "".join(new[c:d])
            while put and put[-1] == gone[-1:]:  # of a word that gains a capital, keep only that
                gone, put = gone[:-1], put[:-1]
            found.append([start, start + len(gone), *filter(None, [put])])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("sheets", "collect"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("drawn", type=Path, nargs="*")
    parser.add_argument("--size", type=int, default=1800)
    args = parser.parse_args()
    if args.step == "collect":
        collect(args.folder)
    else:
        lines = (line for path in args.drawn for line in path.read_text().splitlines())
        write_sheets(args.folder, list(map(json.loads, lines)), args.size)


if __name__ == "__main__":
    main()
