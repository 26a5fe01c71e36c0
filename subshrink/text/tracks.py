"""Sort a file's cues into tracks: the places, layers and languages that are shown side by side.

Cues of one track follow each other, so an overlap among them is a fault. Cues of different tracks
have nothing to do with each other. Styles that merely take turns, such as one for each speaker,
are one track, so that no retiming makes them collide.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from subshrink.text.document import Cue, Document

SIGNS = -1  # the track of what is pinned to the picture, and left alone

_POSITION = re.compile(r"\\pos\(")
_EFFECTS = re.compile(r"\\(?:fad|q)[^\\}]*|[{}\s]")  # these change nothing about a cue's place
_SPOKEN_MS = 700  # a positioned cue that lasts less is a frame of a moving sign
_LEAST_DIALOGUE = 10  # cues; fewer than this, all positioned, are signs
_BRUSH_MS = 200  # an overlap shorter than this is a slip, not a second track


def with_tracks(document: Document) -> Document:
    """The document with each cue's track, and with its positioned signs frozen."""
    cues = document.cues
    if not document.timed:
        return document
    signs = _signs(cues)
    kinds: dict[tuple[str, bool, bool], list[int]] = defaultdict(list)
    for index, cue in enumerate(cues):
        if index not in signs:
            kinds[_EFFECTS.sub("", cue.placement), _is_latin(cue.text), cue.frozen].append(index)
    if len(kinds) < 2 and not signs:
        return document
    ranked = sorted(kinds.items(), key=lambda kind: (kind[0][2], -len(kind[1])))
    tracks = _assigned(cues, [indices for _, indices in ranked])
    return replace(
        document,
        cues=tuple(
            replace(cue, track=tracks.get(index, SIGNS), frozen=cue.frozen or index in signs)
            for index, cue in enumerate(cues)
        ),
    )


def by_track(tracks: Iterable[int]) -> list[list[int]]:
    """Given the track of each cue, the places of each track's cues."""
    places = defaultdict(list)
    for place, track in enumerate(tracks):
        places[track].append(place)
    return list(places.values())


def _signs(cues: Sequence[Cue]) -> set[int]:
    """The positioned cues, unless the file positions its dialogue too."""
    positioned = {n for n, cue in enumerate(cues) if _POSITION.search(cue.placement)}
    spoken = {n for n in positioned if cues[n].duration >= _SPOKEN_MS}
    if len(spoken) >= _LEAST_DIALOGUE and len(spoken) > 9 * (len(cues) - len(positioned)):
        return positioned - spoken
    return positioned


def _is_latin(text: str) -> bool:
    letters = "" if text.isascii() else [char for char in text if char.isalpha()]
    return 2 * sum(char > "\u036f" and not "Ḁ" <= char <= "ỿ" for char in letters) <= len(letters)


def _assigned(cues: Sequence[Cue], kinds: Sequence[list[int]]) -> dict[int, int]:
    """Each kind joins the first track that it mostly keeps clear of; the rest of it goes on."""
    tracks: list[list[int]] = []
    for waiting in kinds:
        for members in tracks:
            collides = _collision_test([cues[n] for n in members])
            clear = {n for n in waiting if not collides(cues[n])}
            if 2 * len(clear) > len(waiting):
                members += clear
                waiting = [n for n in waiting if n not in clear]
            if not waiting:
                break
        else:
            tracks.append(list(waiting))
    return {index: track for track, members in enumerate(tracks) for index in members}


def _collision_test(shown: list[Cue]) -> Callable[[Cue], bool]:
    shown.sort(key=lambda cue: cue.start)
    starts = [cue.start for cue in shown]
    last_ends = list(accumulate((cue.end for cue in shown), max))

    def collides(cue: Cue) -> bool:
        margin = max(0, min(_BRUSH_MS, cue.duration // 2))
        begun = bisect_left(starts, cue.end - margin)
        return bool(begun) and last_ends[begun - 1] > cue.start + margin

    return collides
