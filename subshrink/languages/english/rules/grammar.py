"""Clarke and Lapata's constraint families, taken literally."""

from collections.abc import Callable, Iterable, Iterator

from subshrink.languages.english import lexicon
from subshrink.text.sentence import Sentence, Token

# (given words, needed words), as in `Rule`.
Clause = tuple[tuple[int, ...], tuple[int, ...]]
Family = Callable[[Sentence], Iterable[Clause]]

MODIFIERS = lexicon.words(
    "amod advmod appos compound det nmod npadvmod nummod predet prep prt quantmod"
)
SUBJECTS = lexicon.words("nsubj nsubjpass csubj csubjpass expl")
OBJECTS = lexicon.words("dobj dative attr acomp oprd")
_CLAUSES = lexicon.words("advcl ccomp relcl acl csubj pcomp")


def needs(token: Token, other: Token) -> Clause:
    """The clause that keeps `other` if `token` is kept."""
    return (token.word,), (other.word,)


def together(token: Token, other: Token) -> tuple[Clause, Clause]:
    """The clauses that keep both tokens or neither."""
    return needs(token, other), needs(other, token)


def pin(token: Token) -> Clause:
    """The clause that always keeps the token's word."""
    return (), (token.word,)


def pins(words: Iterable[int]) -> Iterator[Clause]:
    """The clauses that always keep each of these words."""
    return (((), (word,)) for word in words)


def words_of(tokens: Iterable[Token]) -> tuple[int, ...]:
    """The words that hold these tokens, each once, ignoring punctuation."""
    return tuple(dict.fromkeys(token.word for token in tokens if not token.is_punctuation))


def tied_to_head(sentence: Sentence, deps: Iterable[str]) -> Iterator[Clause]:
    """Clauses by which each token with one of these relations stays or goes with its head."""
    for token in sentence.tokens:
        if token.dep in deps:
            yield from together(token, sentence.head(token))


def modifier(sentence: Sentence) -> Iterator[Clause]:
    """A kept modifier keeps its head."""
    for token in sentence.content:
        if token.dep in MODIFIERS:
            yield needs(token, sentence.head(token))


def negation(sentence: Sentence) -> Iterator[Clause]:
    """A negation stays or goes with its head."""
    return tied_to_head(sentence, ("neg",))


def possessive(sentence: Sentence) -> Iterator[Clause]:
    """A possessive stays or goes with its head."""
    return tied_to_head(sentence, ("poss", "case"))


def argument(sentence: Sentence) -> Iterator[Clause]:
    """A subject or object stays or goes with its verb."""
    return tied_to_head(sentence, SUBJECTS | OBJECTS)


def verb(sentence: Sentence) -> Iterator[Clause]:
    """At least one verb stays, if the sentence has any."""
    if verbs := words_of(token for token in sentence.content if token.is_verb):
        yield (), verbs


def introduced(sentence: Sentence) -> Iterator[tuple[Token, list[Token]]]:
    """Each preposition, conjunction or wh-word, with the other words of what it introduces."""
    for token in sentence.content:
        head = sentence.head(token)
        if token.dep in ("prep", "agent"):
            phrase = token
        elif token.dep == "mark" or (token.tag.startswith("W") and head.dep in _CLAUSES):
            phrase = head
        else:
            continue
        others = [t for t in sentence.subtree(phrase) if t != token and not t.is_punctuation]
        if others:
            yield token, others


def introducer(sentence: Sentence) -> Iterator[Clause]:
    """An introducing word stays if, and only if, some of what it introduces does."""
    for opener, others in introduced(sentence):
        yield (opener.word,), words_of(others)
        yield from (needs(other, opener) for other in others)


def coordination(sentence: Sentence) -> Iterator[Clause]:
    """A conjunction stays if, and only if, both of its conjuncts do."""
    for token in sentence.content:
        if token.dep != "cc":
            continue
        first = sentence.head(token)
        later = [t for t in sentence.children(first, "conj") if t.index > token.index][:1]
        yield from (needs(token, conjunct) for conjunct in (first, *later))
        if later:
            yield (first.word, later[0].word), (token.word,)


def bracket(sentence: Sentence) -> Iterator[Clause]:
    """Words in brackets always go."""
    opened: list[int] = []
    for token in sentence.tokens:
        if token.text in ("(", "[", "-LRB-"):
            opened.append(token.word)
        elif token.text in (")", "]", "-RRB-") and opened:
            yield from (((word,), ()) for word in range(opened.pop(), token.word + 1))


def pronoun(sentence: Sentence) -> Iterator[Clause]:
    """Personal pronouns always stay."""
    return (pin(t) for t in sentence.tokens if t.tag == "PRP" or t.lower in ("i", "you"))


LITERAL: dict[str, Family] = {
    family.__name__: family
    for family in (
        modifier,
        negation,
        possessive,
        argument,
        verb,
        introducer,
        coordination,
        bracket,
        pronoun,
    )
}
