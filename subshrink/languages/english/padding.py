"""Hesitations, asides and stutters: words outside the grammar, which mislead the parser."""

import re
from collections.abc import Sequence

from subshrink.languages.english import lexicon
from subshrink.text.sentence import core

_HESITATION = re.compile(r"u+h+|u+m+|uhm|erm|er|a+h+|eh|h+m+|mmm+|o+h+")
_FILLED_PAUSE = re.compile(r"u+h+|u+m+|uhm|erm|er")
_HYPHENATED_STUTTER = re.compile(
    r"(\W*)([^\W\daeiou]{1,3}|i|(?:the|it|you|we|and|but))-(?:\2-)*(\2[\w'’]*\W*)", re.I
)
_STUTTERED = lexicon.words(  # after one letter, other words may be compounds: "D-Day"
    "i it is if what why where who when wait well we no not yes you but that the this my how he "
    "she please sorry sure don can just so"
)
_ANYWHERE = lexicon.phrases(
    "you know, i mean, you see, of course, by the way, in fact, after all, i tell you, anyway, "
    "as a matter of fact, believe me, mind you, for heaven's sake, for goodness sake, please, "
    "okay, ok, all right, alright, yeah, yep, for example, for instance, actually, basically, "
    "to be honest, to tell the truth, let me tell you, i'm telling you, like i said, as i said"
)
_NOT_LAST = lexicon.phrases("like, well")  # "what I was, like." and "he is, well." are not padding
_FIRST = lexicon.phrases(
    "look, listen, now, why, say, hey, so, see, right, come on, look here, see here, now look, "
    "now listen, now then, gee, gosh, boy, man, wow, aw, ha, honestly, frankly, i'll tell you"
)
_TAG_QUESTION = re.compile(
    r"right|huh|eh|see|okay|all right|you know|you see"
    r"|(?:(?:is|are|was|were|do|does|did|have|has|had|would|could|should)(?:n't)?"
    r"|will|won't|can|can't|ain't|shall) (?:i|you|ya|he|she|it|we|they|there)"
)
_ADDRESS = re.compile(
    r"(?:(?:my|old|young|you) )?(?:sir|ma'am|madam|miss|mister|dear|darling|honey|sweetheart|boys?|"
    r"girls|man|guys|folks|fellas|gentlemen|lady|kid|son|pal|buddy|friends?|baby|everybody)"
)
_OPENERS = lexicon.words("and but so or because")
_MEANT_TWICE = lexicon.words("had bye her do long many far no not never")
_LEAD_INS = lexicon.words("oh well now hey ah uh okay yeah")
_WANT_A_NAME = lexicon.words(
    "is was are am be to for with and or not no sorry mean rather wait actually well uh um"
)
_PAUSES = (",", "-", "—", "–", "...", "…")
_LONGEST_STUTTER, _LONGEST_ASIDE = 5, 5


def find_padding(words: Sequence[str]) -> tuple[range, ...]:
    """The runs of words that are fillers, asides or stutters."""
    cores = [core(word) for word in words]
    runs: list[range] = []
    place = 0
    while place < len(words):
        length = _filler(words, cores, place)
        if length:
            runs.append(range(place, place + length))
        place += length or 1
    hidden = {word for run in runs for word in run}
    spoken = [place for place in range(len(words)) if place not in hidden]
    place = 0
    while place < len(spoken):
        length = _stutter(words, cores, spoken[place : place + 2 * _LONGEST_STUTTER])
        if length and spoken[place + length - 1] - spoken[place] == length - 1:
            runs.append(range(spoken[place], spoken[place] + length))
        place += length or 1
    return tuple(sorted(runs, key=lambda run: run.start))


def find_disfluencies(words: Sequence[str]) -> list[tuple[range, bool]]:
    """Hesitations and stutters, each with whether it is certain not to be meant."""
    cores = [core(word) for word in words]
    found = [(range(n, n + 1), False) for n, w in enumerate(words) if without_stutter(w)]
    for run in find_padding(words):
        if _FILLED_PAUSE.fullmatch(cores[run.start]):
            found.append((run, True))
        elif not _filler(words, cores, run.start):
            found.append((run, words[run[-1]].endswith("-")))
    return found


