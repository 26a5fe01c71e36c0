"""Compare a plan with its source: the changes, the cues left unresolved, and the totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from subshrink.audit.authors import credited, remedy_of
from subshrink.audit.groups import find_groups, showing
from subshrink.planning.planner import Plan
from subshrink.profile import Profile
from subshrink.results import (
    REMEDIES,
    Caption,
    Change,
    Suggestion,
    Summary,
    Unresolved,
    WordChange,
)
from subshrink.shortening.ledger import Made, key_of
from subshrink.shortening.savings import rate_words
from subshrink.text.document import Document
from subshrink.text.measure import sms_parts, speed, width
from subshrink.text.sentence import core
from subshrink.text.violations import BLINK_MS, TIMING_RULES, find_violations, word_violations
from subshrink.text.words import Role, Word
from subshrink.timing.slots import Slot

_MARKS = (Role.LABEL, Role.DASH)  # these come and go with the screens, which is no edit


class Audit:
    """`written` is the output as it reads back, a cue for each of the plan's slots."""

    def __init__(self, source: Document, written: Document, plan: Plan, profile: Profile) -> None:
        self._source, self._plan, self._profile = source, plan, profile
        self.before = captions(source, profile)
        self.after = tuple(
            replace(caption, line=source.cues[slot.sources[0]].line, estimated=slot.estimated)
            for caption, slot in zip(captions(written, profile), plan.slots, strict=True)
        )
        self._groups = find_groups(plan.slots)
        if profile.rate not in (None, "free"):
            self._judge_rate(profile)
        self._changes = [credited(self._change(*group), plan.authors) for group in self._groups]
        self.changes = tuple(change for change in self._changes if change.remedies)
        self.unresolved = tuple(
            Unresolved(caption, self._reason(caption, slot), self._suggestions(caption, slot))
            for caption, slot in zip(self.after, plan.slots, strict=True)
            if caption.violations
        )

    def summary(self) -> Summary:
        """The totals, before and after."""
        fitting = [
            (self.before[source], change)
            for group, change in zip(self._groups, self._changes, strict=True)
            for source, places in showing(group, self._plan.slots).items()
            if not any(self.after[place].violations for place in places)
        ]
        fixed = Counter(_harshest(change, cue) for cue, change in fitting if cue.violations)
        cuts = (
            word for change in self.changes for word in change.words if remedy_of(word) == "cut"
        )
        return Summary(
            cues=len(self.before),
            fitting_before=sum(not cue.violations for cue in self.before),
            fitting_after=len(fitting),
            fixed_by={remedy: fixed[remedy] for remedy in REMEDIES if fixed[remedy]},
            words=sum(w.role is Role.SPEECH for cue in self._plan.source_words for w in cue),
            words_removed=sum(len(word.before.split()) for word in cuts),
            seconds_lacking_before=_seconds_lacking(self.before),
            seconds_lacking_after=_seconds_lacking(self.after),
            peak_speed_before=_peak_speed(self.before),
            peak_speed_after=_peak_speed(self.after),
            speed_unit="wpm" if self._profile.max_wpm and not self._profile.max_cps else "cps",
        )

    def _judge_rate(self, profile: Profile) -> None:
        """A rate is a limit relative to the source, which no file shows by itself."""
        before, after = list(self.before), list(self.after)
        for sources, places in self._groups:
            limits = [rate_words(len(before[n].text.split()), profile) or 0 for n in sources]
            for n, limit in zip(sources, limits, strict=True):
                before[n] = replace(_judged(before[n], before[n].text, limit), rate_words=limit)
            said = " ".join(after[place].text for place in places)
            after[places[0]] = _judged(after[places[0]], said, sum(limits))
        self.before, self.after = tuple(before), tuple(after)

    def _change(self, sources: tuple[int, ...], places: Sequence[int]) -> Change:
        before = tuple(self.before[source] for source in sources)
        after = tuple(self.after[place] for place in places)
        slots = [self._plan.slots[place] for place in places]
        is_same = all(slot.lines is None for slot in slots)
        words = () if is_same else tuple(self._word_changes(sources, slots))
        moved = len(before) > 1 and len(after) > 1
        used = {
            "rebreak": len(before) == len(after) == 1
            and before[0].text != after[0].text
            and not words,
            "retime": (before[0].start, before[-1].end) != (after[0].start, after[-1].end),
            "split": len(after) > 1 and not moved,
            "merge": len(before) > 1 and not moved,
            "resegment": moved,
            "rewrite": any(word.kind == "rewrite" for word in words),
            "cut": any(word.kind == "cut" for word in words),
        }
        remedies = tuple(remedy for remedy in REMEDIES if used.get(remedy))
        ledger = self._plan.ledger
        made = (ledger.edits.get((word.cue - 1, word.start)) for word in words)
        is_replaceable = len(after) == 1 and words and not after[0].violations
        return Change(
            before,
            after,
            remedies,
            words,
            proved=ledger.unproved.isdisjoint(sources),
            suggestions=ledger.suggestions.get(key_of(slots[0]), ()) if is_replaceable else (),
            needs_review=any(edit and edit.needs_review for edit in made),
        )

    def _word_changes(self, sources: Sequence[int], slots: Sequence[Slot]) -> Iterator[WordChange]:
        shown: dict[tuple[int, int], list[Word]] = {}
        for word in (word for slot in slots for word in slot.words):
            same_place = shown.setdefault((word.cue, word.start), [])
            if word.role not in _MARKS or not same_place:
                same_place.append(word)
        for source in sources:
            text, covered = self._source.cues[source].text, 0
            gone: list[Word] = []
            for word in self._plan.source_words[source]:
                if kept := shown.get((source, word.start)):
                    yield from self._cuts(gone, text)
                    gone, covered = [], kept[-1].end
                    old, new = text[word.start : covered], " ".join(w.text for w in kept)
                    made = self._plan.ledger.edits.get((source, word.start))
                    if made or ((source, word.start) in self._plan.authors and _differs(old, new)):
                        change = WordChange("rewrite", source + 1, word.start, covered, old, new)
                        yield _told(change, made)
                elif word.start >= covered and word.role not in _MARKS:
                    gone.append(word)
            yield from self._cuts(gone, text)

    def _cuts(self, gone: Sequence[Word], text: str) -> Iterator[WordChange]:
        edits = self._plan.ledger.edits
        for made, run in groupby(gone, lambda word: edits.get((word.cue, word.start))):
            words = list(run)
            start, end = words[0].start, words[-1].end
            yield _told(WordChange("cut", words[0].cue + 1, start, end, text[start:end]), made)

    def _suggestions(self, caption: Caption, slot: Slot) -> tuple[Suggestion, ...]:
        is_wordy = any(violation.rule not in TIMING_RULES for violation in caption.violations)
        return self._plan.ledger.suggestions.get(key_of(slot), ()) if is_wordy else ()

    def _reason(self, caption: Caption, slot: Slot) -> str:
        rules = {violation.rule for violation in caption.violations}
        if "timing" in rules:
            return "its times need correcting at the source"
        if rules <= TIMING_RULES:
            return "its times cannot move far enough, which is no reason to cut"
        limit = self._profile.max_line_chars or 0
        if rules == {"line-length"} and any(width(word.text) > limit for word in slot.words):
            return "one word is longer than a line"
        return self._plan.ledger.reason(slot) or "no remedy is enough"


