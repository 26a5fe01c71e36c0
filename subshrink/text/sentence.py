"""A parsed sentence. Words are what a cut removes; tokens are what the parser saw in them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

_EDGES = re.compile(r"^[\W_]+|[\W_]+$")


@lru_cache(maxsize=20_000)
def core(word: str) -> str:
    """The word in lower case, without the punctuation around it."""
    return _EDGES.sub("", word).lower().replace("’", "'")


@dataclass(frozen=True, slots=True)
class Token:
    """One token of a parse, with its word, tag, relation and head."""

    index: int
    word: int
    text: str  # in normal case, even where the source is in capitals
    tag: str  # Penn Treebank
    dep: str  # ClearNLP, as in spaCy's English models
    head: int  # a root is its own head

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_root(self) -> bool:
        return self.head == self.index

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_punctuation(self) -> bool:
        return not any(char.isalnum() for char in self.text)


@dataclass(frozen=True)
class Sentence:
    """A sentence's words and their parse, with what is known of its setting."""

    words: tuple[str, ...]  # in normal case, with their punctuation
    tokens: tuple[Token, ...]  # at least one for each word
    padding: tuple[range, ...] = ()  # words hidden from the parser: "uh", "you know,", stutters
    punctuated: bool = True  # False: its edges are a guess, so cuts must be cautious
    follows_question: bool = False
    repeats: bool = False  # the same speaker has just said the same words
    opens_passage: bool = False  # the sentence before it in a batch is not its neighbour
    written: bool = False  # a message or news, of which nobody hears the original
    in_message: bool = False  # written to its reader, as a notice is and news is not

    @cached_property
    def cores(self) -> tuple[str, ...]:
        return tuple(core(word) for word in self.words)

    @cached_property
    def padded(self) -> frozenset[int]:
        return frozenset(word for run in self.padding for word in run)

    @cached_property
    def content(self) -> tuple[Token, ...]:
        """The tokens that carry the sentence: no padding and no punctuation."""
        return tuple(t for t in self.tokens if t.word not in self.padded and not t.is_punctuation)

    @cached_property
    def _children(self) -> tuple[list[Token], ...]:
        children: tuple[list[Token], ...] = tuple([] for _ in self.tokens)
        for token in self.tokens:
            if not token.is_root:
                children[token.head].append(token)
        return children

    def head(self, token: Token) -> Token:
        return self.tokens[token.head]

    def children(self, token: Token, *deps: str) -> list[Token]:
        return [child for child in self._children[token.index] if not deps or child.dep in deps]

    def subtree(self, token: Token) -> list[Token]:
        found = [token]
        for member in found:
            found.extend(self._children[member.index])
        return sorted(found, key=lambda member: member.index)

    def follows_pause(self, word: int) -> bool:
        """Whether a comma, dash or bracket of the sentence proper comes before this word."""
        before = word - 1
        return (
            0 < word < len(self.words)
            and before not in self.padded
            and (self.words[before].endswith((",", "—", "–", "--")) or self.words[word][0] == "(")
        )

    def is_set_off(self, token: Token) -> bool:
        return self.follows_pause(
            min(t.word for t in self.subtree(token) if t == token or t.dep != "punct")
        )

    def ancestors(self, token: Token) -> list[Token]:
        found = []
        while not token.is_root:
            token = self.head(token)
            found.append(token)
        return found
