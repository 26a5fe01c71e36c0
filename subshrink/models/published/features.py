"""A sentence's features, laid out to score every compression at once and to count a few."""

from collections.abc import Collection, Sequence

import numpy as np

from subshrink.models.published import feature_templates as templates
from subshrink.models.published.feature_hashing import codes, slots, tag_numbers
from subshrink.models.published.ngram_tokens import without_closing
from subshrink.program.paths.scores import Link, PathScores
from subshrink.text.sentence import Sentence


class Features:
    """Features are on tokens and paths are on words: a word's tokens stay or go together."""

    def __init__(self, sentence: Sentence, structural: bool) -> None:
        self.size = len(sentence.words)
        self._owner = _owners(sentence)
        self._pairs = templates.pair_slots(sentence)
        self._skipped = templates.skipped_tag_slots(sentence)
        self._tags = tag_numbers(templates.padded_tags(sentence))
        gaps = [*templates.dropped_words(sentence), *templates.dropped_constituents(sentence)]
        links: list[templates.LinkFeature] = []
        if structural:
            gaps += templates.dropped_heads(sentence)
            links += templates.structural_links(sentence)
        self._gaps = np.array([(g.first, g.last, g.sign) for g in gaps], np.int16).reshape(-1, 3).T
        self._gap_slots = slots("gap", codes(gap.name for gap in gaps))
        self._links = np.array([link[:4] for link in links], np.int16).reshape(-1, 4).T
        self._link_slots = slots("link", codes(link.name for link in links))

    def paths(self, weights: np.ndarray) -> PathScores:
        owner = self._owner
        places, words = np.arange(len(owner)), np.arange(self.size + 2)
        first = np.searchsorted(owner, words)
        last = np.searchsorted(owner, words, side="right") - 1
        arcs = self._token_arcs(weights)
        inside = arcs[places[:-1], places[1:]] * (owner[:-1] == owner[1:])
        alone, links = self._link_worths(weights)
        alone += np.bincount(owner[1:], inside, len(words))
        return PathScores.of_arcs((arcs[last[:, None], first] + alone)[:-1, 1:], links)

    def counts(self, compressions: Sequence[Collection[int]]) -> tuple[np.ndarray, np.ndarray]:
        """The slots that any of these sets of dropped words uses, and each one's count of each."""
        kept_words = np.ones((len(compressions), self.size + 2), dtype=bool)
        for row, dropped in zip(kept_words, compressions, strict=True):
            row[[word + 1 for word in dropped]] = False
        kept = kept_words[:, self._owner]
        places = np.arange(kept.shape[1])
        before = np.maximum.accumulate(np.where(kept, places, 0), axis=1)
        after = np.minimum.accumulate(np.where(kept, places, places[-1])[:, ::-1], axis=1)[:, ::-1]

        rows, j = np.nonzero(kept[:, 1:])
        pairs = self._pairs[before[rows, j], j + 1]
        found: list[tuple[np.ndarray, ...]]
        found = [(rows.repeat(pairs.shape[1]), pairs.ravel(), np.ones(pairs.size))]
        rows, gone = np.nonzero(~kept)
        skipped = self._skipped[before[rows, gone], after[rows, gone]] + self._tags[gone]
        found.append((rows, skipped, np.ones(len(rows))))
        first, last, sign = self._gaps
        rows, gap = np.nonzero(after[:, first] > last)
        found.append((rows, self._gap_slots[gap], sign[gap]))
        one, one_kept, other, other_kept = self._links
        rows, link = np.nonzero((kept[:, one] == one_kept) & (kept[:, other] == other_kept))
        found.append((rows, self._link_slots[link], np.ones(len(rows))))

        rows, fired, values = (np.concatenate(column) for column in zip(*found, strict=True))
        used, columns = np.unique(fired, return_inverse=True)
        table = np.bincount(rows * len(used) + columns, values, len(kept) * len(used))
        return used, table.reshape(len(kept), len(used))

    def _token_arcs(self, weights: np.ndarray) -> np.ndarray:
        arcs = weights[self._pairs].sum(axis=2, dtype=float)
        tags = np.unique(self._tags)
        tagged = self._tags[:, None] == tags
        so_far = tagged.cumsum(axis=0)
        between = (so_far - tagged)[None, :] - so_far[:, None]
        arcs += (weights[self._skipped[:, :, None] + tags] * between).sum(axis=2)
        # The arc from i to j takes every span that starts after i and ends before j.
        first, last, sign = self._gaps
        spans = np.zeros(arcs.shape)
        np.add.at(spans, (first - 1, last + 1), sign * weights[self._gap_slots])
        return arcs + spans[::-1].cumsum(axis=0)[::-1].cumsum(axis=1)

    def _link_worths(self, weights: np.ndarray) -> tuple[np.ndarray, tuple[Link, ...]]:
        """Multiplied out: the worth of keeping each word, and of keeping two together."""
        end = self.size + 1
        alone, both = np.zeros(end + 1), np.zeros((end + 1, end + 1))
        one, one_kept, other, other_kept = self._links
        one, other = self._owner[one], self._owner[other]
        worth, always = weights[self._link_slots], np.full(len(one), end)
        # "Dropped" is 1 - keep, and the end is always kept, so it holds the constants.
        for word, factor in ((one, 2 * one_kept - 1), (always, 1 - one_kept)):
            for mate, mate_factor in ((other, 2 * other_kept - 1), (always, 1 - other_kept)):
                cells = np.minimum(word, mate), np.maximum(word, mate)
                np.add.at(both, cells, worth * factor * mate_factor)
        alone += both.diagonal()
        alone[:end] += both[:end, end]
        pairs = np.argwhere(np.triu(both[:end, :end], 1)).tolist()
        return alone, tuple(Link(a - 1, b - 1, float(both[a, b])) for a, b in pairs)


def _owners(sentence: Sentence) -> np.ndarray:
    """For each place, its word counting from 1. The closing punctuation goes with the end."""
    end = len(sentence.words) + 1
    owners = [token.word + 1 for token in sentence.tokens]
    final = [token.text for token in sentence.tokens if token.word + 2 == end]
    closing = len(final) - without_closing(final)
    return np.array([0, *owners[: len(owners) - closing], *[end] * (closing + 1)])
