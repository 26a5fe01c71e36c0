"""Builders shared by the tests of timing. None of them loads a model that cuts."""

import random
from pathlib import Path

from helpers import SAMPLES, subrip

from subshrink import Shrinker

CASES = Path(__file__).parent / "cases"


def fitted(*cues, profile="mobile", **options):
    return Shrinker(profile, cut="none", **options).shrink_text(subrip(*cues))


def case(name, profile="mobile", **options):
    return Shrinker(profile, cut="none", **options).shrink_file(CASES / name)


def texts(result):
    return [cue.text for cue in result.after]


def rules(cues):
    return {violation.rule for cue in cues for violation in cue.violations}


def hurried_film(seed):
    """The sample film's lines at random speeds, on no grid."""
    script = Shrinker("text").shrink_file(SAMPLES / "movie.srt").before
    chance, time, cues = random.Random(seed), 1000, []
    for cue in script:
        duration = max(700, int(len(cue.text) * 1000 / chance.uniform(10, 24)))
        cues.append((time, time + duration, cue.text))
        time += duration + chance.choice([0, 90, 90, 310, 700, 2000])
    return cues
