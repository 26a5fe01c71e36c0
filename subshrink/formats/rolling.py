"""Rolling captions show each line two or three times as it scrolls up. Keep it once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from subshrink.formats.markup.restyling import whole_lines
from subshrink.text.document import Cue, Line, Shown, line_text
from subshrink.text.measure import spoken_ms

_MAX_ROWS = 4
_BLINK_MS = 50  # YouTube holds each finished line in a cue of 10 ms
_MAX_PAUSE_MS = 2000  # after a longer one, a line that comes back was said again
_SHORTEST_MS = 200
_LINGER_MS = 700  # a line stays this long after its last word
_SLOWEST_MS = 150  # a character, where words have no times


@dataclass(frozen=True, slots=True)
class _Step:
    """What a cue does to the screen."""

    cue: Cue
    rows: list[str]
    carried: int  # how many of its rows were already there

    @property
    def holds(self) -> bool:
        return 0 < self.carried == len(self.rows)

    @property
    def rolls(self) -> bool:
        return 0 < self.carried < len(self.rows)


def collapse(cues: Sequence[Cue]) -> list[Shown] | None:
    """The cues with each line once, or None if they do not roll."""
    steps: list[_Step] = []
    for cue in cues:
        rows = [" ".join(row.split()) for row in cue.text.split("\n") if row.strip()]
        steps.append(_Step(cue, rows, _carried_rows(steps[-1], cue, rows) if steps else 0))
    if not _is_rolling(steps):
        return None
    has_stamps = any(cue.stamps for cue in cues)
    pieces = _with_sound_times(_new_lines(steps))
    return [_gone_once_said(piece, cues, has_stamps) for piece in pieces]


def _gone_once_said(piece: Shown, cues: Sequence[Cue], has_stamps: bool) -> Shown:
    """A rolling line stays until the next pushes it up, however long the silence between."""
    if not piece.lines:
        return piece
    text = " ".join(map(line_text, piece.lines))
    row = piece.lines[-1][-1]
    cue = cues[row.cue]
    if stamps := [(offset, time) for offset, time in cue.stamps if offset >= row.start]:
        offset, time = stamps[-1]
        said = max(time, cue.start) + spoken_ms(cue.text[offset : row.end])
    elif has_stamps and text.isalpha():  # a line of one word needs no stamp
        said = cue.start + spoken_ms(text)
    else:
        said = cue.start + _LINGER_MS + _SLOWEST_MS * len(text)
    return replace(piece, end=min(piece.end, said + _LINGER_MS))


def _carried_rows(before: _Step, cue: Cue, rows: list[str]) -> int:
    if cue.frozen or cue.start < before.cue.start:
        return 0
    counts = [
        count
        for count in range(1, min(len(rows), len(before.rows), _MAX_ROWS) + 1)
        if before.rows[-count:] == rows[:count]
    ]
    if counts and counts[-1] == len(rows) and cue.duration > _BLINK_MS:
        # Nothing looks new, but the speaker may have said the same line again.
        after_hold = before.holds and not cue.text.partition("\n")[0].strip()
        after_pause = cue.start - before.cue.end > _MAX_PAUSE_MS
        could_roll = len(counts) > 1 and cue.text.rpartition("\n")[2].strip()
        if cue.stamps or after_hold or after_pause or could_roll:
            counts.pop()
    return counts[-1] if counts else 0


def _is_rolling(steps: list[_Step]) -> bool:
    """Rolling is a habit of the whole file, never a line that happens to come twice."""
    rolls = [step for step in steps if step.rolls]
    blinks = sum(step.holds and step.cue.duration <= _BLINK_MS for step in steps)
    if rolls and blinks and 2 * (len(rolls) + blinks) >= len(steps):
        return True
    with_new_text = sum(len(step.rows) > step.carried for step in steps)
    different = {step.rows[step.carried - 1] for step in rolls}
    return len(different) >= 3 and len(rolls) >= 0.6 * (with_new_text - 1)


def _new_lines(steps: list[_Step]) -> list[Shown]:
    """One cue for each step that adds text, lasting through the holds that follow it."""
    shown: list[Shown] = []
    for index, step in enumerate(steps):
        cue = step.cue
        if cue.frozen:
            shown.append(Shown((index,), cue.start, cue.end))
        elif len(step.rows) > step.carried:
            lines = whole_lines(cue.text, index)[step.carried :]
            shown.append(Shown((index,), cue.start, cue.end, tuple(map(_stripped, lines))))
        elif step.holds and shown:
            shown[-1] = replace(shown[-1], end=max(shown[-1].end, cue.end))
    return shown


def _stripped(line: Line) -> Line:
    (row,) = line
    start = row.end - len(row.text.lstrip())
    return (replace(row, text=row.text.strip(), start=start, end=start + len(row.text.strip())),)


def _with_sound_times(shown: list[Shown]) -> list[Shown]:
    """No overlaps, and a line that is gone in a blink joins the next."""
    joined: list[Shown] = []
    for piece in shown:
        last = joined[-1] if joined else None
        if (
            last
            and last.lines
            and piece.lines
            and len(last.lines) < _MAX_ROWS
            and 0 <= piece.start - last.start < _SHORTEST_MS
        ):
            lines, end = last.lines + piece.lines, max(last.end, piece.end)
            joined[-1] = Shown(last.sources + piece.sources, last.start, end, lines)
        else:
            joined.append(piece)
    timed = []
    for piece, following in zip_longest(joined, joined[1:]):
        end = max(piece.end, piece.start + _SHORTEST_MS)
        if following and following.start > piece.start:
            end = min(end, following.start)
        timed.append(replace(piece, end=end))
    return timed
