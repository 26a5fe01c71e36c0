"""A reviewer's saved decisions, and the cues of a document that they apply to."""

from subshrink.review.decisions import (
    ACCEPT,
    ACTIONS,
    KEEP_WORDS,
    LEAVE_ALONE,
    REWORD,
    Decision,
    ReviewedFile,
    sketch,
)
from subshrink.review.files import FORMAT, VERSION, load_review
from subshrink.review.matching import Review, ReviewNotice

__all__ = [
    "ACCEPT",
    "ACTIONS",
    "FORMAT",
    "KEEP_WORDS",
    "LEAVE_ALONE",
    "REWORD",
    "VERSION",
    "Decision",
    "Review",
    "ReviewNotice",
    "ReviewedFile",
    "load_review",
    "sketch",
]
