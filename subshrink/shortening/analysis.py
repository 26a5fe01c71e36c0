"""From sentences to a problem that lacks only its budget: parse, score, propose, constrain."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import NamedTuple

from subshrink import prices
from subshrink.languages.english import lexicon
from subshrink.languages.english.fluency import reads_well
from subshrink.languages.english.rules import constraints
from subshrink.languages.english.rules.guards.facts import fact_words, is_message, main_sentences
from subshrink.languages.english.rules.guards.rephrasing import changed_claims
from subshrink.languages.english.tidying import tidy, with_article
from subshrink.memo import Memo
from subshrink.models.scorer import Evidence, Judge, Scores
from subshrink.program.problem import Edit, EditKey, Problem, Rule
from subshrink.shortening.evidence import Witness, gather
from subshrink.shortening.passages import RawSentence
from subshrink.shortening.proposing import (
    CLEAN,
    FORCED_LEVELS,
    SUGGESTING,
    TRUSTED,
    UNJUDGED_LEVELS,
    Proposal,
    Subject,
    propose,
)
from subshrink.shortening.reading import Reader
from subshrink.text.sentence import Sentence, core

_LEFT_TO_A_PERSON = frozenset(("hedge", "degree", "name", "possessive"))
_LIKELY = 0.5
_NEEDED = 0.6  # the chance that a fact is one to keep, from which its sentence stays
_REMEMBERED = 300  # passages: enough for the later rounds of a stretch
_YIELDING = constraints.PARSED_FAMILIES | constraints.OPEN_GUARDS


class Guess(NamedTuple):
    """What is known of an edit before the judge has read any wording that makes it."""

    risk: float
    grade: int  # of a cut: 1 free, 2 light, 3 real


@dataclass(frozen=True)
class Analysis:
    """A passage's edits, each priced by what it loses, and the rules that bind them."""

    witnesses: tuple[Witness, ...]
    starts: tuple[int, ...]  # of each sentence, and the end of the last
    problem: Problem
    guesses: Mapping[EditKey, Guess]
    vetoes: tuple[tuple[int, str], ...]  # (first word, family) of edits that a rule forbids

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(witness.sentence for witness in self.witnesses)

    def evidence(self, dropped: Collection[int], replaced: int) -> Evidence:
        """The judge's evidence on a wording of this passage."""
        return gather(self.witnesses, self.starts, dropped, replaced)


