"""Words as the encoder takes them, the same in training and in use."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

LONGEST_SPAN = 20
LONGEST_INPUT = 56  # words; their pieces stay within the encoder's 512
_MOST_PIECES = 7
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--"})


class Encoded(NamedTuple):
    """A line's word pieces, and where each word lies among them."""

    pieces: list[int]
    capitals: list[int]  # 1 in a capitalised word, which an uncased encoder could not see
    first: list[int]  # each word's first piece
    last: list[int]


class WordEncoder:
    """Turns words into the encoder's pieces."""

    def __init__(self, tokenizer: Any) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self._open, self._close = tokenizer.encode("").ids
        self._pieces = lru_cache(maxsize=200_000)(self._split)

    def encode(self, words: Sequence[str], is_message: bool = False) -> Encoded:
        """The opening piece counts as capitalised in a message, whose words are graded apart."""
        encoded = Encoded([self._open], [int(is_message)], [], [])
        for word in words:
            encoded.first.append(len(encoded.pieces))
            self._append(encoded, word)
            encoded.last.append(len(encoded.pieces) - 1)
        encoded.pieces.append(self._close)
        encoded.capitals.append(0)
        return encoded

    def _append(self, encoded: Encoded, word: str) -> None:
        pieces = self._pieces(word)
        encoded.pieces.extend(pieces)
        encoded.capitals.extend([int(word != word.lower())] * len(pieces))

    def _split(self, word: str) -> list[int]:
        text = " " + word.translate(_PLAIN)
        pieces = self.tokenizer.encode(text, add_special_tokens=False).ids or [self._close]
        # The last piece is kept because it is often the punctuation.
        return [*pieces[:-1][: _MOST_PIECES - 1], pieces[-1]]
