"""Parse and score the sentences of many passages at once, and find the rules on each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from subshrink.languages.detecting import is_english
from subshrink.languages.english.parser import parse
from subshrink.languages.english.rules.constraints import guard_rules, rules_for
from subshrink.languages.english.rules.guards.facts import is_message
from subshrink.models import load_scorer
from subshrink.models.scorer import Scorer, Scores
from subshrink.profile import Profile
from subshrink.program.problem import Rule
from subshrink.shortening.evidence import Witness, WordGrades
from subshrink.shortening.passages import RawSentence
from subshrink.text.sentence import Sentence


class Reader:
    """Reads one document with the profile's model, or with the `scorer` that it is given.

    `counts` holds how often the document says each word.
    """

    def __init__(
        self, profile: Profile, counts: Mapping[str, int], scorer: Scorer | None = None
    ) -> None:
        self.profile, self.counts, self._scorer = profile, counts, scorer
        self.is_written = profile.task != "subtitle"

    def read(self, passages: Sequence[Sequence[RawSentence]]) -> list[tuple[Witness, Scores]]:
        """For each sentence of each passage, the evidence on it and the model's scores."""
        raws = [(raw, not place) for passage in passages for place, raw in enumerate(passage)]
        if not raws:
            return []
        sentences = [
            replace(
                parsed,
                punctuated=raw.punctuated,
                follows_question=raw.follows_question,
                repeats=raw.repeats,
                opens_passage=is_first,
                written=self.is_written,
            )
            for parsed, (raw, is_first) in zip(
                parse([r.normal for r, _ in raws]), raws, strict=True
            )
        ]
        profile = self.profile
        scorer = self._scorer or load_scorer(profile.model, profile.model_path, profile.task)
        graded = scores = scorer.score(sentences, self.counts)
        if scores[0].spans is None and profile.guards:  # the judge's evidence needs spans
            graded = load_scorer("neural").score(sentences, self.counts)
        worths = self._message_grades(sentences, map(len, passages))
        return [
            (Witness(sentence, spans, self._rules(sentence), worth), own)
            for sentence, spans, worth, own in zip(sentences, graded, worths, scores, strict=True)
        ]

    def _message_grades(
        self, sentences: Sequence[Sentence], counts: Iterable[int]
    ) -> Iterator[WordGrades]:
        """For each sentence, what the model of messages makes of its words; nothing for others."""
        rest = iter(sentences)
        for count in counts:
            own = list(islice(rest, count))
            if not (self.profile.task == "message" and is_message(own)):
                yield from [()] * count
                continue
            from subshrink.models.messages import word_grades

            grades = iter(word_grades([sentence.words for sentence in own]).tolist())
            yield from (list(islice(grades, len(sentence.words))) for sentence in own)

    def _rules(self, sentence: Sentence) -> list[Rule]:
        profile = self.profile
        if profile.language != "en" and not is_english(sentence.words):
            return [Rule("language", (), (word,)) for word in range(len(sentence.words))]
        rules = rules_for(sentence, profile.constraints, literal=profile.literal)
        return rules + guard_rules(sentence) if profile.guards else rules
