"""Shorten subtitles and small-screen text until people can read them in time."""
