"""spaCy's tagger and parser, behind our own sentence type."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from subshrink.errors import ModelError
from subshrink.languages.english.padding import find_padding
from subshrink.languages.english.parser_files import find_parser
from subshrink.memo import Memo, one_at_a_time
from subshrink.text.sentence import Sentence, Token

_UNUSED = ["ner", "lemmatizer", "senter", "attribute_ruler"]
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"'})
_ALREADY_SPLIT = ("'ve", "'m", "'re", "``")  # in tokenised text
_LONGEST_WORD = 60  # the tokenizer is quadratic in a word's length
_PARSES: Memo[tuple[str, ...], Sentence] = Memo()


@cache
def load_pipeline() -> Any:
    """Load spaCy's English pipeline, without the parts that are not used."""
    folder = find_parser()
    import spacy

    try:
        return spacy.load(folder, exclude=_UNUSED)
    except Exception as error:  # a damaged file can fail in any of spaCy's readers
        raise ModelError(
            f"{folder}: the parser cannot be loaded ({type(error).__name__}). "
            "Delete that folder and run: subshrink setup"
        ) from error


@one_at_a_time
def parse(sentences: Sequence[Sequence[str]]) -> list[Sentence]:
    """Parse sentences given as their whitespace-separated words."""
    wanted = [tuple(words) for words in sentences]
    parsed = {words: known for words in wanted if (known := _PARSES.get(words))}
    new = [words for words in dict.fromkeys(wanted) if words not in parsed]
    paddings = [find_padding(words) for words in new]
    views = [_visible(words, runs) for words, runs in zip(new, paddings, strict=True)]
    docs = load_pipeline().pipe(map(_doc, views), batch_size=64) if new else ()
    for words, padding, view, doc in zip(new, paddings, views, docs, strict=True):
        parsed[words] = _PARSES.put(words, Sentence(words, _tokens(words, view, doc), padding))
    return [parsed[words] for words in wanted]


@lru_cache(maxsize=50_000)
def _split(word: str) -> tuple[str, ...]:
    if len(word) > _LONGEST_WORD or word in _ALREADY_SPLIT:
        return (word,)
    pieces = load_pipeline().tokenizer(word.translate(_PLAIN))
    return tuple(piece.text for piece in pieces if not piece.is_space) or (word,)


def _visible(words: Sequence[str], padding: Sequence[range]) -> dict[int, tuple[str, ...]]:
    hidden = {word for run in padding for word in run}
    return {place: _split(word) for place, word in enumerate(words) if place not in hidden}


def _doc(view: dict[int, tuple[str, ...]]) -> Any:
    from spacy.tokens import Doc

    texts = [text for pieces in view.values() for text in pieces]
    spaces = [n == len(pieces) for pieces in view.values() for n in range(1, len(pieces) + 1)]
    return Doc(load_pipeline().vocab, words=texts, spaces=spaces)


def _tokens(words: Sequence[str], view: dict[int, tuple[str, ...]], doc: Any) -> tuple[Token, ...]:
    """The parser's tokens, with the padding put back as interjections on the root."""
    pieces = [(place, text) for place, word in enumerate(words) for text in _split(word)]
    seen = [index for index, (place, _) in enumerate(pieces) if place in view]
    analyses = {
        index: (token.tag_, token.dep_, seen[token.head.i])
        for index, token in zip(seen, doc, strict=True)
    }
    root = next((index for index, (_, _, head) in analyses.items() if head == index), 0)
    tokens = []
    for index, (place, text) in enumerate(pieces):
        hidden = ("UH", "intj", root) if text[0].isalpha() else (",", "punct", root)
        tokens.append(Token(index, place, text, *analyses.get(index, hidden)))
    return tuple(tokens)
