"""Small texts and parses for the published models' tests."""

import json

from subshrink.text.sentence import Sentence, Token

TEXT = """\
The old dog sleeps. The dog barks loudly. We don't know the dog.
The old cat sleeps, and we don't mind. We know the cat. The cat doesn't bark.

A dog eats 25 bones. The dog eats. We don't know. The old dog barks.
"""
SUBJECTS = ("dog", "cat", "farmer", "teacher", "driver", "child")
DEEDS = ("found the key", "ate the bread", "opened the door", "saw the river")


def written_out(rows):
    """A sentence from "text/tag/label/head" tokens. One that starts with + joins the last word."""
    words, tokens = [], []
    for index, row in enumerate(rows.split()):
        text, tag, dep, head = row.split("/")
        if text.startswith("+"):
            words[-1] += text[1:]
        else:
            words.append(text)
        tokens.append(Token(index, len(words) - 1, text.removeprefix("+"), tag, dep, int(head)))
    return Sentence(tuple(words), tuple(tokens))


def write_pairs(path, *extra):
    """Pairs whose compressions drop the adjective and the adverb."""
    records = [
        {
            "doc": subject,
            "text": f"The old {subject} quickly {deed}.",
            "compressions": [f"The {subject} {deed}."],
        }
        for subject in SUBJECTS
        for deed in DEEDS
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in [*records, *extra]))
    return path
