"""What the rest of the program asks of a language, answered from its word lists."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from subshrink.languages import points
from subshrink.languages.typography import CLOSERS, OPENERS, over_whole_words
from subshrink.text.sentence import core

DATA = Path(__file__).parent / "data"

_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,}|[A-HJ-Z]\.")
_ORDINAL = re.compile(r"\d{1,3}\.")
_LONGEST_EXPRESSION = 3  # words
_STOPS = ("?", "!", "。", "？", "！", "؟", "।", "۔")
_PAUSES = ("...", "…", "--", "—")
_COMMAS = tuple(",;:—–-，、；：،؛")


@dataclass(frozen=True)
class WordLists:
    """A language's closed classes, in lower case and without full stops."""

    leading: frozenset[str]  # abbreviations that never end a sentence: "Dr."
    numbering: frozenset[str]  # abbreviations only before a number: "No. 12"
    trailing: frozenset[str]  # abbreviations that may end a sentence: "etc."
    starters: frozenset[str]  # after such an abbreviation, these show that a sentence did end
    conjunctions: frozenset[str]
    prepositions: frozenset[str]
    determiners: frozenset[str]  # and whatever else is useless without the next word
    leaning: frozenset[str]  # subjects, auxiliaries and the like: better kept with the next word
    attached: frozenset[str]  # better kept with the word before


