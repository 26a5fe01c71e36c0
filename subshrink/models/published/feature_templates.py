"""McDonald's features, and the Adjustable Rate Compressor's.

Places number the tokens from 1: place 0 is the start of the sentence and the last is its end.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from subshrink.languages.english.rules.grammar import OBJECTS, SUBJECTS
from subshrink.models.published.feature_hashing import codes, slots
from subshrink.text.sentence import Sentence, Token

_NEGATIONS = frozenset(
    (
        "not",
        "n't",
        "no",
        "never",
        "nor",
        "neither",
        "none",
        "nothing",
        "nobody",
        "nowhere",
        "cannot",
    )
)
_BRACKETS = {"(": 1, "[": 1, "{": 1, "-LRB-": 1, ")": -1, "]": -1, "}": -1, "-RRB-": -1}
_PHRASES = {"NN": "NP", "PR": "NP", "CD": "NP", "IN": "PP", "TO": "PP", "JJ": "ADJP", "RB": "ADVP"}


class GapFeature(NamedTuple):
    """Counts `sign` times when one gap covers all the places from `first` to `last`."""

    first: int
    last: int
    name: str
    sign: int = 1


class LinkFeature(NamedTuple):
    """Counts when two places, however far apart, are kept or dropped as stated."""

    one: int
    one_kept: bool
    other: int
    other_kept: bool
    name: str


def padded_tags(sentence: Sentence) -> list[str]:
    """The tokens' tags, between a start mark and an end mark."""
    return ["<s>", *(token.tag for token in sentence.tokens), "</s>"]


def pair_slots(sentence: Sentence) -> np.ndarray:
    """[i, j, template]: the features of keeping place j next after place i."""
    tokens = sentence.tokens
    tag = codes(padded_tags(sentence))
    before, following = np.roll(tag, 1), np.roll(tag, -1)
    parent = codes(["", *(_parent_tag(sentence, token) for token in tokens), ""])
    leaf = np.array([True, *(not sentence.children(token) for token in tokens), True])
    head = np.array([-1, *(-1 if t.is_root else t.head + 1 for t in tokens), -1])
    bracket = np.array([0, *(_BRACKETS.get(token.text, 0) for token in tokens), 0])
    depth = bracket.cumsum()

    j = np.arange(len(tag))
    i = j[:, None]
    adjacent = j == i + 1
    kin = (head[i] == j) + 2 * (head[j] == i) + 4 * (head[i] == head[j])
    unbalanced = ~adjacent & (depth[j - 1] != depth[i])
    bracketed = ~adjacent & (np.roll(bracket, -1)[i] > 0) & (bracket[j - 1] < 0)
    templates = {
        "earlier tag": (tag[i],),
        "later tag": (tag[j],),
        "tags": (tag[i], tag[j]),
        "tag before": (before[j], tag[j]),
        "tag after": (tag[j], following[j]),
        "tags around": (before[j], tag[j], following[j]),
        "earlier parent": (tag[i], parent[i], leaf[i]),
        "later parent": (tag[j], parent[j], leaf[j]),
        "parents": (parent[i], parent[j]),
        "leaves": (leaf[i], leaf[j]),
        "kin": (kin,),
        "kin tags": (kin, tag[i], tag[j]),
    }
    found = [slots(name, *parts) for name, parts in templates.items()]
    found += [slots(f"adjacent {name}", *parts, adjacent) for name, parts in templates.items()]
    found += [slots("adjacent", adjacent), slots("brackets", unbalanced, bracketed)]
    return np.stack(np.broadcast_arrays(*found), axis=-1)


def skipped_tag_slots(sentence: Sentence) -> np.ndarray:
    """[i, j]: the first of the slots, one for each tag, of a word dropped between the two."""
    tag = codes(padded_tags(sentence))
    return slots("dropped between", tag[:, None], tag)


