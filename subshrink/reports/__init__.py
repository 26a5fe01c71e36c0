"""Results as people and programs read them: on a terminal, as JSON and as a page."""

from subshrink.reports import terminal
from subshrink.reports.records import Entry, entry, failure
from subshrink.reports.writing import check_report_path, write_report

__all__ = ["Entry", "check_report_path", "entry", "failure", "terminal", "write_report"]
