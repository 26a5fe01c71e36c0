"""The review page: its parts from `page/`, joined into one file with the entries as data."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from subshrink.profile import Profile
from subshrink.reports.cards import cards
from subshrink.reports.records import Entry, latitude
from subshrink.review import FORMAT, VERSION, Review, sketch

_STYLES = ("base", "overview", "cards", "player")
_SCRIPTS = (
    *("dom", "measure", "fit", "decisions", "saving", "overview", "plot", "player"),
    *("card", "editor", "search", "list", "actions", "main"),
)
_DETAILS = ("changes", "unresolved", "cues", "notices", "frozen", "rate_words")


def html_chunks(
    entries: Iterable[Entry], review: Review | None, command: str = ""
) -> Iterator[str]:
    """The page, a part at a time. `command` repeats the run, and lacks only `--review`."""
    style = "".join(_part(f"{name}.css") for name in _STYLES)
    script = "\n".join(_part(f"{name}.js") for name in _SCRIPTS)
    # The browser itself then refuses the network, and any script but this one.
    policy = (
        f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)}; "
        "media-src blob:; img-src data:; base-uri 'none'; form-action 'none'"
    )
    opening, closing = _part("index.html").split("{data}")
    yield opening.replace("{policy}", policy).replace("{style}", style)
    elsewhere = dict(enumerate(review.files if review else ()))
    for entry in entries:
        if review and entry.get("review") and entry["review"]["digest"] == review.digest:
            elsewhere.pop(entry["review"]["place"], None)
        yield _data("file", entry if "error" in entry else _file(entry))
    carried = [file.record() for file in elsewhere.values()]
    yield _data("review", {"format": FORMAT, "version": VERSION, "files": carried})
    yield _data("run", {"command": command})
    yield closing.replace("{script}", script)


def _file(entry: Entry) -> dict[str, Any]:
    """The cues stay packed until their file is opened, so that a whole batch loads quickly."""
    details = {**entry["cues"], "cards": cards(entry), "notices": entry["notices"]}
    details |= {"frozen": entry.get("frozen", []), "rate_words": entry.get("rate_words")}
    packed = zlib.compress(json.dumps(details, separators=(",", ":")).encode())
    return {key: value for key, value in entry.items() if key not in _DETAILS} | {
        "latitude": entry.get("latitude") or latitude(Profile()),  # a released report has none
        "left": sum(card["left"] for card in details["cards"]),
        "sketch": sketch(row[2] for row in entry["cues"]["before"]),
        "packed": b64encode(packed).decode(),
    }


def _data(kind: str, value: dict[str, Any]) -> str:
    inert = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" data-kind="{kind}">{inert}</script>\n'


def _part(name: str) -> str:
    return (files("subshrink.reports") / "page" / name).read_text(encoding="utf-8")


def _source(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
