"""Read the file that the review page saves."""

import re
from pathlib import Path
from typing import Any

from subshrink.errors import FileError
from subshrink.review.decisions import ACCEPT, ACTIONS, REWORD, Decision, QuotedCue, ReviewedFile
from subshrink.review.matching import Review
from subshrink.review.stored import field, read_stored

FORMAT, VERSION = "subshrink-review", 1
_SAVE_AGAIN = "give the file that 'Save decisions' in an HTML report wrote"


def load_review(path: str | Path) -> Review:
    """Read a review, or raise a FileError that names the decision at fault."""
    data = read_stored(path, "review", VERSION, _SAVE_AGAIN)
    try:
        files = enumerate(field(data, "files", list, "the review"), 1)
        return Review(tuple(_reviewed_file(file, f"file {n}") for n, file in files))
    except ValueError as error:
        raise FileError(str(path), f"{error}; correct it, or save the decisions again") from error


def _reviewed_file(data: Any, where: str) -> ReviewedFile:
    decisions = enumerate(field(data, "decisions", list, where), 1)
    return ReviewedFile(
        field(data, "name", str, where),
        field(data, "profile", str, where),
        tuple(map(str, field(data, "sketch", list, where, default=[]))),
        tuple(_decision(decision, f"decision {n} of {where}") for n, decision in decisions),
    )


def _decision(data: Any, where: str) -> Decision:
    action = field(data, "action", str, where)
    if action not in ACTIONS:
        raise ValueError(f"the action of {where} is {action!r}, not one of {', '.join(ACTIONS)}")
    has_wording = action in (REWORD, ACCEPT)
    own = _quoted(data, where, has_wording)
    if not has_wording:
        return Decision(action, own.cue, own.start, own.end, own.text)
    following, pieces = (field(data, key, list, where, []) for key in ("following", "pieces"))
    return Decision(
        *(action, own.cue, own.start, own.end, own.text, own.wording),
        following=tuple(_quoted(cue, f"a following cue of {where}", False) for cue in following),
        pieces=tuple(_quoted(cue, f"a piece of {where}", True) for cue in pieces),
        in_place=field(data, "in_place", bool, where, default=False),
    )


def _quoted(data: Any, where: str, has_wording: bool) -> QuotedCue:
    wording = field(data, "wording", str, where) if has_wording else ""
    text = field(data, "text", str, where)
    if has_wording and wording != text:
        if not wording.strip():
            raise ValueError(f"the wording of {where} is empty, and no cue may be emptied")
        if set(re.findall("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]", wording)) - set(text):
            raise ValueError(f"the wording of {where} holds a control character")
    cue, start, end = (field(data, key, int, where, default=0) for key in ("cue", "start", "end"))
    return QuotedCue(cue, start, end, text, wording)
