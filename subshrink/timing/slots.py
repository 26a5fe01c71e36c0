"""Cues as the planner works on them: their words, and how far their edges may move."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from subshrink.profile import Profile
from subshrink.text.document import Cue, Document, Line, Shown, line_text
from subshrink.text.timeline import Timeline
from subshrink.text.violations import (
    BLINK_MS,
    TIMING_RULES,
    find_violations,
    overlaps,
    timing_faults,
    unsorted,
)
from subshrink.text.words import Role, Word
from subshrink.timing.scheduler import Window

Words = tuple[Word, ...]


@dataclass(frozen=True)
class Rewording:
    """A reviewer's texts for the output cues that stood for some source cues."""

    sources: range
    texts: tuple[str, ...]
    in_place: bool  # they fitted at those cues' times, and are to stay there


@dataclass(frozen=True)
class Overrides:
    """A reviewer's decisions, by source cue."""

    locked: frozenset[int] = frozenset()  # left exactly as they are
    verbatim: frozenset[int] = frozenset()  # keep their words; the lossless remedies still apply
    reworded: dict[int, str] = field(default_factory=dict)  # take these words, and keep them
    withheld: frozenset[int] = frozenset()  # left as they are, since a change broke a promise
    rewordings: tuple[Rewording, ...] = ()  # for `rewording.revising`; the planner ignores them


@dataclass(frozen=True, eq=False)
class Slot:
    """A cue in the making. It is compared by identity, so that work on it is found again."""

    sources: tuple[int, ...]
    words: Words
    text: str
    start: Window
    end: Window
    lines: tuple[Line, ...] | None = None  # None while the source's text stands
    placement: str = ""
    frozen: bool = False
    pinned: bool = False  # outside the chain of cues that lend each other time
    divisible: bool = True
    spared: str = ""  # why its words may not be cut
    is_piece: bool = False
    estimated: bool = False
    track: int = 0
    source_haste: float = 1.0  # of a piece: its source's speed, as a multiple of the limit
    far_start: Window | None = None  # where it may start, if only that gets it clear of a shot
    is_settled: bool = False  # its file was fitted before, and the spare time shared out

    @property
    def duration(self) -> int:
        """How long it is shown, at its present times."""
        return self.end.ideal - self.start.ideal

    @property
    def longest(self) -> int:
        """How long it could be shown, if its neighbours gave way."""
        return self.end.latest - self.start.earliest

    @property
    def speech(self) -> Words:
        """Its words, less labels, dashes, sounds and lyrics."""
        return tuple(word for word in self.words if word.role is Role.SPEECH)

    def at(self, start: int, end: int) -> "Slot":
        """The slot at other times, within the same windows or at their new rim."""
        if (start, end) == (self.start.ideal, self.end.ideal):
            return self
        return replace(self, start=self.start.around(start), end=self.end.around(end))

    def shown(self) -> Shown:
        """The output cue that it stands for."""
        return Shown(self.sources, self.start.ideal, self.end.ideal, self.lines, self.estimated)


def make_slots(
    document: Document, words: Sequence[Words], profile: Profile, overrides: Overrides
) -> list[Slot]:
    """A slot for each of a document's cues, in the same order."""
    cues, timeline = _on_frames(document, overrides), document.timeline
    rounded = _fast_by_rounding(document, cues, profile)
    faults = timing_faults(cues) if document.timed else {}
    overlap: dict[int, int] = {}
    for earlier, later in overlaps(cues):
        for index in (earlier, later):
            overlap[index] = max(overlap.get(index, 0), cues[earlier].end - cues[later].start)
    frozen = {n for n, cue in enumerate(cues) if cue.frozen or not words[n]} | overrides.locked
    frozen |= overrides.withheld | {n for n, cue in enumerate(cues) if cue.locked}
    misplaced = unsorted(cues)
    pinned = (
        frozen | misplaced | overlap.keys() | {n for n, c in enumerate(cues) if c.duration <= 0}
    )
    fences = defaultdict(list)
    for time, track in sorted(
        (t, cues[n].track) for n in pinned for t in (cues[n].start, cues[n].end)
    ):
        fences[track].append(time)
    slots = []
    for index, cue in enumerate(cues):
        start, end = _windows(document.cues[index], cue, profile, timeline)
        far_start = None
        if index in pinned or profile.keep_timing:
            start, end = start.fixed(), end.fixed()
        else:
            if timeline.shots_near(timeline.point(document.cues[index].end)):
                far = _far_start(document.cues[index], start, timeline)
                far_start = _fenced(far, end, fences[cue.track], gap_ms(profile, document.tick))[0]
            start, end = _fenced(start, end, fences[cue.track], gap_ms(profile, document.tick))
        is_sound = index not in misplaced and overlap.get(index, 0) < BLINK_MS
        is_faulty = index in faults or index in overlap or index in rounded
        slots.append(
            Slot(
                (index,),
                words[index],
                cue.text,
                start,
                end,
                placement=cue.placement,
                frozen=index in frozen,
                pinned=index in pinned,
                divisible=is_sound and not profile.keep_timing and not _is_bilingual(cue),
                spared=cue.locked
                or _why_spared(index, words[index], is_faulty, index in frozen, overrides),
                track=cue.track,
                far_start=far_start,
            )
        )
    return slots


