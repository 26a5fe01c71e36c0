"""A scorer and a judge that say what a test tells them to."""

from subshrink.models.scorer import RiskLimits, Scores, Span
from subshrink.profile_files import load_profile
from subshrink.shortening.analysis import Analyst
from subshrink.shortening.ledger import Ledger
from subshrink.shortening.reading import Reader
from subshrink.shortening.savings import length_savings
from subshrink.shortening.units import UnitCutter
from subshrink.text.document import Cue, Document, line_text
from subshrink.text.words import read_words
from subshrink.timing.slots import Overrides, make_slots


class ListedScorer:
    """Offers each listed phrase as a light cut, with the chance given."""

    def __init__(self, chances):
        self.chances, self.calls = chances, 0

    def score(self, sentences, counts):
        self.calls += 1
        return [Scores(spans=tuple(self._spans(sentence.cores))) for sentence in sentences]

    def _spans(self, cores):
        for phrase, chance in self.chances.items():
            wanted = tuple(phrase.split())
            for start in range(len(cores)):
                if cores[start : start + len(wanted)] == wanted:
                    yield Span(start, start + len(wanted), (0, chance, 0), "light" * (chance > 0.9))


class ListedJudge:
    """Knows the risk of the listed wordings, and takes any other for wrong."""

    def __init__(self, risks):
        self.risks, self.asked = risks, []

    def limits(self, written):
        return RiskLimits(unread=0.0, relief=0.05, doubted=0.05, details=0.15, force=0.9, hope=0.6)

    def guess(self, evidence, written):
        return min(0.99, 0.01 + evidence.get("span_miss", 0.1))

    def risk(self, evidence, comparison):
        self.asked.append(comparison)
        return self.risks.get(comparison.after, 0.95)


def shortened(lines, scorer, judge, **options):
    """The lines as they come out, and the ledger."""
    profile = load_profile("text", **options)
    document = Document(tuple(Cue(0, 0, line, 1) for line in lines), timed=False)
    slots = make_slots(document, read_words(document), profile, Overrides())
    ledger = Ledger()
    cutter = UnitCutter(Analyst(Reader(profile, {}, scorer), judge), ledger, timed=False)
    words = cutter.cut(slots, {n: length_savings(s, profile) for n, s in enumerate(slots)})
    return [line_text(words.get(n, slot.words)) for n, slot in enumerate(slots)], ledger
