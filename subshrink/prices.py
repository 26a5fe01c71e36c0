"""Every price that the planner weighs, each with its unit.

There are three units. A *point* is a blemish in layout: a line break before a conjunction costs
about three. A *loss* is what a viewer misses: one word of emphasis costs about one. `LOSS_POINTS`
converts the two, and is so large that no layout ever justifies a cut. A *risk* is a chance.
"""

# Lines, in points.
IMBALANCE = 12.0  # two lines that differ by a whole line's width
TOP_HEAVY = 0.2  # the upper line is the longer
REBREAK = 1.0  # any change to the source's lines
EXTRA_LINE = 12.0  # two lines where one would do
NEEDLESS_LINE = 11.0  # the same in the source, where the profile asks for one line
BREAK_INSIDE_A_MARK = 20  # within a label or a sound

# The learned cost of an English break; each pair is for a line and for a cue.
FREE_NATS = (0.7, 1.1)  # this much less likely than a sentence end still costs nothing
POINTS_PER_NAT = (0.9, 0.7)
LISTED_SHARE = (0.25, 0.3)  # of the points that the word lists give, added
DOUBTFUL_BREAK = 4.5  # from here up, an editor is likely to send the break back
BEYOND_DOUBTFUL = 1.5  # added for each point above that
BOUND_WORD = 6.0  # added after "the" or "Dr.", so that a little time is no reason to break there

# Screens, in points.
EXTRA_SCREEN = 7.0
EMPTY_SCREEN = 8.0  # next to nothing on it
OVERLONG_SCREEN = 30.0  # shown for longer than the profile allows
HALF_A_TURN = 10.0  # two speakers on it, one of whom has more on another screen
SPLIT_AT_A_SHOT = 5.0  # taken off where it starts at a shot change
SPLIT_BESIDE_A_SHOT = 25.0  # it would have to move far to start at one, or clear of it
SCREEN_BREAK_WEIGHT = 2.0  # times a break's cost: a bad place is worse between screens
LINE_BREAK_WEIGHT = 0.6  # times the cost of the lines within a screen
BRIEF_SCREEN_PER_MS = (0.01, 0.5)  # a split is tried at the first, and if need be at the second

# Times, in points.
LOSS_POINTS = 10_000  # for one loss
UNRESOLVED = 25 * LOSS_POINTS  # the most that other cues may lose to save this one
BAD_SHAPE = 5 * LOSS_POINTS  # lines that stay too long or too many, on top of UNRESOLVED
UNTOUCHED = 50.0  # and more, where they could at least be evened out
SHOT_LEEWAY = 26 * LOSS_POINTS  # a liberty taken for a shot change, and too dear for anything else
SHOT_BREACH = 55 * LOSS_POINTS  # an edge that ignores a shot change; dearer than a cue unresolved
LACK_PER_MS = 0.05  # time that a viewer lacks, times the cue's speed as a multiple of the limit
TOO_BRIEF = 80.0
TOO_LONG = 60.0
NO_GAP = 20.0
MERGE = 10.0

# Words, in losses.
RELIEF_PER_WORD = 1.0  # what a word fewer is worth in a cue that stays too fast
WORD_BY_GRADE = (0.15, 1.0, 3.0)  # free, light, real
HAZARD = 100.0  # times -log(1 - risk): a risk of 1% weighs as much as a word of emphasis
EACH_CUT = 0.3  # so that spans go whole
WRITTEN_WORD_BY_GRADE = (0.01, 0.4, 1.2)  # the reader of a message misses no courtesy
EACH_WRITTEN_CUT = 1.5  # so that one whole phrase goes before several single words
HEADLINE_WORD = 2.0  # after courtesies, before details
TOPICAL_WORD = 1.0  # a noun that the document keeps coming back to
SWEAR_WORD = 2.0  # swearing goes last
REWRITE = 0.1  # a contraction or the like, below any cut
REPLACEMENT = 0.6  # other words than were said
SURE_CUTS = 0.1  # all the sure cuts of a cue that stays too fast
FREE_LENGTH_WORD = 4.0  # at a free length, a word goes if it costs less than this

# Boundaries drawn anew, in points.
BOUNDARY_WEIGHT = 2.5  # times a break's cost, between cues
LINE_WEIGHT = 2.5  # times the cost of a cue's lines
POOR_BOUNDARY, POOR_LINE_BREAK = 4.0, 5.0  # from these costs up, a reader stumbles
BEYOND_POOR = 2.0  # added for each point above them
EACH_CUE = 1.0
EMPTY_FRAGMENT = 14.0  # next to nothing on screen, and no whole sentence
SCRAP_BY_WORDS = (70.0, 60.0, 20.0, 12.0, 8.0, 5.0)  # part of a sentence, beside another sentence
SILENCE_PER_MS = 0.015  # within a cue
TWO_TURNS = 10.0  # in one cue
BREAK_AFTER_A_LABEL = 6.0
MOVED_BOUNDARY = 2.0  # for each that is added or taken away
MOVED_RAW_BOUNDARY = 0.5  # the same in a recogniser's own output; it only keeps groups small
MOVED_FITTED_BOUNDARY = 60.0  # the same in a file that has been fitted
UNSPLIT_CUE = 50.0  # and as much again for every ten words: left for the scheduler to split
WORTH_REBREAKING = 2.0  # what new lines must gain, in a cue whose words stay
CUE_TOO_FAST = 45.0  # for each source cue's worth of words
NO_GAP_WHEN_TOO_FAST = 4.0  # such a cue fails anyway, and its source had no gap either
LACKING_SECOND = 10.0  # times the cue's speed over the limit's
