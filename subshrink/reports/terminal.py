"""Summaries and diffs as text. Nothing here prints, and no string ends in a newline."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from subshrink.formats.clock import spell
from subshrink.reports.phrases import KEPT, counted, segments, shortfall
from subshrink.reports.records import Entry
from subshrink.results import REMEDIES

LISTED = 10
_COUNTS = ("cues", "fitting_before", "fitting_after", "words", "words_removed")
_WHEN = ("before", "after")
_BOLD, _DIM, _RED, _GREEN, _YELLOW = 1, 2, 31, 32, 33
# Controls, line separators, marks that reorder a line, and bytes that could not be decoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with whatever could disturb a terminal spelled out, as `\\x1b`."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def summary(entry: Entry) -> str:
    """One result's figures, and its first notices and unresolved cues."""
    if "error" in entry:
        return printable(entry["error"])
    figures, noun = entry["summary"], _noun(entry)
    lines = [
        f"{entry['name']} ({entry['profile']}): {_fitting(figures, noun)}",
        *_figures(figures, figures["fixed_by"], len(entry["unresolved"]), noun),
        *_speeds(figures),
        *_for_review(_review_counts(entry), noun),
        *([f"  {entry['review']['message']}"] if entry["review"] else []),
        *_capped(_notices(entry), len(entry["notices"]), "notice"),
        *_capped(_unresolved(entry), len(entry["unresolved"]), f"unresolved {noun}"),
    ]
    return "\n".join(map(printable, lines))