def captions(document: Document, profile: Profile) -> tuple[Caption, ...]:
    """A document's cues, each with its speed and the limits that it breaks."""
    found = zip(document.cues, find_violations(document, profile), strict=True)
    return tuple(
        Caption(
            n,
            cue.line,
            cue.start,
            cue.end,
            cue.text,
            speed(cue.text, cue.duration, profile),
            v,
            frozen=cue.frozen,
            track=cue.track,
            locked=bool(cue.locked),
            sms_parts=sms_parts(cue.text) if profile.count == "sms" else None,
        )
        for n, (cue, v) in enumerate(found, 1)
    )


def _seconds_lacking(cues: Sequence[Caption]) -> float:
    lacks = ([v.missing_ms for v in cue.violations if v.rule in ("cps", "wpm")] for cue in cues)
    return sum(max(lack, default=0) for lack in lacks) / 1000


def _peak_speed(cues: Sequence[Caption]) -> float | None:
    """Signs and cues that merely blink are not read, and have no speed to speak of."""
    read = (cue for cue in cues if cue.end - cue.start >= BLINK_MS and not cue.frozen)
    return max((round(cue.speed or 0, 1) for cue in read), default=None)


def _harshest(change: Change, cue: Caption) -> str:
    """The least gentle remedy that one of a change's source cues needed."""
    if "resegment" in change.remedies:
        own = (remedy_of(word) for word in change.words if word.cue == cue.number)
        return max(own, key=REMEDIES.index, default="resegment")
    return change.remedies[-1] if change.remedies else "retime"  # a neighbour made the gap


def _judged(caption: Caption, text: str, limit: int) -> Caption:
    return replace(caption, violations=(*caption.violations, *word_violations(text, limit, "rate")))


def _told(change: WordChange, made: Made | None) -> WordChange:
    return replace(change, grade=made.grade, risk=made.risk, origin=made.origin) if made else change


def _differs(old: str, new: str) -> bool:
    """For a wording that was written whole: commas, capitals and articles are no rewrite."""
    return core(old) != core(new) and {core(old), core(new)} != {"a", "an"}
