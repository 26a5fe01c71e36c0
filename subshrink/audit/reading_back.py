"""Read an output again, so that what is reported is what the saved file holds."""

from dataclasses import replace

from subshrink import formats
from subshrink.errors import FileError
from subshrink.planning.planner import Plan
from subshrink.text.document import Document
from subshrink.text.measure import seen_lines

A_BUG = "Nothing was written. This is a bug in subshrink: please report it with that cue."


def read_back(
    document: Document, source_name: str, output: formats.Output, planned: Plan, unit: str
) -> Document:
    """The output as a player will find it; what is reported is measured on this."""
    meant = tuple(
        replace(document.cues[s.sources[0]], start=s.start.ideal, end=s.end.ideal, text=s.text)
        for s in planned.slots
    )
    if meant == document.cues:
        return document
    unit = "line" if document.timed else unit
    name = "output" + output.extension
    data = output.text.encode("utf-8", "replace")
    cues = formats.load(
        data, name, encoding="utf-8", unit=unit, collapse_rolling=False
    ).document.cues
    if not document.timed:  # wrapping makes more units; else the file's spacing is what counts
        is_aligned = [c.text.split() for c in cues] == [c.text.split() for c in meant]
        return replace(document, cues=cues if is_aligned else meant)
    for place, cue in enumerate(meant):
        found = [(c.start, c.end, seen_lines(c.text)) for c in cues[place : place + 1]]
        if found != [(cue.start, cue.end, seen_lines(cue.text))] or len(cues) > len(meant):
            problem = f"the output would not read back as meant. {A_BUG}"
            raise FileError(source_name, problem, cue.line)
    return replace(document, cues=meant)
