"""What a reviewer decides on, one card at a time. Cards point into an entry's lists of cues."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from subshrink.reports.phrases import KEPT, Segment, segments, shortfall
from subshrink.reports.records import Entry
from subshrink.results import GRADES, REMEDIES
from subshrink.review import KEEP_WORDS, LEAVE_ALONE, REWORD

Card = dict[str, Any]
_ENDS_SENTENCE = re.compile(r"(?<!\.\.)[.?!][\"'”’)]*\s*$")


@dataclass(frozen=True)
class _Step:
    """Source cues and the output cues in their place, changed or not. Cues count from 0."""

    before: range
    after: range
    change: dict[str, Any] | None


def cards(entry: Entry) -> list[Card]:
    """Every change, unresolved cue and earlier decision, riskiest first."""
    applied = entry["review"]["applied"] if entry["review"] else ()
    decided = {decision["cue"] - 1: decision["action"] for decision in applied}
    reworded = {cue for cue, action in decided.items() if action == REWORD}
    unresolved = {cue["number"] - 1: cue for cue in entry["unresolved"]}
    runs: list[list[_Step]] = []
    for step in _steps(entry):
        if runs and _is_one_cut(runs[-1][-1], step, reworded):
            runs[-1].append(step)
        elif step.change or step.after[0] in unresolved or step.before[0] in decided:
            runs.append([step])
    return sorted((_card(run, entry, unresolved, reworded) for run in runs), key=_safety)


def _steps(entry: Entry) -> Iterator[_Step]:
    changes = {change["before"][0]["number"] - 1: change for change in entry["changes"]}
    source = output = 0
    while source < len(entry["cues"]["before"]):
        change = changes.get(source)
        taken, given = (len(change["before"]), len(change["after"])) if change else (1, 1)
        yield _Step(range(source, source + taken), range(output, output + given), change)
        source, output = source + taken, output + given


def _is_one_cut(first: _Step, second: _Step, reworded: set[int]) -> bool:
    """A cut that runs on into the next cue is decided whole, or half a phrase would come back."""
    if not (first.change and second.change) or first.before.stop != second.before.start:
        return False
    left, right = first.change["before"][-1], second.change["before"][0]
    is_timed = right["end"] > 0
    if not is_timed or _ENDS_SENTENCE.search(left["text"]):
        return False
    if reworded & {first.before[-1], second.before[0]}:
        return False
    tail, head = segments(left, first.change["words"]), segments(right, second.change["words"])
    return _opens_with_cut(tail[::-1]) and _opens_with_cut(head)


def _opens_with_cut(parts: list[Segment]) -> bool:
    return next((kind for kind, old, _ in parts if any(map(str.isalnum, old))), "") == "cut"


def _card(
    run: list[_Step], entry: Entry, unresolved: dict[int, dict[str, Any]], reworded: set[int]
) -> Card:
    changes = [step.change for step in run if step.change]
    before = [cue for step in run for cue in step.before]
    after = [cue for step in run for cue in step.after]
    words = [word for change in changes for word in change["words"]]
    ours = [word for word in words if word["cue"] - 1 not in reworded]
    cuts = [word for word in ours if word["kind"] == "cut"]
    grades = [word["grade"] for word in cuts]
    remedies = {remedy for change in changes for remedy in change["remedies"]}
    remedies = remedies - {"cut", "rewrite", "reword"} | {word["kind"] for word in ours}
    texts = {cue: entry["cues"]["before"][cue][2] for cue in before}
    parts = {n: segments({"number": n + 1, "text": text}, words) for n, text in texts.items()}
    wordings = (
        _wordings(
            [parts[n] for n in step.before], [entry["cues"]["after"][n][2] for n in step.after]
        )
        for step in run
    )
    return {
        "before": before,
        "after": after,
        "segments": list(parts.values()),
        "wordings": [wording for own in wordings for wording in own],
        "remedies": [remedy for remedy in REMEDIES if remedy in remedies],
        "reason": "; ".join(dict.fromkeys(_reason(change, reworded) for change in changes)),
        "risk": max((word["risk"] for word in cuts), default=0),
        "grade": max(grades, key=GRADES.index) if grades and None not in grades else None,
        "estimated": any(cue["estimated"] for change in changes for cue in change["after"]),
        "problems": [
            {"shortfall": shortfall(unresolved[cue]), "reason": unresolved[cue]["reason"]}
            for cue in after
            if cue in unresolved
        ],
        "rejection": KEEP_WORDS if ours else LEAVE_ALONE,
        "rejectable": [cue for cue in before if cue not in reworded] if remedies else [],
    }


def _reason(change: dict[str, Any], reworded: set[int]) -> str:
    is_reworded = any(cue["number"] - 1 in reworded for cue in change["before"])
    return "a review reworded it" if is_reworded else change["reason"]


def _wordings(sources: list[list[Segment]], outputs: list[str]) -> list[str]:
    """The output's words dealt back to their source cues, for the reviewer to start from."""
    edited = ["".join(old if k == KEPT else new for k, old, new in parts) for parts in sources]
    shown = re.findall(r"\S+\s*", "\n".join(outputs))
    stops = list(accumulate((len(text.split()) for text in edited), initial=0))
    if stops[-1] != len(shown):  # a split repeats its speaker's label, and may drop dashes
        return [re.sub(r"[^\S\n]+", " ", text).strip() for text in edited]
    return ["".join(shown[start:stop]).strip() for start, stop in pairwise(stops)]


def _safety(card: Card) -> tuple[bool, float, bool, bool, int]:
    harshest = max(map(REMEDIES.index, card["remedies"]), default=-1)
    remedies = card["remedies"]
    return (
        "cut" not in remedies,
        -card["risk"],
        "rewrite" not in remedies,
        not card["problems"],
        -harshest,
    )
