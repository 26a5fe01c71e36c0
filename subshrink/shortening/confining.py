"""Narrow a passage's problem to one slot: its own edits, and the rules that only a slot has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink.languages.english.padding import find_disfluencies
from subshrink.program.problem import Edit, Problem, Rule
from subshrink.shortening.analysis import Analysis
from subshrink.text.words import Word

_SURELY_A_COURTESY = 0.7  # by the span model, for every word


def confined(analysis: Analysis, words: Sequence[Word], place: range, sure: float) -> Problem:
    """The problem in which only the `words` in `place` may change.

    A hesitation that a cut with a risk below `sure` can take must go with any other edit.
    """
    fixed = {word for word in place if words[word].kept or _is_a_piece(words, word)}
    own = (*_something_stays(words, place), *(Rule("neighbour", (), (w,)) for w in sorted(fixed)))
    free = set(place) - fixed
    edits = tuple(edit for edit in analysis.problem.edits if _is_own(edit, words, free, own))
    safe = [edit for edit in edits if not edit.new and analysis.guesses[edit.key].risk < sure]
    first = (*_stumbles_go(words, place, safe), *_courtesies_go(analysis, edits if sure else ()))
    rules = (rule for rule in analysis.problem.rules if _may_bind(rule, place))
    return replace(analysis.problem, edits=edits, rules=(*rules, *own, *first))


def _may_bind(rule: Rule, place: range) -> bool:
    """Words outside the place stay, which settles the rules that need one of them."""
    if rule.needs:
        return all(word in place for word in rule.needs)
    return any(word in place for word in rule.given)


def _is_a_piece(words: Sequence[Word], place: int) -> bool:
    """A recogniser may break a word in two, as "whist" and "ling"."""
    return any(not word.spaced and not word.after_mark for word in words[place : place + 2])


def _is_own(edit: Edit, words: Sequence[Word], free: set[int], rules: Sequence[Rule]) -> bool:
    if not all(word in free for word, _ in edit.forms):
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


def _courtesies_go(analysis: Analysis, edits: Sequence[Edit]) -> Iterator[Rule]:
    """No message loses a detail and keeps its "Happy reading!"."""
    whole = {edit.start for edit in edits if edit.is_whole}
    for witness, start in zip(analysis.witnesses, analysis.starts, strict=False):
        frees = [grades[1] for grades in witness.message_grades]
        if frees and min(frees) > _SURELY_A_COURTESY and start in whole:
            yield Rule("courtesy", (start,), ())


def _stumbles_go(words: Sequence[Word], place: range, safe: Sequence[Edit]) -> Iterator[Rule]:
    """No subtitler cuts a real word and leaves an "um"."""
    for run, _ in find_disfluencies([words[word].text for word in place]) if safe else ():
        first, last = place[run.start], place[run[-1]]
        if any(first in edit.words and last in edit.words for edit in safe):
            yield Rule("stumble", (first,), ())
