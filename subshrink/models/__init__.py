"""The scorers and the judge, each behind a protocol, and their trained data."""

from functools import lru_cache
from pathlib import Path

from subshrink.memo import one_at_a_time
from subshrink.models.scorer import Judge, Scorer


@one_at_a_time
@lru_cache(maxsize=8)
def load_scorer(name: str, path: Path | None = None, task: str = "subtitle") -> Scorer:
    """The shipped model of that name, or the user's own at `path`; loaded once a process."""
    if name == "neural":
        from subshrink.models.neural.spans import NeuralScorer

        return NeuralScorer(path, task)
    from subshrink.models.published.loading import load_published

    return load_published(name, path)


@lru_cache(maxsize=4)
def load_judge(path: Path | None = None) -> Judge:
    """The shipped judge, or the user's own at `path`; loaded once a process."""
    from subshrink.models.neural.judge import NeuralJudge

    return NeuralJudge(path)
