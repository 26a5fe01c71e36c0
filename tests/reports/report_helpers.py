"""Small files, and results written out by hand so that no test depends on what a model cuts."""

import json
from dataclasses import replace
from pathlib import Path

from subshrink import Shrinker, formats, reports
from subshrink.audit.comparing import captions
from subshrink.formats.clock import spell
from subshrink.results import Change, Result, Suggestion, Summary, Unresolved, WordChange
from subshrink.review import sketch

MOVIE = Path(__file__).parents[2] / "samples" / "movie.srt"
SCENE = (
    (1000, 3000, "Good evening."),
    (4000, 5500, "Well, I do not know the way."),
    (6000, 7500, "We sailed home, as I"),
    (7500, 9000, "was saying, before the storm."),
    (11000, 16000, "All the ferries are cancelled until morning."),
    (18000, 18900, "Astronomers, apparently, said so."),
    (21000, 23000, "Good night."),
)


def srt(cues) -> bytes:
    return "".join(
        f"{number}\n{spell(start, ',')} --> {spell(end, ',')}\n{text}\n\n"
        for number, (start, end, text) in enumerate(cues, 1)
    ).encode()


def document(cues):
    return formats.load(srt(cues), "scene.srt").document


def run(cues=SCENE, name="scene.srt", profile="mobile", **options):
    """A real run that cuts nothing, as its result and its entry."""
    shrinker = Shrinker(profile, **{"cut": "none"} | options)
    result = shrinker.shrink_bytes(srt(cues), name)
    return result, json.loads(json.dumps(reports.entry(result, shrinker.profile)))


def cut_entry(cues=SCENE, name="scene.srt"):
    """The scene with a cut and a rewrite in cue 2, one cut over 3 and 4, and 5 re-broken."""
    profile = Shrinker("mobile").profile
    source = document(cues)
    texts = {
        1: "I don't know the way.",
        2: "We sailed home",
        3: "before the storm.",
        4: "All the ferries are\ncancelled until morning.",
    }
    shown = tuple(replace(cue, text=texts.get(n, cue.text)) for n, cue in enumerate(source.cues))
    before, after = captions(source, profile), captions(replace(source, cues=shown), profile)

    def word(kind, cue, old, *rest):
        start = before[cue - 1].text.index(old)
        return WordChange(kind, cue, start, start + len(old), old, *rest)

    edits = {
        1: (word("cut", 2, "Well,", "", "free", 0.05), word("rewrite", 2, "do not", "don't")),
        2: (word("cut", 3, "as I", "", "light", 0.3),),
        3: (word("cut", 4, "was saying,", "", "light", 0.3),),
        4: (),
    }
    remedies = {1: ("rewrite", "cut"), 2: ("cut",), 3: ("cut",), 4: ("rebreak",)}
    result = Result(
        name,
        "mobile",
        True,
        "",
        b"",
        ".srt",
        Summary(7, 3, 6, {"rebreak": 1, "cut": 2}, 33, 5),
        tuple(Change((before[n],), (after[n],), remedies[n], edits[n]) for n in edits),
        (Unresolved(after[5], "no remedy is enough"),),
        before,
        after,
    )
    return json.loads(json.dumps(reports.entry(result, profile)))


def suggesting(wordings, cues=SCENE, **options):
    """A real run's entry, with these suggestions for each unresolved cue that holds a phrase."""
    result, _ = run(cues, **options)

    def suggested(each):
        said = " ".join(each.cue.text.split())
        texts = next((texts for phrase, texts in wordings.items() if phrase in said), ())
        own = (Suggestion(text, 0.1 * n) for n, text in enumerate(texts, 1))
        return replace(each, suggestions=tuple(own))

    result = replace(result, unresolved=tuple(map(suggested, result.unresolved)))
    profile = Shrinker(**{key: value for key, value in options.items() if key != "name"}).profile
    return json.loads(json.dumps(reports.entry(result, profile)))


def decision(action, number, cues=SCENE, **more):
    start, end, text = cues[number - 1]
    return {"action": action, "cue": number, "start": start, "end": end, "text": text} | more


def reviewed(*decisions, cues=SCENE, name="scene.srt", profile="mobile"):
    own = sketch(text for _, _, text in cues)
    return {"name": name, "profile": profile, "sketch": own, "decisions": decisions}


def write_review(folder: Path, *files) -> Path:
    path = folder / "decisions.json"
    path.write_text(json.dumps({"format": "subshrink-review", "version": 1, "files": files}))
    return path
