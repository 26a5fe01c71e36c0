"""Set a wording beside its original, in the form in which the judge reads the two."""

from collections.abc import Sequence

from subshrink.languages.english.casing import in_normal_case, is_shouted
from subshrink.models.scorer import Comparison


def comparison_of(sides: Sequence[Sequence[str]], written: bool) -> Comparison:
    """`sides` holds the words of the original, the wording, and the text before and after them.

    When the original is all in capitals, every side is put in normal case.
    """
    if is_shouted(sides[0]):
        sides = [in_normal_case(side) for side in sides]
    before, after, previous, following = (" ".join(side) for side in sides)
    return Comparison(before, after, previous, following, written)
