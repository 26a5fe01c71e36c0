"""The assistant's replies, kept by content so that a rerun gives the same bytes."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from subshrink.errors import FileError
from subshrink.languages.english.parser_files import cache_folder
from subshrink.storage import write_atomically

_VERSION = 1

Chat = list[dict[str, str]]


def recall(model: str, chat: Chat) -> str | None:
    """The reply that this model once gave to this chat, if it is kept."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(_path(model, chat).read_bytes())
        if kept["version"] == _VERSION and isinstance(kept["reply"], str):
            return kept["reply"]
    return None


def keep(model: str, chat: Chat, reply: str) -> bool:
    """Store a reply, and say whether that could be done."""
    path = _path(model, chat)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)  # replies quote the subtitles
        write_atomically(path, json.dumps({"version": _VERSION, "reply": reply}).encode())
    except (OSError, FileError):
        return False
    return True


def _path(model: str, chat: Chat) -> Path:
    content = json.dumps([model, chat]).encode()
    return cache_folder() / "assistant" / f"{hashlib.sha256(content).hexdigest()}.json"
