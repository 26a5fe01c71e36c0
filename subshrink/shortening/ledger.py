"""What the planner learned on the way that the finished cues do not show."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from subshrink.results import GRADES, Suggestion
from subshrink.shortening.searching import Candidate, WordingSearch
from subshrink.timing.slots import Slot, Words

Place = tuple[int, int]  # a word's cue and offset
_NAMED_FAMILIES = 3


class Made(NamedTuple):
    """An edit that was made, as a report tells of it."""

    place: Place  # of its first word
    origin: str
    grade: str | None
    risk: float  # of the whole wording that it is part of
    needs_review: bool


@dataclass
class Ledger:
    """Edits by the source words that they took; the rest by a slot's last word or source cue."""

    wants_suggestions: bool = False  # and so keeps `searches`, for runners-up
    edits: dict[Place, Made] = field(default_factory=dict)
    obstacles: dict[Place, str] = field(default_factory=dict)
    searches: dict[Place, tuple[WordingSearch, Candidate]] = field(default_factory=dict)
    suggestions: dict[Place, tuple[Suggestion, ...]] = field(default_factory=dict)
    unproved: set[int] = field(default_factory=set)  # source cues whose cut may not be the best
    heights: dict[int, tuple[int, ...]] = field(default_factory=dict)  # of a unit's screens
    alternatives: dict[int, tuple[str, ...]] = field(default_factory=dict)

    def record(self, search: WordingSearch, taken: Candidate) -> None:
        """Note the edits of a wording that was taken."""
        solution = taken.solution
        places = [(word.cue, word.start) for word in search.passage.words]
        risk = round(search.risk(taken), 3)
        told = (risk, search.is_judged and risk > search.limits.details)
        for word in solution.dropped:
            self.edits[places[word]] = Made(places[search.place.start], "model", None, *told)
        for edit in solution.edits:
            grade = None if edit.new else GRADES[search.analysis.guesses[edit.key].grade - 1]
            made = Made(places[edit.start], edit.origin, grade, *told)
            self.edits.update({places[word]: made for word in edit.words})
        if not solution.proved:
            self.unproved.update(word.cue for word in search.words)
        if self.wants_suggestions:
            self.searches[_last(taken.words)] = search, taken

    def refuse(self, words: Words, search: WordingSearch, level: str) -> None:
        """Note why these words, should they stay too many, were not cut further."""
        place, analysis = search.place, search.analysis
        found = Counter(family for word, family in analysis.vetoes if word in place)
        if search.problem.loose is not None:
            rules = analysis.problem.rules
            found.update(r.family for r in rules if not r.needs or r.needs[0] in place)
        families = [family for family, _ in found.most_common(_NAMED_FAMILIES)]
        held = f" (held by: {', '.join(families)})" if families else ""
        if level == "force":
            reason = f"every cut that is enough breaks a rule or is all but sure to be wrong{held}"
        else:
            reason = f"no cut that is safe at '{level}' is enough{held}; --cut force may find one"
        self.obstacles[_last(words)] = reason

    def reason(self, slot: Slot) -> str:
        """Why a slot's words were not cut, or not enough."""
        return slot.spared or self.obstacles.get(key_of(slot), "")


def key_of(slot: Slot) -> Place:
    """What the ledger knows a slot by, whatever happens to its lines and times."""
    return _last(slot.words) if slot.words else (slot.sources[0], -1)


def _last(words: Words) -> Place:
    return words[-1].cue, words[-1].start
