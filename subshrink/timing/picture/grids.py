"""Find the frame rate on which a file's times already lie."""

from fractions import Fraction

from subshrink.text.document import Document
from subshrink.text.timeline import Timeline

# Faster rates are left out: recognisers count in steps of 20 ms, which are no frames.
_COMMON_RATES = (Fraction(24000, 1001), Fraction(24), Fraction(25), Fraction(30000, 1001), 30)
_ROUND_MS = 100  # people and programs like such times, whatever the picture
_SHARE = 0.75  # of the other edges, those that must lie on frames
_FEWEST_EDGES, _FEWEST_COARSE_EDGES = 12, 60  # the coarser the tick, the more lie there by chance


def rate_of_grid(document: Document) -> Fraction | None:
    """The common rate on whose frames most edges lie, if there is one."""
    edges = {t for cue in document.cues for t in (cue.start, cue.end) if t % _ROUND_MS}
    if len(edges) < (_FEWEST_EDGES if document.tick == 1 else _FEWEST_COARSE_EDGES):
        return None
    hits = {
        Fraction(rate): sum(map(Timeline(document.tick, Fraction(rate)).holds, edges))
        for rate in _COMMON_RATES
    }
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] >= _SHARE * len(edges) else None
