"""What cutting can offer the scheduler for one cue: a wording for each amount that it may save."""

from collections.abc import Iterator

from subshrink import prices
from subshrink.program.problem import Budget, Size
from subshrink.shortening import budgets
from subshrink.shortening.searching import Candidate, WordingSearch
from subshrink.text.document import line_text
from subshrink.text.measure import width
from subshrink.timing.offers import Offers, Wording
from subshrink.timing.slots import Slot

_RUNGS, _PATH_RUNGS = 6, 2  # a model of paths takes far longer to solve
_RELIEF_READINGS = 2
_NEARLY_A_SCREEN = 1.4  # screens' worth of text that may be cut to one rather than split


class CueWordings:
    """A ladder of wordings, each the cheapest that saves more than the one below.

    Most are never read: the judge sees only those that the scheduler picks.
    """

    def __init__(self, search: WordingSearch, slot: Slot, offers: Offers) -> None:
        self.search, self._slot, self._offers = search, slot, offers
        self._size, self._least, self._enough = self._savings_wanted()
        self._rungs = list(self._climb())
        self._relief: list[Candidate] | None = None
        self.offered = self._priced()

    def candidate(self, wording: Wording) -> Candidate:
        """The candidate behind one of the `offered` wordings."""
        return next(c for c in (*self._rungs, *(self._relief or ())) if c.words == wording.words)

    def read(self, candidate: Candidate) -> bool:
        """Have the judge read a pick. Whether that changed the offer enough to schedule again."""
        if not candidate.is_unread:
            return False
        search = self.search
        search.read(candidate)
        if not search.is_judged or (
            candidate.passes and search.risk(candidate) <= search.limits.relief
        ):
            return False
        self._renew()
        return True

    def strike(self, candidate: Candidate) -> None:
        """Take a wording off the offer."""
        self.search.reject(candidate)
        self._renew()

    def relieve(self, duration: int) -> bool:
        """For a cue that stays too fast, offer the cuts that are sure. Whether any were added."""
        if self._relief is not None:
            return False
        search, profile = self.search, self._offers.profile
        excesses = budgets.speed_excesses(self._slot.words, duration, 1, profile)
        saving = max((excess for size, excess in excesses if size is self._size), default=0)
        risk = search.limits.relief
        if profile.best_effort:
            saving, risk = saving if saving > 0 else self._enough, search.limits.details
        found = saving > 0 and search.nearest(self._budget(saving), risk, _RELIEF_READINGS)
        self._relief = [found] if found else []
        self.offered = self._priced()
        return bool(found)

    def _renew(self) -> None:
        self._rungs = list(self._climb())
        self._relief = self._relief and [relief for relief in self._relief if relief.passes]
        self.offered = self._priced()

    def _priced(self) -> list[Wording]:
        rungs = [Wording(rung.words, self.search.cost(rung)) for rung in self._rungs]
        return rungs + [Wording(c.words, prices.SURE_CUTS, relief=True) for c in self._relief or ()]

    def _climb(self) -> Iterator[Candidate]:
        search, slot, offers = self.search, self._slot, self._offers
        rungs = _RUNGS if search.problem.loose is None else _PATH_RUNGS
        saving = self._least
        for spare in reversed(range(2 * rungs)):
            if (
                not rungs
                or saving > self._enough
                or not (found := search.best(self._budget(saving)))
            ):
                return
            ways = offers.arrangements(slot, found.words)
            if ways:
                rungs -= 1
                yield found
            texts = found.texts[search.place.start : search.place.stop]
            saved = self._total - sum(map(self._size, texts))
            stride = (self._enough - saved) // (max(1, min(rungs, spare)) + 1)
            saving = saved + max(1, stride)

    @property
    def _total(self) -> int:
        place = self.search.place
        return sum(map(self._size, self.search.problem.words[place.start : place.stop]))

    def _budget(self, saving: int) -> Budget:
        slot, profile, place = self._slot, self._offers.profile, self.search.place
        texts = self.search.problem.words[place.start : place.stop]
        limits = [budgets.saving_limit(texts, self._size, saving)]
        if profile.min_words:
            spare = len(line_text(slot.words).split()) - profile.min_words
            limits.append(budgets.saving_limit(texts, budgets.word_size, 0, spare))
        is_tight = not slot.divisible and not self._offers.arrangements(slot, slot.words)
        layout = (
            budgets.screen_layout(slot.words, slot.speech, place, profile) if is_tight else None
        )
        return Budget(place, tuple(limits), layout)

    def _savings_wanted(self) -> tuple[Size, int, int]:
        """The measure that binds, the least saving that could fit, and the most that could help."""
        slot, profile = self._slot, self._offers.profile
        text = line_text(slot.words)
        briefest = slot.end.earliest - slot.start.latest
        briefest = max(briefest, slot.duration - profile.max_start_drift_ms)
        lines = 1 + width(text) // (profile.max_line_chars or 1_000_000)
        speeds = budgets.speed_excesses(slot.words, slot.longest, lines + 1, profile)
        lengths = budgets.length_excesses(text, profile)
        size, least = speeds[0] if speeds else (*lengths, (budgets.column_size, 0))[0]
        wants = budgets.speed_excesses(slot.words, briefest, 1, profile) + lengths
        enough = max((excess for measure, excess in wants if measure is size), default=0)
        capacity = (profile.max_line_chars or 0) * (profile.max_lines or 0)
        is_near = capacity and (width(text) <= _NEARLY_A_SCREEN * capacity or not slot.divisible)
        if size is not budgets.word_size and is_near:
            enough = max(enough, width(text) - capacity * 3 // 4)
        return size, max(1, least), max(1, least, enough)
