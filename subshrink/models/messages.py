"""Which words of a message are courtesies, asides or secondary: a small linear model."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from subshrink.errors import ModelError
from subshrink.text.sentence import core

SHIPPED = Path(__file__).parent / "data" / "messages" / "model.json"
FORMAT = {"model": "messages", "version": 1}
SCALE = 100  # weights are stored as whole hundredths


def features(sentences: Sequence[Sequence[str]]) -> Iterator[dict[str, float]]:
    """For each word of a message: itself, its neighbours, its stretch and its sentence."""
    for number, words in enumerate(sentences):
        shapes = ["^", "^", *map(_shape, words), "$", "$"]
        place = "last" if number == len(sentences) - 1 and number else str(min(number, 2))
        ends = [n + 1 for n, word in enumerate(words) if not word[-1].isalnum()]
        for n in range(len(words)):
            start = max((end for end in ends if end <= n), default=0)
            stop = min((end for end in ends if end > n), default=len(words))
            a, b, word, c, d = shapes[n : n + 5]
            near = (
                f"={word}",
                f"<{b}",
                f">{c}",
                f"<{b} {word}",
                f">{word} {c}",
                f"<<{a}",
                f">>{d}",
            )
            opening = (f"opens {shapes[2]}", f"opens {shapes[2]} {shapes[3]}", f"sentence {place}")
            found = dict.fromkeys((*near, *opening, f"stretch {shapes[start + 2]}"), 1.0)
            for mark, run in (("before", range(start, n)), ("after", range(n + 1, stop))):
                found |= {f"{mark} {shapes[k + 2]}": len(run) ** -0.5 for k in run}
            found |= {f"with {shape}": len(words) ** -0.5 for shape in shapes[2:-2]}
            yield found


def _shape(word: str) -> str:
    text = core(word)
    if "." in text and text[:1].isalpha() and len(text) > len("a.m"):
        return "LINK"
    return "FIGURE" if any(map(str.isdigit, text)) else text


def word_grades(sentences: Sequence[Sequence[str]]) -> np.ndarray:
    """For each word of a message, the chances that it is to keep, free, light or real."""
    weights = _weights()
    odds = np.array(
        [
            sum((x * weights[name] for name, x in found.items() if name in weights), weights[""])
            for found in features(sentences)
        ]
    )
    chances = np.exp(odds - odds.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True)


@cache
def _weights() -> dict[str, np.ndarray]:
    try:
        model = json.loads(SHIPPED.read_text(encoding="utf-8"))
        if {key: model[key] for key in FORMAT} != FORMAT:
            raise ValueError(f"it does not say {json.dumps(FORMAT)}")
        return {name: np.array(row) / SCALE for name, row in model["weights"].items()}
    except (OSError, ValueError, LookupError) as error:
        raise ModelError(f"{SHIPPED}: cannot be loaded ({error}); reinstall subshrink.") from error
