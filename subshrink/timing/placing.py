"""Turn the scheduler's choices into new slots, giving each piece of a split its time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from subshrink.text.document import line_text
from subshrink.text.words import Role
from subshrink.timing.arranging import Arranger, Screen
from subshrink.timing.offers import Choice
from subshrink.timing.scheduler import Timed
from subshrink.timing.slots import Slot, drift_windows
from subshrink.timing.splitting import share_time

_STAMPED_SHARE = 0.5


def placed(timed: Timed, slots: Sequence[Slot], arranger: Arranger) -> list[Slot]:
    """What stands in place of the `slots` that one choice covers."""
    choice: Choice = timed.option.payload
    assert choice.arrangement
    screens, first = choice.arrangement.screens, slots[0]
    times = [(timed.start, timed.end)]
    if len(screens) > 1:
        needs = arranger.needs(screens) if choice.fits else [arranger.shortest] * len(screens)
        wanted = list(_estimated_starts(first, screens, arranger.tick))
        longest = arranger.profile.max_duration_ms
        longest = longest and longest // arranger.tick * arranger.tick
        times = share_time(timed.start, timed.end, wanted, needs, arranger.gap, longest)
    whole = first
    if len(slots) > 1:
        sources = tuple(source for slot in slots for source in slot.sources)
        spared = next((slot.spared for slot in slots if slot.spared), "")
        whole = replace(first, sources=sources, end=slots[-1].end, text="", spared=spared)
    return _pieces(whole, screens, times, arranger, estimated=True)


def split_at_stamps(slot: Slot, arranger: Arranger) -> list[Slot]:
    """Where the file tells when words are said, the pieces' times are facts: split first."""
    stamped = sum(word.time is not None for word in slot.words)
    if slot.frozen or not slot.divisible or stamped <= _STAMPED_SHARE * len(slot.words):
        return [slot]
    is_overlong = slot.duration > (arranger.profile.max_duration_ms or slot.duration)
    if not is_overlong and (arranger.has_shape(slot) or any(arranger.on_one_screen(slot.words))):
        return [slot]
    split = arranger.by_stamps(slot)
    if split is None or len(split.screens) == 1:
        return [slot]
    tick = arranger.tick
    starts = [(screen.words[0].time or 0) // tick * tick for screen in split.screens[1:]]
    ends = [*(start - arranger.gap for start in starts), slot.end.ideal]
    times = list(zip([slot.start.ideal, *starts], ends, strict=True))
    return _pieces(slot, split.screens, times, arranger, estimated=False)


def _estimated_starts(slot: Slot, screens: Sequence[Screen], tick: int) -> Iterator[int]:
    """Speech is taken to run evenly through the source's words, the cut ones included."""
    sizes = [len(word.text) + 1 if word.role is not Role.LABEL else 0 for word in slot.words]
    said = dict(zip((w.start for w in slot.words), accumulate(sizes, initial=0), strict=False))
    total = max(1, sum(sizes))
    for screen in screens:
        word = next((w for w in screen.words if w.role is not Role.LABEL), screen.words[0])
        guess = slot.start.ideal + slot.duration * said.get(word.start, 0) // total
        yield (word.time or guess) // tick * tick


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
        if slot.pinned:
            opening, closing = opening.fixed(), closing.fixed()
        # Outer edges stay within reach of where the source had them.
        if place == 0:
            opening = slot.start._replace(ideal=start)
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
                is_piece=slot.is_piece or len(screens) > 1,
                estimated=estimated if place else slot.estimated,
            )
        )
    return pieces
