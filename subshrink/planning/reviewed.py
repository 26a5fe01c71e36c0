"""A reviewer's own wording, tied to the source's words so that their markup carries over."""

from dataclasses import replace
from difflib import SequenceMatcher

from subshrink.text.document import Cue, Document
from subshrink.text.sentence import core
from subshrink.text.words import read_words
from subshrink.timing.slots import Words


def reviewer_words(source: Words, index: int, text: str) -> Words:
    (words,) = read_words(Document((Cue(0, 0, text, 0),), timed=True))
    if not (words and source):
        return source
    before, after = ([core(word.text) for word in side] for side in (source, words))
    tied = []
    for _, first, stop, start, end in SequenceMatcher(None, before, after, False).get_opcodes():
        for step, word in enumerate(words[start:end]):
            origin = source[max(0, min(first + step, stop - 1))]
            turn = word.turn or (origin.turn and first + step < stop and origin is not source[0])
            word = replace(word, cue=index, start=origin.start, end=origin.end)
            tied.append(replace(word, turn=turn, speaker=origin.speaker))
    return tuple(tied)
