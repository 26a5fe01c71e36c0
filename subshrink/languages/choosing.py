"""The one place where a language's code becomes a `Language`."""

from functools import cache

from subshrink.languages.english.language import ENGLISH
from subshrink.languages.language import Language


@cache
def language_for(code: str) -> Language:
    """The language with this ISO 639 code, such as `Word.language`."""
    return ENGLISH if code == ENGLISH.code else Language(code)
