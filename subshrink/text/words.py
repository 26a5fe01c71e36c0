"""A cue's words, each known as speech or as a mark that takes room but is never cut."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

from subshrink.text.document import Cue, Document, Fragment


class Role(Enum):
    SPEECH = auto()
    DASH = auto()  # "-" or ">>"
    LABEL = auto()  # "Name:"
    SOUND = auto()
    LYRIC = auto()


@dataclass(frozen=True, slots=True)
class Word(Fragment):
    role: Role = Role.SPEECH
    turn: bool = False  # someone starts to speak here, and so does a line
    speaker: str = ""  # from a label or from markup
    began_line: bool = False
    time: int | None = None
    after_mark: bool = False  # a label, a sound or a change of voice parts it from earlier speech
    language: str = "en"  # an ISO 639 code, for `languages.choosing.language_for`
    kept: bool = False  # never cut or rewritten: it moved here from a cue that could be read


# A no-break space binds a few words, not a whole line typed with them.
_WORD = re.compile(r"\S+(?:[\u00a0\u202f]\S+){0,2}")
_DASH = re.compile(r"(?:>>+|[-–—](?![-\d]))[ \t]*")
_SECOND_DASH = re.compile(r"(?<=[.?!…])[ \t]+(?=-[ \t]?[A-Z])|[ \t]+(?=>>)")
_LABEL = re.compile(r"[^\W\d_][^:,?!\n]{0,39}:(?=\s|$)")
_SOUND = re.compile(r"\[[^\[\]]*\]?|【[^【】]*】|(?<!\S)\*[^*\n]{1,40}\*(?!\S)")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）")
_SUNG = re.compile(r"[♪♫♬♩¶]|(?:^|\s)#(?:\s|$)")
_TRANSCRIPT_SHARE = 0.6


def read_words(document: Document) -> list[tuple[Word, ...]]:
    names = _speaker_names(document.cues)
    return [_words(index, cue, names, document.timed) for index, cue in enumerate(document.cues)]


def labels_every_cue(cues: Sequence[Sequence[Word]]) -> bool:
    labelled = sum(bool(words) and words[0].role is Role.LABEL for words in cues)
    return labelled >= max(2, _TRANSCRIPT_SHARE * len(cues))


def _speaker_names(cues: Sequence[Cue]) -> set[str]:
    """Openings that recur, or that most cues have, are names whatever their case."""
    found = Counter(match[0] for cue in cues if (match := _LABEL.match(cue.text.lstrip())))
    everywhere = found.total() >= max(3, _TRANSCRIPT_SHARE * len(cues))
    return {name for name, count in found.items() if everywhere or count > 2}


def _is_name(label: str, names: set[str]) -> bool:
    parts = label.split()
    return label in names or (len(parts) <= 4 and not any(part[0].islower() for part in parts))


def _marks(text: str, names: set[str], timed: bool) -> Iterator[tuple[int, int, Role]]:
    starts = [line.end() for line in re.finditer(r"^[^\S\n]*", text, re.MULTILINE)]
    starts += [gap.end() for gap in _SECOND_DASH.finditer(text)] if timed else []
    for start in starts:
        if dash := _DASH.match(text, start):
            yield start, dash.end(), Role.DASH
            start = dash.end()
        if (label := _LABEL.match(text, start)) and _is_name(label[0], names):
            yield start, label.end(), Role.LABEL
    for sound in _SOUND.finditer(text):
        yield *sound.span(), Role.SOUND
    for aside in _ASIDE.finditer(text):
        # In prose, brackets mostly hold an aside; "(Applause.)" and "(LAUGHS)" are labels.
        if timed or aside[0].isupper() or re.fullmatch(r"\([A-Z]?[a-z]+\.?\)", aside[0]):
            yield *aside.span(), Role.SOUND


def _words(index: int, cue: Cue, names: set[str], timed: bool) -> tuple[Word, ...]:
    text = cue.text
    roles = [Role.LYRIC if _SUNG.search(text) else Role.SPEECH] * len(text)
    openings = set()
    for start, stop, role in _marks(text, names, timed):
        roles[start:stop] = [role] * (stop - start)
        if role is not Role.SOUND:
            openings.add(start)
    stamps, voice_starts = dict(cue.stamps), [offset for offset, _ in cue.voices]
    words: list[Word] = []
    label = voice = ""
    for start, end in _extents(text, roles):
        before = text[words[-1].end : start] if words else "\n"
        role = Role.SOUND if Role.SOUND in roles[start:end] else roles[start]
        turn = start in openings and not (words and words[-1].role is Role.DASH)
        if start in openings:
            label = text[start : text.index(":", start)] if role is Role.LABEL else ""
        if told := bisect_right(voice_starts, start):
            turn |= bool(words) and cue.voices[told - 1][1] != voice
            voice = cue.voices[told - 1][1]
        joins = bool(words) and before == "\n" and _is_unspaced(words[-1].text[-1] + text[start])
        spaced = bool(before) and not joins
        place = (text[start:end], index, start, end, spaced)
        after_mark = turn or (bool(words) and words[-1].role is not Role.SPEECH)
        said = (label or voice, "\n" in before, stamps.get(start), after_mark)
        words.append(Word(*place, role, turn, *said))
    return tuple(words)


def _extents(text: str, roles: Sequence[Role]) -> Iterator[tuple[int, int]]:
    for match in _WORD.finditer(text):
        start, end = match.span()
        if roles[start] is Role.DASH and roles[end - 1] is not Role.DASH:
            glued = next(place for place in range(start, end) if roles[place] is not Role.DASH)
            yield start, glued
            start = glued
        if match[0].isascii() or "://" in match[0]:
            yield start, end
        else:
            yield from (piece.span() for piece in _breakable().finditer(text, start, end))


_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"


@cache
def _breakable() -> Any:
    """Scripts without spaces break between characters, but not inside their punctuation."""
    import regex

    opener = r"[\p{Ps}\p{Pi}เ-ไ]"
    clinging = r"[\p{Po}\p{Pe}\p{Pf}\p{M}ーぁぃぅぇぉっゃゅょァィゥェォッャュョะาำ]"
    return regex.compile(
        rf"{opener}{{0,4}}[{_UNSPACED}]{clinging}*|(?:(?!{opener}{{0,4}}[{_UNSPACED}]).)+"
    )


def _is_unspaced(pair: str) -> bool:
    if min(pair) < "\u0e00":
        return False
    import regex

    return bool(regex.fullmatch(rf"[{_UNSPACED}\u3000-\u303f\uff00-\uffef]+", pair))
