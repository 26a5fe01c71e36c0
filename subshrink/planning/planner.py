"""The order of remedies for a whole document."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from subshrink.languages.choosing import language_for
from subshrink.languages.detecting import with_languages
from subshrink.models import load_judge
from subshrink.planning.display import wrapped
from subshrink.planning.rewording.refitting import Author
from subshrink.planning.rewording.reviewed import reviewer_words
from subshrink.planning.rewording.suggesting import suggest
from subshrink.planning.sms import in_gsm
from subshrink.planning.stretches import Progress, planned, stretches
from subshrink.planning.subtitles import SubtitlePlanner
from subshrink.profile import Profile
from subshrink.shortening import savings
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.budgets import Saving
from subshrink.shortening.cleaning import cleaned
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.reading import Reader
from subshrink.shortening.units import UnitCutter
from subshrink.text.document import Document, Notice
from subshrink.text.sentence import core
from subshrink.text.tracks import by_track
from subshrink.text.words import Role, labels_every_cue, read_words
from subshrink.timing.layout.arranging import Arranger
from subshrink.timing.resegmenting.regrouping import Resegmenter
from subshrink.timing.settling import with_settled_edges
from subshrink.timing.slots import Overrides, Slot, Words, make_slots, with_words
from subshrink.timing.stretching import stretched

_NOT_ENGLISH = "the text is not English, so no word is cut"


@dataclass(frozen=True)
class Plan:
    """The output's slots, with what is needed to tell how they came about."""

    slots: tuple[Slot, ...]
    source_words: Sequence[Words]
    ledger: Ledger
    notices: tuple[Notice, ...] = ()
    authors: Mapping[tuple[int, int], Author] = field(default_factory=dict)  # by source word


class Wanted(NamedTuple):
    """What the caller wants beside the output, and how the work is to be done."""

    alternatives: int = 1  # wordings for each unit of plain text
    suggestions: bool = False
    jobs: int = 1  # threads
    progress: Progress | None = None


def plan(document: Document, profile: Profile, overrides: Overrides, wanted: Wanted) -> Plan:
    """Apply the remedies to every cue or unit, the gentlest first."""
    words = with_languages(read_words(document), profile.language)
    slots = make_slots(document, words, profile, overrides)
    for index, text in overrides.reworded.items():
        slots[index] = with_words(
            slots[index], reviewer_words(words[index], index, text), document.timed
        )
    ledger = Ledger(wants_suggestions=wanted.suggestions)
    if not (profile.has_limits or profile.clean or document.timeline.shots):
        return Plan(tuple(slots), words, ledger)
    spoken = [core(word.text) for cue in words for word in cue if word.role is Role.SPEECH]
    foreign = [not all(language_for(word.language).may_cut for word in cue) for cue in words]
    notices = _language_notices(document, foreign)
    for index, slot in enumerate(slots):
        if not slot.spared and (foreign[index] or profile.cut == "none"):
            reason = _NOT_ENGLISH if foreign[index] else "the cut level is 'none'"
            slots[index] = replace(slot, spared=reason)
    curly, straight = (sum(c.text.count(mark) for c in document.cues) for mark in "’'")
    is_curly = curly > straight and profile.count != "sms"
    judge = load_judge(profile.judge_path)
    analyst = Analyst(Reader(profile, Counter(spoken)), judge, "’" if is_curly else "'")
    cutter = UnitCutter(analyst, ledger, document.timed, wanted.alternatives)
    if profile.clean:
        slots = _reworded(slots, cleaned(slots, document.timed, analyst, ledger))
    if document.timed:
        settled = with_settled_edges(slots, profile, document.timeline)
        held = sum(old.end != new.end for old, new in zip(slots, settled, strict=True))
        resegmenter = Resegmenter(document, profile, overrides.reworded, held)
        repeat_labels = profile.repeat_labels and labels_every_cue(words)
        arranger = Arranger(profile, document.timeline, repeat_labels)
        places = by_track(slot.track for slot in settled)
        tracks = (resegmenter.redrawn([settled[n] for n in own]) for own in places)
        parts = [stretch for track in tracks for stretch in stretches(track, arranger.gap)]
        fit = partial(_subtitles, arranger=arranger, cutter=cutter, analyst=analyst, ledger=ledger)
        fitted = planned(parts, fit, wanted.jobs, wanted.progress)
        slots = sorted(fitted, key=lambda slot: slot.sources[0])
    else:
        slots = _plain_text(slots, cutter, profile, ledger)
        suggest(slots, False, analyst, ledger)
    return Plan(tuple(slots), words, ledger, notices)


def _language_notices(document: Document, foreign: Sequence[bool]) -> tuple[Notice, ...]:
    """A few foreign cues need no notice: each that fails gives its language as the reason."""
    if 2 * sum(foreign) <= len(foreign):
        return ()
    if all(is_foreign or not c.text for is_foreign, c in zip(foreign, document.cues, strict=True)):
        return (Notice(f"{_NOT_ENGLISH}; only lines and times are changed"),)
    return (Notice("most of the text is not English; words are cut only where it is"),)


def _subtitles(
    slots: list[Slot], arranger: Arranger, cutter: UnitCutter, analyst: Analyst, ledger: Ledger
) -> list[Slot]:
    source, profile = slots, arranger.profile
    if profile.rate is not None:
        slots = _cut(
            slots, cutter, [savings.rate_savings(slot, profile) for slot in slots], profile
        )
    slots = SubtitlePlanner(arranger, analyst, ledger).fit(slots, profile.cut)
    slots = stretched(slots, source, arranger)
    suggest(slots, True, analyst, ledger)
    return slots


def _plain_text(
    slots: list[Slot], cutter: UnitCutter, profile: Profile, ledger: Ledger
) -> list[Slot]:
    if profile.count == "sms":
        slots = [in_gsm(slot, profile, ledger) for slot in slots]
    wanted = [savings.length_savings(s, profile) + savings.rate_savings(s, profile) for s in slots]
    slots = _cut(slots, cutter, wanted, profile)
    for index, slot in enumerate(slots if profile.wrap else ()):
        slots[index], ledger.heights[index] = wrapped(slot, profile)
    return slots


def _cut(
    slots: Sequence[Slot], cutter: UnitCutter, wanted: Sequence[list[Saving]], profile: Profile
) -> list[Slot]:
    pressing = {n: own for n, own in enumerate(wanted) if savings.is_pressing(own, profile)}
    return _reworded(slots, cutter.cut(slots, pressing) if pressing else {})


def _reworded(slots: Sequence[Slot], reworded: Mapping[int, Words]) -> list[Slot]:
    return [with_words(s, reworded[n]) if n in reworded else s for n, s in enumerate(slots)]
