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
    """A number with its noun, as "1 cue" or "1,200 cues"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def shortfall(unresolved: dict[str, Any]) -> str:
    """What is wrong with a cue, and what would put each fault right."""
    return "; ".join(map(_with_cure, unresolved["violations"]))


def _with_cure(violation: dict[str, Any]) -> str:
    excess, missing = violation["excess_chars"], violation["missing_ms"]
    cures = [f"{counted(excess, 'character')} fewer"] if excess else []
    cures += [f"{missing:,} ms more"] if missing else []
    return violation["message"] + (f" (needs {' or '.join(cures)})" if cures else "")
