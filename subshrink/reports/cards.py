"""What a reviewer decides on, one card at a time. Cards point into an entry's lists of cues."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from subshrink.reports.phrases import Segment, segments, shortfall
from subshrink.reports.records import Entry
from subshrink.results import ASSISTANT, GRADES, REMEDIES, REVIEWER
from subshrink.review import KEEP_WORDS, LEAVE_ALONE, REWORD

Card = dict[str, Any]
_ByCue = dict[int, dict[str, Any]]  # cues count from 0
_ENDS_SENTENCE = re.compile(r"(?<!\.\.)[.?!][\"'”’)]*\s*$")


@dataclass(frozen=True)
class _Step:
    """Source cues and the output cues in their place, changed or not. Cues count from 0."""

    before: range
    after: range
    change: dict[str, Any] | None


def cards(entry: Entry) -> list[Card]:
    """Every change, unresolved cue and earlier decision, riskiest first."""
    decided = {
        decision["cue"] - 1 + step: decision
        for decision in (entry["review"]["applied"] if entry["review"] else ())
        for step in range(1 + len(decision.get("following", ())))
    }
    unresolved = {cue["number"] - 1: cue for cue in entry["unresolved"]}
    runs: list[list[_Step]] = []
    for step in _steps(entry):
        if runs and _are_decided_together(runs[-1][-1], step, decided):
            runs[-1].append(step)
        elif step.change or step.after[0] in unresolved or step.before[0] in decided:
            runs.append([step])
    return sorted((_card(run, entry, unresolved, decided) for run in runs), key=_safety)


def _steps(entry: Entry) -> Iterator[_Step]:
    changes = {change["before"][0]["number"] - 1: change for change in entry["changes"]}
    source = output = 0
    while source < len(entry["cues"]["before"]):
        change = changes.get(source)
        taken, given = (len(change["before"]), len(change["after"])) if change else (1, 1)
        yield _Step(range(source, source + taken), range(output, output + given), change)
        source, output = source + taken, output + given


def _are_decided_together(first: _Step, second: _Step, decided: _ByCue) -> bool:
    if first.before.stop != second.before.start:
        return False
    left, right = decided.get(first.before[-1]), decided.get(second.before[0])
    return left is right if left or right else _is_one_cut(first, second)


def _is_one_cut(first: _Step, second: _Step) -> bool:
    """A cut that runs on into the next cue is decided whole, or half a phrase would come back."""
    if not (first.change and second.change):
        return False
    left, right = first.change["before"][-1], second.change["before"][0]
    is_timed = right["end"] > 0
    if not is_timed or _ENDS_SENTENCE.search(left["text"]):
        return False
    tail, head = segments(left, first.change["words"]), segments(right, second.change["words"])
    return _opens_with_cut(tail[::-1]) and _opens_with_cut(head)


def _opens_with_cut(parts: list[Segment]) -> bool:
    return next((kind for kind, old, _ in parts if any(map(str.isalnum, old))), "") == "cut"


def _card(run: list[_Step], entry: Entry, unresolved: _ByCue, decided: _ByCue) -> Card:
    changes = [step.change for step in run if step.change]
    before = [cue for step in run for cue in step.before]
    after = [cue for step in run for cue in step.after]
    words = [word for change in changes for word in change["words"]]
    ours = [word for word in words if word.get("origin") != REVIEWER]
    grades = [word["grade"] for word in ours if word["kind"] == "cut"]
    remedies = {remedy for change in changes for remedy in change["remedies"]}
    actions = {cue: decided[cue]["action"] for cue in before if cue in decided}
    reworded = {cue for cue, action in actions.items() if action == REWORD}
    reworded.update(word["cue"] - 1 for word in words if word.get("origin") == REVIEWER)
    problems = [
        {"cue": cue, "shortfall": shortfall(unresolved[cue]), "reason": unresolved[cue]["reason"]}
        for cue in after
        if cue in unresolved
    ]
    needs_review = any(change.get("needs_review") for change in changes)
    is_kept = len(actions) == len(before) and REWORD not in actions.values()
    return {
        "before": before,
        "after": after,
        "segments": [
            segments({"number": n + 1, "text": entry["cues"]["before"][n][2]}, words)
            for n in before
        ],
        "remedies": [remedy for remedy in REMEDIES if remedy in remedies],
        "reason": "; ".join(dict.fromkeys(_reason(change, reworded) for change in changes)),
        "risk": max((word["risk"] for word in ours), default=0),
        "grade": max(grades, key=GRADES.index) if grades and None not in grades else None,
        "estimated": any(cue["estimated"] for change in changes for cue in change["after"]),
        "assisted": any(word.get("origin") == ASSISTANT for word in words),
        "needs_review": needs_review,
        "problems": problems,
        "suggestions": _suggestions(after, changes, unresolved),
        "left": 0 if is_kept else len(problems) or int(needs_review and not actions),
        "rejection": KEEP_WORDS if ours else LEAVE_ALONE,
        "rejectable": before if remedies and not reworded else [],
    }


def _reason(change: dict[str, Any], reworded: set[int]) -> str:
    is_reworded = any(cue["number"] - 1 in reworded for cue in change["before"])
    return "a review reworded it" if is_reworded else change["reason"]


def _suggestions(
    after: list[int], changes: list[dict[str, Any]], unresolved: _ByCue
) -> list[list[dict[str, Any]]]:
    """For each output cue, its own suggestions, or else the runners-up of its cut."""
    runners_up: dict[int, list[dict[str, Any]]] = {cue: [] for cue in after}
    for change in changes:
        for suggestion in change.get("suggestions", ()):
            runners_up[_nearest(suggestion["text"], change["after"])].append(suggestion)
    return [unresolved.get(cue, {}).get("suggestions") or runners_up[cue] for cue in after]


def _nearest(text: str, cues: list[dict[str, Any]]) -> int:
    def likeness(cue: dict[str, Any]) -> float:
        return SequenceMatcher(None, text.lower().split(), cue["text"].lower().split()).ratio()

    return max(cues, key=likeness)["number"] - 1


def _safety(card: Card) -> tuple[bool, float, bool, bool, int]:
    remedies = [remedy for remedy in card["remedies"] if remedy != "reword"]
    return (
        "cut" not in remedies and not card["assisted"],
        -card["risk"],
        "rewrite" not in remedies,
        not card["problems"],
        -max(map(REMEDIES.index, remedies), default=-1),
    )
