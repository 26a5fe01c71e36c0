"""The default scorer: a small encoder that grades every short span of words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from subshrink.memo import Memo
from subshrink.models.neural.encoder_input import LONGEST_INPUT, WordEncoder
from subshrink.models.neural.folder import SHIPPED_MODELS, load_encoder, opening
from subshrink.models.scorer import Scores, Span
from subshrink.text.sentence import Sentence

SHIPPED = SHIPPED_MODELS / "neural"
LEAST_CHANCE = 0.02  # a span that is less likely to go is not worth the judge's time
_LINE_WORDS = 28  # short sentences are read together, as in the lines it was trained on
_TINY = 1e-4

# What a folder gets whose model.json has no "calibration".
CALIBRATION = {
    "fillers": 0.8,  # the least chance that a span is free, for `--cut fillers`
    "light": 0.85,  # the least chance that it is free or light, for `--cut light`
    "words_say": 0.4,  # the weight of the word head against the span head, in a geometric mean
}

Beliefs = tuple[np.ndarray, np.ndarray, np.ndarray]  # word grades, span grades, log-odds to keep


class NeuralScorer:
    """Scores sentences with the trained encoder.

    The "summary" task prices single words as news editors cut them; the others grade spans.
    """

    def __init__(self, folder: Path | None = None, task: str = "subtitle") -> None:
        folder, self._task = folder or SHIPPED, task
        with opening(folder, "neural") as manifest:
            stated = CALIBRATION | manifest.get("calibration", {})
            self._calibration = {key: float(stated[key]) for key in CALIBRATION}
            tokenizer, self._session = load_encoder(folder)
            self._encoder = WordEncoder(tokenizer)
        self._known: Memo[tuple[tuple[str, ...], bool], Beliefs] = Memo()

    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        scores = []
        for line in _lines(sentences, _LINE_WORDS if self._task != "summary" else 0):
            words = tuple(word for sentence in line for word in sentence.words)
            beliefs = self._read(words, line[0].in_message)
            stops = accumulate(len(sentence.words) for sentence in line)
            for sentence, stop in zip(line, stops, strict=True):
                own = slice(stop - len(sentence.words), stop)
                scores.append(self._scores(sentence, *(belief[own] for belief in beliefs)))
        return scores

    def _read(self, words: tuple[str, ...], is_message: bool) -> list[np.ndarray]:
        """The encoder's beliefs about the words, read in equal parts if they are too many."""
        step = -(-len(words) // -(-len(words) // LONGEST_INPUT))
        parts = [self._infer(words[n : n + step], is_message) for n in range(0, len(words), step)]
        return [np.concatenate(belief) for belief in zip(*parts, strict=True)]

    def _infer(self, words: tuple[str, ...], is_message: bool) -> Beliefs:
        if known := self._known.get((words, is_message)):
            return known
        encoded = self._encoder.encode(words, is_message)._asdict()
        feed = {i.name: np.array(encoded[i.name], np.int64) for i in self._session.get_inputs()}
        grades, spans, keep = self._session.run(None, feed)
        seconded = _seconded(spans, grades, self._calibration["words_say"])
        return self._known.put((words, is_message), (grades, seconded, keep))

    def _scores(
        self, sentence: Sentence, grades: np.ndarray, spans: np.ndarray, keep: np.ndarray
    ) -> Scores:
        if self._task == "summary":
            return Scores(drop=tuple(keep.tolist()))
        likely = (spans[..., 1:].sum(-1) >= LEAST_CHANCE) & ~_overruns(spans)
        found = tuple(
            self._span(start, start + extra + 1, *spans[start, extra, 1:].tolist())
            for start, extra in np.argwhere(likely).tolist()
        )
        surprise = -np.log(1 - grades[:, 0] + _TINY)
        return Scores(
            spans=found,
            drop=tuple(surprise.tolist()),
            keep=tuple(keep.tolist()),
            message_grades=grades.tolist() if sentence.in_message else (),
        )

    def _span(self, start: int, stop: int, free: float, light: float, real: float) -> Span:
        sure = {"fillers": free, "light": free + light}
        level = next((name for name in sure if sure[name] >= self._calibration[name]), "")
        return Span(start, stop, (free, light, real), level)


def _seconded(spans: np.ndarray, grades: np.ndarray, weight: float) -> np.ndarray:
    """Move each span's chance of going toward that of its least deletable word."""
    lengths = spans.shape[1]
    words = np.pad(1 - grades[:, 0], (0, lengths - 1)).clip(0)  # past the end nothing can go
    weakest = np.minimum.accumulate(sliding_window_view(words, lengths), axis=1)
    chances = spans[..., 1:].sum(-1) + _TINY
    return spans * ((weakest / chances) ** weight)[..., None]


def _overruns(spans: np.ndarray) -> np.ndarray:
    count, lengths = spans.shape[:2]
    return np.arange(count)[:, None] + np.arange(lengths) >= count


def _lines(sentences: Sequence[Sentence], most_words: int) -> Iterator[list[Sentence]]:
    line: list[Sentence] = []
    for sentence in sentences:
        most = LONGEST_INPUT if sentence.in_message else most_words  # a message is read whole
        is_full = sum(len(other.words) for other in (*line, sentence)) > most
        if line and (is_full or sentence.opens_passage):
            yield line
            line = []
        line.append(sentence)
    if line:
        yield line
