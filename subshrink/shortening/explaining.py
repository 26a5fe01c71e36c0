"""Why a text is shortened as it is: each word's cost and constraints, and the best wordings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from subshrink.errors import ProfileError
from subshrink.models import load_judge
from subshrink.profile import Profile
from subshrink.program.problem import Problem, Rule
from subshrink.results import GRADES
from subshrink.shortening import savings
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.budgets import Saving, word_size
from subshrink.shortening.opening import open_searches
from subshrink.shortening.reading import Reader
from subshrink.shortening.searching import NEAREST_READINGS, WordingSearch
from subshrink.shortening.units import ranked, unit_budget
from subshrink.text.document import Cue, Document, line_text
from subshrink.text.sentence import core
from subshrink.text.words import read_words
from subshrink.timing.slots import Overrides, make_slots

_NAMED_TIES = 3


@dataclass(frozen=True)
class WordReport:
    """One word, with what it would cost to cut and what holds it."""

    text: str
    cost: float | None  # its share of the cheapest cut that takes it; None if no cut may
    grade: str
    constraints: tuple[str, ...]


class WordingReport(NamedTuple):
    """One wording, with the judge's word on it."""

    text: str
    cost: float
    risk: float
    passes: bool


@dataclass(frozen=True)
class Explanation:
    """All that `subshrink explain` shows."""

    words: tuple[WordReport, ...]
    wordings: tuple[WordingReport, ...]  # the best first
    is_limited: bool  # False: the text meets every limit as it is
    fits: bool


def explain(text: str, profile: Profile, count: int) -> Explanation:
    """Shorten `text` as one unit, and tell of each word and of the best `count` wordings."""
    document = Document((Cue(0, 0, " ".join(text.split()), 1),), timed=False)
    (slot,) = slots = make_slots(document, read_words(document), profile, Overrides())
    reader = Reader(profile, Counter(core(word.text) for word in slot.words))
    analyst = Analyst(reader, load_judge(profile.judge_path))
    parts = dict(open_searches(analyst, slots, {0}, False, profile.cut)).get(0, [])
    if len(parts) != 1:
        raise ProfileError("explain takes a sentence or a few, of no more than 100 words in all.")
    (search,) = parts
    wanted = savings.length_savings(slot, profile) + savings.rate_savings(slot, profile)
    is_limited = savings.is_pressing(wanted, profile)
    budget = unit_budget(search, wanted if is_limited else [Saving(word_size, 1)])
    problem, analysis = search.under(budget), search.analysis
    rules = [
        rule.shifted(start)
        for witness, start in zip(analysis.witnesses, analysis.starts, strict=False)
        for rule in witness.rules
    ] + [rule for rule in problem.rules if rule.family in ("protected", "fact")]
    words = tuple(
        WordReport(text, *_price(word, problem, search), tuple(_constraints(word, rules, problem)))
        for word, text in enumerate(problem.words)
    )
    best = search.settle(budget)
    found = ranked(search, budget, count)
    if not found and (nearest := search.nearest(budget, search.limits.details, NEAREST_READINGS)):
        found = [nearest]
    wordings = tuple(
        WordingReport(line_text(c.words), search.cost(c), search.risk(c), c.passes)
        for c in sorted(found, key=lambda candidate: candidate is not best)[:count]
    )
    return Explanation(words, wordings, is_limited, fits=best is not None)


def _price(word: int, problem: Problem, search: WordingSearch) -> tuple[float | None, str]:
    shares = [
        (edit.cost / len(edit.words), GRADES[search.analysis.guesses[edit.key].grade - 1])
        for edit in problem.edits
        if word in edit.words and not edit.new
    ]
    for first, scores in problem.paths:
        if 0 <= word - first < scores.size:
            return scores.worth(()) - scores.worth({word - first}), ""
    if problem.loose:
        return problem.loose[word], ""
    return min(shares) if shares else (None, "")


def _constraints(word: int, rules: Sequence[Rule], problem: Problem) -> Iterator[str]:
    holding = [rule for rule in rules if rule.needs == (word,)]
    if pins := dict.fromkeys(rule.family for rule in holding if not rule.given):
        yield f"always stays ({', '.join(pins)})"
        return
    ties: dict[str, dict[str, None]] = {}
    for rule in holding:
        others = " and ".join(core(problem.words[other]) for other in rule.given)
        ties.setdefault(others, {})[rule.family] = None
    for others, families in list(ties.items())[:_NAMED_TIES]:
        yield f'stays with "{others}" ({", ".join(families)})'
