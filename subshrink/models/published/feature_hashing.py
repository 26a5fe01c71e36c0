"""Features as slots in one weight vector. Changing any of this needs a new model version."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

_BITS = 22
TAG_SLOTS = 64  # a feature may be followed by one slot for each tag
SLOTS = (1 << _BITS) + TAG_SLOTS

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_TAGS = """other CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP
    SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB , . : `` '' -LRB- -RRB- HYPH $ NFP"""
_TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS.split())}


@lru_cache(maxsize=100_000)
def _code(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def codes(names: Iterable[str]) -> np.ndarray:
    """The hash of each name."""
    return np.array([_code(name) for name in names], dtype=np.uint64)


def tag_numbers(tags: Iterable[str]) -> np.ndarray:
    """The number of each part-of-speech tag, or 0 for an unknown one."""
    return np.array([_TAG_NUMBERS.get(tag, 0) for tag in tags])


def slots(template: str, *parts: np.ndarray) -> np.ndarray:
    """The slot of a feature for each combination of the parts, which broadcast together."""
    mixed = codes([template])
    for part in parts:
        mixed = (mixed ^ (mixed >> np.uint64(31))) * _MIXER + part.astype(np.uint64)
    mixed = (mixed ^ (mixed >> np.uint64(31))) * _MIXER
    return (mixed >> np.uint64(64 - _BITS)).astype(np.int32)
