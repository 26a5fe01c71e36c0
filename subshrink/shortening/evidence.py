"""What the span model and the parser say about a wording, which the judge weighs with its own."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from subshrink.languages.english import deletions
from subshrink.models.scorer import Evidence, Scores
from subshrink.program.problem import Rule
from subshrink.text.sentence import Sentence

_LEAST_CHANCE = 0.01  # of a run that the span model did not offer


class Witness:
    """One sentence, ready to say what speaks for or against the loss of some of its words."""

    def __init__(self, sentence: Sentence, scores: Scores, rules: Sequence[Rule]) -> None:
        self.message_grades = scores.message_grades
        self.sentence, self.rules, self._scores = sentence, rules, scores
        self._spans = {range(span.start, span.stop): span for span in scores.spans or ()}
        self._needing: dict[int, list[Rule]] = defaultdict(list)
        for rule in rules:
            if rule.needs:
                self._needing[rule.needs[0]].append(rule)
        self._openings = {*deletions.unsaid_openings(sentence), *deletions.lead_ins(sentence)}
        self._phrases = set(deletions.phrases(sentence))
        self._stretches = set(deletions.stretches(sentence))

    @property
    def stands_alone(self) -> bool:
        """Whether it can go whole without changing what the sentences round it claim."""
        return self.sentence.written or deletions.is_full_clause(self.sentence)

    def grades(self, run: range) -> Sequence[float]:
        """How far cutting this run is free, light or real. In a message, to keep counts as real."""
        if own := self.message_grades[run.start : run.stop]:
            keep, free, light, real = map(sum, zip(*own, strict=True))
            return free, light, real + keep
        return self._spans[run].grades if run in self._spans else (0, 0, 1)

    def message_chance(self, run: range, grade: int) -> float:
        """The mean chance of a grade (0 keep, 1 free) for these words; 0 outside a message."""
        return sum(own[grade] for own in self.message_grades[run.start : run.stop]) / len(run)

    def broken(self, dropped: Collection[int]) -> list[Rule]:
        """The rules that the loss of these words breaks."""
        rules = (rule for word in sorted(dropped) for rule in self._needing.get(word, ()))
        return [rule for rule in rules if not rule.holds(dropped)]

    def evidence(self, dropped: Collection[int]) -> Counter[str]:
        """Named facts about the loss of these words, which add up over sentences."""
        sentence, found = self.sentence, Counter[str]()
        is_whole = len(dropped) == len(sentence.words)
        for run in runs_of(dropped):
            found.update(self._of_run(run, is_whole))
        families = {rule.family for rule in self.broken(dropped)}
        prefix = "sentence_with_" if is_whole else "breaks_"
        found.update(dict.fromkeys((prefix + family for family in families), 1))
        return found

    def _of_run(self, run: range, is_whole: bool) -> Evidence:
        sentence, span = self.sentence, self._spans.get(run)
        chance = min(1 - _LEAST_CHANCE, max(_LEAST_CHANCE, sum(span.grades) if span else 0.0))
        surprises = (self._scores.drop or ())[run.start : run.stop] or (0.0,)
        keeps = (self._scores.keep or ())[run.start : run.stop] or (0.0,)
        return {
            "cuts": 1,
            "span_doubt": -math.log(chance),
            "span_miss": 1 - chance,
            "span_detail": span.grades[2] if span else 0.0,
            "span_unknown": span is None and not is_whole,
            "word_doubt": max(surprises),
            "mean_word_doubt": sum(surprises) / len(surprises),
            "news_keeps": sum(keeps) / len(keeps),
            "length": math.log(len(run)),
            "share": 0.0 if is_whole else len(run) / len(sentence.words),
            "sentence": is_whole,
            "repeat": is_whole and sentence.repeats,
            "sentence_doubt": is_whole * -math.log(chance),
            "question": is_whole and sentence.words[-1].endswith("?"),
            "answer": sentence.follows_question and run.start == 0,
            "unsaid_opening": run in self._openings,
            "phrase": run in self._phrases,
            "stretch": run in self._stretches and not is_whole,
            "opens": run.start == 0 and not is_whole,
            "closes": run.stop == len(sentence.words) and not is_whole,
        } | self._of_message(run)

    def _of_message(self, run: range) -> dict[str, float]:
        keeps = [grades[0] for grades in self.message_grades]
        if not keeps:
            return {}
        inside = keeps[run.start : run.stop]
        beside = [keeps[word] for word in (run.start - 1, run.stop) if 0 <= word < len(keeps)]
        return {
            "message": 1,
            "message_keeps": sum(inside) / len(inside),
            "message_keeps_most": max(inside),
            "message_part_cut": 1 - min(beside, default=1),  # half a courtesy is left standing
        }


def runs_of(words: Collection[int]) -> Iterator[range]:
    """The words, as runs of neighbours."""
    for _, group in groupby(enumerate(sorted(words)), lambda pair: pair[1] - pair[0]):
        run = [word for _, word in group]
        yield range(run[0], run[-1] + 1)


def gather(
    witnesses: Sequence[Witness], starts: Sequence[int], dropped: Collection[int], replaced: int
) -> Evidence:
    """The evidence on a passage that loses the `dropped` words and has `replaced` replacements."""
    found: dict[str, float] = defaultdict(float, replacements=replaced)
    for witness, start, stop in zip(witnesses, starts, starts[1:], strict=False):
        if own := {word - start for word in dropped if start <= word < stop}:
            for name, amount in witness.evidence(own).items():
                found[name] += amount
    found["no_cut"] = not dropped
    return found
