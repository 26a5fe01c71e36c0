"""Whether text is English, by its commonest words. Only English is ever cut."""

from collections.abc import Iterable

from subshrink.languages.english.lexicon import words

_ENGLISH = words(
    "the and you that it of to this with for not have are what they we he she his her your be at "
    "but from will would there it's i'm don't just about is was i a in on my me do so if or can"
)
_SHARED = words("to is was i a in on my me do so we of for at he her will have")
_FOREIGN = words(
    "el los las que y es por con una para pero del se lo su como más está qué un de en "  # Spanish
    "le les et est je vous pas une des du qui ce nous dans c'est il au avec "  # French
    "der das und ich nicht ist sie ein eine zu den mit wir auf für auch sich wie "  # German
    "che di non sono questo della gli não uma você com em os isso eu "  # Italian, Portuguese
    "het een ik niet dat zijn voor och att det är jag inte og ikke jeg på "  # Dutch, Nordic
    "nie się że jest na bir ve bu yang dan itu tidak ja ei și în"
)
_ENOUGH_WORDS, _LEAST_SHARE = 30, 0.06


def is_english(cores: Iterable[str]) -> bool:
    """A few words with no sign either way, such as a headline, pass for English."""
    said = [word for word in cores if word[:1].isalpha()]
    english = sum(word in _ENGLISH for word in said)
    telling = english - sum(word in _SHARED for word in said)
    foreign = sum(word in _FOREIGN or not word.isascii() for word in said)
    if foreign > (english + telling) / 2 and foreign * 6 > len(said):
        return False
    return len(said) < _ENOUGH_WORDS or english >= _LEAST_SHARE * len(said)
