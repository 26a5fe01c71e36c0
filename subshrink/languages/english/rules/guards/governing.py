"""Which words a guard governs."""

from collections.abc import Collection, Iterable, Iterator

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import SUBJECTS, Clause
from subshrink.text.sentence import Sentence, Token

_NEVER_MATTER = lexicon.words("actually basically literally even ever honestly frankly anyway")
_IDLE_PHRASES = lexicon.phrases(
    "at all, or something, or anything, or whatever, and so on, the hell, the heck, on earth"
)
_ADJUNCTS = lexicon.words("appos relcl acl advcl prep conj parataxis")
_LONGEST_PHRASE = 5


def find(sentence: Sentence, listed: Collection[tuple[str, ...]]) -> Iterator[range]:
    """Each run of words that is one of the listed phrases."""
    cores = sentence.cores
    for start in range(len(cores)):
        for stop in range(start + 1, min(len(cores), start + _LONGEST_PHRASE) + 1):
            if cores[start:stop] in listed:
                yield range(start, stop)


def token_of(sentence: Sentence, word: int) -> Token:
    """The first token of a word."""
    return next(token for token in sentence.tokens if token.word == word)


def hold(sentence: Sentence, token: Token, words: Iterable[int]) -> Iterator[Clause]:
    """Pin words for the sake of `token`, unless it lies in an aside that goes whole.

    In writing, any subordinate clause or phrase is such an aside.
    """
    asides = (
        other.word
        for other in (token, *sentence.ancestors(token))
        if (other.dep in ("appos", "relcl") and sentence.is_set_off(other))
        or (sentence.written and other.dep in _ADJUNCTS and other != token)
    )
    given = tuple(asides)[:1]
    return ((given, (word,)) for word in words)


def to_next_pause(sentence: Sentence, start: int) -> list[int]:
    """The words from `start` up to the next pause, without the padding."""
    stop = start + 1
    while stop < len(sentence.words) and not sentence.follows_pause(stop):
        stop += 1
    return [word for word in range(start, stop) if word not in sentence.padded]


def telling(sentence: Sentence, words: Iterable[int]) -> list[int]:
    """Leave out the words that no negation or condition can give weight to."""
    idle = {t.word for t in sentence.content if t.dep == "intj" or _is_idle(sentence, t)}
    for run in find(sentence, _IDLE_PHRASES):
        following = [token for token in sentence.tokens if token.word == run.stop][:1]
        quantifies = any(t.tag[:2] in ("DT", "JJ", "NN") or t.tag == "PRP$" for t in following)
        if not (sentence.words[run[-1]] == "all" and quantifies):  # "look at all the rest"
            idle.update(run)
    return [word for word in words if word not in idle and word not in sentence.padded]


def _is_idle(sentence: Sentence, token: Token) -> bool:
    denied = token.index > 0 and sentence.tokens[token.index - 1].lower in ("not", "never")
    return (
        token.lower in _NEVER_MATTER
        or (token.lower in ("damn", "damned", "bloody", "darn", "fucking") and token.dep != "ROOT")
        or (token.lower == "that" and (token.dep == "mark" or token.tag == "WDT"))
        or (token.lower in ("just", "really") and sentence.head(token).is_verb and not denied
            and sentence.tokens[token.index - 1].lower != "n't")
    )  # fmt: skip


def scope_of(sentence: Sentence, token: Token) -> list[int]:
    """From a word to the end of its clause, which a new "and I..." or a pause ends."""
    words = to_next_pause(sentence, token.word)
    if token.lower == "without" and sentence.children(token, "pobj"):
        return [word for word in words if word <= sentence.subtree(token)[-1].word]
    for other in sentence.content:
        is_clause = other.dep == "conj" and sentence.children(other, *SUBJECTS)
        if is_clause and other.index > token.index and sentence.head(other).is_root:
            words = [word for word in words if word < sentence.subtree(other)[0].word]
    return words
