"""Tie a wording that was written whole to the source's words, so that their markup carries over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby, takewhile

from subshrink.text.document import Cue, Document, line_text
from subshrink.text.sentence import core
from subshrink.text.words import Role, Word, read_words
from subshrink.timing.slots import Words

_TURN_MARKS = (Role.DASH, Role.LABEL)


def reviewer_words(source: Words, index: int, text: str) -> Words:
    """The words of `text`, as the new wording of source cue `index`."""
    return tuple(replace(word, cue=index) for word in tied_words(source, text))


def tied_words(source: Words, text: str) -> Words:
    """The words of `text`, each with the place, voice and time of the source word nearest it."""
    (words,) = read_words(Document((Cue(0, 0, text, 0),), timed=True))
    if not (words and source):
        return source
    tied: list[Word] = []
    last = 0
    for word, (place, is_same) in zip(words, _aligned(source, words), strict=True):
        origin = source[place]
        role = origin.role if is_same and word.role is Role.SPEECH else word.role
        # A turn that only markup shows falls to the first of its words that is left.
        passed = source[last + 1 : place + 1]
        is_unmarked = any(other.turn and other.role not in _TURN_MARKS for other in passed)
        is_inherited = is_unmarked or (is_same and origin.turn and place > last)
        follows_dash = bool(tied) and tied[-1].role is Role.DASH
        turn = word.turn or (bool(tied) and is_inherited and not follows_dash)
        own = {name: getattr(word, name) for name in ("text", "spaced", "began_line", "after_mark")}
        time = origin.time if place > last or not tied else None
        tied.append(replace(origin, **own, role=role, turn=turn, time=time))
        last = place
    return tuple(tied)


def dealt(sources: Sequence[Words], pieces: Sequence[str]) -> list[str] | None:
    """A wording for each source cue, from the texts of the output cues that stood for them.

    None if there are too few words for each to get one.
    """
    if len(sources) == len(pieces) == 1:
        return list(pieces)
    source = [word for words in sources for word in words]
    labels = {word.text for word in source if word.role is Role.LABEL}
    said = [word for word in source if word.role not in _TURN_MARKS]
    # Splitting and joining add and drop dashes and labels, so the source's own are put back.
    words = [word for piece in pieces for word in _without_marks(piece, labels)]
    if len(words) < len(sources) or not said:
        return None
    cues = list(dict.fromkeys(word.cue for word in source))
    marks = dict(_marks_before(source))
    shares: list[list[Word]] = [[] for _ in sources]
    share = last = -1
    for n, (word, (place, _)) in enumerate(zip(words, _aligned(said, words), strict=True)):
        wanted = max(cues.index(said[place].cue), len(sources) - (len(words) - n))
        share = max(share, min(wanted, share + 1))
        opening = next((p for p in range(place, last, -1) if p in marks), None)
        if opening is not None:
            shares[share] += marks[opening]
            word = replace(word, spaced=said[opening].spaced)
        shares[share].append(replace(word, turn=False))
        last = max(last, place)
    return [_spelled(share) for share in shares]


def _aligned(source: Sequence[Word], words: Sequence[Word]) -> Iterator[tuple[int, bool]]:
    """For each of `words`, its place in `source`, and whether the same word stands there."""
    before, after = ([core(word.text) or word.text for word in side] for side in (source, words))
    for kind, first, stop, start, end in SequenceMatcher(None, before, after, False).get_opcodes():
        for step in range(end - start):
            yield max(0, min(first + step, stop - 1)), kind == "equal"


def _without_marks(piece: str, labels: set[str]) -> Iterator[Word]:
    for line in piece.split("\n"):
        (words,) = read_words(Document((Cue(0, 0, line, 0),), timed=True))
        words = tuple(word for word in words if word.role is not Role.DASH)
        label = list(takewhile(lambda word: word.text in labels, words))
        while label and not label[-1].text.endswith(":"):
            label.pop()
        yield from words[len(label) :]


def _marks_before(source: Sequence[Word]) -> Iterator[tuple[int, Words]]:
    """The dashes and labels that open each turn, by the place of its first word among the said."""
    place = 0
    for is_mark, run in groupby(source, lambda word: word.role in _TURN_MARKS):
        words = tuple(run)
        if is_mark:
            yield place, words
        else:
            place += len(words)


def _spelled(words: Sequence[Word]) -> str:
    lines: list[list[Word]] = []
    for word in words:
        if word.turn or not lines:
            lines.append([])
        lines[-1].append(word)
    return "\n".join(line_text(tuple(line)) for line in lines)
