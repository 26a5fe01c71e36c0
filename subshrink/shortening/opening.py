"""Open a search for each slot that is to be shortened, and check neighbours' wordings together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from subshrink.program.problem import Solution
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.passages import Passage, find_passages, find_sentences
from subshrink.shortening.searching import Candidate, WordingSearch
from subshrink.shortening.spelling import spell
from subshrink.timing.slots import Slot

_BATCH = 256  # passages analysed at a time
_WITHIN_SIGHT = 10  # words between two cues' edits, beyond which the judge reads each alone

Chosen = tuple[WordingSearch, Candidate]


def open_searches(
    analyst: Analyst, slots: Sequence[Slot], wanted: Collection[int], timed: bool, level: str
) -> Iterator[tuple[int, list[WordingSearch]]]:
    """Each wanted slot that has speech, with its search; a very long one has one for each part."""
    passages = list(find_passages(find_sentences(slots, timed), wanted))
    parts: dict[int, list[Passage]] = defaultdict(list)
    for passage in passages:
        for index in filter(wanted.__contains__, passage.places):
            parts[index].append(passage)
    opened: dict[int, list[WordingSearch]] = defaultdict(list)
    for start in range(0, len(passages), _BATCH):
        batch = passages[start : start + _BATCH]
        analyses = analyst.analyse([passage.sentences for passage in batch], level)
        for passage, analysis in zip(batch, analyses, strict=True):
            for index in filter(wanted.__contains__, passage.places):
                place = passage.places[index]
                is_whole = len(parts[index]) == 1
                words = slots[index].words if is_whole else passage.words[place.start : place.stop]
                opened[index].append(WordingSearch(analyst, passage, analysis, place, words, level))
                if len(opened[index]) == len(parts[index]):
                    yield index, opened.pop(index)


def clash(earlier: Chosen, later: Chosen) -> bool:
    """Whether two cues' wordings, each sound by itself, spoil a sentence that they share."""
    (search, one), (following, other) = earlier, later
    if search.passage is not following.passage:
        return False
    if search.sentences_of(search.place).stop <= following.place.start:
        return False
    dropped = one.solution.dropped | other.solution.dropped
    edits = (*one.solution.edits, *other.solution.edits)
    middle = following.place.start
    if spell(search.analysis, dropped, edits) != (*one.texts[:middle], *other.texts[middle:]):
        return True
    if not all(rule.holds(dropped, edits) for rule in search.analysis.problem.rules if rule.needs):
        return True
    apart = min(other.solution.dropped, default=2 * middle + _WITHIN_SIGHT) - max(
        one.solution.dropped, default=-_WITHIN_SIGHT
    )
    if apart > _WITHIN_SIGHT:
        return False
    both = range(search.place.start, following.place.stop)
    risk, passes = search.verdict(Solution(dropped, edits, (), 0.0), both)
    return not passes and risk > search.risk(one) + following.risk(other) + search.limits.relief