def rounded_up(time: int, tick: int) -> int:
    """The first multiple of `tick` from `time` on."""
    return -(-time // tick) * tick


def gap_ms(profile: Profile, tick: int) -> int:
    """The gap that the profile keeps between cues, as the format can store it."""
    return rounded_up(profile.min_gap_ms or 0, tick)


def drift_windows(start: int, end: int, profile: Profile, tick: int) -> tuple[Window, Window]:
    """How far the profile lets a start and an end move."""
    early, late = (d // tick * tick for d in (profile.max_start_drift_ms, profile.max_end_drift_ms))
    lead = early if profile.max_start_lead_ms is None else profile.max_start_lead_ms // tick * tick
    earliest = min(start, max(0, start - min(early, lead)))  # a negative start moves no earlier
    return Window(earliest, start, start + early), Window(end - late, end, end + late)


def _on_frames(document: Document, overrides: Overrides) -> tuple[Cue, ...]:
    """The cues with their edges on the nearest frames, where a frame rate was asked for."""
    timeline = document.timeline
    return tuple(
        replace(cue, start=timeline.nearest(cue.start), end=timeline.nearest(cue.end))
        if timeline.snaps_all and not (cue.frozen or cue.locked or index in overrides.locked)
        else cue
        for index, cue in enumerate(document.cues)
    )


def _fast_by_rounding(document: Document, cues: tuple[Cue, ...], profile: Profile) -> set[int]:
    """The cues that broke no limit on words until they were put on frames."""
    if not document.timeline.snaps_all:
        return set()
    found = (find_violations(d, profile) for d in (document, replace(document, cues=cues)))
    rules = ([{v.rule for v in own} - TIMING_RULES for own in judged] for judged in found)
    return {n for n, (old, new) in enumerate(zip(*rules, strict=True)) if new and not old}


def _windows(source: Cue, cue: Cue, profile: Profile, timeline: Timeline) -> tuple[Window, Window]:
    """Drift is measured from the source's times, but a start may always get clear of a shot."""
    start, end = drift_windows(source.start, source.end, profile, timeline.tick)
    if timeline.shots_near(timeline.point(source.start)):
        point, reach = timeline.point(source.start), timeline.half_second
        for shot in timeline.shots_near(point):
            for clear in (shot - reach, shot, shot + reach, shot + reach + timeline.shot_lead):
                if clear >= 0 and abs(clear - point) <= reach:
                    start = start.around(timeline.time(clear))
    return start.around(cue.start), end.around(cue.end)


def _far_start(source: Cue, start: Window, timeline: Timeline) -> Window:
    """A cue that ends near a shot change may have to move as a whole, by up to half a second."""
    reach = timeline.span(timeline.half_second)
    return (
        start.around(max(0, source.start - reach)).around(source.start + reach).around(start.ideal)
    )


def _fenced(start: Window, end: Window, fences: Sequence[int], gap: int) -> tuple[Window, Window]:
    """Keep clear of the cues that cannot move."""
    before, after = bisect_right(fences, start.ideal), bisect_left(fences, end.ideal)
    if before:
        earliest = min(start.ideal, max(start.earliest, fences[before - 1] + gap))
        start = start._replace(earliest=earliest)
    if after < len(fences):
        end = end._replace(latest=max(end.ideal, min(end.latest, fences[after] - gap)))
    return start, end


def _is_bilingual(cue: Cue) -> bool:
    """A line and its translation must stay on screen together."""
    if cue.text.isascii():
        return False
    letters = ([char for char in line if char.isalpha()] for line in cue.text.split("\n"))
    scripts = {any(char > "\u036f" for char in line) for line in letters if len(line) > 1}
    return len(scripts) > 1


def _why_spared(index: int, words: Words, faulty: bool, frozen: bool, overrides: Overrides) -> str:
    if index in overrides.locked or index in overrides.verbatim or index in overrides.reworded:
        return "a review decided its words"
    if index in overrides.withheld:
        return "no change was found that keeps the promises"
    if frozen:
        return "signs, drawings, karaoke and empty cues are left alone"
    if faulty:
        return "its timing is at fault, which is no reason to cut"
    if not any(word.role is Role.SPEECH for word in words):
        return "labels and lyrics are never cut"
    return ""


def with_words(slot: Slot, words: Words, as_typed: bool = False) -> Slot:
    """The slot with new words, on one line for each speaker; other breaks are made later."""
    breaks = [
        n for n, w in enumerate(words) if (w.turn and slot.duration) or (as_typed and w.began_line)
    ]
    lines = tuple(words[start:stop] for start, stop in pairwise(sorted({0, *breaks, len(words)})))
    return replace(slot, words=words, lines=lines, text="\n".join(map(line_text, lines)))
