"""Sentences with their reference compressions, one JSON object a line."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from subshrink.errors import FileError
from subshrink.languages.english.parser import parse
from subshrink.learning.corpus import names, read_lines
from subshrink.text.sentence import Sentence, core

# In tokenised text these stand alone, and the parser's tokenizer would cut them in two.
_FOR_PARSER = {"'ve": "have", "'m": "am", "'re": "are", "``": '"'}


@dataclass(frozen=True)
class Pair:
    """A sentence and its reference compressions."""

    document: tuple[str, str]  # its file, and its name there
    words: tuple[str, ...]
    references: tuple[frozenset[int], ...]  # the words that each drops


@dataclass(frozen=True)
class PairSet:
    """The pairs that were read, and how many compressions were skipped."""

    pairs: list[Pair]
    skipped: int  # compressions that are not the text with words deleted

    @property
    def compressions(self) -> int:
        return sum(len(pair.references) for pair in self.pairs)


def read_pairs(paths: Sequence[Path]) -> PairSet:
    """Read files of pairs, skipping compressions that do more than delete words."""
    pairs, skipped = [], 0
    for path in paths:
        for number, line in enumerate(read_lines(path), 1):
            if not line.strip():
                continue
            name, text, compressions = _fields(line, path, number)
            words = tuple(text.split())
            aligned = [dropped_words(words, compression.split()) for compression in compressions]
            references = tuple(dropped for dropped in aligned if dropped is not None)
            skipped += len(aligned) - len(references)
            if references:
                pairs.append(Pair((str(path), name), words, references))
    if not pairs:
        raise FileError(names(paths), "holds no compression that is its text with words deleted")
    return PairSet(pairs, skipped)


def _fields(line: str, path: Path, number: int) -> tuple[str, str, list[str]]:
    try:
        record = json.loads(line)
        text, compressions = record["text"], record["compressions"]
        if isinstance(compressions, list) and all(
            isinstance(t, str) for t in [text, *compressions]
        ):
            return str(record.get("doc", f"line {number}")), text, compressions
    except (ValueError, TypeError, KeyError):
        pass
    raise FileError(str(path), 'expected {"text": "...", "compressions": ["..."]}', number)


def dropped_words(words: Sequence[str], compression: Sequence[str]) -> frozenset[int] | None:
    """The words that a compression drops, or None if it is empty or adds or reorders any.

    Case and the punctuation around words are ignored, and so is punctuation that the source lacks.
    Where a word occurs twice, the reading with the fewest gaps wins, then the later word.
    """
    source = [core(word) or word for word in words]
    wanted = [core(word) or word for word in compression]
    dropped = _align(source, wanted)
    if dropped is None:
        dropped = _align(source, [core(word) for word in compression if core(word)])
    return dropped


def _align(source: list[str], wanted: list[str]) -> frozenset[int] | None:
    readings: list[tuple[int, tuple[int, ...]]] = [(0, (-1,))]  # (minus the gaps, kept places)
    for word in wanted:
        extended = []
        for place in (place for place, text in enumerate(source) if text == word):
            options = [(fit - (k[-1] + 1 < place), k) for fit, k in readings if k[-1] < place]
            if options:
                fit, kept = max(options)
                extended.append((fit, (*kept, place)))
        readings = extended
    if not readings or not wanted:
        return None
    _, kept = max((fit - (kept[-1] + 1 < len(source)), kept) for fit, kept in readings)
    return frozenset(range(len(source))) - set(kept)


def parse_texts(texts: Iterable[Sequence[str]]) -> list[Sentence]:
    """Parse ordinary or tokenised text."""
    sources = [tuple(words) for words in texts]
    parsed = parse([[_FOR_PARSER.get(word, word) for word in words] for words in sources])
    return [replace(s, words=words) for s, words in zip(parsed, sources, strict=True)]


def documents(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Runs of consecutive pairs from one document."""
    return [list(run) for _, run in groupby(pairs, key=lambda pair: pair.document)]


def word_counts(pairs: Iterable[Pair]) -> Counter[str]:
    """How often each word occurs in the pairs' sentences."""
    return Counter(core(word) for pair in pairs for word in pair.words)


def kept_words(words: Sequence[str], dropped: frozenset[int]) -> tuple[str, ...]:
    """The words that are not dropped, in order."""
    return tuple(word for place, word in enumerate(words) if place not in dropped)
