"""How changes and shortfalls are put, on the terminal and on the page alike."""

from collections.abc import Iterable
from typing import Any

KEPT = "kept"
Segment = tuple[str, str, str]  # KEPT, "cut" or "rewrite"; the source's text; what replaces it


def segments(cue: dict[str, Any], words: Iterable[dict[str, Any]]) -> list[Segment]:
    """A source cue's whole text, parted at its cuts and rewrites."""
    text, done = cue["text"], 0
    parts: list[Segment] = []
    for word in sorted((w for w in words if w["cue"] == cue["number"]), key=lambda w: w["start"]):
        start, end = max(done, word["start"]), max(done, word["end"])
        parts += [(KEPT, text[done:start], ""), (word["kind"], text[start:end], word["after"])]
        done = end
    return [part for part in (*parts, (KEPT, text[done:], "")) if part[1] or part[2]]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def shortfall(unresolved: dict[str, Any]) -> str:
    """What is wrong with a cue, and what would put it right."""
    violations = unresolved["violations"]
    wrong = "; ".join(violation["message"] for violation in violations)
    excess, missing = unresolved["excess_chars"], unresolved["missing_ms"]
    cures = [f"{counted(excess, 'character')} fewer"] if excess else []
    cures += [f"{missing:,} ms more"] if missing else []
    # Time does not narrow a line, and a cut does not lengthen a cue.
    is_either = all(v["excess_chars"] and v["missing_ms"] for v in violations)
    return f"{wrong} (needs {(' or ' if is_either else ', ').join(cures)})" if cures else wrong
