"""Plan a document under a review, keeping what the reviewer saw wherever that can be done.

A wording that fitted on the review page replaces its cue after planning, so that neither its times
nor its neighbours change. Any other is dealt back to its source cues, which are planned anew.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from subshrink.planning.planner import Plan, Wanted, plan
from subshrink.planning.rewording.refitting import Author, refitted, source_of
from subshrink.planning.rewording.reviewed import dealt
from subshrink.profile import Profile
from subshrink.results import REVIEWER
from subshrink.text.document import Document, Notice
from subshrink.text.measure import seen_lines
from subshrink.text.words import read_words
from subshrink.timing.slots import Overrides, Rewording, Slot

_DECIDED = "a review decided its words"


class Revised(NamedTuple):
    """A plan with the review's wordings in it."""

    plan: Plan
    unreviewed: Sequence[Slot]  # the slots before any wording was put in place, one for one
    decided: frozenset[int]  # source cues with a decision of any kind
    reworded: frozenset[int]  # those of them whose words the reviewer gave


def plan_with_review(
    document: Document, profile: Profile, overrides: Overrides, wanted: Wanted
) -> Revised:
    """Plans once, and again whenever a wording turns out to have lost its place."""
    in_place = [r for r in overrides.rewordings if r.in_place and document.timed]
    while True:
        anew = [rewording for rewording in overrides.rewordings if rewording not in in_place]
        own, notices = _with_dealt(overrides, anew, document)
        planned = plan(document, profile, own, wanted)
        placed = {r: _placed(r, planned, profile) for r in in_place}
        if None not in placed.values():
            break
        in_place = [rewording for rewording in in_place if placed[rewording] is not None]
    slots = list(planned.slots)
    reworded = set(own.reworded)
    for rewording, replacements in placed.items():
        for place, slot in (replacements or {}).items():
            reworded.update(rewording.sources if slot.text != slots[place].text else ())
            slots[place] = replace(slot, spared=_DECIDED)
    places = ((word.cue, word.start) for cue in reworded for word in planned.source_words[cue])
    revised = replace(planned, slots=tuple(slots), notices=(*notices, *planned.notices))
    revised = with_authors(revised, dict.fromkeys(places, Author(REVIEWER)))
    covered = (source for rewording in overrides.rewordings for source in rewording.sources)
    decided = frozenset((*own.locked, *own.verbatim, *own.reworded, *covered))
    return Revised(revised, planned.slots, decided, frozenset(reworded))


def with_authors(planned: Plan, authors: Mapping[tuple[int, int], Author]) -> Plan:
    """The plan with these source words credited to others, and its own edits of them forgotten."""
    edits = {place: made for place, made in planned.ledger.edits.items() if place not in authors}
    ledger = replace(planned.ledger, edits=edits)
    return replace(planned, ledger=ledger, authors={**planned.authors, **authors})


def _with_dealt(
    overrides: Overrides, rewordings: Iterable[Rewording], document: Document
) -> tuple[Overrides, list[Notice]]:
    reworded, verbatim, notices = dict(overrides.reworded), set(overrides.verbatim), []
    words = read_words(document) if overrides.rewordings else []
    for rewording in rewordings:
        texts = dealt([words[source] for source in rewording.sources], rewording.texts)
        if texts is None:
            problem = "a review's wording has fewer words than the cues that it covers; reword it"
            notices.append(Notice(problem, document.cues[rewording.sources[0]].line))
        for source, text in zip(rewording.sources, texts or (), strict=False):
            if seen_lines(text) == seen_lines(document.cues[source].text):
                verbatim.add(source)
            else:
                reworded[source] = text
    return replace(overrides, verbatim=frozenset(verbatim), reworded=reworded), notices


def _placed(rewording: Rewording, planned: Plan, profile: Profile) -> dict[int, Slot] | None:
    """The slots to put in the plan, by place; None if it has no like cues or one does not fit."""
    slots, wanted = planned.slots, set(rewording.sources)
    places = [place for place, slot in enumerate(slots) if not wanted.isdisjoint(slot.sources)]
    covered = {source for place in places for source in slots[place].sources}
    if covered != wanted or len(places) != len(rewording.texts):
        return None
    found = {}
    for place, text in zip(places, rewording.texts, strict=True):
        slot = slots[place]
        if seen_lines(text) == seen_lines(slot.text):
            found[place] = slot
        elif laid := refitted(
            slot, source_of(slots, place, planned.source_words), text, profile, True
        ):
            found[place] = laid
        else:
            return None
    return found
