"""Draw cue boundaries anew: words move between neighbouring cues of one speaker."""
