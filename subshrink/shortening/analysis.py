"""From sentences to a problem that lacks only its budgets: parse, score, constrain."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from subshrink import prices
from subshrink.languages.detecting import is_english
from subshrink.languages.english.fluency import reads_well
from subshrink.languages.english.parser import parse
from subshrink.languages.english.rewrites import find_rewrites
from subshrink.languages.english.rules.constraints import (
    caution_rules,
    guard_rules,
    protected_words,
    rules_for,
)
from subshrink.languages.english.tidying import tidy, with_article
from subshrink.memo import Memo
from subshrink.models import load_scorer
from subshrink.models.scorer import Scores
from subshrink.profile import Profile
from subshrink.program.problem import Edit, Problem, Rule
from subshrink.shortening import pricing
from subshrink.shortening.passages import RawSentence
from subshrink.text.sentence import Sentence


@dataclass(frozen=True)
class Analysis:
    sentences: tuple[Sentence, ...]
    starts: tuple[int, ...]  # of each sentence, and the end of the last
    problem: Problem
    vetoes: tuple[tuple[int, str], ...]  # (first word, family) of spans that a rule forbids
    checked: bool  # whether results are read over; the published method takes them as they come


class Analyst:
    """Analyses one document's passages, each once."""

    def __init__(self, profile: Profile, counts: Mapping[str, int], apostrophe: str = "'") -> None:
        self.profile, self._counts, self._apostrophe = profile, counts, apostrophe
        self._done: Memo[tuple[tuple[RawSentence, ...], str], Analysis] = Memo()

    def analyse(self, passages: Sequence[tuple[RawSentence, ...]], level: str) -> list[Analysis]:
        known = [self._done.get((passage, level)) for passage in passages]
        new = [passage for passage, done in zip(passages, known, strict=True) if not done]
        parses = iter(parse([said.normal for passage in new for said in passage]))
        return [
            done or self._done.put((passage, level), self._analysis(passage, parses, level))
            for passage, done in zip(passages, known, strict=True)
        ]

    def rules(self, sentence: Sentence) -> list[Rule]:
        profile = self.profile
        if not is_english(sentence.cores):
            return [Rule("language", (), (word,)) for word in range(len(sentence.words))]
        rules = rules_for(sentence, profile.constraints, literal=profile.literal)
        return rules + guard_rules(sentence) + caution_rules(sentence) if profile.guards else rules

    def _analysis(
        self, passage: tuple[RawSentence, ...], parses: Iterator[Sentence], level: str
    ) -> Analysis:
        profile = self.profile
        sentences = tuple(
            replace(
                next(parses),
                punctuated=said.punctuated,
                follows_question=said.follows_question,
                repeats=said.repeats,
            )
            for said in passage
        )
        starts = (0, *accumulate(len(said.written) for said in passage))
        words = tuple(word for said in passage for word in said.written)
        scores = load_scorer(profile.model, profile.model_path, profile.task).score(
            sentences, self._counts
        )
        is_graded = scores[0].spans is not None
        is_loose = level == "force" or not is_graded
        protected = set(protected_words(words, profile.protect))
        rules = [Rule("protected", (), (word,)) for word in sorted(protected)]
        edits: list[Edit] = []
        vetoes: list[tuple[int, str]] = []
        loose: list[float] = []
        for said, sentence, score, start in zip(passage, sentences, scores, starts, strict=False):
            surcharges = pricing.word_surcharges(sentence, self._counts)
            offered = list(self._edits(said, sentence, score, surcharges, level))
            own = self.rules(sentence) if offered or is_loose else []
            for edit in offered:
                if protected.intersection(range(start + edit.start, start + edit.stop)):
                    vetoes.append((start + edit.start, "protected"))
                elif broken := next((r for r in own if _forbids(r, edit)), None):
                    vetoes.append((start + edit.start, broken.family))
                else:
                    edits.append(_shifted(edit, start))
            rules += [rule.shifted(start) for rule in own]
            loose += _loose_costs(score, surcharges)
        problem = Problem(
            words,
            budgets=(),
            rules=tuple(rules),
            edits=tuple(edits),
            loose=tuple(loose) if is_loose else None,
            gap_cost=prices.LOOSE_RUN if is_graded else 0.0,
            paths=tuple((n, s.path) for n, s in zip(starts, scores, strict=False) if s.path),
            fewest=not is_graded,
        )
        return Analysis(sentences, starts, problem, tuple(vetoes), profile.guards)

    def _edits(
        self,
        said: RawSentence,
        sentence: Sentence,
        scores: Scores,
        surcharges: list[float],
        level: str,
    ) -> Iterator[Edit]:
        written = said.written
        for span in scores.spans or ():
            if pricing.is_allowed(span, level, said.punctuated):
                gone = range(span.start, span.stop)
                if self.profile.guards and not reads_well(sentence, gone):
                    continue
                forms = tidy(sentence, written, gone) | dict.fromkeys(gone, "")
                cost, grade = pricing.span_cost(span, surcharges), pricing.grade_of(span)
                yield Edit(
                    span.start,
                    span.stop,
                    cost,
                    (*forms.items(),),
                    False,
                    grade,
                    pricing.risk_of(span),
                )
        if not self.profile.rewrites:
            return
        found = find_rewrites(sentence, written, self.profile.phrases, self._apostrophe)
        for start, stop, text in found:
            forms = dict.fromkeys(range(start, stop), "") | {start: text}
            if start and (article := with_article(written[start - 1], text)) != written[start - 1]:
                forms[start - 1] = article
            yield Edit(start, stop, prices.REWRITE, (*forms.items(),), rewrite=True)


def _forbids(rule: Rule, edit: Edit) -> bool:
    """A ban is no reason to refuse a cut: some other cut can see to it."""
    if edit.rewrite:
        return rule.family == "language"
    return bool(rule.needs) and not rule.holds(edit.words, (edit,))


def _shifted(edit: Edit, offset: int) -> Edit:
    forms = tuple((word + offset, form) for word, form in edit.forms)
    return replace(edit, start=edit.start + offset, stop=edit.stop + offset, forms=forms)


def _loose_costs(scores: Scores, surcharges: list[float]) -> list[float]:
    if scores.spans is None or scores.drop is None:
        return list(scores.drop or [0.0] * len(surcharges))
    costs = zip(scores.drop, surcharges, strict=True)
    return [prices.LOOSE_WORD + cost + surcharge for cost, surcharge in costs]
