"""Digests of all that decides an output: the code, the models and the settings."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path

from subshrink.batch.work import Recipe
from subshrink.profile import Profile

_PACKAGE = Path(__file__).parents[1]
_OPENING_BYTES = 8000  # Git takes a file for text if these hold no zero
_CHUNK_BYTES = 1 << 20
_LIBRARIES = (
    "chardet",
    "en_core_web_sm",
    "fast-langdetect",
    "icu4py",
    "kenlm",
    "numpy",
    "onnxruntime",
    "ortools",
    "regex",
    "spacy",
    "srt",
    "tokenizers",
    "ttconv",
    "webvtt-py",
)


def digest(data: bytes) -> str:
    """SHA-256, in hexadecimal."""
    return hashlib.sha256(data).hexdigest()


def recipe_digest(recipe: Recipe) -> str:
    """Stands for all that decides an output, other than the input."""
    parser = os.environ.get("SUBSHRINK_PARSER")
    parts = (
        replace(recipe, review=None),
        recipe.review and recipe.review.digest,
        engine_digest(recipe.profile),
        parser and _tree_digest(Path(parser)),
        _library_versions(),
    )
    return digest(ascii(parts).encode())


def engine_digest(profile: Profile) -> str:
    """Stands for the code and the models. It goes by content, since a checkout can change."""
    own_model = [path and _tree_digest(path) for path in (profile.model_path, profile.judge_path)]
    return digest(f"{_package_digest()} {own_model}".encode())


@cache
def _package_digest() -> str:
    """Every file of the package: the code, the word lists, the models and the report's page."""
    paths = _PACKAGE.rglob("*")
    return _files_digest(_PACKAGE, (p for p in paths if _is_shipped(p.relative_to(_PACKAGE))))


def _is_shipped(path: Path) -> bool:
    """Only a wheel holds the profiles, and a recipe has its own in full."""
    return not any(
        part.startswith(".") or part in ("__pycache__", "builtin_profiles") for part in path.parts
    )


@cache
def _tree_digest(top: Path) -> str:
    return _files_digest(top, top.rglob("*") if os.path.isdir(top) else [top])


def _files_digest(top: Path, paths: Iterable[Path]) -> str:
    found = []
    for path in filter(os.path.isfile, paths):
        try:
            content = _file_digest(path)
        except OSError:  # whatever needs the file will say so
            content = "unreadable"
        found.append((path.relative_to(top).as_posix(), content))
    return digest(ascii(sorted(found)).encode())


def _file_digest(path: Path) -> str:
    """Text is taken with LF, since Git on Windows checks it out with CRLF."""
    with path.open("rb") as file:
        is_text = b"\0" not in file.read(_OPENING_BYTES)
        file.seek(0)
        if not is_text:
            return hashlib.file_digest(file, "sha256").hexdigest()
        content = hashlib.sha256()
        while rows := file.readlines(_CHUNK_BYTES):
            content.update(b"".join(rows).replace(b"\r\n", b"\n"))
        return content.hexdigest()


@cache
def _library_versions() -> list[str | None]:
    return [next((d.version for d in metadata.distributions(name=n)), None) for n in _LIBRARIES]
