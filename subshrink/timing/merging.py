"""Say whether two neighbouring cues may be shown as one."""

from subshrink.languages.english.boundaries import ends_sentence
from subshrink.profile import Profile
from subshrink.text.words import Role
from subshrink.timing.chains import MERGE_GAP_MS
from subshrink.timing.slots import Slot

_DOTS = ("...", "…")


def may_merge(first: Slot, second: Slot, profile: Profile) -> bool:
    """Only where the file shows that one speaker goes on, or gives each speaker a dash."""
    if profile.keep_timing or first.is_piece or second.is_piece:
        return False
    last, opening = first.words[-1], second.words[0]
    longest = profile.max_duration_ms or second.end.ideal
    if (
        first.sources[-1] + 1 != second.sources[0]
        or first.placement != second.placement
        or not (first.divisible and second.divisible)
        or second.start.ideal - first.end.ideal > MERGE_GAP_MS
        or second.end.ideal - first.start.ideal > longest
        or Role.LYRIC in (last.role, opening.role)
        or opening.text.startswith(_DOTS)  # such dots mark the boundary, and mean nothing without
    ):
        return False
    if opening.turn:
        return opening.role is Role.DASH and first.words[0].role is Role.DASH
    if opening.speaker or Role.SOUND in (last.role, opening.role):
        return opening.speaker == last.speaker != ""
    is_open = not ends_sentence(last.text, opening.text) and not last.text.endswith("-")
    runs_on = opening.text[:1].islower() or (last.text + opening.text).isupper()
    return is_open and (runs_on or last.text.endswith(",")) and not last.speaker
