"""Settle what a document is judged and fitted against, before either is done."""

from subshrink.profile import Profile
from subshrink.text.document import Document
from subshrink.text.tracks import with_tracks


def prepared(document: Document, profile: Profile, name: str) -> tuple[Document, Profile]:
    """The document with its tracks, and the profile's limits as they apply to it."""
    return with_tracks(document), profile
