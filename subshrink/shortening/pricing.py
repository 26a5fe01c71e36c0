"""Which of a model's spans a cut level allows, and what each costs."""

import math
from collections.abc import Mapping

from subshrink import prices
from subshrink.languages.english import lexicon
from subshrink.models.scorer import Span
from subshrink.text.sentence import Sentence

# Level: the dearest grade that it takes, and the greatest risk.
LEVELS = {"fillers": (1, 0.2), "light": (2, 0.15), "details": (3, 0.3)}
LEVELS["force"] = LEVELS["details"]  # what it adds are single words, under the caution rules
_UNPUNCTUATED = (2, 0.15)
DOUBT_OF_A_DETAIL = 0.15  # even the details that the encoder is sure of are wrong this often


_SWEAR_WORDS = lexicon.inflected("fuck shit damn goddamn hell bloody bastard bitch")


def risk_of(span: Span, dearest: int = 3) -> float:
    """The chance that a subtitler who may go to the `dearest` grade would not make this cut."""
    free, light, real = span.grades
    return max(0.0, 1 - sum((free, light, real * (1 - DOUBT_OF_A_DETAIL))[:dearest]))


def is_allowed(span: Span, level: str, punctuated: bool) -> bool:
    if level == "none":
        return False
    bounds = [LEVELS[level]] if punctuated else [LEVELS[level], _UNPUNCTUATED]
    return all(risk_of(span, dearest) <= risk for dearest, risk in bounds)


def grade_of(span: Span) -> int:
    return 1 + span.grades.index(max(span.grades))


def span_cost(span: Span, surcharges: list[float]) -> float:
    loss = sum(
        chance * loss for chance, loss in zip(span.grades, prices.WORD_BY_GRADE, strict=True)
    )
    loss += risk_of(span) * prices.WORD_IF_WRONG
    return (
        prices.EACH_CUT + loss * (span.stop - span.start) + sum(surcharges[span.start : span.stop])
    )


def word_surcharges(sentence: Sentence, counts: Mapping[str, int]) -> list[float]:
    """A noun that the document keeps coming back to is its topic; and swearing goes last."""
    nouns = {token.word for token in sentence.content if token.is_noun}
    return [
        prices.SWEAR_WORD * (text in _SWEAR_WORDS)
        + prices.TOPICAL_WORD * (word in nouns) * min(1.0, math.log10(max(1, counts.get(text, 0))))
        for word, text in enumerate(sentence.cores)
    ]
