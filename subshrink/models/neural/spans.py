"""The default scorer: a small encoder that grades every short span of words."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from subshrink.errors import ModelError
from subshrink.memo import Memo
from subshrink.models.neural.encoder_input import LONGEST_INPUT, WordEncoder
from subshrink.models.neural.folder import ENCODER_FILE, FORMAT, MANIFEST_FILE, TOKENIZER_FILE
from subshrink.models.scorer import Scores, Span
from subshrink.text.sentence import Sentence

SHIPPED = Path(__file__).parents[1] / "data" / "neural"
_LEAST_CHANCE = 0.2  # no cut level takes a span less likely than this
_LINE_WORDS = 28  # short sentences are read together, as in the lines it was trained on
_WORDS_SAY = 0.4  # the weight of the word head against the span head, in a geometric mean
_TINY = 1e-4

Beliefs = tuple[np.ndarray, np.ndarray, np.ndarray]  # word grades, span grades, log-odds to keep


class NeuralScorer:
    """The "subtitle" task grades spans; "summary" prices single words as news editors cut them."""

    def __init__(self, folder: Path | None = None, task: str = "subtitle") -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder, self._task = folder or SHIPPED, task
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            manifest = json.loads((folder / MANIFEST_FILE).read_text(encoding="utf-8"))
            if {key: manifest.get(key) for key in FORMAT} != FORMAT:
                raise ValueError(f"{MANIFEST_FILE} does not say {json.dumps(FORMAT)}")
            self._encoder = WordEncoder(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
            self._session = onnxruntime.InferenceSession(
                str(folder / ENCODER_FILE),
                options,
                providers=["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # its CPU kernel is the slower way
            )
        except Exception as error:  # neither library's errors share a narrower base
            reason = str(error).partition("\n")[0]
            raise ModelError(
                f"{folder}: not a neural model that this version can load ({reason}). "
                "Name a folder written by 'subshrink train neural', or reinstall subshrink."
            ) from error
        self._known: Memo[tuple[str, ...], Beliefs] = Memo()

    def score(self, sentences: Sequence[Sentence], counts: Mapping[str, int]) -> list[Scores]:
        scores = []
        for line in _lines(sentences, _LINE_WORDS if self._task == "subtitle" else 0):
            words = tuple(word for sentence in line for word in sentence.words)
            beliefs = self._read(words)
            stops = accumulate(len(sentence.words) for sentence in line)
            for sentence, stop in zip(line, stops, strict=True):
                own = slice(stop - len(sentence.words), stop)
                scores.append(self._scores(*(belief[own] for belief in beliefs)))
        return scores

    def _read(self, words: tuple[str, ...]) -> list[np.ndarray]:
        """A sentence too long for the encoder is read in equal parts."""
        step = -(-len(words) // -(-len(words) // LONGEST_INPUT))
        parts = [self._infer(words[start : start + step]) for start in range(0, len(words), step)]
        return [np.concatenate(belief) for belief in zip(*parts, strict=True)]

    def _infer(self, words: tuple[str, ...]) -> Beliefs:
        if known := self._known.get(words):
            return known
        encoded = self._encoder.encode(words)._asdict()
        feed = {i.name: np.array(encoded[i.name], np.int64) for i in self._session.get_inputs()}
        grades, spans, keep = self._session.run(None, feed)
        return self._known.put(words, (grades, _seconded(spans, grades), keep))

    def _scores(self, grades: np.ndarray, spans: np.ndarray, keep: np.ndarray) -> Scores:
        if self._task == "summary":
            return Scores(drop=tuple(keep.tolist()))
        likely = (spans[..., 1:].sum(-1) >= _LEAST_CHANCE) & ~_overruns(spans)
        found = tuple(
            Span(start, start + extra + 1, tuple(spans[start, extra, 1:].tolist()))
            for start, extra in np.argwhere(likely).tolist()
        )
        surprise = -np.log(1 - grades[:, 0] + _TINY) + np.logaddexp(0, keep)
        return Scores(spans=found, drop=tuple(surprise.tolist()))


def _seconded(spans: np.ndarray, grades: np.ndarray) -> np.ndarray:
    """Move each span's chance of going toward that of its least deletable word."""
    lengths = spans.shape[1]
    words = np.pad(1 - grades[:, 0], (0, lengths - 1)).clip(0)  # past the end nothing can go
    weakest = np.minimum.accumulate(sliding_window_view(words, lengths), axis=1)
    chances = spans[..., 1:].sum(-1) + _TINY
    return spans * ((weakest / chances) ** _WORDS_SAY)[..., None]


def _overruns(spans: np.ndarray) -> np.ndarray:
    count, lengths = spans.shape[:2]
    return np.arange(count)[:, None] + np.arange(lengths) >= count


def _lines(sentences: Sequence[Sentence], most_words: int) -> Iterator[list[Sentence]]:
    line: list[Sentence] = []
    for sentence in sentences:
        if line and sum(len(other.words) for other in (*line, sentence)) > most_words:
            yield line
            line = []
        line.append(sentence)
    if line:
        yield line
