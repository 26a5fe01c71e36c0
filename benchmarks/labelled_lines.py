"""Labelled lines, and how far a shortening of them agrees with the labels."""

import json
import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from subshrink.learning.neural.examples import Example, unmark

Span = tuple[int, int]


@dataclass(frozen=True)
class Line:
    text: str
    spans: frozenset[Span]  # of words that a labelling lets go


@dataclass(frozen=True)
class Verdict:
    cut: float  # share of all words
    wrong: float  # share of the cut words
    clean: float  # share of the changed lines that lost whole spans only
    altered: int  # lines that are no deletion of their source


def plain_words(text: str) -> tuple[str, ...]:
    found = re.findall(r"\w+(?:'\w+)*", text.lower())
    return tuple("a" if word == "an" else word for word in found)


def _line(text: str, offsets: Sequence[Sequence[int]]) -> Line:
    edges = ([len(plain_words(text[:edge])) for edge in span[:2]] for span in offsets)
    return Line(text, frozenset((start, stop) for start, stop in edges if start < stop))


def _rows(path: Path) -> list[dict]:
    return [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines()]


def test_lines(data: Path) -> list[Line]:
    """For measuring only."""
    lines = []
    for row in _rows(data / "dialogue" / "dev.jsonl"):
        text, first = unmark(row["marked"])
        lines.append(_line(text, first + unmark(row["marked_again"])[1]))
    return lines


def validation_lines(data: Path) -> list[Line]:
    """From documents that training holds out; the cut levels are set on these.

    They have one labelling, which is stricter than two and not by the makers of most of ours.
    """
    rows = _rows(data / "dialogue" / "train.jsonl")
    return [_line(*unmark(row["marked"])) for row in rows if Example((), row["doc"]).is_held_out]


def _unexcused(source: Sequence[str], kept: Sequence[str], spans: Collection[Span]) -> float:
    """Words cut outside `spans`, in the kindest alignment; infinite if there is none."""

    @cache
    def rest(read: int, matched: int) -> float:
        if read == len(source):
            return 0 if matched == len(kept) else math.inf
        ways = [1 + rest(read + 1, matched)]
        ways += [rest(stop, matched) for start, stop in spans if start == read]
        if matched < len(kept) and kept[matched] == source[read]:
            ways.append(rest(read + 1, matched + 1))
        return min(ways)

    return rest(0, 0)


def judge(lines: Sequence[Line], outputs: Sequence[str]) -> Verdict:
    total = cut = wrong = changed = clean = altered = 0
    for line, output in zip(lines, outputs, strict=True):
        source, kept = plain_words(line.text), plain_words(output)
        total += len(source)
        if kept == source:
            continue
        changed += 1
        singly = {(word, word + 1) for span in line.spans for word in range(*span)}
        if (mistakes := _unexcused(source, kept, singly)) == math.inf:
            altered += 1
            continue
        cut += len(source) - len(kept)
        wrong += int(mistakes)
        clean += _unexcused(source, kept, line.spans) == 0
    return Verdict(cut / total, wrong / max(1, cut), clean / max(1, changed), altered)
