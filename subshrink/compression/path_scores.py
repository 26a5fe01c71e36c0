"""Objectives that score the sequence of kept words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PathScores:
    size: int
