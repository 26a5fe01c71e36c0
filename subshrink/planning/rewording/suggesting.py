"""Wordings for a person to choose from: for cues left unresolved, and in place of a cut."""

from collections.abc import Sequence
from dataclasses import replace

from subshrink.planning.rewording.refitting import is_readable, refitted
from subshrink.profile import Profile
from subshrink.results import Suggestion
from subshrink.shortening import budgets, savings
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.budgets import Saving
from subshrink.shortening.ledger import Ledger, key_of
from subshrink.shortening.opening import open_searches
from subshrink.shortening.proposing import SUGGESTING
from subshrink.shortening.searching import Candidate, WordingSearch
from subshrink.shortening.units import ranked, unit_budget
from subshrink.text.document import line_text
from subshrink.text.measure import readable_characters, width
from subshrink.text.words import Role
from subshrink.timing.slots import Slot, Words

_SHOWN = 3
_SLACK = 2  # columns of each line
_READ_FOR_UNRESOLVED, _READ_FOR_A_CUT = 5, 3


def suggest(slots: Sequence[Slot], timed: bool, analyst: Analyst, ledger: Ledger) -> None:
    """Put suggestions in the ledger, if it wants any. They change nothing in the output."""
    if not ledger.wants_suggestions:
        return
    profile = analyst.profile
    unfit = {n for n, s in enumerate(slots) if not s.spared and not is_readable(s, profile, timed)}
    for index, parts in open_searches(analyst, slots, unfit, timed, SUGGESTING):
        if len(parts) == 1:
            found = _suggestions(parts[0], slots[index], profile, timed, _READ_FOR_UNRESOLVED)
            ledger.suggestions[key_of(slots[index])] = found
    for index, slot in enumerate(slots):
        search, taken = ledger.searches.pop(key_of(slot), (None, None))
        if search and taken and index not in unfit and _said(taken.words) == _said(slot.words):
            found = _suggestions(search, slot, profile, timed, _READ_FOR_A_CUT, taken)
            ledger.suggestions[key_of(slot)] = found


def _said(words: Words) -> list[str]:
    return [word.text for word in words if word.role is Role.SPEECH]


def _suggestions(
    search: WordingSearch,
    slot: Slot,
    profile: Profile,
    timed: bool,
    count: int,
    taken: Candidate | None = None,
) -> tuple[Suggestion, ...]:
    def fits(candidate: Candidate) -> bool:
        return bool(refitted(slot, search.words, line_text(candidate.words), profile, timed))

    budget = unit_budget(search, _savings(search.words, slot, profile, timed))
    found = [other for other in ranked(search, budget, count, fits) if other is not taken]
    found = [other for other in found if search.risk(other) <= search.limits.force]
    return tuple(
        Suggestion(line_text(candidate.words), round(search.risk(candidate), 3))
        for candidate in sorted(found, key=search.risk)[:_SHOWN]
    )


def _savings(words: Words, slot: Slot, profile: Profile, timed: bool) -> list[Saving]:
    """What these words must lose to stand in the slot, at its own times."""
    text = line_text(words)
    whole = replace(slot, words=words, text=text)
    wanted = savings.length_savings(whole, profile) + savings.rate_savings(whole, profile)
    if not timed:
        return wanted
    columns, rows = profile.max_line_chars, profile.max_lines
    allowed = readable_characters(slot.duration, profile)
    lines = 1 + (allowed > (columns or allowed) or any(word.turn for word in words[1:]))
    excesses = budgets.speed_excesses(words, slot.duration, lines, profile)
    if columns and rows:  # the lines are never quite full
        size = excesses[0][0] if profile.max_cps and profile.count == "all" else budgets.column_size
        excesses.append((size, width(text) - (columns - _SLACK) * rows))
    return [Saving(size, excess) for size, excess in excesses] + [
        saving for saving in wanted if saving.size is not budgets.column_size
    ]
