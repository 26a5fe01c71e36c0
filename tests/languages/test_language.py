from dataclasses import replace

import pytest
from helpers import marked, sentence

from subshrink.languages.detecting import is_english
from subshrink.languages.english.boundaries import sentence_spans
from subshrink.languages.english.fluency import reads_well
from subshrink.languages.english.padding import find_padding
from subshrink.languages.english.rewrites import find_rewrites
from subshrink.languages.english.tidying import tidy, with_article
from subshrink.models import load_scorer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("~Well, the kettle is on.", "The kettle is on."),
        ("~Well, iPhones cost more.", "iPhones cost more."),
        ("Is the kettle on, ~Agnes?", "Is the kettle on?"),
        ("Yes, ~Agnes, it is.", "Yes, it is."),
        ("My aunt, ~who ~keeps ~bees, sells honey.", "My aunt sells honey."),
        ("It was ~a, ~uh, a mistake, ~you ~know.", "It was a mistake."),
        ("We bought, ~like, seven eggs.", "We bought seven eggs."),
        ("If it rains, ~you ~know, we stay in.", "If it rains, we stay in."),
        ("I left ~early, but she stayed.", "I left, but she stayed."),
        ("And, ~um, we left.", "And we left."),
        ("It was a ~rather odd day.", "It was an odd day."),
        ("She has an ~old uniform.", "She has a uniform."),
        ("We open at 9 a.m. ~daily.", "We open at 9 a.m."),
        ('She said, ~"Oh, go home."', 'She said, "Go home."'),
        ('She said, "Go home, ~Agnes."', 'She said, "Go home."'),
        ("You're coming, ~aren't ~you?", "You're coming?"),
        ("I warned him, ~didn't ~I?", "I warned him."),
        ("Pass the salt, ~will ~you?", "Pass the salt."),
        ("It is not the same dog, ~is ~it?", "It is not the same dog?"),
        ("She says ~you're- You're late.", "She says you're late."),
        ("The mayor, ~who ~rows, opened the lock.", "The mayor opened the lock."),
        ("That was before the flood, ~remember?", "That was before the flood."),
        ("Is the kettle on, ~do ~you ~think?", "Is the kettle on?"),
        ("If it rains, will they come, ~do ~you ~think?", "If it rains, will they come?"),
        ("And, ~and the goat got out.", "And the goat got out."),
        ("I ~really, really like soup.", "I really like soup."),
        ("I... I'm, ~uh, mending the fence.", "I... I'm mending the fence."),
        ("I have some news ~Agnes... we sold it.", "I have some news... we sold it."),
        ("Well done, ~everyone, that was great.", "Well done, that was great."),
        ("I think, ~you ~know, we should row.", "I think we should row."),
        ("Sleep tight, ~darling 🌙", "Sleep tight 🌙"),
        ("Found a new job, ~huh?", "Found a new job?"),
        ("The more you row, the less you drift, ~right?", "The more you row, the less you drift."),
        ("Oh- ~Splendid!", "Oh!"),
        ("I was going to say ~just...", "I was going to say..."),
    ],
)
def test_tidying(text, expected):
    parsed, dropped = marked(text)
    forms = tidy(parsed, parsed.words, dropped)
    kept = (forms.get(n, word) for n, word in enumerate(parsed.words) if n not in dropped)
    assert " ".join(kept) == expected


@pytest.mark.parametrize(
    "phrase",
    ["an hour", "a union", "an uncle", "a one-off", "an FBI", "a UN", "an 8", "a European"],
)
def test_articles_follow_the_sound(phrase):
    article, word = phrase.split()
    assert with_article("a", word) == with_article("an", word) == article


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We do not want it.", ["don't"]),
        ("I am tired.", ["I'm"]),
        ("I know where she is.", []),
        ("I know where she is now.", []),
        ("Yes, it is.", []),
        ("They have a boat.", []),
        ("They have sold the boat.", ["They've"]),
        ("Tom and I will row.", []),
        ("It cost twenty-five pounds.", ["25"]),
        ("It cost three hundred pounds.", ["300"]),
        ("It cost two hundred and twelve pounds.", []),
        ("It cost ten pounds.", []),
        ("The worst part is not knowing.", []),
        ("Given a boat, I would have.", []),
        ("Odd if she had done.", []),
        ("We sail at sixteen hundred hours.", []),
        ("It sank in the year two thousand.", []),
        ("He left in nineteen eighty.", []),
        ("In order to win, row.", ["To"]),
    ],
)
def test_rewrites(text, expected):
    parsed = sentence(text)
    assert [rewrite.text for rewrite in find_rewrites(parsed, parsed.words)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Parking is free of charge.", ["free."]),
        ("Guests are welcome to swim.", ["can"]),
        ("Guests are welcome to swim, or to row.", []),
        ("Guests are welcome to the boats.", []),
    ],
)
def test_writing_has_replacements_of_its_own(text, expected):
    spoken = sentence(text)
    written = find_rewrites(replace(spoken, written=True), spoken.words)
    assert [rewrite.text for rewrite in written] == expected
    assert not list(find_rewrites(spoken, spoken.words))


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Well, uh, I, I left, you know.", "Well, uh, I, you know."),
        ("They took him to the ER.", ""),
        ("You know the way, and I mean it.", ""),
        ("She had had enough of Walla Walla.", ""),
        ("Sit down, Agnes.", "Agnes."),
        ("He was born in Paris, Texas.", ""),
    ],
)
def test_padding(text, hidden):
    words = text.split()
    assert " ".join(words[n] for run in find_padding(words) for n in run) == hidden


def test_sentences_end_at_stops_but_not_at_titles():
    text = 'Dr. Okoro left at 9 a.m. on foot. "Why?" she asked. No. 7 was late!'
    assert [text[a:b] for a, b in sentence_spans(text)] == [
        "Dr. Okoro left at 9 a.m. on foot.",
        '"Why?" she asked.',
        "No. 7 was late!",
    ]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("markets slide amid bank fears", True),
        ("we met at the café in los angeles", True),
        ("no sé por qué el barco no llega", False),
        ("ich weiß nicht was das ist", False),
        ("я не знаю где лодка", False),
    ],
)
def test_english_is_told_from_other_languages(text, english):
    assert is_english(text.split()) is english


def test_a_sentence_left_hanging_is_rejected():
    assert not reads_well(*marked("He opened the ~door."))
    assert not reads_well(*marked("It's, ~uh, it's heavy."))
    assert not reads_well(*marked("So ~that ~is ~neat."))
    assert not reads_well(*marked("It got dark ~so we left."))
    assert not reads_well(*marked("My aunt, ~who ~keeps ~bees, and sells honey, is here."))
    assert not reads_well(*marked("I met the ~charming Mrs. Quill."))
    assert reads_well(*marked("~It's, ~uh, it's heavy."))


def test_scores_do_not_depend_on_what_was_scored_before():
    scorer = load_scorer("neural")
    fresh = type(scorer)()
    line = sentence("Well, I really think that we should go home now, Agnes.")
    long = sentence("Some of the quite remarkably heavy crates " * 5 + "sank.")
    assert scorer.score([long, line], {})[1] == fresh.score([line], {})[0]
