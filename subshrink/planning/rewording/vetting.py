"""Check wordings from outside against the limits, the cue's marks, the guards and the judge."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from subshrink.assistant import Request
from subshrink.languages.choosing import language_for
from subshrink.models import load_judge
from subshrink.planning.rewording.refitting import refitted
from subshrink.profile import Profile
from subshrink.shortening.checking import WordingChecker
from subshrink.shortening.reading import Reader
from subshrink.text.document import line_text
from subshrink.text.sentence import core
from subshrink.text.words import Role
from subshrink.timing.slots import Slot, Words

_UNJUDGED = 1.0
_LEAST_RISK_PAST_A_GUARD = 0.5  # the judge is not asked to see what the guards do
_LEAST_SHARED = 0.5  # of an unjudged wording's words, which its source must have too


class Vetted(NamedTuple):
    """A wording that fits. One that is not usable can still be suggested."""

    slot: Slot
    risk: float
    is_usable: bool
    needs_review: bool


class Vetter:
    """Vets wordings for one document, whose `readable` source cues must keep their words."""

    def __init__(self, profile: Profile, timed: bool, readable: Collection[int]) -> None:
        self._profile, self._timed, self._readable = profile, timed, readable

    def vetted(
        self, slot: Slot, source: Words, texts: Iterable[str], request: Request
    ) -> list[Vetted]:
        """Those of `texts` that fit the slot and keep its marks, the least risky first."""
        found = []
        for text in texts:
            laid = refitted(slot, source, text, self._profile, self._timed)
            if (
                laid
                and _marks(laid.words) == _marks(slot.words)
                and self._has_length(laid, request)
            ):
                found.append(self._judged(laid, source, request))
        return sorted(found, key=lambda each: each.risk)

    @cached_property
    def _checker(self) -> WordingChecker:
        return WordingChecker(Reader(self._profile, {}), load_judge(self._profile.judge_path))

    def _has_length(self, slot: Slot, request: Request) -> bool:
        count = sum(word.role is not Role.LABEL for word in slot.words)
        is_over_rate = self._profile.rate is not None and count > (request.max_words or count)
        return not is_over_rate and count >= (self._profile.min_words or 0)

    def _judged(self, slot: Slot, source: Words, request: Request) -> Vetted:
        profile = self._profile
        before, after = _said(source), _said(slot.words)
        may_use = self._may_change(source, slot.words)
        if not all(language_for(word.language).may_cut for word in source):
            is_forced = may_use and profile.cut == "force" and self._is_akin(source, slot.words)
            return Vetted(slot, _UNJUDGED, is_forced, needs_review=True)
        verdict = self._checker.check(before, after, request.previous, request.following)
        risk = max(verdict.risk, _LEAST_RISK_PAST_A_GUARD if verdict.broken else 0)
        usual = load_judge(profile.judge_path).limits(profile.task != "subtitle").details
        is_related = not set(_cores(source)).isdisjoint(_cores(slot.words))
        is_usable = may_use and verdict.passes and is_related
        return Vetted(slot, round(risk, 3), is_usable, risk > usual)

    def _may_change(self, source: Words, words: Words) -> bool:
        """Whether the profile allows a change of this kind, and to these cues."""
        rest = iter(_cores(source))
        is_deletion = all(word in rest for word in _cores(words))
        is_allowed = self._profile.cut in ("details", "force") and (
            is_deletion or self._profile.rewrites
        )
        return is_allowed and all(
            _cores(source, cue) == _cores(words, cue)
            for cue in {word.cue for word in source}
            if cue in self._readable
        )

    def _is_akin(self, source: Words, words: Words) -> bool:
        """The checks that need no knowledge of the language: numbers, protected terms, words."""
        before, after = _said(source).casefold(), _said(words).casefold()
        terms = map(str.casefold, self._profile.protect)
        old, new = set(_cores(source)), _cores(words)
        return (
            re.findall(r"\d+", before) == re.findall(r"\d+", after)
            and all(after.count(term) >= before.count(term) for term in terms)
            and sum(word in old for word in new) >= _LEAST_SHARED * len(new)
        )


def _marks(words: Words) -> list[str]:
    """The dashes, labels, sounds and lyrics in order, with a blank for each run of speech."""
    marks: list[str] = []
    for word in words:
        if word.role is not Role.SPEECH:
            marks.append(word.text)
        elif core(word.text) and (marks[-1:] != [""] or word.turn):
            marks.append("")
    return marks


def _said(words: Words) -> str:
    return line_text(tuple(word for word in words if word.role is Role.SPEECH))


def _cores(words: Words, cue: int | None = None) -> list[str]:
    own = (word for word in words if word.role is Role.SPEECH and cue in (None, word.cue))
    return [found for word in own if (found := core(word.text))]
