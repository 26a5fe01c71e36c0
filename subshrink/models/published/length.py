"""The Adjustable Rate Compressor's guess at a good length."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from subshrink.models.published.model_file import open_model, shipped


@dataclass(frozen=True)
class LengthFit:
    """The share of words kept, as a straight line over the sentence's length."""

    intercept: float
    slope: float
    longest: int  # the line is level past this length, where it would start to predict fewer words

    def predict(self, words: int) -> int:
        rate = self.intercept + self.slope * min(words, self.longest)
        return min(words, max(1, round(rate * words)))


@cache
def load_length_fit(path: Path | None) -> LengthFit:
    """Read the length fit of the shipped arc model, or of an arc or mcd file."""
    with open_model(path or shipped("arc"), "arc", "mcd") as (header, _):
        fit = header["length"]
        return LengthFit(float(fit["intercept"]), float(fit["slope"]), int(fit["longest"]))
