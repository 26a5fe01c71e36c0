"""What the planner learned on the way that the finished cues do not show."""

from dataclasses import dataclass, field

from subshrink.program.problem import Edit
from subshrink.shortening.cutting import Cutter, Place, Shortened
from subshrink.timing.slots import Slot


@dataclass
class Ledger:
    spans: dict[Place, Edit | None] = field(default_factory=dict)  # what took each dropped word
    obstacles: dict[Place, str] = field(default_factory=dict)  # by a slot's last word
    unproved: set[int] = field(default_factory=set)  # source cues whose cut may not be the best
    alternatives: dict[int, tuple[str, ...]] = field(default_factory=dict)

    def record(self, cutter: Cutter, shortened: Shortened) -> None:
        self.spans.update(cutter.risks(shortened.solution))
        if not shortened.solution.proved:
            self.unproved.update(word.cue for word in cutter.passage.words)

    def refuse(self, slot: Slot, cutter: Cutter, index: int, level: str) -> None:
        families = cutter.binding_families(index)
        held = f" (held by: {', '.join(families)})" if families else ""
        if cutter.problem.loose is None:
            reason = f"no cut that is safe at '{level}' is enough{held}; --cut force may find one"
        else:
            reason = f"the constraints allow no cut that is enough{held}"
        self.obstacles[_key(slot)] = reason

    def reason(self, slot: Slot) -> str:
        return slot.spared or self.obstacles.get(_key(slot), "")


def _key(slot: Slot) -> Place:
    return (slot.words[-1].cue, slot.words[-1].start) if slot.words else (slot.sources[0], -1)
