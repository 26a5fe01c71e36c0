"""For best effort: give cues that cannot fit whatever time is still going spare."""

from collections.abc import Sequence

from subshrink import prices
from subshrink.timing.offers import Choice, Offers
from subshrink.timing.placing import placed
from subshrink.timing.scheduler import Option, schedule
from subshrink.timing.slots import Slot, rounded_up

_STEP_MS = 50


def stretched(slots: Sequence[Slot], offers: Offers) -> list[Slot]:
    arranger = offers.arranger
    chain = sorted((slot for slot in slots if not slot.pinned), key=lambda slot: slot.start.ideal)
    if not chain:
        return list(slots)
    options = [[o for o in own if o.covers == 1] for own in offers.of_chain(chain, {})]
    step = rounded_up(_STEP_MS, arranger.tick)
    for slot, own in zip(chain, options, strict=True):
        arrangement = arranger.as_it_is(slot)
        stuck = [option for option in own if not option.payload.fits]
        useful = min(slot.longest, arrangement.screens[0].reading)
        choice = Choice((None,), arrangement, fits=False)
        for need in range(slot.duration + step, useful, step) if stuck else ():
            price = stuck[0].cost - prices.LOSS_POINTS * (need - slot.duration) / 1000
            own.append(Option(choice, price, slot.start, slot.end, need, stuck[0].gap))
    moved = {chain[t.first]: placed(t, [chain[t.first]], arranger) for t in schedule(options)}
    return [piece for slot in slots for piece in moved.get(slot, [slot])]
