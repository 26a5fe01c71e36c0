"""Ask the assistant about the cues that the planner left, and use what passes every check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from subshrink.assistant import Assistant, Request
from subshrink.planning.planner import Plan
from subshrink.planning.rewording.refitting import WORDING_RULES, Author, is_readable, source_of
from subshrink.planning.rewording.revising import Revised, with_authors
from subshrink.planning.rewording.vetting import Vetted, Vetter
from subshrink.profile import Profile
from subshrink.results import ASSISTANT, Suggestion
from subshrink.shortening.ledger import key_of
from subshrink.shortening.savings import rate_words
from subshrink.text.document import Document, Notice, line_text
from subshrink.text.measure import (
    character_limit,
    characters,
    count_words,
    readable_characters,
    readable_words,
)
from subshrink.text.violations import find_violations
from subshrink.text.words import Role
from subshrink.timing.slots import Overrides, Slot, Words, make_slots

_SUGGESTIONS = 3
_SLACK = 2  # columns of each line, since lines are never quite full
_NEIGHBOUR_GAP_MS = 5000  # a cue further off than this is no context, and is not sent


class _Question(NamedTuple):
    place: int  # of the slot
    source: Words
    label: str  # the speaker's, which is not sent and is put back
    request: Request


def assisted(
    revised: Revised,
    document: Document,
    profile: Profile,
    overrides: Overrides,
    assistant: Assistant,
) -> Plan:
    """The plan with the assistant's passing wordings in place, and its others as suggestions."""
    plan = revised.plan
    questions = list(_questions(revised, document, profile, overrides))
    if not questions:
        return plan
    notices: list[Notice] = []
    answers = assistant.wordings([question.request for question in questions], notices.append)
    readable = {
        index
        for index, found in enumerate(find_violations(document, profile))
        if profile.rate is None and WORDING_RULES.isdisjoint(violation.rule for violation in found)
    }
    vetter = Vetter(profile, document.timed, readable)
    slots, offered = list(plan.slots), 0
    authors: dict[tuple[int, int], Author] = {}
    for (place, source, label, request), wordings in zip(questions, answers, strict=True):
        slot = slots[place]
        texts = (f"{label} {text.removeprefix(label)}".strip() for text in wordings)
        found = vetter.vetted(slot, source, texts, request)
        taken = next((each for each in found if each.is_usable), None)
        own = plan.ledger.suggestions.pop(key_of(slot), ())
        if taken:
            slots[place] = taken.slot
            author = Author(ASSISTANT, taken.risk, taken.needs_review)
            authors |= {(word.cue, word.start): author for word in source}
            plan.ledger.alternatives.pop(place, None)
        offered += bool(found and not taken)
        plan.ledger.suggestions[key_of(slots[place])] = _best(own, found, taken)
    used = sum(new is not old for new, old in zip(slots, plan.slots, strict=True))
    if any(answers):
        outcome = f"{used:,} used, {offered:,} only suggested"
        left = len(questions) - used - offered
        notices.append(
            Notice(f"the assistant's wordings, by cue: {outcome}, {left:,} none that fits")
        )
    return with_authors(
        replace(plan, slots=tuple(slots), notices=(*notices, *plan.notices)), authors
    )


def _best(
    own: Sequence[Suggestion], found: Sequence[Vetted], taken: Vetted | None
) -> tuple[Suggestion, ...]:
    theirs = (Suggestion(line_text(each.slot.words), each.risk) for each in found)
    by_text: dict[str, Suggestion] = {}
    for suggestion in sorted((*own, *theirs), key=lambda suggestion: suggestion.risk):
        by_text.setdefault(suggestion.text, suggestion)
    by_text.pop(line_text(taken.slot.words) if taken else "", None)
    return tuple(by_text.values())[:_SUGGESTIONS]


def _questions(
    revised: Revised, document: Document, profile: Profile, overrides: Overrides
) -> Iterator[_Question]:
    """Neighbours are taken as they were before the review, so that cached answers still apply."""
    slots, words = revised.unreviewed, revised.plan.source_words
    untouchable = {
        s.sources[0] for s in make_slots(document, words, profile, overrides) if s.spared
    }
    untouchable |= revised.decided
    for place, slot in enumerate(slots):
        if not slot.speech or not untouchable.isdisjoint(slot.sources):
            continue
        at_rate = _words_at_rate(slot, document, profile)
        is_wordy = at_rate is not None and len(slot.text.split()) > at_rate
        if not is_wordy and is_readable(slot, profile, document.timed):
            continue
        source = source_of(slots, place, words)
        opening = tuple(takewhile(lambda word: word.role is Role.LABEL, source))
        label = line_text(opening)
        most_characters, most_words = _budget(slot, profile, document.timed, at_rate)
        request = Request(
            line_text(source[len(opening) :]),
            previous=_neighbour(slots, place, -1, profile, document.timed),
            following=_neighbour(slots, place, 1, profile, document.timed),
            max_characters=_less(most_characters, characters(label, profile.count) + bool(label)),
            max_words=_less(most_words, count_words(label)),
        )
        if 0 not in (request.max_characters, request.max_words):
            yield _Question(place, source, label, request)


def _less(limit: int | None, spent: int) -> int | None:
    return None if limit is None else max(0, limit - spent)


def _words_at_rate(slot: Slot, document: Document, profile: Profile) -> int | None:
    if slot.is_piece or len(slot.sources) > 1:
        return None
    return rate_words(len(document.cues[slot.sources[0]].text.split()), profile)


def _budget(
    slot: Slot, profile: Profile, timed: bool, at_rate: int | None
) -> tuple[int | None, int | None]:
    """The most characters and words that the slot can hold at its own times."""
    sizes, counts = [character_limit(slot.text, profile)], [profile.max_words, at_rate]
    columns, rows = profile.max_line_chars, profile.max_lines
    if timed and columns and rows:
        sizes.append(columns if rows == 1 else (columns - _SLACK) * rows)
    if not (timed or profile.wrap):
        sizes.append(columns)
    if timed and profile.max_cps:
        sizes.append(readable_characters(slot.duration, profile))
    if timed and profile.max_wpm:
        counts.append(readable_words(slot.duration, profile))
    size, count = (min((n for n in own if n is not None), default=None) for own in (sizes, counts))
    return size, count


def _neighbour(slots: Sequence[Slot], place: int, step: int, profile: Profile, timed: bool) -> str:
    """Of plain text, only sentences have neighbours: lines and paragraphs stand alone."""
    if not 0 <= place + step < len(slots) or not (timed or profile.unit == "sentence"):
        return ""
    slot, other = slots[place], slots[place + step]
    apart = max(slot.start.ideal, other.start.ideal) - min(slot.end.ideal, other.end.ideal)
    if apart > _NEIGHBOUR_GAP_MS or other.track != slot.track:
        return ""
    return line_text(tuple(word for word in other.words if word.role is not Role.LABEL))
