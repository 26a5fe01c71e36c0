"""Runs of words that English lets go, found from the parse. The judge decides on each."""

from collections.abc import Iterator

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS
from subshrink.text.sentence import Sentence, Token

_ADJUNCTS = lexicon.words("prep advcl relcl acl appos npadvmod parataxis conj agent")
_MODIFIERS = lexicon.words("amod advmod intj")
_ASKING = lexicon.words("do does did are is have has would")
_UNSAID = lexicon.words(
    "i it that i'm i've i'll it's that's there's he's she's we're you're you've they're"
)
_LINKS = lexicon.words("and but or")
_PAUSES = (",", ";", ":", "—", "–", "-", "!")
_LONGEST_LEAD_IN = 14


def unsaid_openings(sentence: Sentence) -> Iterator[range]:
    """The subject or auxiliary that speech can leave out: "[Do you] want some?"."""
    cores = sentence.cores
    first = next((word for word in range(len(cores)) if word not in sentence.padded), len(cores))
    first += cores[first : first + 1] in (("and",), ("so",))
    if len(cores) - first < 3 or not sentence.punctuated:
        return
    if sentence.words[-1].endswith("?"):
        if cores[first] in _ASKING and cores[first + 1] == "you":
            yield from (range(first + 1), range(first + 2))
    elif cores[first] in _UNSAID:
        yield range(first + 1)


def phrases(sentence: Sentence) -> Iterator[range]:
    """Each adjunct whole, with the conjunction that joins it; in writing, each modifier too."""
    for token in sentence.content:
        if token.dep in _ADJUNCTS or (sentence.written and token.dep in _MODIFIERS):
            run = _extent(sentence, token)
            if token.dep == "conj" and run.start and sentence.cores[run.start - 1] in _LINKS:
                run = range(run.start - 1, run.stop)
            yield run


def stretches(sentence: Sentence) -> Iterator[range]:
    """What lies between two pauses, or between a pause and either end of the sentence."""
    words = sentence.words
    edges = [0, *(n for n in range(1, len(words)) if _is_pause(sentence, n)), len(words)]
    for place, start in enumerate(edges[:-1]):
        yield range(start, edges[place + 1])
        yield range(start, len(words)) if start else range(edges[min(2, len(edges) - 1)])


def lead_ins(sentence: Sentence) -> Iterator[range]:
    """What a message says before it comes to the point: "[We are writing to say that] ..."."""
    cores = sentence.cores
    if {"we", "i", "we're", "i'm", "this", "just", "please", "a"}.isdisjoint(cores[:4]):
        return
    subjects = (t for t in sentence.content if t.dep in SUBJECTS)
    starts = {_extent(sentence, subject).start for subject in subjects}
    starts |= {word + 1 for word, text in enumerate(cores) if text in ("that", "because")}
    yield from (range(start) for start in sorted(starts) if 1 < start <= _LONGEST_LEAD_IN)


def headline_words(sentence: Sentence) -> Iterator[range]:
    """The articles and forms of "be" that a headline does without."""
    cores = sentence.cores
    for token in sentence.content:
        head, word = sentence.head(token), token.word
        if word + 1 == len(cores) or not sentence.words[word].isalpha():
            continue
        is_measure = cores[word + 1] in lexicon.DEGREES | lexicon.QUALIFIERS | {"little", "lot"}
        is_rate = head.dep == "npadvmod" or head.tag == "CD"  # "twice a day", "a thousand"
        if token.tag == "DT" and token.lower in ("a", "an", "the"):
            if not (is_measure or is_rate):
                yield range(word, word + 1)
        elif cores[word : word + 2] in (("has", "been"), ("have", "been")):
            if head.tag == "VBN" and head.dep == "ROOT" and head.word > word + 1:
                yield range(word, word + 2)
        elif cores[word] in ("is", "are") and not sentence.words[-1].endswith("?"):
            main = head if token.dep.startswith("aux") else token
            subjects = sentence.children(main, "nsubj", "nsubjpass")
            if main.is_root and subjects and subjects[0].is_noun:
                yield range(word, word + 1)


def is_full_clause(sentence: Sentence) -> bool:
    """Whether the sentence says something by itself, and does not just qualify its neighbour."""
    cores = sentence.cores
    opens_condition = any(cores[:length] in lexicon.CONDITIONS for length in (1, 2, 3))
    roots = [token for token in sentence.content if token.is_root and token.is_verb]
    stands = any(sentence.children(r, *SUBJECTS) or r.tag == "VB" for r in roots)
    return stands and (not opens_condition or any(sentence.children(r, "advcl") for r in roots))


def _extent(sentence: Sentence, token: Token) -> range:
    words = [t.word for t in sentence.subtree(token) if t == token or not t.is_punctuation]
    return range(words[0], words[-1] + 1)


def _is_pause(sentence: Sentence, word: int) -> bool:
    """Whether a pause comes before the word. A lone dash goes with the words after it."""
    before, own = sentence.cores[word - 1 : word + 1]
    return not own or (bool(before) and sentence.words[word - 1].endswith(_PAUSES))
