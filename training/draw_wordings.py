"""Draw wordings to grade: what the real pipeline would choose, or nearly, under made-up budgets.

    python training/draw_wordings.py DATA FILE COUNT [--written] [--held-out] [--unsure]

FILE is a corpus of JSON lines under DATA. Each line of the output holds a source, its neighbours
and up to three wordings, for `grade_sheets.py`.
"""

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

from subshrink.learning.corpus import read_lines
from subshrink.learning.judge.examples import corpus_text, is_held_out
from subshrink.learning.neural.examples import unmark
from subshrink.models import load_judge
from subshrink.profile import Profile
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.budgets import Saving, column_size
from subshrink.shortening.opening import open_searches
from subshrink.shortening.proposing import TRUSTED
from subshrink.shortening.reading import Reader
from subshrink.shortening.searching import Candidate, WordingSearch, without
from subshrink.shortening.units import unit_budget
from subshrink.text.document import Cue, Document, line_text
from subshrink.text.words import read_words
from subshrink.timing.slots import Overrides, make_slots

WORDINGS = 3
UNSURE = (0.025, 0.75)  # between these risks a grade teaches the judge most
MEASURED_FILMS = ("night-of-the-living", "beat-the-devil", "salt-of-the-earth")
GENRE_WEIGHTS = {"podcast": 1.7, "lecture": 1.5, "talk": 0.25, "speech": 0.4, "briefing": 0.4}


def text_of(row: dict) -> str:
    return corpus_text({"text": unmark(row["marked"])[0]} if "marked" in row else row)


def drawn(search: WordingSearch, saving: int, unsure: bool) -> list[Candidate]:
    """The cheapest wordings that the judge would be asked about, each unlike those before."""
    budget = unit_budget(search, [Saving(column_size, saving)])
    found: list[Candidate] = []
    while len(found) < WORDINGS:
        problem = search.under(budget)
        used = {edit.key for other in found for edit in other.solution.edits}
        edits = (
            replace(edit, cost=edit.cost * (1.5 if edit.key in used else 1))
            for edit in problem.edits
            if edit.origin not in TRUSTED
        )
        problem = replace(problem, edits=tuple(edits))
        for other in found:
            problem = without(problem, other.solution)
        if not (candidate := search.solve(problem)) or candidate in found:
            break
        if unsure:
            search.read(candidate)
        found.append(candidate)
    return [c for c in found if not unsure or UNSURE[0] < search.risk(c) < UNSURE[1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("file")
    parser.add_argument("count", type=int)
    parser.add_argument("--written", action="store_true", help="messages or news")
    parser.add_argument("--held-out", action="store_true", help="from held-out documents only")
    parser.add_argument("--unsure", action="store_true", help="only what the judge is unsure of")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    rows = [json.loads(line) for line in read_lines(args.data / args.file)]
    texts = list(map(text_of, rows))
    least, most = (125, 260) if args.written else (25, 110)
    pool = [
        n
        for n, row in enumerate(rows)
        if least <= len(texts[n]) <= most
        and is_held_out(row["doc"]) == args.held_out
        and not row["doc"].startswith(MEASURED_FILMS)
        and (args.written or " -" not in f" {texts[n]}")  # without times, no turn is known
    ]
    pool.sort(key=lambda n: -(chance.random() ** (1 / GENRE_WEIGHTS.get(rows[n].get("genre"), 1))))
    profile = Profile(task="message" if args.written else "subtitle")
    analyst = Analyst(Reader(profile, {}), load_judge())

    def neighbour(n: int, of: int) -> str:
        is_near = 0 <= n < len(rows) and rows[n]["doc"] == rows[of]["doc"] and not args.written
        return texts[n] if is_near else ""

    chosen = pool[: args.count]
    sources = (
        text for n in chosen for text in (neighbour(n - 1, n), texts[n], neighbour(n + 1, n))
    )
    document = Document(tuple(Cue(0, 0, text, 0) for text in sources), timed=False)
    slots = make_slots(document, read_words(document), profile, Overrides())
    for index, parts in open_searches(analyst, slots, set(range(1, len(slots), 3)), False, "force"):
        n = chosen[index // 3]
        share = chance.uniform(0.08, 0.4) if args.written else chance.uniform(0.05, 0.3)
        found = drawn(parts[0], max(3, round(share * len(texts[n]))), args.unsure)
        if found and len(parts) == 1:
            row = {"file": args.file, "line": n + 1, "doc": rows[n]["doc"], "before": texts[n]}
            row |= {"previous": neighbour(n - 1, n), "next": neighbour(n + 1, n)}
            row |= {"written": args.written, "wordings": [line_text(c.words) for c in found]}
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()
