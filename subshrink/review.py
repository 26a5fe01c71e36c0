"""A reviewer's saved decisions, and the cues of a document that they apply to."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from subshrink.errors import FileError
from subshrink.storage import read_bytes
from subshrink.text.document import Cue, Document, Notice
from subshrink.timing.slots import Overrides

FORMAT, VERSION = "subshrink-review", 1
KEEP_WORDS, LEAVE_ALONE, REWORD = ACTIONS = ("keep-words", "leave-alone", "reword")
_SKETCH_SIZE = 16
_QUOTED_CHARACTERS = 40
_SAVE_AGAIN = "give the file that 'Save decisions' in an HTML report wrote"


@dataclass(frozen=True, slots=True)
class Decision:
    """What to do with the source cue that has this text and these times."""

    action: str
    cue: int  # its number then, which only tells identical cues apart
    start: int
    end: int
    text: str
    wording: str = ""


@dataclass(frozen=True, slots=True)
class ReviewedFile:
    name: str
    profile: str
    sketch: tuple[str, ...]
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, slots=True)
class ReviewNotice(Notice):
    """Says what a review did to a file, and brings its decisions along to the next report."""

    digest: str = ""
    place: int | None = None  # of the file in the review
    matches: tuple[tuple[Decision, int | None], ...] = ()  # with the cue's number now, if any


@dataclass(frozen=True)
class Review:
    files: tuple[ReviewedFile, ...]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()

    def overrides(
        self, name: str, profile_name: str, document: Document
    ) -> tuple[Overrides, tuple[Notice, ...]]:
        place = self._place(name, profile_name, sketch(cue.text for cue in document.cues))
        if place is None:
            message = f"the review has nothing on this file with the profile {profile_name}"
            return Overrides(), (ReviewNotice(message, digest=self.digest),)
        matches = _matches(self.files[place].decisions, document)
        found = {number - 1: decision for decision, number in matches if number}
        overrides = Overrides(
            locked=frozenset(n for n, d in found.items() if d.action == LEAVE_ALONE),
            verbatim=frozenset(n for n, d in found.items() if d.action == KEEP_WORDS),
            reworded={n: d.wording for n, d in found.items() if d.action == REWORD},
        )
        applied = f"review decisions applied: {len(found)} of {len(matches)}"
        stale = (_warning(decision, document) for decision, number in matches if not number)
        return overrides, (ReviewNotice(applied, None, self.digest, place, matches), *stale)

    def _place(self, name: str, profile_name: str, own: tuple[str, ...]) -> int | None:
        """The content says which file this is; its path settles a tie or a thorough rewrite."""
        ranked = []
        for place, file in enumerate(self.files):
            shared = len(set(own).intersection(file.sketch)) / max(len(own), len(file.sketch), 1)
            is_alike, is_namesake = shared > 0.5, _parts(file.name) == _parts(name)
            tail = _shared_tail(file.name, name)
            if file.profile == profile_name and (is_alike or is_namesake):
                ranked.append((is_alike, is_namesake, shared, tail, place))
        return max(ranked)[-1] if ranked else None


def sketch(texts: Iterable[str]) -> tuple[str, ...]:
    """The smallest hashes of a file's cues, most of which outlast an edit of the file."""
    spelled = (_spaced(text).encode("utf-8", "replace") for text in texts)
    hashes = {hashlib.blake2s(text, digest_size=4).hexdigest() for text in spelled}
    return tuple(sorted(hashes)[:_SKETCH_SIZE])


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def _shared_tail(one: str, other: str) -> int:
    pairs = zip(reversed(_parts(one)), reversed(_parts(other)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _matches(
    decisions: Iterable[Decision], document: Document
) -> tuple[tuple[Decision, int | None], ...]:
    free = defaultdict(list)
    for number, cue in enumerate(document.cues, 1):
        free[cue.start, cue.end, _spaced(cue.text)].append(number)
    matches: list[tuple[Decision, int | None]] = []
    for decision in decisions:
        twins = free[decision.start, decision.end, _spaced(decision.text)]
        nearest = min(twins, key=lambda number: abs(number - decision.cue), default=None)
        if nearest and decision.action == REWORD and _is_fixed(document.cues[nearest - 1]):
            nearest = None
        if nearest:
            twins.remove(nearest)
        matches.append((decision, nearest))
    return tuple(matches)


def _is_fixed(cue: Cue) -> bool:
    return cue.frozen or not cue.text.strip()


def _warning(decision: Decision, document: Document) -> Notice:
    text, times = _spaced(decision.text), (decision.start, decision.end)
    reworded = (c.line for c in document.cues if document.timed and (c.start, c.end) == times)
    retimed = (c.line for c in document.cues if document.timed and _spaced(c.text) == text)
    fixed = (c.line for c in document.cues if _is_fixed(c) and (c.start, c.end) == times)
    if decision.action == REWORD and (line := next(fixed, None)):
        why = "drawings, karaoke, ruby and empty cues cannot be reworded"
    elif line := next(reworded, None):
        why = "the cue's text has changed"
    elif line := next(retimed, None):
        why = "the cue's times have changed"
    else:
        why = "the cue is gone"
    quoted = text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "..."
    return Notice(f'the review decision on "{quoted}" no longer matches: {why}', line)


def load_review(path: str | Path) -> Review:
    name = str(path)
    try:
        data = json.loads(read_bytes(path))
    except json.JSONDecodeError as error:
        raise FileError(name, f"is not JSON ({error.msg}); {_SAVE_AGAIN}", error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise FileError(name, f"is not JSON; {_SAVE_AGAIN}") from error
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError(name, f"is not a review; {_SAVE_AGAIN}")
    if data.get("version") != VERSION:
        found = f"is a review of version {data.get('version')!r}"
        raise FileError(name, f"{found}, and this subshrink reads version {VERSION}; upgrade it")
    try:
        files = enumerate(_field(data, "files", list, "the review"), 1)
        return Review(tuple(_reviewed_file(file, f"file {n}") for n, file in files))
    except ValueError as error:
        raise FileError(name, f"{error}; correct it, or save the decisions again") from error


def _reviewed_file(data: Any, where: str) -> ReviewedFile:
    decisions = enumerate(_field(data, "decisions", list, where), 1)
    return ReviewedFile(
        _field(data, "name", str, where),
        _field(data, "profile", str, where),
        tuple(map(str, _field(data, "sketch", list, where, default=[]))),
        tuple(_decision(decision, f"decision {n} of {where}") for n, decision in decisions),
    )


def _decision(data: Any, where: str) -> Decision:
    action = _field(data, "action", str, where)
    if action not in ACTIONS:
        raise ValueError(f"the action of {where} is {action!r}, not one of {', '.join(ACTIONS)}")
    wording = _field(data, "wording", str, where) if action == REWORD else ""
    if action == REWORD and not wording.strip():
        raise ValueError(f"the wording of {where} is empty, and no cue may be emptied")
    if re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]", wording):
        raise ValueError(f"the wording of {where} holds a control character")
    cue, start, end = (_field(data, key, int, where, default=0) for key in ("cue", "start", "end"))
    return Decision(action, cue, start, end, _field(data, "text", str, where), wording)


def _field(data: Any, key: str, kind: type, where: str, default: Any = None) -> Any:
    value = data.get(key, default) if isinstance(data, dict) else None
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "a string", list: "a list"}[kind]
        raise ValueError(f'{where} needs {wanted} as its "{key}"')
    return value
