"""Cues, words and sentences; how they are measured, and which limits they break."""
