"""Composes a file in another format than its source's."""

import html
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from operator import itemgetter

from subshrink.formats import clock
from subshrink.formats.markup.restyling import Restyler, whole_lines
from subshrink.formats.markup.styled import Styled, Tag, Tags
from subshrink.formats.markup.tags import COLOURS
from subshrink.formats.source import Output, Source, Syntax
from subshrink.formats.subrip import SubRip
from subshrink.formats.transcripts import OWN_FORMAT, OWN_VERSION, UNNAMED_VOICE
from subshrink.formats.vtt import WebVtt
from subshrink.text.document import Document, Notice, Shown, shown_text

_EMPHASES = {"i": "i", "em": "i", "b": "b", "strong": "b", "u": "u"}
_COLOUR_NAMES = {code: name for name, code in COLOURS.items()}
_PLAIN_COLOUR = re.compile(r"#[0-9a-f]{6}|[a-z]{1,20}")
_COLOUR_CLASS = re.compile(r"<c\.(\w+)>")
_KEYPAD_POSITION = re.compile(r"\\an([1-9])")
_LINE_SETTING = re.compile(r"\bline:(\d{1,3})(?:\.\d+)?(%?)")

Screens = Sequence[Sequence[Sequence[str]]]


def to_srt(source: Source, shown: Sequence[Shown]) -> Output:
    """Composes SRT."""
    import srt

    subtitles = [
        srt.Subtitle(
            number,
            timedelta(milliseconds=max(piece.start, 0)),
            timedelta(milliseconds=max(piece.end, 0)),
            _srt_position(source, piece) + markup if markup else "",
        )
        for number, (piece, markup) in enumerate(marked_up(source, shown, SubRip(), _srt_tag), 1)
    ]
    text = srt.compose(subtitles, reindex=False)  # reindexing would sort, and drop faulty cues
    return Output.composed(text, ".srt", started_at_zero(source, shown))


def to_vtt(source: Source, shown: Sequence[Shown]) -> Output:
    """Composes WebVTT, with a STYLE block for the colours that it has no class for."""
    import webvtt

    captions = [
        webvtt.Caption(
            clock.spell(piece.start),
            clock.spell(piece.end),
            markup.split("\n") if markup else [],
            settings=_vtt_settings(source, piece),
        )
        for piece, markup in marked_up(source, shown, WebVtt(), _vtt_tag)
    ]
    text = webvtt.WebVTT(captions=captions).content
    if classes := sorted(set(_COLOUR_CLASS.findall(text)) - set(COLOURS)):
        rules = (f"::cue(.{name}) {{ color: {name.replace('color', '#')}; }}\n" for name in classes)
        text = text.replace("WEBVTT\n", f"WEBVTT\n\nSTYLE\n{''.join(rules)}", 1)
    return Output.composed(text, ".vtt", started_at_zero(source, shown))


def started_at_zero(source: Source, shown: Sequence[Shown]) -> tuple[Notice, ...]:
    """Tells of a negative time, which a composed file cannot hold."""
    lines = [source.document.cues[piece.sources[0]].line for piece in shown if piece.start < 0]
    return tuple(Notice("a negative time is written as zero", line) for line in lines[:1])


def to_text(source: Source, shown: Sequence[Shown]) -> Output:
    """One line for each cue or turn. A name from markup is written where the speaker changes."""
    rows, current = [], ""
    for piece in shown:
        text = shown_text(piece, source.document)
        turns = [(0, ""), *_speakers(piece, source.document)]
        ends = [offset for offset, _ in turns[1:]] + [len(text)]
        for (start, speaker), end in zip(turns, ends, strict=True):
            if words := " ".join(filter(None, map(str.strip, text[start:end].split("\n")))):
                is_name = speaker and speaker[0] != "#" and speaker not in (*COLOURS, "green", "-")
                rows.append(
                    f"{speaker}: {words}\n" if is_name and speaker != current else f"{words}\n"
                )
                current = speaker
    return Output.composed("".join(rows), ".txt")


def to_json(source: Source, shown: Sequence[Shown]) -> Output:
    """Composes subshrink's own JSON."""
    document, cues = source.document, []
    for piece in shown:
        text, speakers = shown_text(piece, document), dict(_speakers(piece, document))
        cue: dict[str, object] = (
            {"start_ms": piece.start, "end_ms": piece.end} if document.timed else {}
        )
        cue |= {"lines": text.split("\n") if text else [], "speaker": speakers.pop(0, None)}
        if speakers:
            cue["speaker_changes"] = [
                {"offset": offset, "speaker": name or None} for offset, name in speakers.items()
            ]
        cues.append(cue)
    return Output.composed(_versioned({"timed": document.timed, "cues": cues}), ".json")


