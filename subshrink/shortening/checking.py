"""Judge a wording that was written elsewhere, by the guards and the judge that bind our own."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from subshrink.languages.english.rewrites import find_rewrites
from subshrink.languages.english.rules import constraints
from subshrink.languages.english.rules.guards.rephrasing import changed_claims
from subshrink.models.neural.judge_input import Difference, differences
from subshrink.models.scorer import Comparison, Evidence, Judge
from subshrink.program.problem import Edit
from subshrink.shortening.comparing import comparison_of
from subshrink.shortening.evidence import Witness, gather
from subshrink.shortening.passages import raw_sentences
from subshrink.shortening.reading import Reader
from subshrink.text.sentence import core

_DASHES = ("-", "–", "—", ">>")
_HARD_GUARDS = frozenset(("scope", "degree", "hedge", "condition", "number", "answer", "language"))


class Verdict(NamedTuple):
    """What speaks against a wording."""

    risk: float  # the chance that it is wrong
    broken: tuple[str, ...]  # the hard guards that it breaks
    passes: bool  # it breaks none, and the profile's cut level takes this risk


class Findings(NamedTuple):
    """What the parser and the span model make of a wording, before the judge reads it."""

    evidence: Evidence
    broken: tuple[str, ...]


class WordingChecker:
    """Checks any rewording of English text, be it a deletion or a free rephrasing."""

    def __init__(self, reader: Reader, judge: Judge) -> None:
        self._reader, self._judge, self._profile = reader, judge, reader.profile

    def check(self, before: str, after: str, previous: str = "", following: str = "") -> Verdict:
        """`previous` and `following` are the text round `before`, which stays as it is."""
        if before.split() == after.split():
            return Verdict(0.0, (), True)
        if not (_spoken(before) and _spoken(after)):
            return Verdict(1.0, ("not-empty",), False)
        sides = [text.split() for text in (before, after, previous, following)]
        comparison = comparison_of(sides, self._reader.is_written)
        evidence, broken = self.findings(comparison)
        risk = self._judge.risk(evidence, comparison)
        limits = self._judge.limits(comparison.written)
        most = limits.force if self._profile.cut == "force" else limits.details
        return Verdict(risk, broken, not broken and risk <= most)

    def findings(self, comparison: Comparison) -> Findings:
        """The evidence for the judge, and the hard guards that the wording breaks."""
        before, after = _spoken(comparison.before), _spoken(comparison.after)
        raws = raw_sentences(before, comparison.previous.split())
        witnesses = [witness for witness, _ in self._reader.read([raws])]
        starts = list(accumulate((len(raw.written) for raw in raws), initial=0))
        found = differences(before, after)
        dropped = {word for d in found if not d.new for word in d.cut}
        evidence = gather(witnesses, starts, dropped, sum(bool(d.new) for d in found))
        if self._is_rephrased(witnesses, {core(after[word]) for d in found for word in d.new}):
            # What the span model says of its cuts means little, as new words may make up for them.
            evidence = {"rephrased": 1, "rephrased_share": 1 - len(after) / len(before)}
        broken = set(self._broken(before, after, found))
        if self._profile.guards:
            broken.update(_broken_by_cuts(witnesses, starts, dropped))
        return Findings(evidence, tuple(sorted(broken)))

    def _is_rephrased(self, witnesses: Sequence[Witness], new: set[str]) -> bool:
        """Whether some new word is in none of the shorter forms that we would offer ourselves."""
        sentences = (witness.sentence for witness in witnesses if new)
        forms = (f for s in sentences for f in find_rewrites(s, s.words, self._profile.phrases))
        return not new <= {core(word) for form in forms for word in form.text.split()}

    def _broken(
        self, before: Sequence[str], after: Sequence[str], found: Sequence[Difference]
    ) -> Iterator[str]:
        touched = {word for difference in found for word in difference.cut}
        if touched.intersection(constraints.protected_words(before, self._profile.protect)):
            yield "protected"
        if self._profile.guards and any(difference.new for difference in found):
            yield from changed_claims(before, after)


def _broken_by_cuts(
    witnesses: Sequence[Witness], starts: Sequence[int], dropped: set[int]
) -> Iterator[str]:
    for witness, start in zip(witnesses, starts, strict=False):
        count = len(witness.sentence.words)
        own = {word - start for word in dropped if start <= word < start + count}
        whole = Edit(0, count, 0.0, (), is_whole=len(own) == count and witness.stands_alone)
        rules = (rule for rule in witness.broken(own) if not rule.yields_to(whole))
        yield from (rule.family for rule in rules if rule.family in _HARD_GUARDS)


def _spoken(text: str) -> list[str]:
    words = [word for word in text.split() if word not in _DASHES]
    return words if any(map(core, words)) else []
