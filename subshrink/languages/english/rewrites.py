"""Shorter ways to say the same: contractions, numerals and a table of wordy phrases."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from subshrink.languages.english import lexicon
from subshrink.languages.english.padding import without_stutter
from subshrink.text.sentence import Sentence, Token, core

_DATA = Path(__file__).parent / "data"
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
STRAIGHT = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "...", "\u00a0": " "}
)

_NEGATED = {
    verb: verb + "n't"
    for verb in lexicon.words("do does did is are was were has have had would could should")
} | {"will": "won't"}
_CLITICS = {
    "am": ("'m", "i"),
    "are": ("'re", "you we they"),
    "is": ("'s", "he she it that there here what who where"),
    "will": ("'ll", "i you he she it we they that"),
    "would": ("'d", "i you he she we they"),
    "have": ("'ve", "i you we they"),
    "has": ("'s", "he she it"),
    "had": ("'d", "i you he she we they"),
}
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen"),
    *("sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMERALS: dict[tuple[str, ...], int] = {
    (word,): value for value, word in (*enumerate(_UNITS, 1), *enumerate(_TEENS, 11))
}
for _tens, _word in enumerate(_TENS, 2):
    _NUMERALS[(_word,)] = 10 * _tens
    for _ones, _unit in enumerate(_UNITS, 1):
        _NUMERALS[(_word, _unit)] = _NUMERALS[(f"{_word}-{_unit}",)] = 10 * _tens + _ones
_SCALES = ("hundred", "thousand")
_NUMBER_WORDS = frozenset((*_UNITS, "ten", "oh", *_TEENS, *_TENS, *_SCALES, "point"))


class Rewrite(NamedTuple):
    """Words of a sentence, and a shorter way to say them."""

    start: int
    stop: int
    text: str
    origin: str = "contraction"


class _Row(NamedTuple):
    long: tuple[str, ...]  # "#" stands for any figure
    short: str
    origin: str
    before_verb: bool = False


def find_rewrites(
    sentence: Sentence,
    written: Sequence[str],
    phrases: Sequence[tuple[str, str]] = (),
    apostrophe: str = "'",
) -> Iterator[Rewrite]:
    """Every shorter form for words of the sentence, spelled as `written` has them."""
    for word, text in enumerate(written):
        if whole := without_stutter(text):
            yield Rewrite(word, word + 1, whole, "stutter")
    found = (*_contractions(sentence), *_numerals(sentence), *_phrases(sentence, tuple(phrases)))
    for start, stop, text, origin in found:
        source = " ".join(written[start:stop])
        # Punctuation inside means that the words do not belong together.
        parts = re.fullmatch(r"(\W*)(\w(?:(?:[\w'’ -]|[.,](?=\d))*\w)?)(\W*)", source)
        if parts and len(text) < len(parts[2]):
            text = _cased(text.replace("'", apostrophe), parts[2])
            yield Rewrite(start, stop, parts[1] + text + parts[3], origin)


def _cased(text: str, like: str) -> str:
    if like.isupper() and len(like) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if like[0].isupper() else text


def _contractions(sentence: Sentence) -> Iterator[Rewrite]:
    cores = sentence.cores
    tokens = {token.word: token for token in reversed(sentence.content)}
    for word, token in tokens.items():
        if cores[word] == "cannot":
            yield Rewrite(word, word + 1, "can't")
        following = tokens.get(word + 1)
        if following is None or (sentence.words[word + 1][0].isupper()):
            continue
        first, second = cores[word : word + 2]
        if second == "not" and first in _NEGATED and _negates(sentence, token, following):
            yield Rewrite(word, word + 2, _NEGATED[first])
        clitic, hosts = _CLITICS.get(second, ("", ""))
        if first in hosts.split() and _can_lean(sentence, token, following):
            yield Rewrite(word, word + 2, first + clitic)


def _negates(sentence: Sentence, verb: Token, negation: Token) -> bool:
    """Whether "not" negates the verb, and so may be contracted with it.

    Not in "what I do is not care", "not only", or "I have not a penny".
    """
    after = sentence.cores[negation.word + 1 : negation.word + 2]
    is_auxiliary = verb.dep.startswith("aux") or verb.lower in ("is", "are", "was", "were")
    governs = sentence.head(negation) in (verb, sentence.head(verb))
    subjects = sentence.children(sentence.head(negation), "nsubj", "csubj")
    is_gerund = "".join(after).endswith("ing") and all(
        t.tag not in ("PRP", "NNP") for t in subjects
    )
    if is_gerund and verb.lower in ("is", "was"):  # "the worst part is not knowing"
        return False
    return is_auxiliary and governs and after not in (("only",), ("to",))


def _can_lean(sentence: Sentence, host: Token, verb: Token) -> bool:
    """Whether the verb may be contracted onto the word before it.

    A clitic needs its own subject before it and its complement after: never "where she's".
    """
    is_auxiliary = verb.dep.startswith("aux")
    main = sentence.head(verb) if is_auxiliary else verb
    if sentence.head(host) != main or host.dep in ("conj", "pobj"):
        return False
    if not sentence.words[verb.word][-1].isalpha() or verb.word == len(sentence.words) - 1:
        return False
    if is_auxiliary:
        is_perfect = verb.lower in ("have", "has", "had")
        is_clear = (
            not is_perfect
            or (main.tag == "VBN" and verb.lower != "has")
            or (main.lower in ("been", "got"))
        )
        is_stranded = main.lower in ("have", "be", "been", "do", "done") and (
            main.word == len(sentence.words) - 1 or not sentence.words[main.word][-1].isalpha()
        )
        return main.index > verb.index and is_clear and not is_stranded
    complements = sentence.children(verb, "attr", "acomp")
    is_fronted = any(t.tag.startswith("W") and t != host for t in sentence.children(verb))
    is_asked = host.tag.startswith("W") and sentence.cores[verb.word + 1] in ("it", "this", "that")
    return (
        verb.lower in ("am", "are", "is")
        and bool(complements)
        and all(t.index > verb.index for t in complements)
        and not (is_fronted or is_asked)
    )


def _numerals(sentence: Sentence) -> Iterator[Rewrite]:
    """Rewrites of spelled numbers above ten as digits.

    Only a whole number, so that "nineteen eighty" and "two hundred twelve" are left alone.
    """
    cores, start = sentence.cores, 0
    while start < len(cores):
        stop = start
        while stop < len(cores) and _continues_number(cores, start, stop):
            stop += 1
        value = number_value(cores[start:stop])
        is_name = start > 0 and sentence.words[start][0].isupper()
        is_fraction = "".join(cores[stop : stop + 1]).endswith(("th", "ths", "first", "third"))
        is_year = start > 0 and cores[start - 1] == "year"
        if value and value > 10 and not (is_name or is_fraction or is_year):
            yield Rewrite(start, stop, f"{value:,}", "numeral")
        start = max(stop, start + 1)


def _continues_number(cores: Sequence[str], start: int, place: int) -> bool:
    joins = place > start and cores[place] == "and" and cores[place - 1].endswith(_SCALES)
    return joins or cores[place].split("-")[0] in _NUMBER_WORDS or cores[place].isdigit()


def number_value(words: tuple[str, ...]) -> int | None:
    """The whole number that these words spell, if it is one that digits can stand for."""
    if len(words) > 1 and words[-1] in _SCALES:
        count = _NUMERALS.get(words[:-1])
        if not count or (words[-1] == "hundred" and count > 9):  # as likely a year or an hour
            return None
        return count * (100 if words[-1] == "hundred" else 1000)
    return _NUMERALS.get(words)


def _phrases(sentence: Sentence, own: tuple[tuple[str, str], ...]) -> Iterator[Rewrite]:
    cores, rows = sentence.cores, _rows(own, sentence.written)
    shapes = tuple("#" if _FIGURE.fullmatch(word) else word for word in cores)
    verbs = {token.word for token in sentence.content if token.tag == "VB"}
    for start in range(len(cores)):
        for row in (
            row
            for first in dict.fromkeys((cores[start], shapes[start]))
            for row in rows.get(first, ())
        ):
            stop = start + len(row.long)
            if row.long not in (cores[start:stop], shapes[start:stop]):
                continue
            if (row.before_verb and stop not in verbs) or _is_literal(cores, start, row.long):
                continue
            if _strands_a_to(cores[stop:], row):
                continue
            if row.origin != "phrase" and _is_in_a_name(sentence, start, stop):
                continue
            figure = cores[start + row.long.index("#")] if "#" in row.long else "#"
            yield Rewrite(start, stop, row.short.replace("#", figure), row.origin)


@lru_cache(maxsize=16)
def _rows(own: tuple[tuple[str, str], ...], written: bool) -> dict[str, list[_Row]]:
    """The shipped tables under the profile's own, by first word."""
    names = ("replacements.tsv", "written-replacements.tsv")[: 1 + written]
    lines = (line for name in names for line in (_DATA / name).read_text("utf-8").splitlines())
    shipped = [line.split("\t") for line in lines if not line.startswith("#")]
    rows = [_Row(_long(a), b, origin, bool(verb)) for a, b, origin, *verb in shipped]
    rows += [_Row(_long(long), short, "phrase") for long, short in own]
    by_first: dict[str, list[_Row]] = {}
    for row in {row.long: row for row in rows}.values():
        by_first.setdefault(row.long[0], []).append(row)
    return by_first


