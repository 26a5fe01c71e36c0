"""The review page."""

from collections.abc import Iterable, Iterator
from html import escape

from subshrink.reports.records import Entry
from subshrink.reports.terminal import diff, summary
from subshrink.review import Review


def html_chunks(entries: Iterable[Entry], review: Review | None) -> Iterator[str]:
    yield '<!doctype html><meta charset="utf-8"><title>subshrink</title>'
    for entry in entries:
        yield f"<pre>{escape(summary(entry))}</pre><pre>{escape(diff(entry, False))}</pre>"
