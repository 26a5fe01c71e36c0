"""A trigram model with interpolated, modified Kneser-Ney smoothing, estimated with NumPy."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from subshrink.errors import FileError
from subshrink.learning.corpus import names, read_lines, text_files, written_text
from subshrink.models.published.language_model import ARPA_MARK
from subshrink.models.published.model_file import VERSION
from subshrink.models.published.ngram_tokens import normal_form, split_word, without_closing

_SPECIAL = ("<unk>", "<s>", "</s>")
_UNKNOWN, _START, _END = range(3)
_FINAL = frozenset(".?!")
_FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])  # for a text too small to estimate them
_NEVER = -99.0


class Order(NamedTuple):
    """The n-grams of one length. A key has a digit for each word, in the base of the vocabulary."""

    keys: np.ndarray
    probability: np.ndarray
    backoff: np.ndarray


@dataclass(frozen=True)
class Trigrams:
    """An estimated model: its vocabulary, and its unigrams, bigrams and trigrams."""

    vocabulary: list[str]
    orders: tuple[Order, Order, Order]


def train_language_model(
    texts: Sequence[Path], output: Path, vocabulary: int, least: tuple[int, int], progress: bool
) -> Trigrams:
    """Estimate a trigram model from the texts, and write it as an ARPA file."""
    lines = (line for path in text_files(texts) for line in read_lines(path))
    words, stream = token_stream(tqdm(lines, "reading", unit=" lines", disable=not progress))
    if len(words) == len(_SPECIAL):
        raise FileError(names(texts), "holds no text to learn from")
    model = estimate(words, stream, vocabulary, least)
    write_arpa(model, output, progress)
    return model


def token_stream(lines: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct tokens, and the text as their numbers with a start and end to each sentence."""
    numbers = {token: number for number, token in enumerate(_SPECIAL)}
    known: dict[str, array[int]] = {}
    stream = array("i", [_START])
    for line in lines:
        for word in line.split():
            if word not in known:
                tokens = [normal_form(token) for token in split_word(word)]
                known[word] = array("i", (numbers.setdefault(t, len(numbers)) for t in tokens))
                if tokens[-1] in _FINAL or _FINAL.intersection(tokens[without_closing(tokens) :]):
                    known[word].extend((_END, _START))
            stream.extend(known[word])
        if stream[-1] != _START:
            stream.extend((_END, _START))
    return list(numbers), np.frombuffer(stream, dtype=np.intc)[:-1]


def estimate(
    words: list[str], stream: np.ndarray, vocabulary: int, least: tuple[int, int]
) -> Trigrams:
    """Bigrams and trigrams seen fewer than `least` times give all their mass to the backoff."""
    words, stream = _most_frequent(words, stream, vocabulary)
    base = len(words)
    pairs = stream[:-1] * base + stream[1:]
    inside = stream[:-1] != _END
    bigrams, bigram_counts = np.unique(pairs[inside], return_counts=True)
    triples = (pairs[:-1] * base + stream[2:])[inside[:-1] & inside[1:]]
    trigrams, trigram_counts = np.unique(triples, return_counts=True)

    # Lower orders count the distinct words that come before; nothing comes before a start.
    suffix = np.searchsorted(bigrams, trigrams % base**2)
    preceded = np.bincount(suffix, minlength=len(bigrams))
    bigram_weights = np.where(bigrams // base == _START, bigram_counts, preceded)
    unigram_weights = np.bincount(bigrams % base, minlength=base)

    uniform = np.where(np.arange(base) == _START, 0, 1 / (base - 1))
    no_context = np.zeros(base, dtype=int)
    unigram, _ = _interpolate(unigram_weights, no_context, 1, unigram_weights > 0, uniform)
    kept2 = bigram_counts >= least[0]
    bigram, backoff1 = _interpolate(
        bigram_weights, bigrams // base, base, kept2, unigram[bigrams % base]
    )
    kept3 = trigram_counts >= max(least)  # so that both bigrams inside a trigram are kept too
    context = np.searchsorted(bigrams, trigrams // base)
    trigram, backoff2 = _interpolate(trigram_counts, context, len(bigrams), kept3, bigram[suffix])
    orders = (
        Order(np.arange(base), unigram, backoff1),
        Order(bigrams[kept2], bigram[kept2], backoff2[kept2]),
        Order(trigrams[kept3], trigram[kept3], np.ones(np.count_nonzero(kept3))),
    )
    return Trigrams(words, orders)


def _most_frequent(words: list[str], stream: np.ndarray, most: int) -> tuple[list[str], np.ndarray]:
    counts = np.bincount(stream, minlength=len(words))[len(_SPECIAL) :]
    frequent = np.argsort(-counts, kind="stable")[:most] + len(_SPECIAL)
    chosen = [*range(len(_SPECIAL)), *frequent.tolist()]
    renumbered = np.full(len(words), _UNKNOWN, dtype=np.int64)
    renumbered[chosen] = np.arange(len(chosen))
    return [words[number] for number in chosen], renumbered[stream]


def _interpolate(
    counts: np.ndarray, context: np.ndarray, contexts: int, kept: np.ndarray, lower: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each n-gram's probability, and the share that each context leaves to the order below."""
    totals = np.maximum(1, np.bincount(context, counts, contexts))
    own = np.where(kept, counts - _discounts(counts)[np.minimum(counts, 3)], 0) / totals[context]
    backoff = 1 - np.bincount(context, own, contexts)
    return own + backoff[context] * lower, backoff


def _discounts(counts: np.ndarray) -> np.ndarray:
    """Chen and Goodman's discounts for counts of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if not seen.all():
        return _FALLBACK_DISCOUNTS
    sizes = np.arange(1, 4)
    discounts = sizes - (sizes + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return np.array([0, *discounts]) if (discounts > 0).all() else _FALLBACK_DISCOUNTS


def write_arpa(model: Trigrams, path: Path, progress: bool = False) -> None:
    """Packed if the name ends in .xz, .gz or .bz2."""
    vocabulary = np.array(model.vocabulary, dtype=object)
    base = len(vocabulary)
    with written_text(path) as file:
        file.write(f"{ARPA_MARK}{VERSION}\n\\data\\\n")
        file.writelines(f"ngram {n}={len(order.keys)}\n" for n, order in enumerate(model.orders, 1))
        for length, (keys, probability, backoff) in enumerate(model.orders, 1):
            file.write(f"\n\\{length}-grams:\n")
            columns = [vocabulary[keys // base**place % base] for place in reversed(range(length))]
            rows = zip(_logs(probability), _logs(backoff), *columns, strict=True)
            for log, log_backoff, *words in tqdm(
                rows, f"writing {length}-grams", len(keys), disable=not progress
            ):
                tail = f"\t{log_backoff}" if log_backoff else ""
                file.write(f"{log}\t{' '.join(words)}{tail}\n")
        file.write("\n\\end\\\n")


def _logs(values: np.ndarray) -> list[float]:
    return np.log10(np.maximum(values, 10**_NEVER)).round(3).tolist()