def _long(phrase: str) -> tuple[str, ...]:
    return tuple(word if word == "#" else core(word) for word in phrase.split())


def _strands_a_to(rest: Sequence[str], row: _Row) -> bool:
    """Whether the row takes a "to" that has a partner: "are free to stay, or to go"."""
    takes_to = row.long[-1] == "to" and not row.short.endswith("to")
    return takes_to and any(pair in (("or", "to"), ("and", "to")) for pair in pairwise(rest))


def _is_in_a_name(sentence: Sentence, start: int, stop: int) -> bool:
    inside = sentence.words[max(1, start) : stop]
    return any(word.istitle() and core(word).split("'")[0] not in ("i", "okay") for word in inside)


def _is_literal(cores: Sequence[str], start: int, phrase: tuple[str, ...]) -> bool:
    """Whether the phrase has its literal sense here.

    In "put them in order to find one" the phrase is not the idiom.
    """
    before = set(cores[max(0, start - 3) : start])
    if phrase[-2:] in (("have", "to"), ("has", "to"), ("had", "to"), ("got", "to")):
        return bool(before & {"what", "all", "anything", "everything"})  # "what I have to say"
    if phrase == ("in", "order", "to"):
        return bool(before & {"put", "keep", "get", "set", "is", "are", "be"})
    return phrase == ("prior", "to") and bool(before & {"a", "the"} & set(cores[start - 1 : start]))
