"""Turn the scheduler's choices into new slots, giving each piece of a split its time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from subshrink.text.document import line_text
from subshrink.text.words import Role, Word
from subshrink.timing.layout.arranging import Arranger, Screen
from subshrink.timing.layout.splitting import share_time
from subshrink.timing.offers import Choice
from subshrink.timing.scheduler import Timed, Window
from subshrink.timing.slots import Slot, drift_windows

_STAMPED_SHARE = 0.5


def placed(timed: Timed, slots: Sequence[Slot], arranger: Arranger) -> list[Slot]:
    """What stands in place of the `slots` that one choice covers."""
    choice: Choice = timed.option.payload
    assert choice.arrangement
    screens, first = choice.arrangement.screens, slots[0]
    times = [(timed.start, timed.end)]
    if len(screens) > 1:
        times = _shared_time(timed, first, arranger)
    whole = first
    if len(screens) > 1 and arranger.timeline.shots and not any(choice.wordings):
        whole = replace(first, source_haste=max(first.source_haste, arranger.haste(first)))
    if len(slots) > 1:
        sources = tuple(source for slot in slots for source in slot.sources)
        spared = next((slot.spared for slot in slots if slot.spared), "")
        whole = replace(first, sources=sources, end=slots[-1].end, text="", spared=spared)
    return _pieces(whole, screens, times, arranger, estimated=True)


def _shared_time(timed: Timed, slot: Slot, arranger: Arranger) -> list[tuple[int, int]]:
    """The times of a split's screens, worked out in whole points of the timeline."""
    choice: Choice = timed.option.payload
    assert choice.arrangement
    screens, timeline = choice.arrangement.screens, arranger.timeline
    wanted = [timeline.point(start) for start in _estimated_starts(slot, screens)]
    shared = share_time(
        timeline.point(timed.start),
        timeline.point(timed.end),
        [min(timeline.shots_near(w), key=lambda shot: abs(shot - w), default=w) for w in wanted],
        [timeline.points_for(need) for need in arranger.needs(screens, choice.haste)],
        timeline.points_for(arranger.gap),
        arranger.longest and timeline.point(arranger.longest),
    )
    starts = [timed.start, *(timeline.time(start) for start, _ in shared[1:])]
    ends = [*(timeline.time(end) for _, end in shared[:-1]), timed.end]
    return list(zip(starts, ends, strict=True))


def split_at_stamps(slot: Slot, arranger: Arranger) -> list[Slot]:
    """Where the file tells when words are said, the pieces' times are facts: split first."""
    stamped = sum(word.time is not None for word in slot.words)
    if slot.frozen or not slot.divisible or stamped <= _STAMPED_SHARE * len(slot.words):
        return [slot]
    if not arranger.is_overlong(slot) and (
        arranger.has_shape(slot) or any(arranger.on_one_screen(slot.words))
    ):
        return [slot]
    split = arranger.by_stamps(slot)
    if split is None or len(split.screens) == 1:
        return [slot]
    timeline, gap = arranger.timeline, arranger.timeline.points_for(arranger.gap)
    points = [timeline.point(_first_said(screen).time or 0) for screen in split.screens[1:]]
    starts = [timeline.time(point) for point in points]
    ends = [*(timeline.time(point - gap) for point in points), slot.end.ideal]
    times = list(zip([slot.start.ideal, *starts], ends, strict=True))
    return _pieces(slot, split.screens, times, arranger, estimated=False)


def _estimated_starts(slot: Slot, screens: Sequence[Screen]) -> Iterator[int]:
    """Speech is taken to run evenly through the source's words, the cut ones included."""
    sizes = [len(word.text) + 1 if word.role is not Role.LABEL else 0 for word in slot.words]
    said = dict(zip((w.start for w in slot.words), accumulate(sizes, initial=0), strict=False))
    total = max(1, sum(sizes))
    for screen in screens:
        word = _first_said(screen)
        guess = slot.start.ideal + slot.duration * said.get(word.start, 0) // total
        yield word.time or guess


def _first_said(screen: Screen) -> Word:
    """The first word of a screen that is its own, and not a label or dash brought from before."""
    marks = (Role.LABEL, Role.DASH)
    return next((word for word in screen.words if word.role not in marks), screen.words[0])


def _pieces(
    slot: Slot,
    screens: Sequence[Screen],
    times: Sequence[tuple[int, int]],
    arranger: Arranger,
    estimated: bool,
) -> list[Slot]:
    pieces = []
    for place, (screen, (start, end)) in enumerate(zip(screens, times, strict=True)):
        opening, closing = drift_windows(start, end, arranger.profile, arranger.tick)
        if estimated and arranger.timeline.shots_near(arranger.timeline.point(start)):
            reach = arranger.timeline.span(arranger.timeline.half_second)
            opening = Window(start - reach, start, start + reach)
        if slot.pinned:
            opening, closing = opening.fixed(), closing.fixed()
        # Outer edges stay within reach of where the source had them.
        if place == 0:
            opening = slot.start.around(start)
        if place == len(screens) - 1:
            closing = slot.end._replace(ideal=end)
        text = "\n".join(map(line_text, screen.lines)) if screen.lines else slot.text
        if (text, opening, closing) == (slot.text, slot.start, slot.end):
            return [slot]
        pieces.append(
            replace(
                slot,
                words=screen.words,
                text=text,
                lines=slot.lines if text == slot.text else screen.lines,
                start=opening,
                end=closing,
                far_start=None if place else slot.far_start,
                is_piece=slot.is_piece or len(screens) > 1,
                estimated=estimated if place else slot.estimated,
            )
        )
    return pieces
