"""How much each cue or unit must lose to meet the limits that do not depend on time."""

import math

from subshrink.profile import Profile
from subshrink.shortening import budgets
from subshrink.shortening.budgets import Saving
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
    """What `rate` asks of a slot, and what `min_words` allows."""
    count = budgets.word_size(slot.text)
    kept = rate_words(count, profile)
    savings = []
    if kept is not None:
        most = count - kept if profile.rate == "auto" else None
        savings.append(Saving(budgets.word_size, count - kept, most))
    if profile.min_words:
        savings.append(Saving(budgets.word_size, 0, count - profile.min_words))
    return savings


def length_savings(slot: Slot, profile: Profile) -> list[Saving]:
    """What the limits on characters and words ask of a slot; negative where it is under."""
    text = "\n".join(seen_lines(slot.text))
    savings = [Saving(*pair) for pair in budgets.length_excesses(text, profile)]
    if profile.max_line_chars and not profile.wrap and "\n" not in text:
        savings.append(Saving(budgets.column_size, width(text) - profile.max_line_chars))
    return savings


def is_pressing(savings: list[Saving], profile: Profile) -> bool:
    """Whether anything is to be cut."""
    return profile.rate == "free" or any(saving.least > 0 for saving in savings)
