"""Find what in a cue is not speech: dialogue dashes, speakers' labels, sounds and lyrics."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto


class Role(Enum):
    """What a word is. Only speech is ever cut."""

    SPEECH = auto()
    DASH = auto()  # "-" or ">>"
    LABEL = auto()  # "Name:"
    SOUND = auto()
    LYRIC = auto()


TRANSCRIPT_SHARE = 0.6  # of cues that open with a label, in a file that names every speaker

_DASH = re.compile(r"(?:>>+|[-–—](?![-\d]))[ \t]*")
_SECOND_DASH = re.compile(r"(?<=[.?!…؟])[ \t]+(?=-[ \t]?[A-Z(\[\"“])|[ \t]+(?=>>)")
_LABEL = re.compile(r"[^\W\d_][^:,?!\n]{0,39}:(?=\s|$)")
_SOUND = re.compile(r"\[[^\[\]]*\]?|【[^【】]*】|(?<!\S)\*[^*\n]{1,40}\*(?!\S)")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）")
_NOTES = re.compile(r"[♪♫♬♩¶]+|(?<!\S)#(?!\S)")
_CLOSED = re.compile(r"""[.?!…:\])]["”]?\s*\Z""")


def speaker_names(texts: Sequence[str]) -> frozenset[str]:
    """Openings that recur, or that most cues have, which are names whatever their case."""
    found = Counter(match[0] for text in texts if (match := _LABEL.match(text.lstrip())))
    everywhere = found.total() >= max(3, TRANSCRIPT_SHARE * len(texts))
    return frozenset(name for name, count in found.items() if everywhere or count > 2)


def find_marks(text: str, names: frozenset[str], timed: bool) -> Iterator[tuple[int, int, Role]]:
    """The start, end and role of each mark. Where two overlap, the later one holds."""
    yield from ((start, stop, Role.LYRIC) for start, stop in _lyrics(text))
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


def _is_name(label: str, names: frozenset[str]) -> bool:
    parts = label.split()
    return label in names or (len(parts) <= 4 and not any(part[0].islower() for part in parts))


def _lyrics(text: str) -> Iterator[tuple[int, int]]:
    """From a note to the note that closes it, or to the end. What is in doubt counts as sung."""
    done, singing = 0, False
    for note in _NOTES.finditer(text):
        before, after = text[done : note.start()], text[note.end() : note.end() + 80]
        follows_words = any(map(str.isalnum, before.rpartition("\n")[2]))
        has_words = any(map(str.isalnum, after.partition("\n")[0]))
        opens = has_words and not (follows_words and (singing or not _CLOSED.search(before)))
        is_sung = singing or (follows_words and not opens)
        yield done if is_sung else note.start(), note.end()
        done, singing = note.end(), opens or (has_words and not singing)
    if singing:
        yield done, len(text)
