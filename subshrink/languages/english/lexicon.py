"""Closed classes of English words that bear on what a sentence claims."""


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def phrases(listed: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in listed.split(","))


def inflected(verbs: str) -> frozenset[str]:
    """Each verb with its regular forms, and some that no text has. List irregular forms too."""
    return frozenset(
        stem + ending
        for verb in verbs.split()
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i")
        for ending in (("", "s", "es", "ed", "ing") if stem == verb else ("es", "ed", "ing"))
    )


NEGATIONS = words(
    "not n't no never none nothing nobody nowhere neither nor without cannot hardly scarcely "
    "barely rarely seldom few non"
)
# What follows these is denied or singled out, as it is after "not".
DENYING = inflected("deny refuse fail forbid forbidden ban prohibit prevent avoid doubt") | words(
    "unable unlikely impossible illegal only"
)
DEGREES = words(
    "almost nearly only too enough less least more most partly partially half slightly somewhat "
    "mostly mainly largely virtually practically merely solely exclusively roughly approximately "
    "insufficiently overly marginally briefly temporarily alone twice once yet instead "
    "especially particularly "
    "some many much several few fewer each every either any both another other"
)
HEDGES = words(
    "maybe perhaps probably possibly likely apparently allegedly reportedly supposedly seemingly "
    "presumably arguably potentially purportedly ostensibly theoretically hypothetically "
    "technically officially nominally provisionally tentatively hopefully evidently conceivably "
    "usually often sometimes occasionally generally typically normally ideally formerly "
    "previously originally initially wrongly falsely mistakenly accidentally deliberately "
    "intentionally unknowingly jokingly illegally unsuccessfully incorrectly"
)
HEDGING_PHRASES = phrases(
    "according to, in theory, in principle, on paper, on average, in part, in general, at first, "
    "as far as, so far as, as a rule, for now, for the most part, at times, "
    "for all i know, by mistake, by accident, "
    "just kidding, only kidding, just joking, only joking, or so, yes and no, but just, "
    "strictly speaking, "
    "on purpose, in vain, in some, in most, in many, in rare, more or less, so to speak, in a way"
)
VIEWPOINTS = words(
    "opinion view estimate estimation experience knowledge judgment judgement account reckoning "
    "words eyes mind testimony standards perspective dream dreams nightmare imagination fantasy "
    "case scenario film movie novel fiction"
)
REPORTING = inflected(
    "say said tell told claim report allege believe think thought suspect suggest estimate argue "
    "insist warn predict fear hope guess suppose reckon hear heard seem appear assume expect "
    "imagine state announce maintain accuse swear swore show shown indicate understand gather"
)
CONDITIONS = phrases(
    "if, unless, until, till, provided, providing, assuming, supposing, whether, whenever, "
    "as long as, so long as, in case, on condition, in the event, subject to, depending, pending, "
    "barring, otherwise, or else, except, excepting, excluding, apart from, aside from, "
    "other than, save for, all but, but not, but only, but for, with the exception, instead of, "
    "rather than, regardless, despite, permitting, than, minus"
)
CONDITIONAL_OPENERS = words("when once before after should had were where wherever though although")
QUALIFIERS = words(
    "about around over under above below nearly almost roughly approximately some at least most "
    "up to than more less fewer only just exactly within between by from per every each an a "
    "estimated further another extra or so and plus minus as many much high low top first last"
)
CANCELLING = words(
    "fake false former alleged suspected supposed so-called would-be attempted possible potential "
    "probable likely apparent reported rumored rumoured presumed proposed planned expected future "
    "imaginary fictional fictitious counterfeit forged bogus phony mock toy artificial synthetic "
    "imitation virtual simulated pretend honorary acting deputy vice assistant interim temporary "
    "provisional partial near failed cancelled canceled retired late ex wrong same different "
    "opposite previous next last first second third final main maximum minimum average estimated "
    "unconfirmed left right upper lower front back sole net gross spare self-proclaimed "
    "self-styled mythical make-believe dummy replica model stuffed inflatable plastic rubber "
    "cardboard wax on-screen stage"
)
FIXED_COMPOUNDS = phrases(
    "human being, human beings, human rights, high school, prime minister, real estate, hot dog, "
    "civil war, civil rights, black hole, black holes, black market, red tape, red herring, "
    "cold feet, small talk, best man, general election, public school, social security, "
    "social media, open source, neural network, neural networks, common sense, hard drive, "
    "old man, old lady, little finger, big toe, fast food, blind date, good night, good morning, "
    "as well, no longer, at last, at once, of course, in order, so that, each other, right away"
)
# These verbs are incomplete, or mean something else, without a phrase of place or direction.
PLACING = inflected(
    "put place set lay laid keep kept leave left take took taken get got gotten bring brought "
    "send sent throw threw thrown hang hung stick stuck go went gone come came run ran turn "
    "live lie sit sat stand stood stay belong head fall fell fallen look pull push drive drove "
    "lock hide hid pour drop move end wind wound hold held stare point shoot shot "
    "grow grew grown born"
)
PREPOSITIONAL = inflected(
    "depend rely count insist focus consist result believe account care deal dealt refer apply "
    "amount accuse deprive rob remind mistake mistook confuse compare regard treat describe "
    "blame charge provide base spend spent suffer approve object agree ask call pay paid wait "
    "talk think thought worry laugh die owe give gave given make made do did done work break "
    "broke protect save stop prevent replace lead led last cost weigh see saw feel felt"
)
# And these, without saying how: "treats them badly", "it ended well".
JUDGED = inflected("treat behave act end go went gone do did done fare sell sold mean meant word")
CALENDAR = words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may "
    "june july august september october november december"
)
TIMES = CALENDAR | inflected(
    "today yesterday tomorrow tonight morning afternoon evening night day week weekend month year "
    "summer winter spring autumn moment"
)
# Losing one of these takes away emphasis or a link, and no claim.
EMPHASIS = words(
    "really just actually basically literally simply totally absolutely definitely certainly "
    "obviously honestly frankly truly indeed very so quite pretty extremely awfully terribly "
    "incredibly perfectly completely entirely utterly super even ever right anyway anyhow"
)
INCIDENTAL = words(
    "now then also already finally suddenly quickly slowly quietly gently carefully loudly softly "
    "happily sadly luckily fortunately unfortunately recently immediately meanwhile however"
)
EXPRESSIVE = words("whole entire damn damned bloody darn blasted wretched")
EVALUATIVE = EXPRESSIVE | words(
    "little big huge tiny nice lovely beautiful wonderful great silly stupid poor dear awful "
    "terrible amazing brilliant gorgeous enormous massive"
)
PLAIN_ANSWERS = words("yes no nope nah uh-uh nuh-uh mm-mm")
ANSWERS = phrases(
    "yeah, yep, yup, sure, okay, ok, all right, alright, right, of course, certainly, "
    "absolutely, definitely, exactly, uh-huh, uh-uh, mm-hmm, please"
)
EDITING_TERMS = phrases(
    "no, sorry, i mean, i meant, rather, or rather, wait, no wait, make that, make it, correction, "
    "scratch that, strike that, actually, well, excuse me, pardon, pardon me, beg your pardon, "
    "i beg your pardon, i'm sorry, apologies, my mistake, my bad, oops, whoops, nope, hang on, "
    "forgive me, on second thought, on second thoughts, actually no, oh no, wait no, okay, "
    "hold on, i should say, or should i say, that is"
)
