"""WebVTT, read as its specification says but for the tolerances listed in docs/formats.md."""

import json
import re
from pathlib import PurePath

from subshrink.errors import FileError
from subshrink.formats import clock
from subshrink.formats.collecting import KEPT, Collector, block_of_rows
from subshrink.formats.limits import check_cue_count
from subshrink.formats.lines import INVISIBLE, Lines
from subshrink.formats.markup import tags
from subshrink.formats.markup.styled import Lifter, Styled, Tags
from subshrink.formats.source import File, Layout, Syntax
from subshrink.text.document import Document

SIGNATURE = re.compile(r"WEBVTT(?:[ \t\r\n]|$)")
_EXAMPLE = "00:01:02.500 --> 00:01:04.000"

_VALID_TIME = r"(?:\d{1,6}:)?[0-5]\d:[0-5]\d\.\d{3}"
_TOLERATED_TIME = r"(?:\d{1,6}:[0-5]?\d:[0-5]?\d[.,]\d{1,3}|[0-5]\d:[0-5]\d[.,]\d{3})"
_VALID_TIMING, _TIMING = (
    re.compile(
        rf"{space}*+(?P<start>{time}){space}*+-->{space}*+(?P<end>{time})"
        r"(?:(?<=\.\d{3})(?!\d)|(?!\S))(?P<settings>.*)",
        re.ASCII,
    )
    for time, space in ((_VALID_TIME, r"[ \t\f]"), (_TOLERATED_TIME, rf"[ \t\f{INVISIBLE}]"))
)
_UNPADDED = re.compile(r"\d:\d[:.]")
_OTHER_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_TAG = re.compile(r"<[^>]*>?")
_WELL_FORMED_TAG = re.compile(r"</?[A-Za-z0-9][^<\n]*>")
_BARE_LESS_THAN = re.compile(r"<(?![/A-Za-z0-9])")
_NOT_A_SETTING = re.compile(r"(?<!\S)[^\W\d_][^\s:]*+(?!\S)")
_PICTURE = re.compile(
    r"(?:\S*\.(?:jpe?g|png|webp|gif|avif)(?:[?#]\S*)?|\S*#xywh=\S+|data:\S+)", re.I
)
_KIND = re.compile(r"\bkind: ?(chapters|metadata)\b|^WEBVTT\W+(chapters|metadata)\s*$", re.I | re.M)
_CHAPTER_ID = re.compile(r"chapter\W?\d+\b", re.I)


class WebVtt(Syntax):
    """WebVTT's cue text: tags, inline times and character references."""

    def lift(self, markup: str, base: Tags = ()) -> Styled:
        markup = markup.replace("\0", "\ufffd")
        if "<" not in markup and "&" not in markup and ">" not in markup:
            return Styled(markup)
        lifter, done = Lifter(), 0
        for match in _TAG.finditer(markup):
            tags.add_escaped_text(lifter, markup[done : match.start()], whole_references_only=False)
            done, found = match.end(), match[0]
            if time := tags.INLINE_TIME.fullmatch(found):
                lifter.add_time(clock.milliseconds(time[1]))
            elif not _WELL_FORMED_TAG.fullmatch(found):
                lifter.styled.frozen = True  # it may hide words, which an edit would lose
            elif not tags.add_tag(lifter, found):
                lifter.add_aside(found)
        tags.add_escaped_text(lifter, markup[done:], whole_references_only=False)
        styled = lifter.finish()
        if ">" in styled.text:
            styled.spellings.setdefault(ord(">"), ">")  # as in ">>", which many files leave bare
        return styled

    def escape(self, text: str, *, strictly: bool) -> str:
        # A bare ">" is valid, but ffmpeg drops it.
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def spell_time(self, time: int, like: str) -> str:
        spelled = clock.spell(time)
        return spelled.removeprefix("00:") if like.count(":") == 1 else spelled

    def protect(self, markup: str) -> str:
        # An arrow would end the cue. One that closes a tag, as in <v A-->, takes a space instead.
        markup = _TAG.sub(lambda tag: tag[0].replace("-->", "-- >"), markup)
        return markup.replace("-->", "--&gt;")


