"""Small builders shared by the tests of the planner and its stages."""

from pathlib import Path

from subshrink import Shrinker
from subshrink.languages.english.parser import parse

SAMPLES = Path(__file__).parents[1] / "samples"


def sentence(text):
    return parse([text.split()])[0]


def marked(text):
    """The sentence, and the numbers of its words that are written with a leading "~"."""
    words = text.split()
    dropped = {place for place, word in enumerate(words) if word.startswith("~")}
    return sentence(" ".join(word.lstrip("~") for word in words)), dropped


def clock(time):
    return f"00:{time // 60_000:02}:{time // 1000 % 60:02},{time % 1000:03}"


def subrip(*cues):
    blocks = (f"{n}\n{clock(a)} --> {clock(b)}\n{t}\n" for n, (a, b, t) in enumerate(cues, 1))
    return "\n".join(blocks)


def shrunk(*cues, profile="mobile", **options):
    return Shrinker(profile, **options).shrink_text(subrip(*cues))


def shown(result):
    return [(cue.start, cue.end, cue.text) for cue in result.after]