class Totals:
    """One summary for a batch, in constant memory. A file counts once for each profile."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._fixed_by: Counter[str] = Counter()
        self._speeds: dict[str, Any] = {}
        self._profiles: set[str] = set()
        self._noun = "unit"
        self._notices: list[str] = []
        self._unresolved: list[str] = []

    def add(self, entry: Entry) -> None:
        """Count one more result or failure."""
        if "error" in entry:
            self._counts["failed"] += 1
            return
        self._profiles.add(entry["profile"])
        self._noun = "cue" if entry["timed"] else self._noun
        self._counts.update({key: entry["summary"][key] for key in _COUNTS}, done=1)
        self._counts.update({key: len(entry[key]) for key in ("notices", "unresolved")})
        self._fixed_by.update(entry["summary"]["fixed_by"])
        self._counts.update(_review_counts(entry))
        self._add_speeds(entry["summary"])
        if review := entry["review"]:
            self._counts.update({key: len(review[key]) for key in ("applied", "stale")}, reviewed=1)
        self._notices = [*self._notices, *_notices(entry)][:LISTED]
        self._unresolved = [*self._unresolved, *_unresolved(entry)][:LISTED]

    def _add_speeds(self, figures: Mapping[str, Any]) -> None:
        if figures.get("peak_speed_before") is None:
            return
        speeds = self._speeds
        for key in ("seconds_lacking_before", "seconds_lacking_after"):
            speeds[key] = speeds.get(key, 0) + figures[key]
        for key in ("peak_speed_before", "peak_speed_after"):
            speeds[key] = max(speeds.get(key, 0), figures[key] or 0)
        if speeds.setdefault("speed_unit", figures["speed_unit"]) != figures["speed_unit"]:
            speeds["speed_unit"] = None  # peaks in two units cannot be compared

    def text(self) -> str:
        """The summary of all that was added."""
        counts, noun = self._counts, self._noun
        head = counted(counts["done"], "output" if len(self._profiles) > 1 else "file") + " done"
        if counts["failed"]:
            head += f", {counts['failed']:,} failed"
        if not counts["done"]:
            return head
        decisions = f"{counts['applied']} of {counts['applied'] + counts['stale']}"
        lines = [
            f"{head} ({', '.join(sorted(self._profiles))}): {_fitting(counts, noun)}",
            *_figures(counts, self._fixed_by, counts["unresolved"], noun),
            *_speeds(self._speeds),
            *_for_review(counts, noun),
            *([f"  review decisions applied: {decisions}"] if counts["reviewed"] else []),
            *_capped(self._notices, counts["notices"], "notice"),
            *_capped(self._unresolved, counts["unresolved"], f"unresolved {noun}"),
        ]
        return "\n".join(map(printable, lines))


def _noun(entry: Entry) -> str:
    return "cue" if entry["timed"] else "unit"


def _fitting(figures: Mapping[str, Any], noun: str) -> str:
    after, before = figures["fitting_after"], figures["fitting_before"]
    return f"{after:,} of {counted(figures['cues'], noun)} fit, {before:,} did before"


def _figures(
    figures: Mapping[str, Any], fixed_by: Mapping[str, int], unresolved: int, noun: str
) -> Iterator[str]:
    if fixed_by:
        yield "  fixed by: " + ", ".join(f"{r} {fixed_by[r]:,}" for r in REMEDIES if r in fixed_by)
    removed, words = figures["words_removed"], figures["words"]
    share = f" of {words:,} ({removed / words:.1%})" if removed and words else ""
    yield f"  words removed: {removed:,}{share}"
    if sources := figures["cues"] - figures["fitting_after"]:
        outputs = f" ({unresolved:,} in the output)" if unresolved != sources else ""
        yield f"  unresolved: {counted(sources, noun)}{outputs}"


def _speeds(figures: Mapping[str, Any]) -> Iterator[str]:
    before, after = (figures.get(f"seconds_lacking_{when}") for when in _WHEN)
    if not (before or after):
        return
    line = f"  reading time lacking: {after:,.1f} s, was {before:,.1f}"
    first, last = (figures[f"peak_speed_{when}"] or 0 for when in _WHEN)
    unit = figures["speed_unit"]
    yield line + (f"; peak: {last:,.1f} {unit}, was {first:,.1f}" if unit else "")


def _review_counts(entry: Entry) -> dict[str, int]:
    return {
        "suggested": sum(bool(cue.get("suggestions")) for cue in entry["unresolved"]),
        "risky": sum(bool(change.get("needs_review")) for change in entry["changes"]),
    }


def _for_review(counts: Mapping[str, int], noun: str) -> Iterator[str]:
    found = []
    if counts["suggested"]:
        found.append(f"suggestions for {counted(counts['suggested'], noun)}")
    if counts["risky"]:
        found.append(f"{counted(counts['risky'], 'forced wording')} to check")
    if found:
        yield f"  for review (--report FILE.html): {', '.join(found)}"


def _place(entry: Entry, line: int | None) -> str:
    return entry["name"] if line is None else f"{entry['name']}:{line}"


def _notices(entry: Entry) -> list[str]:
    return [f"{_place(entry, n['line'])}: {n['message']}" for n in entry["notices"][:LISTED]]


def _unresolved(entry: Entry) -> list[str]:
    return [
        f"{_place(entry, cue['line'])}: {shortfall(cue)}: {cue['reason']}{_hint(cue)}"
        for cue in entry["unresolved"][:LISTED]
    ]


def _hint(unresolved: Mapping[str, Any]) -> str:
    best = next(iter(unresolved.get("suggestions", ())), None)
    return f'; this would fit: "{best["text"]}"' if best else ""


def _capped(listed: Sequence[str], total: int, noun: str) -> Iterator[str]:
    yield from listed
    if total > len(listed):
        yield f"and {counted(total - len(listed), f'more {noun}')}; --report FILE.html lists all"


def diff(entry: Entry, colour: bool) -> str:
    """Each change as `-` source cues and `+` output cues, with `[-cuts-]` and `{+rewrites+}`."""
    blocks = []
    for change in entry.get("changes", ()):
        place = printable(_place(entry, change["before"][0]["line"]))
        head = f"{place}: {', '.join(change['remedies'])}"
        lines = [f"{_paint(head, _BOLD, colour)} ({change['reason']})"]
        for cue in change["before"]:
            text = "".join(_marked(*part, colour) for part in segments(cue, change["words"]))
            lines.append(f"{_paint('-', _RED, colour)} {_times(entry, cue, colour)}{text}")
        for cue in change["after"]:
            text = _one_line(cue["text"])
            lines.append(f"{_paint('+', _GREEN, colour)} {_times(entry, cue, colour)}{text}")
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _paint(text: str, code: int, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour else text


def _one_line(text: str) -> str:
    return printable(text.replace("\n", " | "))


def _times(entry: Entry, cue: Mapping[str, Any], colour: bool) -> str:
    times = f"{spell(cue['start'])} {spell(cue['end'])}"
    return _paint(times, _DIM, colour) + "  " if entry["timed"] else ""


def _marked(kind: str, old: str, new: str, colour: bool) -> str:
    if kind == KEPT:
        return _one_line(old)
    if kind == "cut":
        return _paint(f"[-{_one_line(old)}-]", _RED, colour)
    return _paint(f"[-{_one_line(old)}-]{{+{_one_line(new)}+}}", _YELLOW, colour)
