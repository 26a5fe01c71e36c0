"""Runs of words to learn from: cues, pairs of cues, and plain speech."""

import json
import lzma
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any

from subshrink.errors import FileError
from subshrink.languages.english.boundaries import ends_sentence
from subshrink.learning.breaks.syntax import Labels, gap_labels
from subshrink.storage import read_bytes

LINE, CUE = 0, 1
_CUE_FIELDS = {"doc": str, "width": int, "start": int, "end": int, "lines": list}
_PAUSE_MS = 700  # cues further apart were parted by the silence, not by the subtitler
_SENTENCE_END_STEP = 2  # one cue break in this many is taken, of those between sentences


@dataclass(frozen=True)
class BreakExample:
    """Words, the parser's labels for them, and perhaps the place where a subtitler broke them."""

    doc: str
    words: Sequence[str]
    labels: Sequence[Labels]
    kind: int = LINE
    place: int | None = None
    room: int = 0  # characters on each side of the break
    grades: str = ""  # of each gap between its words: "0" bad, "1" fair, "2" good

    def leans(self) -> list[float | None]:
        """For a break before each word: how much longer the first part is, if both fit."""
        edges = [0, *accumulate(len(word) + 1 for word in self.words)]
        parts = ((edge - 1, edges[-1] - edge - 1) for edge in edges[:-1])
        return [(a - b) / self.room if 0 < a <= self.room >= b else None for a, b in parts]


def subtitle_examples(path: Path) -> list[BreakExample]:
    """The cues of one speaker in a file of cues, and the pairs of them that follow closely."""
    records = (r for r in _records(path, _CUE_FIELDS) if _is_speech(r["lines"]))
    examples = []
    for doc, group in groupby(records, lambda record: record["doc"]):
        cues = [cue for cue in group if _is_telling(cue)]
        if not cues:
            continue
        words = [" ".join(cue["lines"]).split() for cue in cues]
        (labels,) = gap_labels([[word for own in words for word in own]])
        spans = pairwise([0, *accumulate(map(len, words))])
        own = [
            BreakExample(doc, said, labels[start:stop], LINE, _line_break(cue), cue["width"])
            for cue, said, (start, stop) in zip(cues, words, spans, strict=True)
        ]
        examples += [*own, *_cue_breaks(cues, own)]
    if not any(example.place for example in examples):
        raise FileError(str(path), "has no break to learn from; give cues of two lines")
    return examples


def speech_examples(path: Path, most_words: int, seed: int) -> list[BreakExample]:
    """A sample of a file's lines, but for those of films, which the cues stand for."""
    texts = [r["text"].split() for r in _records(path, {"text": str}) if r.get("genre") != "film"]
    random.Random(seed).shuffle(texts)
    totals = accumulate(map(len, texts))
    texts = [
        text for text, total in zip(texts, totals, strict=True) if text and total <= most_words
    ]
    return [BreakExample("", *pair) for pair in zip(texts, gap_labels(texts), strict=True)]


def graded_examples(path: Path, speech: Path) -> list[BreakExample]:
    """The lines of `speech` whose gaps are graded in `path`."""
    texts = [record["text"].split() for record in _records(speech, {"text": str})]
    graded = []
    for record in _records(path, {"line": int, "gaps": str}):
        line, gaps = record["line"], record["gaps"]
        if not 0 < line <= len(texts) or len(gaps) + 1 != len(texts[line - 1]) or gaps.strip("012"):
            raise FileError(str(path), f"give a 0, 1 or 2 for each gap in line {line} of {speech}")
        graded.append((texts[line - 1], gaps))
    labelled = zip(graded, gap_labels([words for words, _ in graded]), strict=True)
    return [BreakExample("", words, labels, grades=own) for (words, own), labels in labelled]


def _is_speech(lines: Sequence[Any]) -> bool:
    return bool(lines) and all(
        isinstance(line, str) and line.strip() and line[0] not in "-[(♪" for line in lines
    )


def _is_telling(cue: dict[str, Any]) -> bool:
    """A short, whole sentence shows no break, and is not worth parsing."""
    lines = cue["lines"]
    return bool(_line_break(cue)) or lines[0][0].islower() or lines[-1][-1] not in ".?!"


def _line_break(cue: dict[str, Any]) -> int | None:
    """Where the maker broke two lines that would not have fitted on one."""
    lines = [" ".join(line.split()) for line in cue["lines"]]
    is_choice = len(lines) == 2 and max(map(len, lines)) <= cue["width"] < len(" ".join(lines))
    return len(lines[0].split()) if is_choice else None


def _cue_breaks(
    cues: Sequence[dict[str, Any]], own: Sequence[BreakExample]
) -> Iterator[BreakExample]:
    for number, (first, second) in enumerate(pairwise(own)):
        if cues[number + 1]["start"] - cues[number]["end"] > _PAUSE_MS:
            continue
        last, opening = first.words[-1], second.words[0]
        is_ended = ends_sentence(last, opening) or last.endswith(("..", "…", "-"))
        if is_ended and number % _SENTENCE_END_STEP:
            continue
        words, labels = [*first.words, *second.words], [*first.labels, *second.labels]
        pair = BreakExample(first.doc, words, labels, CUE, len(first.words), 2 * first.room)
        if pair.leans()[len(first.words)] is not None:
            yield pair


def _records(path: Path, fields: dict[str, type]) -> Iterator[dict[str, Any]]:
    data = read_bytes(path)
    try:
        lines = (lzma.decompress(data) if path.suffix == ".xz" else data).splitlines()
    except lzma.LZMAError as error:
        raise FileError(str(path), "cannot be unpacked; check that it is whole") from error
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            is_sound = all(isinstance(record[name], kind) for name, kind in fields.items())
        except (ValueError, KeyError, TypeError):
            is_sound = False
        if not is_sound:
            raise FileError(str(path), f"give a JSON object with {', '.join(fields)}", number)
        yield record
