"""Why a text is shortened as it is: each word's cost and constraints, and the best wordings."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from subshrink.errors import ProfileError
from subshrink.profile import Profile
from subshrink.program.problem import Problem, Rule
from subshrink.results import GRADES
from subshrink.shortening import savings
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.cutting import Cutter
from subshrink.shortening.passages import find_passages, find_sentences
from subshrink.shortening.units import alternatives, unit_problem
from subshrink.text.document import Cue, Document
from subshrink.text.sentence import core
from subshrink.text.words import read_words
from subshrink.timing.slots import Overrides, make_slots

_NAMED_TIES = 3


@dataclass(frozen=True)
class WordReport:
    text: str
    cost: float | None  # its share of the cheapest cut that takes it; None if no cut may
    grade: str
    constraints: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    words: tuple[WordReport, ...]
    wordings: tuple[tuple[str, float], ...]  # the best first, with their costs
    is_limited: bool  # False: the text meets every limit as it is
    fits: bool


def explain(text: str, profile: Profile, count: int) -> Explanation:
    document = Document((Cue(0, 0, " ".join(text.split()), 1),), timed=False)
    (slot,) = slots = make_slots(document, read_words(document), profile, Overrides())
    passages = list(find_passages(find_sentences(slots, timed=False), {0}))
    if len(passages) != 1:
        raise ProfileError("explain takes a sentence or a few, of no more than 100 words in all.")
    analyst = Analyst(profile, Counter(core(word.text) for word in slot.words))
    (analysis,) = analyst.analyse([passages[0].sentences], profile.cut)
    cutter = Cutter(passages[0], analysis, {0})
    wanted = savings.length_savings(slot, profile) + savings.rate_savings(slot, profile)
    problem = unit_problem(cutter, {0: wanted}, profile, best_effort=False)
    found = cutter.shorten(problem)
    fits = bool(found and all(found.solution.met))
    if not fits:
        problem = unit_problem(cutter, {0: wanted}, profile, best_effort=True)
    rules = [
        rule.shifted(start)
        for sentence, start in zip(analysis.sentences, analysis.starts, strict=False)
        for rule in analyst.rules(sentence)
    ] + [rule for rule in problem.rules if rule.family == "protected"]
    words = tuple(
        WordReport(text, *_price(word, problem), tuple(_constraints(word, rules, problem)))
        for word, text in enumerate(problem.words)
    )
    wordings = tuple(alternatives(cutter, problem, slot.words, count))
    return Explanation(words, wordings, savings.is_pressing(wanted, profile), fits)


def _price(word: int, problem: Problem) -> tuple[float | None, str]:
    prices = [
        (edit.cost / len(edit.words), GRADES[edit.grade - 1])
        for edit in problem.edits
        if word in edit.words and not edit.rewrite
    ]
    for first, scores in problem.paths:
        if 0 <= word - first < scores.size:
            return scores.worth(()) - scores.worth({word - first}), ""
    if problem.loose and not prices:
        return problem.loose[word], "forced"
    return min(prices) if prices else (None, "")


def _constraints(word: int, rules: list[Rule], problem: Problem) -> Iterator[str]:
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
