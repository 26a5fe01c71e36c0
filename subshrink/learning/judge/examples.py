"""Read graded wordings, whether they hold their text or point into a corpus."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from subshrink.errors import FileError
from subshrink.learning.corpus import read_lines
from subshrink.models.scorer import Comparison
from subshrink.text.sentence import core

WRONG, ACCEPTABLE, GOOD = GRADES = range(3)
_HELD_OUT_SHARE = 16  # one document in this many
_SHAPES = 'give each line "before", and "wordings" that have "after" and a "grade" of 0, 1 or 2'

Row = dict[str, Any]


class Graded(NamedTuple):
    """A wording, the grade that each grader gave it, and the document that its source is from."""

    comparison: Comparison
    grades: tuple[int, ...]
    doc: str = ""

    def share_below(self, grade: int) -> float:
        """The share of its graders who gave it less than this grade."""
        return sum(own < grade for own in self.grades) / len(self.grades)

    @property
    def is_held_out(self) -> bool:
        return is_held_out(self.doc)


def is_held_out(doc: str) -> bool:
    """Whether a document is kept out of training, for calibration."""
    return bool(doc) and zlib.crc32(doc.encode()) % _HELD_OUT_SHARE == 0


def read_graded(path: Path, data: Path | None = None) -> list[Graded]:
    """Every wording in a file. `data` is the folder that offsets point into."""
    corpus = cache(lambda name: list(read_lines((data or path.parent) / name)))
    graded: list[Graded] = []
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                graded += _wordings(_with_text(json.loads(line), corpus))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise FileError(str(path), f"not a graded wording; {_SHAPES}", number) from error
    return graded


def unpunctuated(comparison: Comparison) -> Comparison:
    """The same, as a speech recogniser might give it."""
    before, after, previous, following = (
        " ".join(filter(None, map(core, text.split()))) for text in comparison[:4]
    )
    return Comparison(before, after, previous, following, comparison.written)


def _with_text(row: Row, corpus: Callable[[str], Sequence[str]]) -> Row:
    if "file" not in row:
        return row
    lines, first = corpus(row["file"]), row["line"] - 1
    stop = first + row.get("lines", 1)
    own = [json.loads(line) for line in lines[first:stop]]
    doc = own[0].get("doc", "")

    def neighbour(place: int) -> str:
        other = json.loads(lines[place]) if 0 <= place < len(lines) else {}
        return corpus_text(other) if other.get("doc") == doc and not row.get("written") else ""

    before = " ".join(map(corpus_text, own))
    around = {"previous": neighbour(first - 1), "next": neighbour(stop)}
    return {"doc": doc, "before": before} | around | row


def corpus_text(row: Row) -> str:
    """What a line of a corpus says, spaced as the offsets of graded wordings count it."""
    return " ".join((row.get("text") or " ".join(row["lines"])).split())


def _wordings(row: Row) -> Iterator[Graded]:
    before = row["before"]
    around = (row.get("previous", ""), row.get("next", ""), bool(row.get("written")))
    for wording in row.get("wordings") or [row]:
        after = wording["after"] if "after" in wording else _spliced(before, wording["edits"])
        grades = tuple(map(GRADES.index, wording.get("grades") or [wording["grade"]]))
        yield Graded(Comparison(before.strip(), after.strip(), *around), grades, row.get("doc", ""))


def _spliced(text: str, edits: Sequence[list[Any]]) -> str:
    for start, stop, *new in sorted(edits, reverse=True):
        text = text[:start] + "".join(new) + text[stop:]
    return text
