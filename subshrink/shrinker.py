"""The main job, from bytes to a checked result."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from subshrink import formats
from subshrink.document import Document, Notice
from subshrink.errors import FileError, ProfileError
from subshrink.fitting.measure import seen_lines
from subshrink.planning.outcome import Outcome
from subshrink.planning.planner import Plan, plan
from subshrink.planning.promises import broken_promises
from subshrink.planning.slots import Overrides
from subshrink.profile import Profile
from subshrink.profile_files import load_profile, with_options
from subshrink.results import Result, Summary
from subshrink.storage import read_bytes

if TYPE_CHECKING:
    from subshrink.review import Review

TARGETS = ("srt", "vtt", "txt", "json")
_A_BUG = "Nothing was written. This is a bug in subshrink: please report it with that cue."


class Shrinker:
    """Shortens text and subtitles to one profile. Models load on first need, once a process.

    `options` are the settings of a profile, such as `max_cps=17` or `rewrites=False`.
    """

    def __init__(
        self,
        profile: str | Path | Profile = "mobile",
        *,
        to: str | None = None,
        encoding: str | None = None,
        alternatives: int | None = None,
        review: "str | Path | Review | None" = None,
        **options: Any,
    ) -> None:
        if to not in (None, *TARGETS):
            raise ProfileError(f"to cannot be {to!r}: give one of {', '.join(TARGETS)}.")
        if alternatives is not None and (type(alternatives) is not int or alternatives < 1):
            raise ProfileError(f"alternatives cannot be {alternatives!r}: give 1 or more.")
        base = profile if isinstance(profile, Profile) else load_profile(profile)
        self.profile = with_options(base, options)
        self.to, self.encoding, self.alternatives = to, encoding, alternatives or 1
        self.review = _loaded(review)

    def shrink_text(self, text: str, **limits: Any) -> Result:
        """Shorten plain text, or the text of a subtitle file, with `limits` for this call only."""
        settings: dict[str, Any] = {
            "to": self.to,
            "alternatives": self.alternatives,
            "review": self.review,
            **limits,
            "encoding": "utf-8",
        }
        shrinker = Shrinker(self.profile, **settings)
        if not text.strip():  # no mistake in a program, unlike an empty file
            nothing = Summary(0, 0, 0, {}, 0, 0)
            return Result("<text>", self.profile.name, False, text, text.encode(), ".txt", nothing)
        return shrinker.shrink_bytes(text.encode("utf-8", "replace"), "<text>")

    def shrink_file(self, path: str | Path) -> Result:
        return self.shrink_bytes(read_bytes(Path(path)), str(path))

    def shrink_bytes(self, data: bytes, name: str) -> Result:
        """`name` is for messages; its extension helps only where the content leaves a doubt."""
        source = formats.load(
            data,
            name,
            encoding=self.encoding,
            unit=self.profile.unit,
            collapse_rolling=self.profile.has_limits,
        )
        document, profile = source.document, self.profile
        overrides, stale = (
            self.review.overrides(name, profile.name, document)
            if self.review
            else (Overrides(), ())
        )
        if document.timed and self.alternatives > 1:
            raise ProfileError(f"{source.name}: alternatives are for plain text; leave them out.")
        planned = plan(document, profile, overrides, self.alternatives)
        shown = [slot.shown() for slot in planned.slots]
        own = formats.write(source, shown)
        outcome = Outcome(document, self._read_back(source, own, planned), planned, profile)
        decided = {cue + 1 for cue in overrides.reworded}
        ours = [c for c in outcome.changes if decided.isdisjoint(cue.number for cue in c.before)]
        for line, promise in broken_promises(ours, outcome.before, outcome.after, profile):
            raise FileError(source.name, f"a promise would be broken ({promise}). {_A_BUG}", line)
        alternatives = tuple(
            planned.ledger.alternatives.get(index) or (cue.text,)
            for index, cue in enumerate(outcome.after if self.alternatives > 1 else ())
        )
        if alternatives:
            output = formats.write_screens([[texts] for texts in alternatives], self.to or "txt")
        elif screens := self._screens(document, outcome):
            output = formats.write_screens(screens, self.to or "txt")
        else:
            output = formats.write(source, shown, to=self.to) if self.to else own
        unproved = [
            Notice("the solver's time ran out, so a better cut may exist", change.before[0].line)
            for change in outcome.changes
            if not change.proved
        ]
        return Result(
            name=source.name,
            profile=profile.name,
            timed=document.timed,
            text=output.text,
            data=output.data,
            extension=output.extension,
            summary=outcome.summary(),
            changes=outcome.changes,
            unresolved=outcome.unresolved,
            before=outcome.before,
            after=outcome.after,
            notices=(*document.notices, *stale, *planned.notices, *unproved),
            alternatives=alternatives,
        )

    def _read_back(self, source: formats.Source, output: formats.Output, planned: Plan) -> Document:
        """The output as a player will find it; what is reported is measured on this."""
        document = source.document
        meant = tuple(
            replace(document.cues[s.sources[0]], start=s.start.ideal, end=s.end.ideal, text=s.text)
            for s in planned.slots
        )
        if meant == document.cues:
            return document
        unit = "line" if document.timed else self.profile.unit
        name = "output" + output.extension
        data = output.text.encode("utf-8", "replace")
        cues = formats.load(
            data, name, encoding="utf-8", unit=unit, collapse_rolling=False
        ).document.cues
        if not document.timed:  # wrapping makes more units; else the file's spacing is what counts
            is_aligned = [c.text.split() for c in cues] == [c.text.split() for c in meant]
            return replace(document, cues=cues if is_aligned else meant)
        for place, cue in enumerate(meant):
            found = [(c.start, c.end, seen_lines(c.text)) for c in cues[place : place + 1]]
            if found != [(cue.start, cue.end, seen_lines(cue.text))] or len(cues) > len(meant):
                problem = f"the output would not read back as meant. {_A_BUG}"
                raise FileError(source.name, problem, cue.line)
        return replace(document, cues=meant)

    def _screens(self, document: Document, outcome: Outcome) -> list[list[list[str]]]:
        """A display file, for plain text that had to be wrapped or is wanted as JSON."""
        profile = self.profile
        if document.timed or not (profile.wrap and profile.max_line_chars):
            return []
        units = [seen_lines(cue.text) for cue in outcome.after]
        is_paged = profile.max_lines and any(len(rows) > 1 for rows in units) and outcome.changes
        if self.to != "json" and not (is_paged and self.to in (None, "txt")):
            return []
        height = profile.max_lines or max(map(len, units))
        return [[rows[n : n + height] for n in range(0, len(rows), height)] for rows in units]


def _loaded(review: "str | Path | Review | None") -> "Review | None":
    if not isinstance(review, str | Path):
        return review
    from subshrink.review import load_review

    return load_review(Path(review))
