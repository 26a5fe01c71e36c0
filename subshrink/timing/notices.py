"""What a user should hear about the frames, shots and speed that a file was fitted to."""

from collections.abc import Iterator, Sequence

from subshrink.frame_rates import spell_rate
from subshrink.profile import Profile
from subshrink.results import Caption
from subshrink.text.document import Document, Notice
from subshrink.timing.snapping import Snapper


def delivery_notices(
    document: Document, after: Sequence[Caption], profile: Profile, language: str
) -> Iterator[Notice]:
    """For a prepared document and its output. `language` is one whose own speed held, if any."""
    timeline = document.timeline
    if timeline.rate and not (timeline.snaps_all or document.frame_rate or profile.keep_timing):
        found = f"its times lie on frames at {spell_rate(timeline.rate)} a second"
        yield Notice(f"{found}, and stay on them; --fps off frees them")
    if language:
        speed = f"{profile.max_cps:g} characters a second"
        yield Notice(f"its language is '{language}', for which {profile.name} allows {speed}")
    snapper = Snapper(timeline)
    breaches = [
        cue
        for cue in after
        if not (cue.frozen or (snapper.starts.allows(cue.start) and snapper.ends.allows(cue.end)))
    ]
    if breaches:
        more = f" (and {len(breaches) - 1:,} more; 'check' lists them)" * (len(breaches) > 1)
        yield Notice(f"an edge stays too near a shot change{more}", breaches[0].line)