def dropped_words(sentence: Sentence) -> Iterator[GapFeature]:
    """The features of dropping each single token."""
    tags = padded_tags(sentence)
    for place, token in enumerate(sentence.tokens, 1):
        before, tag, following = tags[place - 1 : place + 2]
        parent, leaf = _parent_tag(sentence, token), not sentence.children(token)
        names = [
            "dropped",
            f"tag {tag}",
            f"before {before} {tag}",
            f"after {tag} {following}",
            f"around {before} {tag} {following}",
            f"parent {parent}",
            f"with parent {tag} {parent}",
            f"leaf {leaf}",
            f"leaf {leaf} {tag} {parent}",
        ]
        if token.is_verb:
            names.append(f"verb {token.lower}")
        if token.lower in _NEGATIONS:
            names.append("negation")
        yield from (GapFeature(place, place, name) for name in names)


def dropped_constituents(sentence: Sentence) -> Iterator[GapFeature]:
    """The features of dropping each constituent.

    A constituent is a word with its dependents. It is the largest in its gap unless the gap
    covers its parent too, so the parent's span takes each of its features back.
    """
    extents = [_extent(sentence, token) for token in sentence.tokens]
    labels = [_label(sentence, token) for token in sentence.tokens]
    for head in sentence.tokens:
        if not (children := sentence.children(head)):
            continue
        members = sorted([head, *children], key=lambda member: member.index)
        row = ["<", *(m.tag if m is head else labels[m.index] for m in members), ">"]
        for place, member in enumerate(members, 1):
            own = (head.index + 1,) * 2 if member is head else extents[member.index]
            left, label, right = row[place - 1 : place + 2]
            phrase = f"{label} in {labels[head.index]}"
            for name in (
                f"phrase {label}",
                f"phrase {phrase}",
                f"phrase {phrase} after {left}",
                f"phrase {phrase} before {right}",
                f"phrase {phrase} between {left} {right}",
                f"phrase {phrase} at {place} of {' '.join(row)}",
            ):
                yield GapFeature(own[0], own[1], name)
                yield GapFeature(*extents[head.index], name, -1)


def structural_links(sentence: Sentence) -> Iterator[LinkFeature]:
    """The Parent-Child, Dependent and Verb-Arg classes."""
    for child in sentence.tokens:
        if child.is_root:
            continue
        parent = sentence.head(child)
        for child_kept, parent_kept in ((False, True), (False, False), (True, False), (True, True)):
            names = []
            if not child_kept:
                names += [f"parent-child {child.dep}", f"parent-child {child.dep} {child.tag}"]
            if not parent_kept:
                names += [f"dependent {child.dep}", f"dependent {child.dep} of {parent.dep}"]
            if parent.is_verb and child.dep in SUBJECTS | OBJECTS:
                names.append(f"verb-arg {'subject' if child.dep in SUBJECTS else 'object'}")
            for name in names:
                stated = f"{name} {child_kept} {parent_kept}"
                yield LinkFeature(
                    child.index + 1, child_kept, parent.index + 1, parent_kept, stated
                )


def dropped_heads(sentence: Sentence) -> Iterator[GapFeature]:
    """The Sent-Head-Dep class."""
    for place, token in enumerate(sentence.tokens, 1):
        if token.is_root:
            yield GapFeature(place, place, "sentence head")


def _parent_tag(sentence: Sentence, token: Token) -> str:
    return "root" if token.is_root else sentence.head(token).tag


def _extent(sentence: Sentence, token: Token) -> tuple[int, int]:
    subtree = sentence.subtree(token)
    return subtree[0].index + 1, subtree[-1].index + 1


def _label(sentence: Sentence, token: Token) -> str:
    children = sentence.children(token)
    if not children:
        return token.tag
    if not token.is_verb:
        return _PHRASES.get(token.tag[:2], f"{token.tag}P")
    if any(child.dep == "mark" or child.tag.startswith("W") for child in children):
        return "SBAR"
    return "S" if any(child.dep in SUBJECTS for child in children) else "VP"
