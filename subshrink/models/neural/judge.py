"""The judge: the calibrated chance that a shorter wording is wrong."""

import math
from functools import lru_cache
from pathlib import Path
from typing import Any

from subshrink.memo import Memo, one_at_a_time
from subshrink.models.neural.folder import SHIPPED_MODELS, load_encoder, opening
from subshrink.models.neural.judge_input import PairEncoder
from subshrink.models.scorer import Comparison, Evidence, RiskLimits

SHIPPED = SHIPPED_MODELS / "judge"
READINGS = ("read_wrong", "read_lossy")  # the network's two log-odds, as evidence


class NeuralJudge:
    """A cross-encoder, and logistic regressions that weigh it together with cheaper evidence.

    The network loads when it is first needed, which at the light levels is never.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or SHIPPED
        with opening(self._folder, "judge") as manifest:
            calibration = manifest["calibration"]
            self._limits = {task: RiskLimits(**own["limits"]) for task, own in calibration.items()}
            self._guessing = {task: dict(own["guess"]) for task, own in calibration.items()}
            self._judging = {
                task: _with_margin(own["risk"], own["margin"]) for task, own in calibration.items()
            }
        self._known: Memo[Comparison, Evidence] = Memo(20_000)

    def limits(self, written: bool) -> RiskLimits:
        """The risks that the cut levels may take."""
        return self._limits[task_name(written)]

    def guess(self, evidence: Evidence, written: bool) -> float:
        """The risk by the evidence alone, without reading the wording."""
        return _chance(self._guessing[task_name(written)], evidence)

    def risk(self, evidence: Evidence, comparison: Comparison) -> float:
        """The risk once the wording is read."""
        reading = self._known.get(comparison) or self._known.put(comparison, self._read(comparison))
        return _chance(self._judging[task_name(comparison.written)], {**evidence, **reading})

    def _read(self, comparison: Comparison) -> Evidence:
        return _reader(self._folder)(comparison)


@one_at_a_time
@lru_cache(maxsize=4)
def _reader(folder: Path) -> "PairReader":
    with opening(folder, "judge"):
        return PairReader(folder)


class PairReader:
    """The network alone: gives its two log-odds on a comparison."""

    def __init__(self, folder: Path) -> None:
        tokenizer, self._session = load_encoder(folder)
        self._pairs = PairEncoder(tokenizer)

    def __call__(self, comparison: Comparison) -> Evidence:
        import numpy as np

        pieces, parts = self._pairs.encode(comparison)
        feed: dict[str, Any] = {"pieces": pieces, "parts": parts}
        (odds,) = self._session.run(None, {k: np.array(v, np.int64) for k, v in feed.items()})
        return dict(zip(READINGS, odds.tolist(), strict=True))


def task_name(written: bool) -> str:
    """The key of a task's calibration in `model.json`."""
    return "written" if written else "spoken"


def _with_margin(weights: dict[str, float], margin: float) -> dict[str, float]:
    """The weights with `margin` added to the log-odds of all but a rephrasing.

    A search takes the wordings that the judge happens to underrate, so in use they are wrong more
    often than wordings drawn at random. No search of ours finds a rephrasing.
    """
    rephrased = weights.get("rephrased", 0.0) - margin
    return weights | {"bias": weights["bias"] + margin, "rephrased": rephrased}


def _chance(weights: dict[str, float], evidence: Evidence) -> float:
    odds = weights["bias"] + sum(weights.get(name, 0.0) * x for name, x in evidence.items())
    return 1 / (1 + math.exp(-max(-30.0, odds)))
