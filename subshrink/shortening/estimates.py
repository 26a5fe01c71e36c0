"""What cutting a cue could save, for the scheduler; and the real cuts, once its time is settled."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from subshrink.profile import Profile
from subshrink.program.problem import COST_SCALE, Budget, Limit, Size
from subshrink.shortening import budgets
from subshrink.shortening.cutting import Cutter, Shortened
from subshrink.text.document import line_text
from subshrink.text.measure import width
from subshrink.text.words import Role
from subshrink.timing.offers import Offers, Wording
from subshrink.timing.slots import Slot, rounded_up

_TIME_STEP_MS = 125
_MOST_STEPS = 12
_GUESSED_COST, _GUESSED_COST_OF_A_SECOND = 12.0, 10.0


class Planned(NamedTuple):
    slot: Slot
    wording: Wording
    duration: int
    merged: bool


def estimate(cutter: Cutter, index: int, slot: Slot, offers: Offers) -> Iterator[Wording]:
    profile, arranger = offers.profile, offers.arranger
    size, least, enough = _savings_wanted(slot, profile)
    choices = cutter.choices(index, size, enough)
    place = cutter.places[index]
    for saving, cost, edits in choices[1:]:
        dropped = {word for edit in edits if not edit.rewrite for word in edit.words}
        if (
            saving > 0
            and (saving >= least or _is_near_a_screen(slot, profile))
            and cutter.obeys_rules(dropped, edits)
        ):
            texts = cutter.spell(dropped, edits)
            words = cutter.reworded(slot.words, texts, dropped.intersection(place))
            yield Wording(words, cost / COST_SCALE, edits)
    # The frontier knows neither loose words nor line breaks; for those, offer times alone.
    is_narrowed = not arranger.has_shape(slot) and choices[-1].saving >= max(1, least)
    if cutter.problem.loose is None and not (is_narrowed and _is_near_a_screen(slot, profile)):
        return
    step = rounded_up(_TIME_STEP_MS, arranger.tick)
    full = max(arranger.as_it_is(slot).screens[0].reading, slot.duration)
    times = range(slot.duration, min(full, slot.longest) + 1, step)[:_MOST_STEPS]
    dearest = choices[-1].cost / COST_SCALE
    for time in times:
        guess = dearest + _GUESSED_COST + _GUESSED_COST_OF_A_SECOND * (full - time) / 1000
        yield Wording(slot.words, guess, time=time)


def _savings_wanted(slot: Slot, profile: Profile) -> tuple[Size, int, int]:
    """The measure that binds, the least saving that could fit, and the most that could help."""
    briefest = slot.end.earliest - slot.start.latest
    briefest = max(briefest, slot.duration - profile.max_start_drift_ms)
    lines = 1 + width(line_text(slot.words)) // (profile.max_line_chars or 1_000_000)
    speeds = budgets.speed_excesses(slot.words, slot.longest, lines + 1, profile)
    lengths = budgets.length_excesses(line_text(slot.words), profile)
    size, least = speeds[0] if speeds else (*lengths, (budgets.column_size, 0))[0]
    wants = budgets.speed_excesses(slot.words, briefest, 1, profile) + lengths
    enough = max((excess for measure, excess in wants if measure is size), default=0)
    if size is not budgets.word_size and _is_near_a_screen(slot, profile):
        enough = max(enough, width(line_text(slot.words)) - _capacity(profile) * 3 // 4)
    return size, least, max(1, enough)


def _capacity(profile: Profile) -> int:
    return (profile.max_line_chars or 0) * (profile.max_lines or 0)


def _is_near_a_screen(slot: Slot, profile: Profile) -> bool:
    fills = width(line_text(slot.words)) <= 1.4 * _capacity(profile)
    return bool(_capacity(profile)) and (fills or not slot.divisible)


def solve_planned(
    cutter: Cutter, plans: Mapping[int, Planned], offers: Offers
) -> tuple[Shortened, dict[int, Wording]] | None:
    """One program for the passage, with each cue's own budget."""
    wanted = tuple(_budget(cutter, index, plan, offers) for index, plan in plans.items())

    def wordings(shortened: Shortened) -> dict[int, Wording]:
        solution, made = shortened.solution, {}
        for (index, plan), met in zip(plans.items(), solution.met, strict=True):
            words = cutter.reworded(plan.slot.words, shortened.texts, solution.dropped)
            if met and words != plan.slot.words:
                made[index] = Wording(words, plan.wording.cost)
        return made

    def can_be_shown(shortened: Shortened) -> bool:
        return all(
            plans[index].merged
            or any(
                len(arrangement.screens) == 1
                or offers.arranger.need(arrangement) <= plans[index].duration
                for arrangement in offers.arrangements(plans[index].slot, wording.words)
            )
            for index, wording in wordings(shortened).items()
        )

    shortened = cutter.shorten(cutter.under(wanted), can_be_shown)
    return (shortened, wordings(shortened)) if shortened else None


def _budget(cutter: Cutter, index: int, plan: Planned, offers: Offers) -> Budget:
    slot, profile, place = plan.slot, offers.profile, cutter.places[index]
    texts = cutter.problem.words[place.start : place.stop]
    spare = len(line_text(slot.words).split()) - profile.min_words if profile.min_words else None
    floor = () if spare is None else (budgets.saving_limit(texts, budgets.word_size, 0, spare),)
    if plan.wording.time is None:
        size = _savings_wanted(slot, profile)[0]
        planned = sum(size(w.text) for w in plan.wording.words if w.role is Role.SPEECH)
        return Budget(place, (Limit(size, planned), *floor))
    arranger = offers.arranger
    screens = 1
    if slot.divisible and _capacity(profile):
        allowed = (profile.max_cps or 1000) * plan.duration / 1000
        shown = min(width(line_text(slot.words)), allowed)
        screens = min(
            1 + int(shown // (_capacity(profile) + 2)), plan.duration // arranger.shortest
        )
    reading = plan.duration - arranger.gap * max(0, screens - 1)
    is_wide = (profile.max_cps or 0) * reading / 1000 > (profile.max_line_chars or reading)
    excesses = budgets.speed_excesses(slot.words, reading, max(screens, 1 + is_wide), profile)
    layout = None
    if screens <= 1:
        excesses += budgets.length_excesses(line_text(slot.words), profile)
        layout = budgets.screen_layout(slot.words, slot.speech, place, profile)
    limits = tuple(budgets.saving_limit(texts, size, excess) for size, excess in excesses)
    return Budget(place, (*limits, *floor), layout)