class Analyst:
    """Analyses one document's passages, each once."""

    def __init__(self, reader: Reader, judge: Judge, apostrophe: str = "'") -> None:
        self.reader, self.judge, self.profile = reader, judge, reader.profile
        self._apostrophe = apostrophe
        self._done: Memo[tuple[tuple[RawSentence, ...], str], Analysis] = Memo(_REMEMBERED)

    def analyse(self, passages: Sequence[tuple[RawSentence, ...]], level: str) -> list[Analysis]:
        """The analysis of each passage, with the edits that this cut level allows."""
        found = {passage: self._done.get((passage, level)) for passage in passages}
        new = [passage for passage, done in found.items() if not done]
        readings = iter(self.reader.read(new))
        for passage in new:
            witnesses, scores = zip(*islice(readings, len(passage)), strict=True)
            analysis = self._analysis(passage, witnesses, scores, level)
            found[passage] = self._done.put((passage, level), analysis)
        return [done for passage in passages if (done := found[passage])]

    def _analysis(
        self,
        passage: tuple[RawSentence, ...],
        witnesses: tuple[Witness, ...],
        scores: Sequence[Scores],
        level: str,
    ) -> Analysis:
        profile = self.profile
        starts = (0, *accumulate(len(raw.written) for raw in passage))
        words = tuple(word for raw in passage for word in raw.written)
        is_graded = scores[0].spans is not None
        yielding = _YIELDING if is_graded and not profile.literal else frozenset()
        if level in UNJUDGED_LEVELS:
            yielding &= constraints.PARSED_FAMILIES
        if level == SUGGESTING:
            yielding |= _LEFT_TO_A_PERSON
        protected = set(constraints.protected_words(words, profile.protect))
        rules = [Rule("protected", (), (word,)) for word in sorted(protected)]
        sentences = [witness.sentence for witness in witnesses]
        has_facts = self.reader.is_written and profile.guards
        main = main_sentences(sentences) | _telling_sentences(witnesses) if has_facts else set()
        is_notice = has_facts and is_message(sentences)
        edits, guesses, vetoes = [], {}, []
        for number, (raw, witness, start) in enumerate(
            zip(passage, witnesses, starts, strict=False)
        ):
            own = [rule for rule in witness.rules if rule.family not in yielding]
            if has_facts:
                own += constraints.fact_rules(witness.sentence, is_notice)
            subject = Subject(
                raw, witness.sentence, scores[number], profile, level, self._apostrophe
            )
            for edit, guess in self._edits(subject, witness, may_go=number not in main):
                if protected.intersection(range(start + edit.start, start + edit.stop)):
                    vetoes.append((start + edit.start, "protected"))
                elif family := self._objection(edit, own, subject):
                    vetoes.append((start + edit.start, family))
                else:
                    edits.append(_shifted(edit, start))
                    guesses[edits[-1].key] = guess
            rules += [rule.shifted(start) for rule in own]
        problem = Problem(words, budgets=(), rules=tuple(rules), edits=tuple(edits))
        if not is_graded:
            loose = (x for s, w in zip(scores, sentences, strict=True) for x in _loose(s, w))
            paths = tuple((n, s.path) for n, s in zip(starts, scores, strict=False) if s.path)
            problem = replace(problem, loose=tuple(loose), paths=paths, fewest=True)
        return Analysis(witnesses, starts, problem, guesses, tuple(vetoes))

    def _edits(
        self, subject: Subject, witness: Witness, may_go: bool
    ) -> Iterator[tuple[Edit, Guess]]:
        sentence, written = subject.sentence, subject.raw.written
        surcharges = _surcharges(sentence, self.reader.counts)
        for proposal in propose(subject):
            start, stop, origin, new = proposal
            gone = range(start, start if new else stop)
            is_whole = len(gone) == len(written)
            risk = 0.0
            if origin not in TRUSTED:
                evidence = gather([witness], (0, len(written)), gone, bool(new))
                risk = self.judge.guess(evidence, sentence.written)
            if new:
                yield _replacement(proposal, written), Guess(risk, 0)
            elif origin == "headline" or (
                (may_go or not is_whole) and self._is_worth_offering(subject, witness, gone, risk)
            ):
                grades = (1, 0, 0) if origin in ("repeat", "headline") else witness.grades(gone)
                cost = _loss(grades, len(gone), sentence.written) + sum(surcharges[start:stop])
                cost = prices.HEADLINE_WORD if origin == "headline" else cost
                grade = 1 + grades.index(max(grades))
                forms = tidy(sentence, written, gone) | dict.fromkeys(gone, "")
                stands = is_whole and witness.stands_alone
                edit = Edit(start, stop, cost, (*forms.items(),), origin=origin, is_whole=stands)
                yield edit, Guess(risk, grade)

    def _is_worth_offering(
        self, subject: Subject, witness: Witness, gone: range, risk: float
    ) -> bool:
        if subject.level in UNJUDGED_LEVELS:
            return (
                subject.level == CLEAN
                or not self.profile.guards
                or reads_well(subject.sentence, gone)
            )
        limits = self.judge.limits(subject.sentence.written)
        is_hopeful = risk <= limits.hope and witness.message_chance(gone, 0) < _LIKELY
        return subject.level in FORCED_LEVELS or is_hopeful

    def _objection(self, edit: Edit, rules: Sequence[Rule], subject: Subject) -> str:
        """The family that forbids this edit whatever else is done, if any.

        A rule that bans a word is no objection: some other cut can see to it.
        """
        if not edit.new:
            words = edit.words
            against = (r for r in rules if r.needs and r.needs[0] in words)
            return next((r.family for r in against if not r.holds(words, (edit,))), "")
        if any(rule.family == "language" for rule in rules[:1]):
            return "language"
        if edit.origin in TRUSTED or not self.profile.guards:
            return ""
        said = set(map(core, edit.new.split()))
        lost = [word for word in edit.words if subject.sentence.cores[word] not in said]
        if any(rule.family == "fact" and rule.needs[0] in lost for rule in rules):
            return "fact"
        old = subject.raw.written[edit.start : edit.stop]
        return (
            ""
            if edit.origin in ("stutter", CLEAN)
            else "".join(changed_claims(old, edit.new.split())[:1])
        )


def _telling_sentences(witnesses: Sequence[Witness]) -> set[int]:
    """Of a message's sentences, the first that is no courtesy, and any with a fact to keep."""
    said = [
        number
        for number, witness in enumerate(witnesses)
        if witness.message_chance(range(len(witness.sentence.words)), 1) < _LIKELY
    ]
    return set(said[:1]) | {
        number
        for number, witness in enumerate(witnesses)
        for word in fact_words(witness.sentence)
        if witness.message_chance(range(word, word + 1), 0) > _NEEDED
    }


def _replacement(proposal: Proposal, written: Sequence[str]) -> Edit:
    start, stop, origin, new = proposal
    forms = dict.fromkeys(range(start, stop), "") | {start: new}
    if start and (article := with_article(written[start - 1], new)) != written[start - 1]:
        forms[start - 1] = article
    cost = prices.REPLACEMENT if origin == "replacement" else prices.REWRITE
    return Edit(start, stop, cost, (*forms.items(),), new, origin)


def _loss(grades: Sequence[float], words: int, written: bool) -> float:
    """What a cut of that many words loses."""
    by_grade = prices.WRITTEN_WORD_BY_GRADE if written else prices.WORD_BY_GRADE
    each = sum(p * loss for p, loss in zip(grades, by_grade, strict=True)) / sum(grades)
    return (prices.EACH_WRITTEN_CUT if written else prices.EACH_CUT) + each * words


def _surcharges(sentence: Sentence, counts: Mapping[str, int]) -> list[float]:
    """A noun that the document keeps coming back to is its topic; and swearing goes last."""
    nouns = {token.word for token in sentence.content if token.is_noun}
    return [
        prices.SWEAR_WORD * (text in lexicon.SWEARING)
        + prices.TOPICAL_WORD * (word in nouns) * min(1.0, math.log10(max(1, counts.get(text, 0))))
        for word, text in enumerate(sentence.cores)
    ]


def _shifted(edit: Edit, offset: int) -> Edit:
    forms = tuple((word + offset, form) for word, form in edit.forms)
    return replace(edit, start=edit.start + offset, stop=edit.stop + offset, forms=forms)


def _loose(scores: Scores, sentence: Sentence) -> Sequence[float]:
    return scores.drop or [0.0] * len(sentence.words)
