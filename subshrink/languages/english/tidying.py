"""Put commas, capitals and a/an right around a cut."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from subshrink.languages.english import lexicon
from subshrink.languages.english.boundaries import is_abbreviation
from subshrink.languages.english.padding import is_tag_question
from subshrink.text.sentence import Sentence, Token, core

_PAUSE = re.compile(r"(?:[,;:]|--+|[—–])$")
_STOP = re.compile(r"[.?!…]+(?=[\"'”’)\]]*$)|(?:--+|[—–,;:])$")
_PLAIN_WORD = re.compile(r"(\W*)([a-z])((?:[a-z]|['’-](?=\w))*\W*)")
_LEANS_FORWARD = lexicon.words(
    "det aux auxpass cc mark poss case prep amod compound nummod predet neg expl"
)
_LEANS_BACK = lexicon.words("dobj attr acomp pobj pcomp xcomp ccomp dative prt oprd agent")
_SUBJECTS = lexicon.words("nsubj nsubjpass expl")
_TAKE_A_CLAUSE = lexicon.inflected("think thought guess hope wish believe suppose bet sure")
_ALSO_WHOLE = lexicon.words("this that these those to in on for with is was")
_UNFINISHED = _ALSO_WHOLE | lexicon.words(
    "a an the my your our their and but or i'm it's that's he's she's we're you're they're there's"
)
_VOWEL_SOUND = re.compile(
    r"hour|honest|hono|heir|8|1[18](?:\D|$)|(?!uni(?![mnd])|u[bfkrst][aeiou]|eu|ew|onc?e)[aeiou]"
)


def tidy(sentence: Sentence, written: Sequence[str], dropped: Collection[int]) -> dict[int, str]:
    """The new spelling of each kept word that changes. `written` is the sentence as it is shown."""
    forms: dict[int, str] = {}
    for gone, run in groupby(range(len(written)), lambda word: word in dropped):
        if gone:
            words = list(run)
            _close_gap(sentence, written, range(words[0], words[-1] + 1), forms)
    return {word: form for word, form in forms.items() if form != written[word]}


def _close_gap(
    sentence: Sentence, written: Sequence[str], gap: range, forms: dict[int, str]
) -> None:
    before, after = gap.start - 1, gap.stop
    has_before, has_after = before >= 0, after < len(written)
    opening, closing = _unpaired_marks([written[word] for word in gap])
    if has_after:
        restarts = gap.start in sentence.padded and written[before].endswith(("-", "...", "…"))
        is_first = not any(sentence.cores[: gap.start]) or (
            restarts and not re.match(r"I\b", written[gap.start])
        )
        is_first = is_first or (has_before and written[before].endswith(("a.m.", "p.m.")))
        starts = is_first or (bool(opening) and written[gap.start].startswith(opening))
        capital = starts and written[gap.start].lstrip("\"'“‘(.…")[:1].isupper()
        lead = re.match(r"\.\.\.|…", written[gap.start]) if not has_before else None
        word = _capitalised(written[after]) if capital else written[after]
        if has_before and _said_again_in_capitals(written[gap.start], written[after]):
            word = written[gap.start][0] + word[1:]
        forms[after] = (lead[0] if lead else "") + opening + word
    if has_before:
        word, last = forms.get(before, written[before]), written[gap[-1]]
        if not has_after:
            word = _ended(word, last.replace("?", ".") if _only_tag_asks(sentence, gap) else last)
        else:
            bound = _are_bound(sentence, before, after) or _is_restart(sentence, gap)
            bound = bound or _was_aside(sentence, gap) or written[after] in ("-", "–", "—")
            word = _joined(word, last, bound)
            word = with_article(word, written[after]) if _is_article(sentence, before) else word
        forms[before] = word + closing


def _said_again_in_capitals(first: str, again: str) -> bool:
    """Whether a lower-case word is said again with a capital.

    In "she says you're- You're late" the capital marks the restart, and goes with it.
    """
    return first[0].islower() and again[0].isupper() and core(first) == core(again)


def _unpaired_marks(words: Sequence[str]) -> tuple[str, str]:
    """Quotes and brackets in a cut whose partners stay."""
    opening = closing = ""
    for word in words:
        opening += re.match(r"[\"“(]*", word)[0]  # type: ignore[index]
        for mark in re.sub(r"^[\"“(]*|[^\"”)]", "", word):
            opening, closing = (opening[:-1], closing) if opening else (opening, closing + mark)
    return opening, closing


def _capitalised(word: str) -> str:
    """The word with a capital first letter. "iPhone" and "example.org" stay as they are."""
    first, space, rest = word.partition(" ")  # a replacement may be several words
    plain = _PLAIN_WORD.fullmatch(first)
    return plain[1] + plain[2].upper() + plain[3] + space + rest if plain else word


def _only_tag_asks(sentence: Sentence, gap: range) -> bool:
    """Whether the sentence stops being a question once the gap takes its tag.

    Without its tag "You're coming, aren't you?" still asks, and "I told you, didn't I?" not.
    """
    tags = (run for run in sentence.padding if run.start >= gap.start)
    aside = [word for word in gap if sentence.words[word - 1].endswith(",")][:1]
    is_clause = any(t.is_verb and t.word >= word for word in aside for t in sentence.content)
    if not (is_clause or any(is_tag_question(sentence.cores[r.start : r.stop]) for r in tags)):
        return False
    kept = [t for t in sentence.content if t.word < gap.start and t.dep not in ("cc", "intj")]
    has_subject = any(token.dep in _SUBJECTS for token in kept)
    openings = [t for t in kept if t == kept[0] or sentence.follows_pause(t.word)]
    # "It isn't here, is it?" and "She swims, does she?" want an answer; "It is, isn't it?" not.
    tag = sentence.cores[aside[0] : gap.stop] if aside else ()
    is_plain_tag = len(tag) == 2 and is_tag_question(tag) and not tag[0].endswith("n't")
    is_order = not has_subject and all(token.is_verb for token in kept[:1])
    if is_plain_tag and not is_order and tag[0] != "you":
        return False
    asks = any(t.tag[0] == "W" or _is_inverted(sentence, t) for t in openings)
    is_about_you = any(
        t.lower == "you" or (t.tag in ("VBD", "VBN") and not has_subject) for t in kept[:1]
    )
    return not asks and not is_about_you  # "Got the job, huh?" leaves its "you" unsaid


def _is_inverted(sentence: Sentence, verb: Token) -> bool:
    governor = sentence.head(verb) if verb.dep.startswith("aux") else verb
    subjects = sentence.children(governor, *_SUBJECTS)
    is_finite = verb.is_verb and (verb.tag != "VB" or verb.dep == "aux")
    return is_finite and any(subject.index > verb.index for subject in subjects)


def _is_restart(sentence: Sentence, gap: range) -> bool:
    """Whether the gap is a stutter or a false start.

    The commas of "these, these, uh, bots" and "I really, really do" go with the stutter.
    """
    cores, before = sentence.cores, gap.start - 1
    has_pause = not sentence.words[before][-1].isalnum()
    if not has_pause and cores[gap.start] == cores[gap.stop]:
        return True
    if cores[before] == cores[gap.stop] or gap.stop in sentence.padded:
        return False
    is_said_again = before in sentence.padded and cores[before] == cores[gap.start]
    return cores[before] in _UNFINISHED and (is_said_again or cores[before] not in _ALSO_WHOLE)


def _was_aside(sentence: Sentence, gap: range) -> bool:
    """Whether the gap is an aside between a noun and its verb, whose commas go with it."""
    words = sentence.words
    if not (words[gap.start - 1].endswith(",") and words[gap[-1]].endswith(",")):
        return False
    tags = {token.word: token.tag for token in sentence.content}
    ahead = gap.stop + (tags.get(gap.stop) == "RB")
    is_finite = tags.get(ahead) in ("VBD", "VBZ", "VBP", "MD")
    opens_relative = sentence.cores[gap.start] in ("who", "which", "whose")
    is_verb = is_finite or (
        opens_relative and tags.get(ahead) == "VBN"
    )  # as a past is often tagged
    has_aside = any(word.endswith(",") for word in words[: gap.start - 1])
    return is_verb and not has_aside and tags.get(gap.start - 1, "").startswith(("NN", "PRP"))


def _ended(word: str, last: str) -> str:
    stop = _STOP.search(last)
    if stop and re.search(r"(?:[?!…]|\.\.\.)[\"”]?$", word):
        return word
    if not core(word) and word.endswith(("-", "—", "–")):  # the speaker is cut off
        return word
    quote = re.search(r",([\"”])$", word)
    bare = _PAUSE.sub("", word[:-1] if quote else word).removesuffix("-") or word
    mark = stop[0] if stop and not (stop[0] == "." and bare.endswith(".")) else ""
    return bare + mark + (quote[1] if quote else "")


def _joined(word: str, last: str, bound: bool) -> str:
    own, inherited = _PAUSE.search(word), _PAUSE.search(last)
    bare = _PAUSE.sub("", word) or word
    if own and own[0] in ";:":
        return word
    if inherited and inherited[0] in ";:":
        return bare + inherited[0]
    trailing = re.search(r"(?:\.\.\.|…)$", last)
    if trailing and word[-1].isalnum() and (last[0].isupper() or not bound):
        return word + trailing[0]
    if bound:
        return bare
    takes_comma = word[-1].isalnum() or word[-1] in "%)" or is_abbreviation(word)
    return word + "," if inherited and inherited[0] == "," and takes_comma else word


def _are_bound(sentence: Sentence, before: int, after: int) -> bool:
    """Whether English puts no comma between these two words once they meet."""
    left = next((t for t in reversed(sentence.content) if t.word == before), None)
    right = next((t for t in sentence.content if t.word == after), None)
    if left is None or right is None:
        return (left is not None and left.dep == "cc") or not any(sentence.cores[after:])
    if sentence.head(left).index > left.index and left.dep in _LEANS_FORWARD:
        return True
    if left.dep == "cc" or left.tag in ("TO", "WDT", "WP", "WRB"):
        return True
    if left.tag == "IN" and any(t.index > left.index for t in sentence.children(left, "pobj")):
        return True
    if left.is_verb and right.dep in _SUBJECTS:
        return left.lower in _TAKE_A_CLAUSE  # else a clause of its own may start here
    ending, opening = _phrase(sentence, left, right), _phrase(sentence, right, left)
    if ending.dep.startswith(("nsubj", "csubj")) and sentence.head(ending).index >= right.index:
        return opening.dep not in ("appos", "relcl") or not sentence.is_set_off(opening)
    if left.dep == "advmod" and before and sentence.head(left).index > left.index:
        return not sentence.follows_pause(before) and sentence.content[0] != left
    if opening.dep == "cc":
        return not sentence.head(opening).is_verb
    if left.is_verb and opening.dep == "npadvmod" and opening.tag != "NNP":
        return sentence.head(opening) == left  # a comma makes the parser doubt an object
    is_quoted = sentence.words[after][0] in '"“'
    leans_back = opening.dep in _LEANS_BACK or (opening.dep == "prep" and right.lower != "like")
    return leans_back and sentence.head(opening).index <= left.index and not is_quoted


def _phrase(sentence: Sentence, token: Token, other: Token) -> Token:
    """The largest phrase that holds `token` but not `other`."""
    holders = {other, *sentence.ancestors(other)}
    apart = [t for t in (token, *sentence.ancestors(token)) if t not in holders]
    return apart[-1] if apart else token


def _is_article(sentence: Sentence, word: int) -> bool:
    return any(t.word == word and t.tag == "DT" for t in sentence.tokens)


def with_article(article: str, following: str) -> str:
    """ "a" or "an", as the following word is said; any other word comes back as it is."""
    match = re.fullmatch(r"(\W*a)n?", article, re.IGNORECASE)
    if not match:
        return article
    letters = re.sub(r"\W", "", following.split("-")[0])
    shouted = article.isupper() and following.isupper()
    is_spelled = len(letters) == 1 or (letters.isupper() and len(letters) <= 3 and not shouted)
    if is_spelled:
        vowel = letters[0].upper() in "AEFHILMNORSX8"
    else:
        vowel = bool(_VOWEL_SOUND.match(core(following)))
    return match[1] + (("N" if shouted else "n") if vowel else "")
