"""English as a `Language`."""

from collections.abc import Sequence
from functools import lru_cache

from subshrink import prices
from subshrink.languages import points
from subshrink.languages.language import Language


class English(Language):
    """The one language whose words may be cut, and whose break costs are learned."""

    may_cut = True

    def _costs(self, words: Sequence[str], between_cues: bool) -> Sequence[float]:
        return _learned_costs(tuple(words))[between_cues] if len(words) > 1 else [0.0]


ENGLISH = English("en")


@lru_cache(maxsize=4096)
def _learned_costs(words: tuple[str, ...]) -> list[list[float]]:
    """Line costs and cue costs. The word lists have a small say, which steadies the network."""
    import numpy as np

    from subshrink.languages.english.break_model import load_break_model

    listed = np.array(ENGLISH.listed_costs(words))[:, None]
    nats = load_break_model().costs(words) - prices.FREE_NATS
    costs = nats * prices.POINTS_PER_NAT + listed * prices.LISTED_SHARE
    is_bound = (listed >= points.BOUND) & (costs >= points.PLAIN)
    costs += (costs - prices.DOUBTFUL_BREAK).clip(0) * prices.BEYOND_DOUBTFUL
    costs += is_bound * prices.BOUND_WORD
    # Rounded, so that processors that differ in the last bit still choose alike.
    costs = costs.clip(points.SENTENCE).round(1)
    costs[0] = 0
    for place in range(1, len(words)):
        if ENGLISH.leads_into(words[place - 1], words[place]):
            costs[place] = points.BOUND + prices.BOUND_WORD
    return costs.T.tolist()
