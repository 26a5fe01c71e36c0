"""How much each cue or unit must lose to meet the limits that do not depend on time."""

import math

from subshrink.profile import Profile
from subshrink.shortening import budgets
from subshrink.shortening.units import Saving
from subshrink.text.measure import seen_lines, width
from subshrink.timing.slots import Slot


def rate_words(count: int, profile: Profile) -> int | None:
    """How many of `count` words the profile's rate keeps."""
    if profile.rate == "auto":
        from subshrink.models.published.loading import predicted_length

        return predicted_length(count, profile.model_path if profile.model == "arc" else None)
    if isinstance(profile.rate, str) or profile.rate is None:
        return None
    return max(1, math.floor(profile.rate * count + 1e-9))  # 0.29 * 100 is 28.999...


def rate_savings(slot: Slot, profile: Profile) -> list[Saving]:
    count = budgets.word_size(slot.text)
    kept = rate_words(count, profile)
    savings: list[Saving] = []
    if kept is not None:
        savings.append(
            (budgets.word_size, count - kept, count - kept if profile.rate == "auto" else None)
        )
    if profile.min_words:
        savings.append((budgets.word_size, 0, count - profile.min_words))
    return savings


def length_savings(slot: Slot, profile: Profile) -> list[Saving]:
    text = "\n".join(seen_lines(slot.text))
    savings: list[Saving] = [(*pair, None) for pair in budgets.length_excesses(text, profile)]
    if profile.max_line_chars and not profile.wrap and "\n" not in text:
        savings.append((budgets.column_size, width(text) - profile.max_line_chars, None))
    return savings


def is_pressing(savings: list[Saving], profile: Profile) -> bool:
    return profile.rate == "free" or any(excess > 0 for _, excess, _ in savings)
