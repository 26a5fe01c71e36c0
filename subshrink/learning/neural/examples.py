"""Training lines from graded labels, compression pairs and plain text."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from subshrink.errors import FileError
from subshrink.learning.corpus import read_lines
from subshrink.learning.pairs import dropped_words
from subshrink.models.neural.encoder_input import LONGEST_INPUT
from subshrink.text.sentence import core

GradedSpan = tuple[int, int, int]  # start, stop, grade
_OPENING, _CLOSING = "{[<", "}]>"
_REAL = 3
_SHAPES = 'give each line "marked", "text" with "compressions", or "file", "line" and "spans"'


@dataclass(frozen=True)
class Example:
    """One training line, with its graded spans or dropped words if it is labelled."""

    words: tuple[str, ...]
    doc: str = ""
    spans: tuple[GradedSpan, ...] | None = None
    dropped: tuple[float, ...] | None = None  # share of the references that drop each word
    task: int = 0  # which word head learns `dropped`; only 0 is shipped
    is_message: bool = False

    @property
    def word_grades(self) -> list[int]:
        """Each word's grade: that of the cheapest span that holds it, or 0."""
        grades = [0] * len(self.words)
        for start, stop, grade in sorted(self.spans or (), key=lambda span: -span[2]):
            grades[start:stop] = [grade] * (stop - start)
        return grades

    @property
    def is_held_out(self) -> bool:
        return bool(self.doc) and zlib.crc32(self.doc.encode()) % 8 == 0


def read_examples(path: Path, data: Path | None = None, task: int = 0) -> tuple[list[Example], int]:
    """The usable lines of a file, and how many were skipped as too long or not deletions."""
    examples: list[Example] = []
    skipped = 0
    source = cache(lambda cited: list(read_lines(cited)))
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line) if ".jsonl" in path.suffixes else {"text": line}
            if "file" in row:
                row = _resolved(row, source((data or path.parent) / row["file"]))
            example = _example(row, task)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise FileError(str(path), f"not a training line; {_SHAPES}", number) from error
        if example is None or not 0 < len(example.words) <= LONGEST_INPUT:
            skipped += 1
            continue
        examples.append(example)
    return examples, skipped


def _resolved(row: dict[str, Any], lines: Sequence[str]) -> dict[str, Any]:
    """Labels kept as offsets, joined with the text that they point into."""
    return row | {"text": json.loads(lines[row["line"] - 1])["text"]}


def _example(row: dict[str, Any], task: int) -> Example | None:
    text, offsets = unmark(row["marked"]) if "marked" in row else (row["text"], row.get("spans"))
    example = Example(tuple(text.split()), row.get("doc", ""), is_message=bool(row.get("message")))
    if offsets is not None:
        return replace(example, spans=tuple(word_spans(text, offsets)))
    if "compressions" not in row:
        return example
    aligned = (dropped_words(example.words, short.split()) for short in row["compressions"])
    cuts = [cut for cut in aligned if cut is not None]
    if not cuts:
        return None
    shares = (sum(word in cut for cut in cuts) / len(cuts) for word in range(len(example.words)))
    return replace(example, dropped=tuple(shares), task=task)


def unmark(marked: str) -> tuple[str, list[GradedSpan]]:
    """The plain text, and its spans as character offsets."""
    text, opened, spans = "", [], []
    for char in marked:
        if char in _OPENING:
            opened.append(len(text))
        elif char in _CLOSING:
            spans.append((opened.pop(), len(text), _CLOSING.index(char) + 1))
        else:
            text += char
    return text, spans


def word_spans(text: str, offsets: Sequence[Sequence[int]]) -> Iterator[GradedSpan]:
    """A word is in a span if all its letters are: `now[, Walter].` holds "Walter." alone."""
    letters = [
        (re.compile(r"\w(?:\S*\w)?").search(text, *word.span()) or word).span()
        for word in re.finditer(r"\S+", text)
    ]
    for start, stop, grade in offsets:
        inside = [n for n, (first, last) in enumerate(letters) if start <= first and last <= stop]
        if inside:
            yield inside[0], inside[-1] + 1, grade


def graded_by_pair(example: Example) -> Example:
    """For those who have only pairs: each run that most references drop is a detail."""
    spans, start = [], 0
    for gone, run in groupby(share > 0.5 for share in example.dropped or ()):
        stop = start + len(list(run))
        if gone:
            spans.append((start, stop, _REAL))
        start = stop
    return replace(example, spans=tuple(spans))


def unpunctuated(example: Example) -> Example:
    """The line as a speech recogniser might give it."""
    return replace(example, words=tuple(core(word) or word for word in example.words))
