"""How much each cue or unit must lose to meet the limits that do not depend on time."""

import math

from subshrink.fitting.measure import seen_lines, width
from subshrink.planning import budgets
from subshrink.planning.slots import Slot
from subshrink.planning.units import Need
from subshrink.profile import Profile


def rate_words(count: int, profile: Profile) -> int | None:
    """How many of `count` words the profile's rate keeps."""
    if profile.rate == "auto":
        from subshrink.models.published import predicted_length

        return predicted_length(count, profile.model_path if profile.model == "arc" else None)
    if isinstance(profile.rate, str) or profile.rate is None:
        return None
    return max(1, math.floor(profile.rate * count + 1e-9))  # 0.29 * 100 is 28.999...


def rate_needs(slot: Slot, profile: Profile) -> list[Need]:
    count = budgets.word_size(slot.text)
    kept = rate_words(count, profile)
    needs: list[Need] = []
    if kept is not None:
        needs.append(
            (budgets.word_size, count - kept, count - kept if profile.rate == "auto" else None)
        )
    if profile.min_words:
        needs.append((budgets.word_size, 0, count - profile.min_words))
    return needs


def length_needs(slot: Slot, profile: Profile) -> list[Need]:
    text = "\n".join(seen_lines(slot.text))
    needs: list[Need] = [(*pair, None) for pair in budgets.length_excesses(text, profile)]
    if profile.max_line_chars and not profile.wrap and "\n" not in text:
        needs.append((budgets.column_size, width(text) - profile.max_line_chars, None))
    return needs


def is_pressing(needs: list[Need], profile: Profile) -> bool:
    return profile.rate == "free" or any(excess > 0 for _, excess, _ in needs)
