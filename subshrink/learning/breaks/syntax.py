"""What the parser knows about each gap between words, for the network to learn beside the breaks.

Subtitlers mark one gap in a cue, and the parser labels them all, in any text.
"""

from collections.abc import Iterator, Sequence

from subshrink.languages.english.boundaries import ends_sentence
from subshrink.languages.english.parser import parse
from subshrink.text.sentence import Sentence

# The next word's tag; the relation of the largest phrase that ends at the gap and of the largest
# that starts there; the sizes of those two; and the punctuation at the gap.
Labels = tuple[str, str, str, str, str, str]

_LONGEST_SENTENCE = 80  # words
_SIZES = "0123344455555"  # a phrase's size class, by its words


def gap_labels(texts: Sequence[Sequence[str]]) -> list[list[Labels]]:
    """For each text, the labels of the gap before each word."""
    divided = [list(_sentences(words)) for words in texts]
    parses = iter(parse([sentence for text in divided for sentence in text]))
    return [[labels for _ in text for labels in _labels(next(parses))] for text in divided]


def _sentences(words: Sequence[str]) -> Iterator[Sequence[str]]:
    start = 0
    for stop, following in enumerate([*words[1:], None], 1):
        if ends_sentence(words[stop - 1], following) or stop - start == _LONGEST_SENTENCE:
            yield words[start:stop]
            start = stop


def _labels(sentence: Sentence) -> Iterator[Labels]:
    count = len(sentence.words)
    tokens = [token for token in sentence.tokens if not token.is_punctuation]
    tags = {token.word: token.tag for token in reversed(tokens)}
    extents = {token.index: [token.word, token.word] for token in sentence.tokens}
    for token in tokens:
        for above in sentence.ancestors(token):
            extent = extents[above.index]
            extent[:] = min(extent[0], token.word), max(extent[1], token.word)
    ending, starting = [(0, "head")] * (count + 1), [(0, "head")] * count
    for token in tokens:
        first, last = extents[token.index]
        phrase = (last - first + 1, token.dep)
        starting[first], ending[last + 1] = (
            max(starting[first], phrase),
            max(ending[last + 1], phrase),
        )
    ending[0] = (len(_SIZES), "ROOT")
    for place in range(count):
        (left_size, left), (right_size, right) = ending[place], starting[place]
        mark = "." if not place else "," * (not sentence.words[place - 1][-1].isalnum())
        sizes = (_SIZES[min(size, len(_SIZES) - 1)] for size in (left_size, right_size))
        yield tags.get(place, ""), left, right, next(sizes), next(sizes), mark
