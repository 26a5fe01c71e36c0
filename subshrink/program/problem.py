"""A compression problem and its solution, as plain data. Words are numbered from 0."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from subshrink.program.paths.scores import PathScores

COST_SCALE = 1000  # costs are rounded to this many parts, because the solver takes integers

Size = Callable[[str], int]  # of one word with its space; 0 for the empty string
EditKey = tuple[int, int, str]


@dataclass(frozen=True, slots=True)
class Rule:
    """If every `given` word is kept, so is one of `needs`.

    With nothing given it pins a word; with nothing needed it bans one.
    """

    family: str
    given: tuple[int, ...]
    needs: tuple[int, ...]
    waivable: bool = False  # it does not bind an edit that takes its whole sentence

    def yields_to(self, edit: "Edit") -> bool:
        return self.waivable and edit.is_whole and any(word in edit.words for word in self.needs)

    def holds(self, dropped: Collection[int], edits: Iterable["Edit"] = ()) -> bool:
        return (
            any(word in dropped for word in self.given)
            or any(word not in dropped for word in self.needs)
            or any(map(self.yields_to, edits))
        )

    def shifted(self, offset: int) -> "Rule":
        given, needs = (tuple(w + offset for w in side) for side in (self.given, self.needs))
        return Rule(self.family, given, needs, self.waivable)


@dataclass(frozen=True, slots=True)
class Edit:
    """A span, and the words that take its place. Chosen edits never overlap.

    A cut has no new words. To the rules, the words of a replacement count as kept.
    """

    start: int
    stop: int
    cost: float
    forms: tuple[tuple[int, str], ...]  # new spellings ("" if gone), tidied neighbours included
    new: str = ""
    origin: str = ""  # the proposer that offered it
    is_whole: bool = False  # it cuts a whole sentence

    @property
    def words(self) -> range:
        return range(self.start, self.stop)

    @property
    def key(self) -> EditKey:
        """What tells it from other edits, whatever it costs."""
        return self.start, self.stop, self.new


@dataclass(frozen=True, slots=True)
class Limit:
    """The sizes of a budget's words sum to between `least` and `most`."""

    size: Size
    most: int
    least: int = 0


@dataclass(frozen=True, slots=True)
class Cell:
    """A place on screen: a word of the problem, or a label that only takes up room."""

    word: int | None
    label_width: int = 0
    opens_line: bool = False


@dataclass(frozen=True, slots=True)
class LineLimit:
    """The cells must break into `lines` lines of `width`, which counts one space too many."""

    cells: tuple[Cell, ...]
    size: Size
    width: int
    lines: int


@dataclass(frozen=True, slots=True)
class Budget:
    """One cue's limits. Unless they are met its words stay as they are (but see `best_effort`)."""

    words: range
    limits: tuple[Limit, ...] = ()
    layout: LineLimit | None = None


@dataclass(frozen=True)
class Problem:
    """Meet as many budgets as the rules allow, at the least cost. Other words stay as they are."""

    words: tuple[str, ...]
    budgets: tuple[Budget, ...]
    rules: tuple[Rule, ...] = ()
    edits: tuple[Edit, ...] = ()
    loose: tuple[float, ...] | None = None  # cost of dropping each word outside any edit
    paths: tuple[tuple[int, PathScores], ...] = ()  # (first word, scores) of each sentence
    fewest: bool = False  # remove the fewest words, and only then mind the cost
    best_effort: bool = False  # get as near as possible to a budget that cannot be met
    excluded: tuple[frozenset[int], ...] = ()  # sets of dropped words that are not wanted
    refused: tuple[frozenset[EditKey], ...] = ()  # sets of edits that may not all be made


@dataclass(frozen=True)
class Solution:
    """The edits chosen, and every word that goes, whether in a cut or loose."""

    dropped: frozenset[int]
    edits: tuple[Edit, ...]
    met: tuple[bool, ...]  # for each budget
    cost: float
    proved: bool = True  # False: the best found when the solver's time ran out


def scaled(cost: float) -> int:
    """A cost as the whole number that the solver takes."""
    return round(cost * COST_SCALE)


def growth(edit: Edit, words: Sequence[str], size: Size, within: Collection[int]) -> int:
    """How an edit changes the total size of the words `within`."""
    return sum(size(form) - size(words[word]) for word, form in edit.forms if word in within)
