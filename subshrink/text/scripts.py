"""What a script asks of a line: breaks without spaces, direction marks, and two languages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

Direction = tuple[str, str]  # the invisible marks that open and close a line

# Thai, Lao, Myanmar, Khmer, kana and Han; then their punctuation.
_LETTERS = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U000323af"
)
UNSPACED = re.compile(f"[{_LETTERS}\u3001-\u303f\uff01-\uff9f]")
_KANA = re.compile("[\u3041-\u30ff]")

_EMBEDS, _POPS = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068", "\u202c\u2069"
_NUDGES = "\u200e\u200f\u061c"
_DIRECTION_MARK = re.compile(f"[{_EMBEDS}{_POPS}{_NUDGES}]")


def breakable_pieces(word: str) -> Iterator[tuple[int, int]]:
    """The spans between which Unicode lets a line break, in a run of text without spaces."""
    if word.isascii() or "://" in word or not UNSPACED.search(word):
        yield 0, len(word)
        return
    allowed = _line_breaks(word, "ja@lb=strict")
    inner = [n for n in allowed if n and UNSPACED.search(word, max(0, n - 2), n + 2)]
    yield from pairwise([0, *inner, len(word)])


def word_starts(text: str) -> set[int]:
    """Where a dictionary says that words start."""
    from icu4py.breakers import WordBreaker

    return set(_starts(WordBreaker(_encodable(text), "zh")))


def phrase_starts(text: str) -> set[int] | None:
    """Where Japanese words start with their particles and endings; None for another language."""
    return set(_line_breaks(text, "ja@lw=phrase")) if _KANA.search(text) else None


def _line_breaks(text: str, locale: str) -> list[int]:
    from icu4py.breakers import LineBreaker

    return _starts(LineBreaker(_encodable(text), locale))


def _starts(pieces: Iterable[str]) -> list[int]:
    """Counted from the pieces, since ICU's own offsets take an emoji for two characters."""
    return [0, *accumulate(map(len, pieces))][:-1]


def _encodable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def lift_directions(text: str) -> tuple[str, list[Direction]]:
    """The text with spaces for the direction marks round its lines, and each line's marks.

    An embedding that runs over several lines is given to each of them.
    """
    rows = text.split("\n")
    directions = [("", "")] * len(rows)
    if text.isascii() or not _DIRECTION_MARK.search(text):
        return text, directions
    unclosed: list[int] = []
    for number, row in enumerate(rows):
        start = len(row) - len(row.lstrip(f" {_EMBEDS}{_NUDGES}"))
        body = row[start:].rstrip(f" {_POPS}{_NUDGES}")
        if not body or _depth(body):  # the marks belong to a name or phrase within the line
            continue
        opening, closing = row[:start].replace(" ", ""), row[start + len(body) :].replace(" ", "")
        rows[number] = (" " * start + body).ljust(len(row))
        directions[number] = (opening or (directions[unclosed[-1]][0] if unclosed else ""), closing)
        if _depth("".join(directions[number])) > 0:
            unclosed.append(number)
            continue
        for earlier in () if opening else unclosed:
            directions[earlier] = (directions[earlier][0], closing)
        unclosed = []
    return "\n".join(rows), directions


def _depth(text: str) -> int:
    return sum((char in _EMBEDS) - (char in _POPS) for char in text)


def is_latin(text: str) -> bool:
    """Whether it has no letter of another script."""
    return text.isascii() or all(
        char < "\u0370" or not char.isalpha() or "LATIN" in unicodedata.name(char, "")
        for char in text
    )


def by_language(lines: Sequence[str]) -> list[Sequence[str]]:
    """A cue's lines in two groups if they are a text and its translation, else in one.

    That is told by script. A Latin line of a word or two, unless it ends a sentence, is a name.
    """
    if len(lines) < 2 or all(map(str.isascii, lines)):
        return [lines]
    kinds = [is_latin(line) for line in lines]
    latin = [line for line, kind in zip(lines, kinds, strict=True) if kind]
    said = " ".join(latin)
    is_wording = len(said.split()) > 2 or said.rstrip().endswith((".", "?", "!"))
    changes = sum(one != other for one, other in pairwise(kinds))
    if changes != 1 or not is_wording or not any(map(str.isalpha, said)):
        return [lines]
    return [latin, [line for line, kind in zip(lines, kinds, strict=True) if not kind]]