def without_stutter(word: str) -> str:
    """ "W-w-what" as "What"; "" for any other word, such as "re-read" or "T-top"."""
    match = _HYPHENATED_STUTTER.fullmatch(word)
    if not match:
        return ""
    lead, start, rest = match[1], match[2], match[3]
    is_clear = word.count("-") > 1 or len(start) > 1 or core(rest).split("'")[0] in _STUTTERED
    return lead + start + rest[len(start) :] if is_clear else ""


def _filler(words: Sequence[str], cores: Sequence[str], place: int) -> int:
    word = words[place]
    if _HESITATION.fullmatch(cores[place]):
        initials = sum(char.isupper() for char in word) > 1  # the ER
        digit = cores[place] == "oh" and word[-1].isalpha() and place > 0  # room four oh two
        return 0 if initials or digit else 1
    set_off = place > 0 and words[place - 1].endswith(_PAUSES)
    opening = place == 0 or (place == 1 and cores[0] in _OPENERS)
    if not (set_off or opening or cores[place - 1] in _OPENERS):
        return 0
    stop = next((n + 1 for n in range(place, len(words)) if words[n].endswith(_PAUSES)), len(words))
    if stop - place > _LONGEST_ASIDE or words[stop - 1].endswith(('"', "”", ")")):
        return 0
    aside, is_last = tuple(cores[place:stop]), stop == len(words)
    if is_last and not set_off:
        return len(aside) if place == 0 and aside in _ANYWHERE else 0
    is_padding = (
        aside in _ANYWHERE
        or (aside in _NOT_LAST and not is_last)
        or (aside in _FIRST and not is_last and (opening or cores[place - 1] in _LEAD_INS))
        or (words[stop - 1].endswith("?") and is_tag_question(aside))
        or (set_off and _is_address(words, cores, range(place, stop)))
    )
    return len(aside) if is_padding else 0


def is_tag_question(cores: Sequence[str]) -> bool:
    """Whether the words are a tag such as "isn't it"."""
    return bool(_TAG_QUESTION.fullmatch(" ".join(cores)))


def _is_address(words: Sequence[str], cores: Sequence[str], run: range) -> bool:
    """Whether the run addresses someone.

    A name after a comma, unless it could belong to a list, a place or a correction.
    """
    before, after = run.start - 1, words[run.stop] if run.stop < len(words) else ""
    if not words[before].endswith(",") or after in ("and", "or") or cores[before] in _WANT_A_NAME:
        return False
    if any(tuple(cores[n : run.start]) in lexicon.EDITING_TERMS for n in range(1, run.start)):
        return False
    if _ADDRESS.fullmatch(" ".join(cores[run.start : run.stop])):
        return True
    is_name = len(run) <= 3 and all(
        re.fullmatch(r"[A-Z][a-z]+[A-Za-z]*[.,?!]*", words[n]) and cores[n] not in lexicon.CALENDAR
        for n in run
    )
    return is_name and not (before > 0 and words[before][0].isupper())


def _stutter(words: Sequence[str], cores: Sequence[str], ahead: Sequence[int]) -> int:
    """How many words at the head of `ahead` are said again at once."""
    for length in range(1, len(ahead) // 2 + 1):
        first, second = ahead[:length], ahead[length : 2 * length]
        said, again = [cores[place] for place in first], [cores[place] for place in second]
        if words[first[-1]].endswith("-") and again[-1].startswith(said[-1]):
            said[-1] = again[-1]  # "th- the"
        if said != again or not all(said) or re.search(r"\d", "".join(said)):
            continue
        if length > 1 or not words[first[0]][-1].isalpha():
            return length
        is_name = words[second[0]][0].isupper() and said[0].split("'")[0] != "i"  # Walla Walla
        if said[0] not in _MEANT_TWICE and not is_name:
            return length
    return 0
