"""A last look at a shortened sentence, for faults that only show once the cuts are combined."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from subshrink.languages.english import lexicon
from subshrink.text.sentence import Sentence

_NEVER_LAST = lexicon.words("a an the and but or my your our their if because very than i'm")
_NEVER_ALONE = lexicon.words("so and but or say like because") | {""}
_STUTTER_LENGTHS = (2, 3)  # in words
_LINKS = lexicon.words("so and but because")
_ARTICLES = lexicon.words("a an the")
_NOT_AFTER_ARTICLE = _ARTICLES | lexicon.words("of and but or is was to in i you we that")


def reads_well(sentence: Sentence, dropped: Collection[int]) -> bool:
    """Whether the sentence is free of the known faults once these words are dropped."""
    cores = sentence.cores
    kept = [word for word in range(len(cores)) if word not in dropped]
    if not kept or len(kept) == len(cores):
        return True
    if all(cores[word] in _NEVER_ALONE for word in kept):
        return False
    was_whole = sentence.punctuated and sentence.words[-1].rstrip('"”').endswith((".", "?", "!"))
    broke_off = sentence.words[-1].endswith("...")
    if was_whole and not broke_off and kept[-1] < len(cores) - 1 and cores[kept[-1]] in _NEVER_LAST:
        return False
    for left, right in pairwise(kept):
        if right == left + 1:
            continue
        is_pause = sentence.padded.issuperset(range(left + 1, right))
        if cores[left] in _ARTICLES and cores[right] in _NOT_AFTER_ARTICLE and not is_pause:
            return False
        if cores[left] == "the" and sentence.words[right][0].isupper() and not is_pause:
            return False  # "the [lovely] Mrs. Quill"
        stutters = left in sentence.padded or sentence.words[left][-1].isalpha()
        if cores[left] == cores[right] != cores[left + 1] and stutters:
            return False
        if _runs_on(sentence, left, right) or _strands_a_conjunct(sentence, left, right):
            return False
    return True


def _runs_on(sentence: Sentence, left: int, right: int) -> bool:
    """Whether two clauses lose the only word between them: "it is late [so] we left"."""
    if sentence.cores[right - 1] not in _LINKS or not sentence.words[left][-1].isalnum():
        return False
    opens_clause = any(t.word == right and t.tag[:2] in ("PR", "WP", "WR") for t in sentence.tokens)
    has_clause = any(token.is_verb and token.word <= left for token in sentence.content)
    return opens_clause and has_clause and sentence.cores[left] not in _LINKS


def _strands_a_conjunct(sentence: Sentence, left: int, right: int) -> bool:
    """Whether a cut leaves half a relative clause.

    Half a relative clause: "my aunt, [who keeps bees] and sells honey, is here".
    """
    cores = sentence.cores
    if cores[left + 1] not in ("who", "which", "whose") or cores[right] not in ("and", "but", "or"):
        return False
    return any(t.word == right + 1 and (t.is_verb or t.tag[0] == "W") for t in sentence.tokens) or (
        not any(token.is_verb and token.word <= left for token in sentence.content)
    )


def makes_a_stutter(cores: Sequence[str], dropped: Collection[int]) -> bool:
    """Whether a cut leaves the same words twice running: "I thought, I [honestly] thought"."""
    kept = [word for word in range(len(cores)) if word not in dropped]
    for length in _STUTTER_LENGTHS:
        for start in range(len(kept) - 2 * length + 1):
            run = kept[start : start + 2 * length]
            said = [cores[word] for word in run]
            if said[:length] == said[length:] and run[-1] - run[0] >= len(run):
                return True
    return False
