"""What may go when no graded model is sure of the cut.

The guards list what is known to matter, and no list of open classes is complete. So a cut that is
forced, doubtful, or made by an ungraded model may take only what is known not to matter.
"""

from collections.abc import Iterator

from subshrink.languages.english import lexicon
from subshrink.languages.english.rules.grammar import Clause, needs, pin
from subshrink.text.sentence import Sentence, Token

_OF_PLACE = lexicon.words("in at on near inside outside behind during")
_CLASSIFYING = lexicon.words("poor little great big")  # a poor chance, a great white
_OPEN_A_NOUN_PHRASE = lexicon.words("a an the my your his her its our their 's")
_UNIVERSAL = lexicon.words("all every everyone everybody everything always most")
_ABSTRACT = lexicon.words(
    "case event opinion view absence condition basis way sense dream dreams risk own expense"
)


def caution(sentence: Sentence) -> Iterator[Clause]:
    for token in sentence.content:
        if token.is_root:
            yield pin(token)
        elif not _is_optional(sentence, token):
            yield needs(sentence.head(token), token)


def _is_optional(sentence: Sentence, token: Token) -> bool:
    head, word = sentence.head(token), token.lower
    match token.dep:
        case "intj":
            return token.tag == "UH"
        case "cc":
            return token == sentence.content[0] or word == "and"
        case "mark":
            return word == "that"
        case "advmod":
            links_clauses = word == "so" and head.is_verb and token != sentence.content[0]
            is_emphasis = (
                word in lexicon.EMPHASIS and token.index < head.index and not links_clauses
            )
            is_in_noun_phrase = sentence.tokens[token.index - 1].lower in _OPEN_A_NOUN_PHRASE
            is_incidental = word in lexicon.INCIDENTAL and not is_in_noun_phrase  # "her then boss"
            return is_emphasis or (is_incidental and _is_report(sentence, head))
        case "amod":
            is_new = any(t.lower in ("a", "an") for t in sentence.children(head, "det"))
            is_known = (is_new or head.tag == "NNP") and word in lexicon.EVALUATIVE - _CLASSIFYING
            return is_known or (word in lexicon.EXPRESSIVE and bool(sentence.children(head, "det")))
        case "appos" | "relcl":
            return sentence.is_set_off(token) and _is_closed(sentence, token)
        case "npadvmod":
            is_address = token.tag == "NNP" and sentence.follows_pause(token.word + 1)
            return is_address or (word in lexicon.TIMES and _is_report(sentence, head))
        case "prep":
            return _is_report(sentence, head) and _is_setting(sentence, token)
        case "conj":
            joined_by_and = all(t.lower == "and" for t in sentence.children(head, "cc"))
            return joined_by_and and _is_further_fact(sentence, token)
        case "advcl":
            opener = sentence.subtree(token)[0].lower
            return opener in ("because", "while") and _is_report(sentence, head)
    return False


def _is_report(sentence: Sentence, verb: Token) -> bool:
    """What did happen is still true without its when and where; a rule or a plan is not."""
    auxiliaries = sentence.children(verb, "aux", "auxpass")
    is_past = "VBD" in (t.tag for t in (verb, *auxiliaries)) or (
        verb.tag == "VBN" and any(t.lower in ("has", "have", "'ve") for t in auxiliaries)
    )
    is_plain = all(t.tag != "MD" for t in auxiliaries) and verb.lower not in ("was", "were")
    is_open = sentence.words[-1].endswith("?") or not _UNIVERSAL.isdisjoint(sentence.cores)
    return is_past and is_plain and not is_open and verb.dep in ("ROOT", "conj", "ccomp")


def _is_setting(sentence: Sentence, preposition: Token) -> bool:
    objects = sentence.children(preposition, "pobj")
    if preposition.lower not in _OF_PLACE or not objects:
        return False
    noun, verb = objects[0], sentence.head(preposition)
    is_thing = noun.tag == "NNP" or any(t.lower == "the" for t in sentence.children(noun, "det"))
    is_apart = preposition.index != verb.index + 1 and verb.lower not in lexicon.PLACING
    return noun.lower in lexicon.TIMES or (is_thing and is_apart and noun.lower not in _ABSTRACT)


def _is_closed(sentence: Sentence, token: Token) -> bool:
    """An aside that ends the sentence may be its point: "one thing, money"."""
    after = [t.word for t in sentence.subtree(token) if t == token or t.dep != "punct"][-1] + 1
    return token.dep == "relcl" or sentence.follows_pause(after)


def _is_further_fact(sentence: Sentence, token: Token) -> bool:
    above = sentence.ancestors(token)
    if token.is_verb:
        return _is_report(sentence, above[0])
    is_pair = any(t.lower in ("between", "both") for t in sentence.content)
    # Two bare nouns may be one thing: "bed and breakfast", "Trinidad and Tobago".
    is_pair = is_pair or not (above[0].dep == "conj" or sentence.children(token, "det", "poss"))
    verb = next((t for t in above if t.is_verb), None)
    return token.is_noun and not is_pair and verb is not None and _is_report(sentence, verb)
