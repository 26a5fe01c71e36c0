"""Proposers: each offers edits of one sentence, for the program to combine."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from subshrink.languages.english import deletions, rewrites
from subshrink.languages.english.padding import find_disfluencies, without_stutter
from subshrink.models.scorer import Scores
from subshrink.profile import Profile
from subshrink.shortening.evidence import runs_of
from subshrink.shortening.passages import RawSentence
from subshrink.text.sentence import Sentence

# Edits of these origins keep the words' meaning by their nature, or are the user's own choice.
TRUSTED = frozenset(("contraction", "numeral", "phrase", "headline"))
CLEAN = "clean"  # the level of `--clean`, below all others, and the origin of its edits
UNJUDGED_LEVELS = (CLEAN, "fillers", "light")
SUGGESTING = "suggest"  # the level of suggestions: as `force`, with fewer guards
FORCED_LEVELS = ("force", SUGGESTING)
_LIKELY = 0.5
_AGREED = 0.4  # the chance that a repeated word is free to go
_LONGEST_MINOR_SENTENCE = 9  # words, in speech


class Proposal(NamedTuple):
    """Words of a sentence, and what could take their place."""

    start: int
    stop: int
    origin: str
    new: str = ""


@dataclass(frozen=True)
class Subject:
    """A sentence, with all that a proposer may go by."""

    raw: RawSentence
    sentence: Sentence
    scores: Scores
    profile: Profile
    level: str
    apostrophe: str

    @property
    def is_open(self) -> bool:
        """Whether to offer cuts that only the judge can vouch for.

        The edges of unpunctuated speech are a guess, so there it takes `force`.
        """
        is_clear = self.raw.punctuated or self.sentence.written or self.level in FORCED_LEVELS
        return self.scores.spans is not None and self.level not in UNJUDGED_LEVELS and is_clear


Proposer = Callable[[Subject], Iterable[Proposal]]


def propose(subject: Subject) -> list[Proposal]:
    """Every proposer's edits. Of two that are the same, the earlier proposer's stands."""
    found: dict[tuple[int, int, str], Proposal] = {}
    whole = (0, len(subject.raw.written), "")
    for proposer in (disfluencies,) if subject.level == CLEAN else PROPOSERS:
        for proposal in proposer(subject):
            key = proposal.start, proposal.stop, proposal.new
            if not (key == whole and subject.raw.said_again):  # one of the two must stay
                found.setdefault(key, proposal)
    return list(found.values())


def _cuts(runs: Iterable[range], origin: str) -> Iterator[Proposal]:
    return (Proposal(run.start, run.stop, origin) for run in runs)


def disfluencies(subject: Subject) -> Iterator[Proposal]:
    """Hesitations; and stutters, where the span model agrees that they are not meant."""
    written = subject.raw.written
    likely = {(s.start, s.stop) for s in subject.scores.spans or () if s.grades[0] >= _AGREED}
    for run, is_sure in find_disfluencies(written):
        if len(run) == 1 and (whole := without_stutter(written[run.start])):
            yield Proposal(run.start, run.stop, CLEAN, whole)
        elif is_sure or (run.start, run.stop) in likely:
            yield Proposal(run.start, run.stop, CLEAN)


def headline(subject: Subject) -> Iterator[Proposal]:
    """Articles and forms of "be", where the profile asks for headline style."""
    if subject.profile.headline and subject.sentence.written:
        yield from _cuts(deletions.headline_words(subject.sentence), "headline")


def spans(subject: Subject) -> Iterator[Proposal]:
    """The span model's cuts, as far as the level allows."""
    levels = ("fillers",) if subject.level == "fillers" else UNJUDGED_LEVELS
    for span in subject.scores.spans or ():
        if subject.is_open or span.level in levels:
            yield Proposal(span.start, span.stop, "span")


def courtesies(subject: Subject) -> Iterator[Proposal]:
    """The runs of a message that seem to be courtesies, or anything but the point."""
    grades = subject.scores.message_grades if subject.is_open else ()
    for can_go in (lambda g: g[1] > _LIKELY, lambda g: g[0] < _LIKELY):
        runs = runs_of([word for word, own in enumerate(grades) if can_go(own)])
        yield from _cuts(runs, "courtesy")


def whole_sentence(subject: Subject) -> Iterator[Proposal]:
    """A repeat, a minor sentence of speech, or any sentence of a message."""
    count = len(subject.raw.written)
    if subject.is_open and subject.raw.repeats:
        yield Proposal(0, count, "repeat")
    elif subject.is_open and (subject.sentence.written or count <= _LONGEST_MINOR_SENTENCE):
        yield Proposal(0, count, "sentence")


def openings(subject: Subject) -> Iterator[Proposal]:
    """The subject or auxiliary that speech leaves out, or the lead-in of a message."""
    if subject.is_open:
        find = deletions.lead_ins if subject.sentence.written else deletions.unsaid_openings
        yield from _cuts(find(subject.sentence), "opening")


def clauses(subject: Subject) -> Iterator[Proposal]:
    """Whole phrases and clauses, which the span model may think too long or too telling."""
    if subject.is_open:
        runs = (*deletions.phrases(subject.sentence), *deletions.stretches(subject.sentence))
        yield from _cuts((run for run in runs if len(run) < len(subject.raw.written)), "clause")


def shorter_forms(subject: Subject) -> Iterator[Proposal]:
    """Contractions, numerals, stutters, the profile's phrases and the table of replacements."""
    profile = subject.profile
    if not profile.rewrites:
        return
    sentence, written = subject.sentence, subject.raw.written
    for rewrite in rewrites.find_rewrites(sentence, written, profile.phrases, subject.apostrophe):
        if rewrite.origin != "replacement" or subject.level not in UNJUDGED_LEVELS:
            yield Proposal(rewrite.start, rewrite.stop, rewrite.origin, rewrite.text)


PROPOSERS: tuple[Proposer, ...] = (
    headline,
    spans,
    whole_sentence,
    openings,
    clauses,
    courtesies,
    shorter_forms,
)
