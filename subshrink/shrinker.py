"""The main job, from bytes to a checked result."""

from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from subshrink import formats
from subshrink.assistant import Assistant, named_assistant
from subshrink.audit.comparing import Audit
from subshrink.audit.promises import broken_promises
from subshrink.audit.reading_back import A_BUG, read_back
from subshrink.errors import FileError, ProfileError
from subshrink.formats import FORMATS, TARGETS
from subshrink.models import load_judge
from subshrink.planning.planner import Plan, Wanted
from subshrink.planning.rewording.assisting import assisted
from subshrink.planning.rewording.revising import plan_with_review
from subshrink.planning.stretches import Progress
from subshrink.profile import MAX_ALTERNATIVES, Profile
from subshrink.profile_files import load_profile, with_options
from subshrink.results import Result, Summary
from subshrink.shortening.checking import WordingChecker
from subshrink.shortening.reading import Reader
from subshrink.storage import read_bytes
from subshrink.text.document import Document, Notice
from subshrink.text.measure import seen_lines
from subshrink.timing.notices import delivery_notices
from subshrink.timing.preparing import at_language_speed, prepared
from subshrink.timing.slots import Overrides

if TYPE_CHECKING:
    from subshrink.review import Review

_ATTEMPTS = 4  # at a plan that keeps every promise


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
        suggestions: bool = True,
        assistant: str | Assistant | None = None,
        assistant_model: str | None = None,
        jobs: int = 1,
        progress: Progress | None = None,
        **options: Any,
    ) -> None:
        if to not in (None, *TARGETS):
            raise ProfileError(f"to cannot be {to!r}: give one of {', '.join(TARGETS)}.")
        if alternatives is not None and not (
            type(alternatives) is int and 1 <= alternatives <= MAX_ALTERNATIVES
        ):
            remedy = f"give 1 to {MAX_ALTERNATIVES}"
            raise ProfileError(f"alternatives cannot be {alternatives!r}: {remedy}.")
        if type(jobs) is not int or jobs < 1:
            raise ProfileError(f"jobs cannot be {jobs!r}: give 1 or more.")
        base = profile if isinstance(profile, Profile) else load_profile(profile)
        self.profile = _within_format(with_options(base, options), to)
        self.to, self.encoding, self.alternatives = to, encoding, alternatives or 1
        self.review, self.suggestions = _loaded(review), suggestions
        self.jobs, self.progress = jobs, progress
        self.assistant = named_assistant(assistant, assistant_model)

    def risk(self, before: str, after: str, previous: str = "", following: str = "") -> float:
        """The chance that `after` is a wrong shortening of `before`, between those neighbours."""
        checker = WordingChecker(Reader(self.profile, {}), load_judge(self.profile.judge_path))
        return checker.check(before, after, previous, following).risk

    def shrink_text(self, text: str, **limits: Any) -> Result:
        """Shorten plain text, or the text of a subtitle file, with `limits` for this call only."""
        settings: dict[str, Any] = {
            "to": self.to,
            "alternatives": self.alternatives,
            "review": self.review,
            "suggestions": self.suggestions,
            "jobs": self.jobs,
            "progress": self.progress,
            "assistant": self.assistant,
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
        document, profile = prepared(source.document, self.profile, name)
        profile, language = at_language_speed(document, profile)
        overrides, stale = (
            self.review.overrides(name, profile.name, document)
            if self.review
            else (Overrides(), ())
        )
        if document.timed and self.alternatives > 1:
            raise ProfileError(f"{source.name}: alternatives are for plain text; leave them out.")
        planned, own, audit, withheld = self._checked(source, document, profile, overrides)
        shown = [slot.shown() for slot in planned.slots]
        alternatives = tuple(
            planned.ledger.alternatives.get(index) or (cue.text,)
            for index, cue in enumerate(audit.after if self.alternatives > 1 else ())
        )
        if alternatives:
            output = formats.write_screens([[texts] for texts in alternatives], self.to or "txt")
        elif screens := self._screens(document, audit, planned):
            output = formats.write_screens(screens, self.to or "txt")
        else:
            is_own = self.to == source.format and FORMATS[source.format].splice
            output = formats.write(source, shown, to=self.to) if self.to and not is_own else own
        unproved = [
            Notice("the solver's time ran out, so a better cut may exist", change.before[0].line)
            for change in audit.changes
            if not change.proved
        ]
        delivery = delivery_notices(document, audit.after, profile, language)
        parted = [
            Notice(f"takes {cue.sms_parts} messages", cue.line)
            for cue in audit.after
            if (cue.sms_parts or 1) > 1 and not cue.violations
        ]
        return Result(
            name=source.name,
            profile=profile.name,
            timed=document.timed,
            text=output.text,
            data=output.data,
            extension=output.extension,
            summary=audit.summary(),
            changes=audit.changes,
            unresolved=audit.unresolved,
            before=audit.before,
            after=audit.after,
            notices=(
                *document.notices,
                *stale,
                *planned.notices,
                *unproved,
                *parted,
                *withheld,
                *delivery,
                *output.notices,
            ),
            alternatives=alternatives,
            frame_rate=document.timeline.rate,
            shots=document.timeline.shots,
            limits=profile,
        )

    def _checked(
        self, source: formats.Source, document: Document, profile: Profile, overrides: Overrides
    ) -> tuple[Plan, formats.Output, Audit, list[Notice]]:
        """Plan, write and read back. A cue whose change breaks a promise is left as it was."""
        notices: list[Notice] = []
        wanted = Wanted(self.alternatives, self.suggestions, self.jobs, self.progress)
        for _ in range(_ATTEMPTS):
            revised = plan_with_review(document, profile, overrides, wanted)
            planned = revised.plan
            if self.assistant:
                planned = assisted(revised, document, profile, overrides, self.assistant)
            output = formats.write(source, [slot.shown() for slot in planned.slots])
            written = read_back(document, source.name, output, planned, profile.unit)
            audit = Audit(document, written, planned, profile)
            decided = {cue + 1 for cue in revised.reworded}
            ours = [c for c in audit.changes if decided.isdisjoint(cue.number for cue in c.before)]
            broken = dict(
                broken_promises(ours, audit.before, audit.after, profile, document.timeline)
            )
            if not broken:
                return planned, output, audit, notices
            notices += [
                Notice(f"left as it was, to keep a promise: {promise}", cues[0].line)
                for cues, promise in broken.items()
            ]
            culprits = {cue.number - 1 for cues in broken for cue in cues}
            overrides = replace(overrides, withheld=overrides.withheld | culprits)
        cues, promise = broken.popitem()
        raise FileError(
            source.name, f"a promise would be broken ({promise}). {A_BUG}", cues[0].line
        )

    def _screens(self, document: Document, audit: Audit, planned: Plan) -> list[list[list[str]]]:
        """A display file, for plain text that had to be wrapped or is wanted as JSON."""
        profile = self.profile
        if document.timed or not (profile.wrap and profile.max_line_chars):
            return []
        units = [seen_lines(cue.text) for cue in audit.after]
        is_paged = profile.max_lines and any(len(rows) > 1 for rows in units) and audit.changes
        if self.to != "json" and not (is_paged and self.to in (None, "txt")):
            return []
        height = profile.max_lines or max(map(len, units))
        screens = []
        for index, rows in enumerate(units):
            heights = planned.ledger.heights.get(index, ())
            edges = list(accumulate(heights, initial=0))
            if edges[-1] != len(rows):
                edges = [*range(0, len(rows), height), len(rows)]
            screens.append([rows[start:stop] for start, stop in pairwise(edges)])
        return screens


def _within_format(profile: Profile, to: str | None) -> Profile:
    """The profile, held to the line width and the frames of an output format that has its own."""
    if to is None or not profile.has_limits:
        return profile
    columns, rate = FORMATS[to].columns, FORMATS[to].frame_rate
    if columns and (profile.max_line_chars or 0) > columns:
        profile = replace(profile, max_line_chars=columns)
    return replace(profile, fps=str(rate)) if rate and profile.fps is None else profile


def _loaded(review: "str | Path | Review | None") -> "Review | None":
    if not isinstance(review, str | Path):
        return review
    from subshrink.review import load_review

    return load_review(Path(review))
