"""The models of the two papers: lm, sig, mcd and arc."""

from pathlib import Path

from subshrink.errors import ProfileError
from subshrink.models.scorer import Scorer

PUBLISHED = ("lm", "sig", "mcd", "arc")


def load_published(name: str, path: Path | None) -> Scorer:
    """The shipped model, or that at `path`. For lm and sig, any ARPA or KenLM file will do."""
    if name == "lm":
        from subshrink.models.published.language_model import (
            LanguageModelScorer,
            load_language_model,
        )

        return LanguageModelScorer(load_language_model(path))
    if name == "sig":
        from subshrink.models.published.significance import load_significance

        return load_significance(path)
    if name in ("mcd", "arc"):
        from subshrink.models.published.discriminative import load_discriminative

        return load_discriminative(name, path)
    raise ProfileError(f"unknown model {name!r}: choose from {', '.join(PUBLISHED)}")


def predicted_length(words: int, path: Path | None = None) -> int:
    """How many of a sentence's words to keep, by the shipped arc model or an arc or mcd file."""
    from subshrink.models.published.length import load_length_fit

    return load_length_fit(path).predict(words)
