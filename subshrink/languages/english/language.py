"""English as a `Language`."""

from collections.abc import Sequence

from subshrink.languages.language import Language


class English(Language):
    """The one language whose words may be cut."""

    may_cut = True

    def _costs(self, words: Sequence[str], between_cues: bool) -> list[float]:
        from subshrink.languages.english.breaks import break_costs

        return list(break_costs(words))


ENGLISH = English("en")
