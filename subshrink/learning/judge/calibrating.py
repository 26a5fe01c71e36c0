"""Fit the regressions that turn evidence and the network's reading into a calibrated risk."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from subshrink.learning.judge.examples import ACCEPTABLE, Graded
from subshrink.models import load_judge
from subshrink.models.neural.folder import opening
from subshrink.models.neural.judge import SHIPPED, PairReader, task_name
from subshrink.models.scorer import Evidence
from subshrink.profile import Profile
from subshrink.shortening.checking import WordingChecker
from subshrink.shortening.reading import Reader

_ENOUGH = 200  # held-out wordings of a task; with fewer, it keeps the shipped calibration
_MOST_SOURCES = 2500  # that the guess is fitted on, since each must be parsed
_RIDGE = 2.0

Weights = dict[str, float]

log = logging.getLogger(__name__)


def calibrate(folder: Path, graded: Sequence[Graded]) -> dict[str, Any]:
    """The "calibration" of `model.json`, for the network that was exported to `folder`.

    The guess learns from any wordings. How far to trust the network is learned from those that
    were held out, since it knows the others by heart.
    """
    with opening(SHIPPED, "judge") as shipped:
        calibration = shipped["calibration"]
    read = PairReader(folder)
    for written in (False, True):
        own = [wording for wording in graded if wording.comparison.written == written]
        held_out = [wording for wording in own if wording.is_held_out]
        if len(held_out) < _ENOUGH:
            log.info("%s: too few held-out wordings to calibrate on", task_name(written))
            continue
        checker = WordingChecker(
            Reader(Profile(task="message" if written else "subtitle"), {}), load_judge()
        )
        sample = _sample([wording for wording in own if not wording.is_held_out])
        evidence = [checker.findings(w.comparison).evidence for w in (*held_out, *sample)]
        guess = fit(evidence, [wording.share_below(ACCEPTABLE) for wording in (*held_out, *sample)])
        readings = [
            {**read(wording.comparison), "guess": _odds(guess, found)}
            for wording, found in zip(held_out, evidence, strict=False)
        ]
        trust = fit(readings, [wording.share_below(ACCEPTABLE) for wording in held_out])
        share = trust.pop("guess")
        risk = {name: share * weight for name, weight in guess.items()}
        risk |= trust | {"bias": risk["bias"] + trust["bias"]}
        calibration[task_name(written)] |= {"guess": _rounded(guess), "risk": _rounded(risk)}
        log.info("%s: calibrated on %d held-out wordings", task_name(written), len(held_out))
    return calibration


def fit(rows: Sequence[Evidence], wrong: Sequence[float]) -> Weights:
    """A ridge logistic regression: a weight for each name, and a "bias"."""
    names = sorted({name for row in rows for name in row})
    table = np.array([[1, *(row.get(name, 0) for name in names)] for row in rows], float)
    truth, ridge = np.array(wrong, float), np.array([0, *[_RIDGE] * len(names)])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        misfit = (np.logaddexp(0, odds) - truth * odds).sum() + ridge @ weights**2 / 2
        return misfit, table.T @ (expit(odds) - truth) + ridge * weights

    weights = minimize(loss, np.zeros(len(ridge)), jac=True, method="L-BFGS-B").x
    return dict(zip(("bias", *names), weights.tolist(), strict=True))


def _sample(graded: Sequence[Graded]) -> list[Graded]:
    sources = sorted({wording.comparison.before for wording in graded})
    chosen = set(random.Random(0).sample(sources, min(_MOST_SOURCES, len(sources))))
    return [wording for wording in graded if wording.comparison.before in chosen]


def _odds(weights: Weights, evidence: Evidence) -> float:
    return weights["bias"] + sum(weights[name] * amount for name, amount in evidence.items())


def _rounded(weights: Weights) -> Weights:
    return {name: round(weight, 4) for name, weight in weights.items()}
