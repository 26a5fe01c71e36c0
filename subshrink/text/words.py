"""A cue's words, each known as speech or as a mark that takes room but is never cut."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from subshrink.text.document import Cue, Document, Fragment
from subshrink.text.marks import TRANSCRIPT_SHARE, Role, find_marks, speaker_names
from subshrink.text.scripts import UNSPACED, Direction, breakable_pieces, lift_directions
from subshrink.text.source_breaks import Joiner, is_meant

__all__ = ["Role", "Word", "labels_every_cue", "read_words"]


@dataclass(frozen=True, slots=True)
class Word(Fragment):
    """What lies between two places where a line may break, with what the cue says about it."""

    role: Role = Role.SPEECH
    turn: bool = False  # someone starts to speak here, and so does a line
    speaker: str = ""  # from a label or from markup
    began_line: bool = False
    time: int | None = None
    after_mark: bool = False  # a label, a sound or a change of voice parts it from earlier speech
    language: str = "en"  # an ISO 639 code, for `languages.choosing.language_for`
    kept: bool = False  # never cut or rewritten: it moved here from a cue that could be read
    keeps_break: bool = False  # it opens a verse, a reply or another language, and so a line

    @property
    def opens_line(self) -> bool:
        """Whether it may never follow another word on a line."""
        return self.turn or self.keeps_break


# A no-break space binds a few words, not a whole line typed with them.
_WORD = re.compile(r"\S+(?:[\u00a0\u202f]\S+){0,2}")
_LINE_END = re.compile(r"[^\S\n]*\n[^\S\n]*")
_ABUTTING_MS = 100


def read_words(document: Document) -> list[tuple[Word, ...]]:
    """The words of each cue."""
    cues, timed = document.cues, document.timed
    lifted = [lift_directions(cue.text) if timed else (cue.text, []) for cue in cues]
    names = speaker_names([text for text, _ in lifted])
    joiner = Joiner.for_file([cue.text for cue in cues]) if timed else None
    continues = [False] + [
        joiner is not None
        and later.start - earlier.end <= _ABUTTING_MS
        and joiner.joins_cues(earlier.text, later.text)
        for earlier, later in pairwise(cues)
    ]
    return [
        _CueReader(index, cue, *lifted[index], continues[index]).words(names, joiner)
        for index, cue in enumerate(cues)
    ]


def labels_every_cue(cues: Sequence[Sequence[Word]]) -> bool:
    """Whether this is a transcript that names the speaker of each cue."""
    labelled = sum(bool(words) and words[0].role is Role.LABEL for words in cues)
    return labelled >= max(2, TRANSCRIPT_SHARE * len(cues))


@dataclass(frozen=True)
class _CueReader:
    index: int
    cue: Cue
    text: str  # the cue's, with spaces for the direction marks round its lines
    directions: list[Direction]  # of each line; none for plain text
    continues: bool  # it opens with the rest of the previous cue's last word

    def words(self, names: frozenset[str], joiner: Joiner | None) -> tuple[Word, ...]:
        """`joiner` is None for plain text, whose line breaks say nothing."""
        text, cue = self.text, self.cue
        joints, meant = self._source_breaks(joiner) if joiner and "\n" in text else (set(), set())
        roles, openings = self._roles(names, joiner is not None, joints)
        stamps, voice_starts = dict(cue.stamps), [offset for offset, _ in cue.voices]
        words: list[Word] = []
        label = voice = ""
        row = 0
        for start, end in self._extents(roles, joints):
            last = words[-1] if words else None
            before = text[last.end : start] if last else "\n"
            row += text.count("\n", last.start if last else 0, start)
            role = Role.SOUND if Role.SOUND in roles[start:end] else roles[start]
            turn = start in openings and not (last and last.role is Role.DASH)
            if start in openings:
                label = text[start : text.index(":", start)] if role is Role.LABEL else ""
            if told := bisect_right(voice_starts, start):
                turn |= bool(last) and cue.voices[told - 1][1] != voice
                voice = cue.voices[told - 1][1]
            is_verse = bool(
                joiner and last and "\n" in before and _is_verse(last, role, text[start])
            )
            words.append(
                Word(
                    _LINE_END.sub("", text[start:end]) if joints else text[start:end],
                    self.index,
                    start,
                    end,
                    spaced=_is_spaced(last, before, text[start]) if last else not self.continues,
                    direction=self.directions[row] if self.directions else ("", ""),
                    role=role,
                    turn=turn,
                    speaker=label or voice,
                    began_line="\n" in before,
                    time=stamps.get(start),
                    after_mark=turn or (last is not None and last.role is not Role.SPEECH),
                    keeps_break=is_verse or (start in meant and role is Role.SPEECH),
                )
            )
        return tuple(words)

    def _source_breaks(self, joiner: Joiner) -> tuple[set[int], set[int]]:
        """The starts of the lines that finish a word, and of those that must stay lines."""
        found = list(re.finditer(r"\S(?:.*\S)?", self.text))
        lines = [line[0] for line in found]
        pairs = [(above[0], below[0], below.start()) for above, below in pairwise(found)]
        joints = {start for above, below, start in pairs if joiner.joins_lines(above, below)}
        return joints, {start for above, below, start in pairs if is_meant(above, below, lines)}

    def _roles(
        self, names: frozenset[str], timed: bool, joints: set[int]
    ) -> tuple[list[Role], set[int]]:
        """Each character's role, and the offsets at which a dash or a label opens a turn."""
        roles = [Role.SPEECH] * len(self.text)
        openings = set()
        for start, stop, role in find_marks(self.text, names, timed):
            if role is Role.DASH and (start in joints or (self.continues and not start)):
                continue
            roles[start:stop] = [role] * (stop - start)
            if role in (Role.DASH, Role.LABEL):
                openings.add(start)
        return roles, openings

    def _extents(self, roles: Sequence[Role], joints: set[int]) -> list[tuple[int, int]]:
        extents: list[tuple[int, int]] = []
        for start, end in self._pieces(roles):
            extents.append((extents.pop()[0] if start in joints else start, end))
        return extents

    def _pieces(self, roles: Sequence[Role]) -> Iterator[tuple[int, int]]:
        for match in _WORD.finditer(self.text):
            start, end = match.span()
            if roles[start] is Role.DASH and roles[end - 1] is not Role.DASH:
                glued = next(place for place in range(start, end) if roles[place] is not Role.DASH)
                yield start, glued
                start = glued
            yield from ((start + a, start + b) for a, b in breakable_pieces(self.text[start:end]))


def _is_spaced(last: Word, between: str, first: str) -> bool:
    """A line break between two characters of a script without spaces stands for no space."""
    if between == "\n" and UNSPACED.match(last.text[-1]) and UNSPACED.match(first):
        return False
    return bool(between)


def _is_verse(last: Word, role: Role, first: str) -> bool:
    """Whether a line that opens with this character starts a verse, or follows the last one."""
    if Role.LYRIC not in (last.role, role) or last.role in (Role.DASH, Role.LABEL, Role.SOUND):
        return False
    return last.role is not role or not first.islower()
