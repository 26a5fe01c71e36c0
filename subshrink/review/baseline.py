"""A baseline: the faults that a project has accepted, so that `check` fails only on new ones."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from subshrink.errors import FileError
from subshrink.review.stored import field, read_stored
from subshrink.storage import write_atomically

FORMAT, VERSION = "subshrink-baseline", 1
_STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class Fault:
    """One rule that a cue breaks. It has no number, line or time, so it outlasts their change."""

    profile: str
    rule: str
    text: str  # the cue's, on one line
    excess_chars: int = 0
    missing_ms: int = 0

    def covers(self, other: "Fault") -> bool:
        """Whether a fault of the same cue and rule is no worse than this one."""
        return other.excess_chars <= self.excess_chars and other.missing_ms <= self.missing_ms


class Baseline:
    """The accepted faults of each file, by its path from the baseline's own folder."""

    def __init__(self, path: Path, files: dict[str, list[Fault]] | None = None) -> None:
        self.path, self._files = path, files or {}
        self._folder = os.path.realpath(path.parent)

    def accepted(self, file: Path | None, faults: Sequence[Fault]) -> set[int]:
        """The places in `faults` of those that are recorded. Each record accepts one fault."""
        unused = defaultdict(list)
        for known in sorted(self._files.get(self._name(file), ()), key=_size):
            unused[known.profile, known.rule, known.text].append(known)
        places = set()
        for place, fault in sorted(enumerate(faults), key=lambda p: _size(p[1]), reverse=True):
            twins = unused[fault.profile, fault.rule, fault.text]
            if cover := next((known for known in twins if known.covers(fault)), None):
                twins.remove(cover)
                places.add(place)
        return places

    def record(self, file: Path | None, profiles: Sequence[str], faults: Sequence[Fault]) -> None:
        """Replace a file's faults under these profiles."""
        name = self._name(file)
        others = [fault for fault in self._files.get(name, ()) if fault.profile not in profiles]
        self._files[name] = sorted([*others, *faults], key=lambda fault: fault.profile)

    def save(self) -> None:
        """Write it, without the files that have no fault or no longer exist."""
        files = [
            {"name": name, "faults": list(map(asdict, faults))}
            for name, faults in sorted(self._files.items())
            if faults and (name == _STANDARD_INPUT or Path(self._folder, name).exists())
        ]
        content = {"format": FORMAT, "version": VERSION, "files": files}
        text = json.dumps(content, ensure_ascii=False, indent=2) + "\n"
        write_atomically(self.path, text.encode("utf-8", "backslashreplace"))

    def _name(self, file: Path | None) -> str:
        if file is None:
            return _STANDARD_INPUT
        real = Path(os.path.realpath(file.parent), file.name)
        is_same_drive = real.drive == Path(self._folder).drive
        return Path(os.path.relpath(real, self._folder) if is_same_drive else real).as_posix()


def load_baseline(path: Path) -> Baseline:
    """Read a baseline, or raise a FileError that says what is wrong with it."""
    remedy = "name a file that 'subshrink check --write-baseline' wrote, or is to create"
    data = read_stored(path, "baseline", VERSION, remedy)
    try:
        files = enumerate(field(data, "files", list, "the baseline"), 1)
        return Baseline(path, dict(_file(file, f"file {n}") for n, file in files))
    except ValueError as error:
        raise FileError(str(path), f"{error}; correct it, or delete and write it again") from error


def _size(fault: Fault) -> tuple[int, int]:
    return fault.excess_chars, fault.missing_ms


def _file(data: Any, where: str) -> tuple[str, list[Fault]]:
    faults = enumerate(field(data, "faults", list, where), 1)
    name = field(data, "name", str, where)
    return name, [_fault(fault, f"fault {n} of {where}") for n, fault in faults]


def _fault(data: Any, where: str) -> Fault:
    profile, rule, text = (field(data, key, str, where) for key in ("profile", "rule", "text"))
    excess, missing = (field(data, key, int, where, 0) for key in ("excess_chars", "missing_ms"))
    return Fault(profile, rule, text, excess, missing)
