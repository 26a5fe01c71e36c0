"""The tokens that the language model sees in a word, in training and in use alike."""

import re
from collections.abc import Sequence

NUMBER = "<num>"

_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--", "–": "--"})
_NUMBER = r"\d+(?:[.,:]\d+)*"
_TOKEN = re.compile(
    rf"""(?:[a-z]\.){{2,}} | (?:mrs?|ms|dr|st|jr|sr|vs|prof|gen|gov|sen)\. | {_NUMBER}(?!\w)
    | \w+(?=n't\b) | n't\b | '(?:s|re|ve|ll|d|m)\b | \w+ | \.\.\. | -- | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")


def split_word(word: str) -> list[str]:
    """Penn Treebank tokens: "don't," is do, n't and a comma, and "n't" stays as it is."""
    plain = word.translate(_PLAIN).replace("``", '"').replace("''", '"')
    return _TOKEN.findall(_INNER_HYPHEN.sub(" ", plain)) or [word]


def normal_form(token: str) -> str:
    """The token in lower case, or the one token that stands for all numbers."""
    return NUMBER if re.fullmatch(_NUMBER, token) else token.lower()


def without_closing(tokens: Sequence[str]) -> int:
    """How many tokens of a sentence's last word come before its closing punctuation.

    That punctuation ends the compression whichever word is last, so it belongs to no word.
    """
    spoken = [place for place, token in enumerate(tokens) if any(map(str.isalnum, token))]
    return spoken[-1] + 1 if spoken else len(tokens)