class Language:
    """Sentence ends, abbreviations and break costs, from `data/CODE.toml`.

    A language without such a file goes by punctuation alone.
    """

    may_cut = False  # whether there are models and rules to shorten its sentences

    def __init__(self, code: str) -> None:
        path = DATA / f"{code}.toml"
        table = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
        self.code = code
        self.lists = WordLists(
            *(frozenset(table.get(f.name, "").split()) for f in fields(WordLists))
        )
        listed = (tuple(phrase.split()) for phrase in table.get("expressions", "").split(","))
        self._expressions = frozenset(listed)  # of several words, which are read as one
        self._expression_openers = frozenset(phrase[0] for phrase in self._expressions if phrase)
        self._has_dotted_ordinals: bool = table.get("dotted_ordinals", False)
        self._has_elision: bool = table.get("elision", False)
        self._has_capital_nouns: bool = table.get("capital_nouns", False)

    def is_abbreviation(self, word: str) -> bool:
        """Whether the word's last full stop is part of its spelling."""
        if not word.endswith("."):
            return False
        word = word.lstrip(OPENERS)
        stem = word.lower()[:-1]
        return (
            stem in self.lists.leading
            or stem in self.lists.trailing
            or bool(_INITIALS.fullmatch(word))
            or (self._has_dotted_ordinals and bool(_ORDINAL.fullmatch(word)))
        )

    def ends_sentence(self, word: str, following: str | None) -> bool:
        """Whether a sentence ends with this word; `following` is None at the end of the text."""
        if following is None:
            return True
        bare, opening = word.rstrip(CLOSERS), following.lstrip(OPENERS)
        if bare.endswith(_PAUSES):
            return opening[:1].isupper() and not re.match(r"I\b", opening)
        if bare.endswith(_STOPS):
            return bare == word or not opening[:1].islower()  # "Why?" she asked.
        if not bare.endswith("."):
            return False
        stem = bare.lstrip(OPENERS).lower()[:-1]
        if self.is_abbreviation(bare):
            starts = opening[:1].isupper() and opening.lower() in self.lists.starters
            return starts and stem not in self.lists.leading
        return not (stem in self.lists.numbering and opening[:1].isdigit())

    def leads_into(self, word: str, following: str) -> bool:
        """Whether the word is an abbreviation that belongs with the next: "Dr. Okafor"."""
        if not word.endswith(".") or self.ends_sentence(word, following):
            return False
        bare = word.lstrip(OPENERS)
        stem = bare.lower()[:-1]
        if stem in self.lists.leading or stem in self.lists.numbering or _ORDINAL.fullmatch(bare):
            return True
        return bool(_INITIALS.fullmatch(bare)) and bare.isupper() and following[0].isupper()

    def break_costs(
        self, words: Sequence[str], spaced: Sequence[bool] | None = None, between_cues: bool = False
    ) -> list[float]:
        """The cost in points of a line or cue break before each word; 0 before the first.

        A word that is not `spaced` is the rest of the word before it.
        """
        return over_whole_words(words, spaced, lambda whole: self._whole(whole, between_cues))

    def _whole(self, words: Sequence[str], between_cues: bool) -> list[float]:
        costs = list(self._costs(words, between_cues))
        for place in self._within_expressions(words):
            costs[place] = max(costs[place], points.BOUND)
        return costs

    def _within_expressions(self, words: Sequence[str]) -> Iterator[int]:
        cores = [core(word) for word in words]
        for start in (n for n, word in enumerate(cores) if word in self._expression_openers):
            for last in range(start + 1, min(len(words), start + _LONGEST_EXPRESSION)):
                if not words[last - 1][-1].isalpha():
                    break
                if (*cores[start:last], self._opening(cores[last])) in self._expressions:
                    yield from range(start + 1, last + 1)

    def _opening(self, word: str) -> str:
        """What a word is to the one before it: "qu'il" opens as "qu'" does."""
        return "".join(word.partition("'")[:2]) if self._has_elision else word

    def _costs(self, words: Sequence[str], between_cues: bool) -> Sequence[float]:
        return self.listed_costs(words)

    def listed_costs(self, words: Sequence[str]) -> list[float]:
        """The costs by punctuation and the word lists alone."""
        costs = [0.0, *self._gap_costs(words)]
        # A word or two beyond a comma belong with their sentence: "Oh, | ..." and "..., | Anna."
        ends = {n for n, cost in enumerate(costs) if cost == points.SENTENCE}
        ends |= {len(words)} if words[-1].rstrip(CLOSERS).endswith((".", *_STOPS)) else set()
        for place in (place for place, cost in enumerate(costs) if cost == points.CLAUSE):
            if place - 1 in ends or place + 1 in ends:
                costs[place] = points.PLAIN - 1
            elif place + 2 in ends:
                costs[place] = points.CONJUNCTION
        return costs

    def _gap_costs(self, words: Sequence[str]) -> Iterator[float]:
        cores = ["", *map(core, words)]
        for place in range(1, len(words)):
            before, after = words[place - 1], words[place]
            if self.leads_into(before, after):
                yield points.BOUND
            elif self.ends_sentence(before, after):
                yield points.SENTENCE
            elif before.rstrip(CLOSERS).endswith((*_COMMAS, *_PAUSES, *_STOPS)):
                yield points.CLAUSE
            else:
                earlier, left, right = cores[place - 1 : place + 2]
                is_name = before.istitle() and after.istitle() and not self._has_capital_nouns
                cost = self._between(earlier, left, right, after.istitle(), is_name)
                is_quoted = before[-1] in CLOSERS or after[0] in OPENERS
                yield min(cost, points.CONJUNCTION) if is_quoted and cost < points.AWKWARD else cost

    def _between(self, earlier: str, left: str, right: str, capital: bool, is_name: bool) -> float:
        lists = self.lists
        left, right = left.rpartition("'")[2] if self._has_elision else left, self._opening(right)
        opens_clause = right in lists.conjunctions
        if left in lists.determiners:
            return points.AWKWARD if opens_clause else points.BOUND
        if left in lists.prepositions or left in lists.conjunctions:
            return points.AWKWARD + 2
        if opens_clause:
            return points.CONJUNCTION + 2 * (left in lists.leaning)
        if left in lists.leaning:
            is_apart = right in lists.prepositions and right not in lists.attached
            return points.PLAIN if is_apart else points.AWKWARD + 1
        if right in lists.attached:
            return points.PLAIN + 1 if right in lists.prepositions else points.AWKWARD
        if right in lists.prepositions:
            return points.PREPOSITION
        if right in lists.determiners or right in lists.leaning:
            return points.PLAIN - 1
        if is_name or left[-1:].isdigit():
            return points.BOUND - 1
        if self._has_capital_nouns:
            return points.AWKWARD + 1 if capital else points.PLAIN + 1
        return points.AWKWARD if earlier in lists.determiners else points.PLAIN + 1
