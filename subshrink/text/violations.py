"""Which of a profile's limits a document breaks. The one judge of what fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from subshrink.profile import Profile
from subshrink.text.document import Cue, Document
from subshrink.text.measure import (
    character_limit,
    characters,
    count_words,
    is_gsm,
    ms_for,
    readable_characters,
    reading_ms,
    seen_lines,
    width,
)
from subshrink.text.tracks import by_track

BLINK_MS = 200  # a cue shorter than this is a fault of timing, not of wording
TIMING_RULES = frozenset(("gap", "min-duration", "max-duration"))  # never a reason to cut


@dataclass(frozen=True, slots=True)
class Violation:
    """A limit that a cue breaks, and what would cure it."""

    rule: str
    message: str
    excess_chars: int = 0  # losing this many characters would cure it
    missing_ms: int = 0  # and so would this much more time


def find_violations(document: Document, profile: Profile) -> list[tuple[Violation, ...]]:
    """For each cue, the limits that it breaks."""
    cues = document.cues
    if not document.timed:
        return [tuple(unit_violations(cue.text, profile)) for cue in cues]
    faults = timing_faults(cues) if profile.has_limits else {}
    followers = dict(neighbours(cues))
    found = []
    for index, cue in enumerate(cues):
        lines = [] if cue.frozen else seen_lines(cue.text)
        broken = [Violation("timing", faults[index])] if index in faults else []
        if lines:
            broken += shape_violations(lines, profile)
        if lines and cue.duration >= BLINK_MS:
            broken += _speed_violations(lines, cue.duration, profile)
            broken += _duration_violations(cue.duration, profile)
        if lines and profile.min_gap_ms and index in followers:
            broken += _gap_violations(cues[followers[index]].start - cue.end, profile)
        found.append(tuple(broken))
    return found


def neighbours(cues: Sequence[Cue]) -> Iterator[tuple[int, int]]:
    """The place of each cue, with that of the next cue of its track in the file."""
    for places in by_track(cue.track for cue in cues):
        yield from pairwise(places)


def unsorted(cues: Sequence[Cue]) -> set[int]:
    """The places of the cues that start before the one above them in their track."""
    return {below for above, below in neighbours(cues) if cues[below].start < cues[above].start}


def timing_faults(cues: Sequence[Cue]) -> dict[int, str]:
    """What is wrong with the times of the cues, by their place, whatever the profile."""
    faults, misplaced = {}, unsorted(cues)
    for index, cue in enumerate(cues):
        if cue.duration < 0:
            faults[index] = "ends before it starts"
        elif cue.duration < BLINK_MS and not cue.frozen:
            faults[index] = f"lasts {cue.duration} ms"
        elif index in misplaced and not cue.frozen:
            faults[index] = "starts before the cue above it"
    for earlier, later in overlaps(cues):
        if not (cues[earlier].frozen or cues[later].frozen):
            faults.setdefault(later, f"overlaps the cue at line {cues[earlier].line}")
    return faults


def overlaps(cues: Sequence[Cue]) -> Iterator[tuple[int, int]]:
    """Each cue that starts while others of its track are shown, after the one that ends last."""
    for places in by_track(cue.track for cue in cues):
        shown = (index for index in places if cues[index].duration > 0)
        latest = None
        for index in sorted(shown, key=lambda index: cues[index].start):
            if latest is not None and cues[index].start < cues[latest].end:
                yield latest, index
            if latest is None or cues[index].end > cues[latest].end:
                latest = index


def shape_violations(lines: Sequence[str], profile: Profile) -> Iterator[Violation]:
    """The limits that a cue's lines break, however long they are shown."""
    yield from _line_violations(lines, profile)
    if profile.max_lines and len(lines) > profile.max_lines:
        yield Violation("lines", f"{len(lines)} lines, limit {profile.max_lines}")
    yield from length_violations(lines, profile)


def unit_violations(text: str, profile: Profile) -> Iterator[Violation]:
    """A unit of plain text is one message, whose line breaks count, on any number of screens."""
    lines = seen_lines(text)
    yield from _line_violations(lines, profile)
    yield from length_violations(["\n".join(lines)], profile)


def _line_violations(lines: Sequence[str], profile: Profile) -> Iterator[Violation]:
    limit = profile.max_line_chars
    if limit and (widest := max(map(width, lines), default=0)) > limit:
        message = f"a line of {widest} characters, limit {limit}"
        yield Violation("line-length", message, excess_chars=widest - limit)


def length_violations(lines: Sequence[str], profile: Profile) -> Iterator[Violation]:
    """The limits on characters and words in all that the lines break."""
    if limit := character_limit("".join(lines), profile):
        count = sum(characters(line, profile.count) for line in lines)
        is_plain = profile.count != "sms" or is_gsm("".join(lines))
        unit = "characters" if is_plain else "UCS-2 units (not GSM-7)"
        if count > limit:
            yield Violation("chars", f"{count} {unit}, limit {limit}", excess_chars=count - limit)
    if profile.max_words:
        yield from word_violations(" ".join(lines), profile.max_words)


def word_violations(text: str, limit: int, rule: str = "words") -> Iterator[Violation]:
    """A violation of `rule` if the text has more words than the limit."""
    if (count := len(text.split())) > limit:
        yield Violation(rule, f"{count} words, limit {limit}")


def _speed_violations(lines: Sequence[str], duration: int, profile: Profile) -> Iterator[Violation]:
    missing = reading_ms(lines, profile) - duration
    if missing <= 0:
        return
    count = sum(characters(line, profile.count) for line in lines)
    if profile.max_cps and ms_for(count, profile.max_cps) > duration:
        message = f"{count * 1000 / duration:.1f} characters a second, limit {profile.max_cps:g}"
        yield Violation("cps", message, count - readable_characters(duration, profile), missing)
    words = sum(map(count_words, lines))
    if profile.max_wpm and ms_for(60 * words, profile.max_wpm) > duration:
        message = f"{words * 60_000 / duration:.0f} words a minute, limit {profile.max_wpm:g}"
        yield Violation("wpm", message, missing_ms=missing)


def _duration_violations(duration: int, profile: Profile) -> Iterator[Violation]:
    least, most = profile.min_duration_ms, profile.max_duration_ms
    if least and duration < least:
        message = f"shown for {duration} ms, at least {least}"
        yield Violation("min-duration", message, missing_ms=least - duration)
    if most and duration > most:
        yield Violation("max-duration", f"shown for {duration} ms, at most {most}")


def _gap_violations(gap: int, profile: Profile) -> Iterator[Violation]:
    least = profile.min_gap_ms or 0
    if 0 <= gap < profile.passing_gap_ms:
        message = f"{gap} ms before the next cue, at least {least}"
        yield Violation("gap", message, missing_ms=least - gap)
