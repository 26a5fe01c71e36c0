"""The mcd and arc models: a trained weight for each feature of a compression."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from subshrink.models.published.feature_hashing import SLOTS
from subshrink.models.published.features import Features
from subshrink.models.published.length import LengthFit
from subshrink.models.published.model_file import open_model, shipped, write_model
from subshrink.models.scorer import Scores
from subshrink.text.sentence import Sentence


@dataclass(frozen=True, eq=False)
class DiscriminativeScorer:
    """Scores a compression by the summed weights of its features."""

    kind: str
    weights: np.ndarray

    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        features = (Features(sentence, structural=self.kind == "arc") for sentence in sentences)
        return [Scores(path=each.paths(self.weights)) for each in features]

    def save(self, path: Path, length: LengthFit, training: Mapping[str, Any]) -> None:
        small = self.weights.astype(np.float16)
        used = np.flatnonzero(small)
        arrays: dict[str, np.ndarray] = {"slots": used.astype(np.int32), "weights": small[used]}
        write_model(path, self.kind, {"length": asdict(length), "training": training}, arrays)


def load_discriminative(kind: str, path: Path | None) -> DiscriminativeScorer:
    """Load the shipped mcd or arc model, or that at `path`."""
    weights = np.zeros(SLOTS, dtype=np.float32)
    with open_model(path or shipped(kind), kind) as (_, arrays):
        weights[arrays["slots"]] = np.asarray_chkfinite(arrays["weights"])
    return DiscriminativeScorer(kind, weights)