def screens_to_text(screens: Screens) -> str:
    """The rows of each screen, with a blank line between screens."""
    return "\n".join("".join(f"{row}\n" for row in screen) for unit in screens for screen in unit)


def screens_to_json(screens: Screens) -> str:
    """The screens of each unit, as JSON."""
    units = [{"screens": [list(screen) for screen in unit]} for unit in screens]
    return _versioned({"units": units}, f"{OWN_FORMAT}-screens")


def _versioned(content: dict[str, object], name: str = OWN_FORMAT) -> str:
    root = {"format": name, "version": OWN_VERSION, **content}
    return json.dumps(root, ensure_ascii=False, indent=2) + "\n"


def _speakers(piece: Shown, document: Document) -> list[tuple[int, str]]:
    """Where the speaker changes in the shown text."""
    if piece.lines is None:
        return list(document.cues[piece.sources[0]].voices)
    changes, current, offset = [], "", 0
    for line in piece.lines:
        for place, fragment in enumerate(line):
            offset += bool(place and fragment.spaced)
            voices = document.cues[fragment.cue].voices
            begun = bisect_right(voices, fragment.start, key=itemgetter(0))
            if (speaker := voices[begun - 1][1] if begun else "") != current:
                changes.append((offset, speaker))
                current = speaker
            offset += len(fragment.text)
        offset += 1
    return changes


def marked_up(
    source: Source, shown: Sequence[Shown], syntax: Syntax, translate: Callable[[Tag], Tag]
) -> Iterator[tuple[Shown, str]]:
    """Each output cue with its text in `syntax`, whose tags `translate` spells."""
    cues, layout = source.document.cues, source.layout

    def lift(index: int) -> Styled:
        if layout.styled:
            runs = layout.styled[index].runs
        elif layout.syntax:
            runs = layout.syntax.lift(layout.markup(index), layout.blocks[index].base).runs
        else:
            runs = [(offset, (Tag("v", "", "", name),)) for offset, name in cues[index].voices]
        translated = [(offset, tuple(map(translate, _portable(tags)))) for offset, tags in runs]
        return Styled(cues[index].text, translated)

    restyler = Restyler(syntax, lift)
    for piece in shown:
        first = piece.sources[0]
        lines = whole_lines(cues[first].text, first) if piece.lines is None else piece.lines
        yield piece, restyler.markup(piece, lines)


def _portable(tags: Tags) -> Iterator[Tag]:
    """The speaker, colour and emphasis that the tags amount to."""
    if speakers := [tag.speaker for tag in tags if _is_named(tag.speaker)]:
        yield Tag("v", "", "", speaker=speakers[-1][:100])
    if colours := [tag.colour for tag in tags if _PLAIN_COLOUR.fullmatch(tag.colour)]:
        yield Tag("c", "", "", colour=colours[-1])
    for name in dict.fromkeys(_EMPHASES[tag.name] for tag in tags if tag.name in _EMPHASES):
        yield Tag(name, f"<{name}>", f"</{name}>")


def _is_named(speaker: str) -> bool:
    return bool(speaker) and not speaker.startswith(UNNAMED_VOICE)


def _srt_tag(tag: Tag) -> Tag:
    # SRT has no voice tag. Players know <font>, and ignore an attribute that they do not know.
    if tag.speaker:
        name = html.escape(tag.speaker, quote=False).replace('"', "&quot;")
        return Tag("font", f'<font title="{name}">', "</font>")
    return Tag("font", f'<font color="{tag.colour}">', "</font>") if tag.colour else tag


def _vtt_tag(tag: Tag) -> Tag:
    if tag.speaker:
        return Tag("v", f"<v {html.escape(tag.speaker, quote=False)}>", "</v>")
    name = _COLOUR_NAMES.get(tag.colour, tag.colour).replace("#", "color")
    return Tag("c", f"<c.{name}>", "</c>") if name else tag


def keypad_position(source: Source, piece: Shown) -> int:
    """Where the cue sits, as on a numeric keypad: 2 is the usual place and 8 the top."""
    placement = source.document.cues[piece.sources[0]].placement
    if keypad := _KEYPAD_POSITION.search(placement):
        return int(keypad[1])
    line = _LINE_SETTING.search(placement)
    return 8 if line and int(line[1]) <= (25 if line[2] else 3) else 2


def _srt_position(source: Source, piece: Shown) -> str:
    position = keypad_position(source, piece)
    return "" if position == 2 else f"{{\\an{position}}}"


def _vtt_settings(source: Source, piece: Shown) -> str:
    row, column = divmod(keypad_position(source, piece) - 1, 3)
    line, align = ("", "line:50%", "line:0")[row], ("align:left", "", "align:right")[column]
    return f"{line} {align}".strip()
