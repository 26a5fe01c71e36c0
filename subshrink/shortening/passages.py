"""Rebuild sentences across cues, and gather those that must be solved together."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from subshrink.languages.english.boundaries import CLOSERS, ends_sentence
from subshrink.languages.english.casing import in_normal_case, is_shouted
from subshrink.models.sentence_ends import punctuation_chances
from subshrink.text.sentence import core
from subshrink.text.words import Role, Word
from subshrink.timing.slots import Slot

_LONGEST_SENTENCE, _GUESSED_SENTENCE = 100, 30  # words; the first is taken for unpunctuated speech
_BRIEFEST = 4  # words of a guessed sentence
_LIKELY_STOP = 0.6
_LONGEST_PASSAGE = 160
_NEIGHBOURS = 2  # sentences on each side that the judge may look at
LONG_PAUSE_MS = 3000  # no sentence runs on across it


class RawSentence(NamedTuple):
    """A sentence before it is parsed."""

    written: tuple[str, ...]
    normal: tuple[str, ...]
    punctuated: bool
    follows_question: bool
    repeats: bool
    said_again: bool = False


@dataclass(frozen=True)
class Passage:
    """Sentences that are read together, with the text round them."""

    sentences: tuple[RawSentence, ...]
    words: tuple[Word, ...]
    places: dict[int, range]  # each slot's words
    previous: tuple[str, ...] = ()
    following: tuple[str, ...] = ()


class PlacedSentence(NamedTuple):
    """A sentence, with the slots that its words lie in."""

    raw: RawSentence
    words: tuple[Word, ...]
    slots: tuple[int, ...]  # of each word


def find_sentences(slots: Sequence[Slot], timed: bool) -> list[PlacedSentence]:
    """Every sentence that is spoken in the slots, in order."""
    runs: list[PlacedSentence] = []
    for stretch in _stretches(slots, timed):
        previous = runs[-1].raw.written if runs else ()
        start = 0
        for raw in raw_sentences(
            [word.text for _, word in stretch], previous, [n for n, _ in stretch]
        ):
            indexes, words = zip(*stretch[start : start + len(raw.written)], strict=True)
            runs.append(PlacedSentence(raw, words, indexes))
            start += len(words)
    return runs


def raw_sentences(
    written: Sequence[str], previous: Sequence[str] = (), slots: Sequence[int] = ()
) -> list[RawSentence]:
    """The sentences of one speaker's words. `slots` says which cue each word lies in."""
    normal = in_normal_case(written) if is_shouted(written) else written
    raws: list[RawSentence] = []
    for start, stop, punctuated in _sentences(normal, slots or [0] * len(written)):
        before = raws[-1].written if raws else previous or ("",)
        asked = before[-1].rstrip(CLOSERS).endswith(("?", "?!"))
        own = tuple(written[start:stop])
        repeats = start > 0 and _same(before, own) and asked == own[-1].endswith("?")
        if repeats:
            raws[-1] = raws[-1]._replace(said_again=not raws[-1].repeats)
        raws.append(RawSentence(own, tuple(normal[start:stop]), punctuated, asked, repeats))
    return raws


def _same(one: Sequence[str], other: Sequence[str]) -> bool:
    return len(one) == len(other) and all(
        core(a) == core(b) for a, b in zip(one, other, strict=True)
    )


def _stretches(slots: Sequence[Slot], timed: bool) -> Iterator[list[tuple[int, Word]]]:
    """What one speaker says without a break, as far as the file shows."""
    stretch: list[tuple[int, Word]] = []
    for index, slot in enumerate(slots):
        paused = index > 0 and slot.start.ideal - slots[index - 1].end.ideal > LONG_PAUSE_MS
        interrupted = paused or not timed
        for place, word in enumerate(() if slot.frozen else slot.words):
            if stretch and not interrupted:
                speaker = stretch[-1][1].speaker
                goes_on = place == 0 and word.speaker == speaker != ""
                changed = place == 0 and word.speaker not in ("", speaker)
                interrupted = (word.turn and not goes_on) or changed or word.role is Role.LYRIC
            if stretch and interrupted:
                yield stretch
                stretch = []
            interrupted = False
            if word.role is Role.SPEECH:
                stretch.append((index, word))
    if stretch:
        yield stretch


def _sentences(words: Sequence[str], slots: Sequence[int]) -> Iterator[tuple[int, int, bool]]:
    start = 0
    for stop, following in enumerate([*words[1:], None], 1):
        if not ends_sentence(words[stop - 1], following):
            continue
        count = stop - start
        marks = sum(not word[-1].isalnum() for word in words[start:stop])
        if count <= _LONGEST_SENTENCE and count <= _GUESSED_SENTENCE * (marks + 1):
            yield start, stop, bool(marks) or words[start][0].isupper()
        else:
            yield from _guessed(words, slots, start, stop)
        start = stop


def _guessed(
    words: Sequence[str], slots: Sequence[int], start: int, stop: int
) -> Iterator[tuple[int, int, bool]]:
    """Divide a long run where a sentence is likely to end, or else at the likeliest mark."""
    chances = dict(enumerate(punctuation_chances(words[start:stop]), start))

    def promise(place: int) -> tuple[bool, float]:
        opens_cue = slots[place] != slots[place - 1]
        return words[place - 1][-1] in ",;:", sum(chances[place]) * (1 + opens_cue)

    while places := range(start + _BRIEFEST, min(start + _GUESSED_SENTENCE, stop - _BRIEFEST) + 1):
        end = next((place for place in places if chances[place].stop >= _LIKELY_STOP), None)
        if end is None and stop - start <= _GUESSED_SENTENCE:
            break
        end = end or max(places, key=promise)
        yield start, end, False
        start = end
    yield start, stop, False


def find_passages(runs: Sequence[PlacedSentence], wanted: Collection[int]) -> Iterator[Passage]:
    """The sentences of the wanted slots, joined wherever two share one of those slots.

    A slot may end up in two passages, because their size is capped.
    """
    first = stop = size = 0
    for number, run in enumerate(runs):
        if not any(index in wanted for index in run.slots):
            continue
        is_tied = size and runs[stop - 1].slots[-1] == run.slots[0] and run.slots[0] in wanted
        if not is_tied or size + len(run.words) > _LONGEST_PASSAGE:
            yield from [_passage(runs, first, stop)] if size else ()
            first, size = number, 0
        stop, size = number + 1, size + len(run.words)
    if size:
        yield _passage(runs, first, stop)


def _passage(runs: Sequence[PlacedSentence], first: int, stop: int) -> Passage:
    group = runs[first:stop]
    places: dict[int, range] = {}
    for place, index in enumerate(index for run in group for index in run.slots):
        places[index] = range(places[index].start if index in places else place, place + 1)
    words = tuple(word for run in group for word in run.words)
    previous, following = (
        tuple(word for run in around for word in run.raw.written)
        for around in (runs[max(0, first - _NEIGHBOURS) : first], runs[stop : stop + _NEIGHBOURS])
    )
    return Passage(tuple(run.raw for run in group), words, places, previous, following)
