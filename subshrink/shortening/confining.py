"""Narrow a passage's problem to one slot: its own edits, and the rules that only a slot has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink.languages.english.padding import find_disfluencies
from subshrink.program.problem import Edit, Problem, Rule
from subshrink.shortening.analysis import Analysis
from subshrink.text.words import Word


def confined(analysis: Analysis, words: Sequence[Word], place: range, sure: float) -> Problem:
    """The problem in which only the `words` in `place` may change.

    A hesitation that a cut with a risk below `sure` can take must go with any other edit.
    """
    kept = (Rule("neighbour", (), (word,)) for word in place if words[word].kept)
    own = (*_something_stays(words, place), *kept)
    edits = tuple(edit for edit in analysis.problem.edits if _is_own(edit, words, place, own))
    safe = [edit for edit in edits if not edit.new and analysis.guesses[edit.key].risk < sure]
    rules = (rule for rule in analysis.problem.rules if _may_bind(rule, place))
    return replace(
        analysis.problem, edits=edits, rules=(*rules, *own, *_stumbles_go(words, place, safe))
    )


def _may_bind(rule: Rule, place: range) -> bool:
    """Words outside the place stay, which settles the rules that need one of them."""
    if rule.needs:
        return all(word in place for word in rule.needs)
    return any(word in place for word in rule.given)


def _is_own(edit: Edit, words: Sequence[Word], place: range, rules: Sequence[Rule]) -> bool:
    if not all(word in place and not words[word].kept for word, _ in edit.forms):
        return False
    if not edit.new:
        return all(rule.holds(edit.words) for rule in rules)
    return all(
        a.cue == b.cue and not b.after_mark for a, b in pairwise(words[edit.start : edit.stop])
    )


def _something_stays(words: Sequence[Word], place: range) -> Iterator[Rule]:
    """No cue is emptied, and no speaker's turn in it."""
    starts = [word for word in place if word == place.start or words[word].after_mark]
    for start, stop in pairwise((*starts, place.stop)):
        spoken = tuple(range(start, stop))
        lettered = tuple(word for word in spoken if any(map(str.isalnum, words[word].text)))
        yield Rule("not-empty", (), lettered or spoken)


def _stumbles_go(words: Sequence[Word], place: range, safe: Sequence[Edit]) -> Iterator[Rule]:
    """No subtitler cuts a real word and leaves an "um"."""
    for run, _ in find_disfluencies([words[word].text for word in place]) if safe else ():
        first, last = place[run.start], place[run[-1]]
        if any(first in edit.words and last in edit.words for edit in safe):
            yield Rule("stumble", (first,), ())
