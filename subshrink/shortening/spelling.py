"""Spell a solution out: first as the passage's words, then as a cue's."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from subshrink.languages.english.tidying import tidy, with_article
from subshrink.program.problem import Edit
from subshrink.shortening.analysis import Analysis
from subshrink.text.words import Word
from subshrink.timing.slots import Words


def spell(analysis: Analysis, dropped: Collection[int], edits: Iterable[Edit]) -> tuple[str, ...]:
    """Each word of the passage once it is tidied; "" where it is gone.

    A replacement stands whole in the place of its first word.
    """
    texts = list(analysis.problem.words)
    replacements = [edit for edit in edits if edit.new]
    for edit in replacements:  # for now at both ends, so that tidying finds it from either side
        texts[edit.start] = texts[edit.stop - 1] = edit.new
    for witness, (start, stop) in zip(analysis.witnesses, pairwise(analysis.starts), strict=True):
        if gone := {word - start for word in dropped if start <= word < stop}:
            forms = tidy(witness.sentence, texts[start:stop], gone)
            for word, form in (forms | dict.fromkeys(gone, "")).items():
                texts[start + word] = form
    for edit in replacements:
        opening, ending = texts[edit.start], texts[edit.stop - 1]
        if len(edit.words) > 1:
            opening = opening[: len(opening) - len(edit.new) + 1] + ending[1:]
        texts[edit.start : edit.stop] = [opening] + [""] * (len(edit.words) - 1)
        if edit.start and texts[edit.start - 1]:
            texts[edit.start - 1] = with_article(texts[edit.start - 1], opening)
    return tuple(texts)


def reworded(
    words: Words, numbers: Mapping[int, int], texts: Sequence[str], dropped: Collection[int]
) -> Words:
    """A slot's words with new spellings. `numbers` maps their places to those in `texts`."""
    kept: list[Word] = []
    vacated: Word | None = None
    parts = 0  # of the last word kept, which a replacement may have made several
    for place, word in enumerate(words):
        number = numbers.get(place)
        text = word.text if number is None else texts[number]
        if number in dropped:
            vacated = vacated if vacated and not word.turn else word
        elif not text:
            kept[-parts:] = (replace(part, end=word.end) for part in kept[-parts:])
        else:
            if vacated and not word.turn:
                word = replace(
                    word,
                    spaced=vacated.spaced,
                    turn=vacated.turn,
                    keeps_break=vacated.keeps_break or word.keeps_break,
                    after_mark=vacated.after_mark or word.after_mark,
                )
            first, *rest = text.split(" ")
            kept.append(word if text == word.text else replace(word, text=first))
            kept += [_following(word, part) for part in rest]
            vacated, parts = None, 1 + len(rest)
    return tuple(kept)


def _following(word: Word, text: str) -> Word:
    """A later word of a replacement, which opens nothing that its first word opens."""
    return replace(
        word,
        text=text,
        spaced=True,
        turn=False,
        began_line=False,
        keeps_break=False,
        after_mark=False,
    )