def read(file: File) -> tuple[Document, Layout]:
    """Reads WebVTT. Cues that hold data or chapter titles are frozen, for nobody reads them."""
    lines = file.lines()
    collector = Collector(lines, WebVtt())
    rows = lines.rows
    check_cue_count(lines.text.count("-->"), lines.name)
    # Teams pads no field, so that 0:0:6.40 is 6.040 seconds.
    unpadded = any("-->" in row and _UNPADDED.search(row) and _TIMING.match(row) for row in rows)
    first_broken = None
    row = _skip_header(lines, collector)
    track = _track_kind(lines, row)
    while row < len(rows):
        head = row
        if "-->" not in rows[row] and _has_arrow(rows, row + 1) and rows[row]:
            row += 1
        if not _has_arrow(rows, row):
            row = _skip_other_block(lines, row, collector)
            continue
        stop = _end_of_text(lines, row + 1)
        if timing := _TIMING.match(rows[row]):
            if not _VALID_TIMING.match(rows[row]):
                collector.notice(_tolerated_times_notice(unpadded), row)
            times = _time(timing["start"], unpadded), _time(timing["end"], unpadded)
            block = block_of_rows(lines, head, row, timing, stop)
            kind = track or _cue_kind(rows[head:row], "\n".join(rows[row + 1 : stop]).strip())
            collector.add(block, row, times, timing["settings"], frozen=bool(kind))
            if _NOT_A_SETTING.search(timing["settings"]):
                collector.notice(f"players ignore words after the times; {KEPT}", row)
            if kind:
                collector.notice(f"this cue holds {kind}, not subtitles, and is left alone", row)
            elif collector.cues[-1].frozen and any(
                map(_BARE_LESS_THAN.search, rows[row + 1 : stop])
            ):
                collector.notice('players hide what follows a bare "<"; write it as &lt;', row)
        else:
            first_broken = row if first_broken is None else first_broken
            collector.notice(
                f'players skip this block, as its "-->" line is not like {_EXAMPLE}; {KEPT}',
                row,
            )
        row = stop
    if first_broken is not None and not collector.cues:
        problem = (
            f"cannot read the times in {rows[first_broken][:60]!r}; write them like {_EXAMPLE}"
        )
        raise FileError(lines.name, problem, first_broken + 1)
    if not collector.cues and not SIGNATURE.match(rows[0]):
        problem = "has neither a WEBVTT line nor a cue; if it is plain text, name it .txt"
        raise FileError(lines.name, problem)
    return collector.finish()


def _track_kind(lines: Lines, first_block: int) -> str:
    """What the whole track holds in place of subtitles, if its header or its name says so."""
    declared = _KIND.search("\n".join(lines.rows[:first_block]))
    last_word = re.split(r"[._ -]", PurePath(lines.name).stem)[-1]
    kind = (declared[1] or declared[2]).lower() if declared else ""
    if kind == "metadata":
        return "data"
    return "a chapter's title" if kind or last_word == "chapters" else ""


def _cue_kind(ids: list[str], text: str) -> str:
    """What one cue holds in place of a subtitle, if anything."""
    if any(map(_CHAPTER_ID.fullmatch, ids)):
        return "a chapter's title"
    if _PICTURE.fullmatch(text):
        return "a thumbnail"
    try:
        return "data" if text.startswith(("{", "[")) and json.loads(text) else ""
    except (RecursionError, ValueError):
        return ""


def _has_arrow(rows: list[str], row: int) -> bool:
    return row < len(rows) and "-->" in rows[row]


def _skip_header(lines: Lines, collector: Collector) -> int:
    rows = lines.rows
    if not SIGNATURE.match(rows[0]):
        collector.notice("browsers will refuse this file until its first line is WEBVTT", 0)
    row = next((row for row in range(len(rows)) if not lines.is_blank(row)), 0)
    if not rows[row].strip(f"{INVISIBLE} \t").upper().startswith("WEBVTT"):
        return row
    return _end_of_text(lines, row + 1, has_text=True)


def _skip_other_block(lines: Lines, row: int, collector: Collector) -> int:
    if lines.is_blank(row):
        return row + 1
    if not _OTHER_BLOCK.match(lines.rows[row]) and lines.rows[row].strip("\0\x1a"):
        problem = "players skip this text, as no timing line is directly above it"
        collector.notice(f"{problem}; {KEPT}", row)
    return _end_of_text(lines, row + 1, has_text=True)


def _end_of_text(lines: Lines, row: int, has_text: bool = False) -> int:
    """The row after a block's last."""
    rows = lines.rows
    spaces_from = None
    while row < len(rows) and rows[row] and "-->" not in rows[row]:
        if not rows[row].isspace():
            has_text, spaces_from = True, None
        elif has_text:
            spaces_from = spaces_from or row
            if _starts_block(rows, row + 1):
                return spaces_from  # blank lines with spaces on them
        row += 1
    return row


def _starts_block(rows: list[str], row: int) -> bool:
    if row >= len(rows) or not rows[row]:
        return row >= len(rows) - 1  # the file ends
    return _has_arrow(rows, row) or _has_arrow(rows, row + 1) or bool(_OTHER_BLOCK.match(rows[row]))


def _time(stamp: str, unpadded: bool) -> int:
    if unpadded and "." in stamp:
        whole, fraction = stamp.split(".")
        stamp = f"{whole}.{fraction.zfill(3)}"
    return clock.milliseconds(stamp)


def _tolerated_times_notice(unpadded: bool) -> str:
    reading = "6.040 s, as Teams means it" if unpadded else "6.400 s"
    return f"browsers skip times not written like {_EXAMPLE}; one like 6.40 is read as {reading}"
