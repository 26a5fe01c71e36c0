"""Parse and score the sentences of many passages at once, and find the rules on each."""

from collections.abc import Iterator, Mapping, Sequence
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
from subshrink.shortening.evidence import Witness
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
        if not any(passages):
            return []
        parsed = iter(parse([raw.normal for passage in passages for raw in passage]))
        sentences = [
            sentence
            for passage in passages
            for sentence in self._in_setting(list(islice(parsed, len(passage))), passage)
        ]
        profile = self.profile
        scorer = self._scorer or load_scorer(profile.model, profile.model_path, profile.task)
        graded = scores = scorer.score(sentences, self.counts)
        if scores[0].spans is None and profile.guards:  # the judge's evidence needs spans
            graded = load_scorer("neural").score(sentences, self.counts)
        return [
            (Witness(sentence, spans, self._rules(sentence)), own)
            for sentence, spans, own in zip(sentences, graded, scores, strict=True)
        ]

    def _in_setting(
        self, parsed: Sequence[Sentence], passage: Sequence[RawSentence]
    ) -> Iterator[Sentence]:
        in_message = self.profile.task == "message" and is_message(parsed)
        for place, (sentence, raw) in enumerate(zip(parsed, passage, strict=True)):
            yield replace(
                sentence,
                punctuated=raw.punctuated,
                follows_question=raw.follows_question,
                repeats=raw.repeats,
                opens_passage=not place,
                written=self.is_written,
                in_message=in_message,
            )

    def _rules(self, sentence: Sentence) -> list[Rule]:
        profile = self.profile
        if profile.language != "en" and not is_english(sentence.words):
            return [Rule("language", (), (word,)) for word in range(len(sentence.words))]
        rules = rules_for(sentence, profile.constraints, literal=profile.literal)
        return rules + guard_rules(sentence) if profile.guards else rules
