"""Where each output goes, and the guarantee that it lands on no input and no other output."""

import os
import stat
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from subshrink.batch.inputs import Input, is_special
from subshrink.batch.work import Recipe
from subshrink.errors import ProfileError
from subshrink.formats import EXTENSIONS, FORMATS, foreign
from subshrink.formats.table import named_by
from subshrink.storage import ignores_case, nearest_folder

_RENAME = "give -o a name that ends in .srt, .vtt or .ttml."


@dataclass(frozen=True, slots=True)
class Destination:
    """Where one output goes. With neither a path nor `stdout`, the output is not wanted."""

    path: Path | None = None
    stdout: bool = False
    follows_format: bool = False  # the extension is a guess, for the content has the last word
    in_place: bool = False

    def final_path(self, extension: str) -> Path | None:
        """The path, now that the content's extension is known."""
        if self.path and self.follows_format and self.path.suffix.lower() != extension:
            return self.path.with_suffix(extension)
        return self.path


@dataclass(frozen=True, slots=True)
class Placement:
    """What `-o`, `--in-place` and `--diff` ask for."""

    output: str | None = None
    in_place: bool = False
    preview: bool = False
    several: bool = False  # outputs

    @property
    def folder(self) -> Path | None:
        """The folder that `-o` names, if it names one."""
        if not self.output or self.output == "-":
            return None
        if self.output.endswith(("/", os.sep)) or os.path.isdir(self.output):
            return Path(self.output)
        if not self.several:
            return None
        if os.path.exists(self.output) or Path(self.output).suffix.lower() in EXTENSIONS:
            raise ProfileError(f"{self.output} cannot hold several outputs; give -o a folder.")
        return Path(self.output)

    def target(self, source: Input, asked: str | None) -> str | None:
        """The format to write: the one `asked` for, or the one that `-o` promises."""
        if not self.output or self.folder or self.in_place:
            return asked
        if unread := foreign.format_named(self.output):
            raise ProfileError(f"{self.output}: subshrink does not write {unread}; {_RENAME}")
        if not (named := named_by(self.output)):
            return asked
        if not (named.compose or named.splice):
            raise ProfileError(f"{self.output}: subshrink does not write {named.title}; {_RENAME}")
        if Path(self.output).suffix.lower() == ".itt" != source.mirrored.suffix.lower():
            raise ProfileError(f"{self.output}: only iTT can be written as iTT; {_RENAME}")
        if asked and named.name not in (asked, "txt"):
            raise ProfileError(f"{self.output} is no name for {asked}; change -o or --to.")
        keeps_content = named.name == "txt" and source.mirrored.suffix.lower() == ".txt"
        return asked or (named.name if named.compose and not keeps_content else None)

    def destination(self, source: Input, recipe: Recipe, several_profiles: bool) -> Destination:
        """Where an input's output under one recipe goes."""
        if self.in_place:
            return self._in_place(source, recipe, several_profiles)
        if folder := self.folder:
            return _named(folder / source.mirrored, recipe, tagged=several_profiles)
        if self.output and self.output != "-":
            return Destination(Path(self.output))
        if self.preview and not self.output:
            return Destination()
        if source.path and not source.is_stream and not self.output:
            return _named(source.path, recipe, tagged=True)
        if self.several:
            raise ProfileError("standard output cannot take several outputs; give -o a folder.")
        return Destination(stdout=True)

    def _in_place(self, source: Input, recipe: Recipe, several_profiles: bool) -> Destination:
        if not source.path or source.is_stream:
            raise ProfileError(f"--in-place cannot rewrite {source.name}; name a file.")
        if several_profiles:
            raise ProfileError("--in-place can follow only one profile; give one --profile.")
        if (recipe.alternatives or 1) > 1:
            raise ProfileError("--in-place would replace the text with its alternatives; use -o.")
        if recipe.to and named_by(source.path) is not FORMATS[recipe.to]:
            raise ProfileError(f"--in-place cannot turn {source.name} into {recipe.to}; use -o.")
        if self.output:
            asked = self.folder / source.mirrored if self.folder else Path(self.output)
            if _identity(asked) != _identity(source.path):
                raise ProfileError("--in-place and -o name different places; give only one.")
        return Destination(source.path, in_place=True)


def _named(like: Path, recipe: Recipe, tagged: bool) -> Destination:
    own = like.suffix if like.suffix.lower() in EXTENSIONS else ".txt"
    tag = f".{recipe.profile.name}" if tagged else ""
    name = like.stem + tag + (f".{recipe.to}" if recipe.to else own)
    return Destination(like.with_name(name), follows_format=True)


class Claims:
    """The files that a run reads or writes, under whatever name or link."""

    def __init__(self, inputs: Sequence[Input], settings: Iterable[Path]) -> None:
        self._inputs = {_identity(source.path) for source in inputs if source.path}
        self._settings = set(map(_identity, settings))
        self._writers: dict[str, dict[str, str]] = {}  # by caseless path, then by exact path

    def claim(self, path: Path, writer: str) -> str | None:
        """Reserves `path`, or says why it cannot be had."""
        if is_special(path):
            return None
        if _identity(path) in self._inputs:
            return f"{writer} would overwrite the input {path}"
        if _identity(path) in self._settings:
            return f"{writer} would overwrite {path}, which this run reads"
        real = os.path.realpath(path)
        alike = self._writers.setdefault(unicodedata.normalize("NFC", real).casefold(), {})
        if real in alike:
            return f"{alike[real]} and {writer} would both be {path}"
        if alike and ignores_case(nearest_folder(path)):
            other = next(iter(alike.values()))
            return f"{other} and {writer} would both be {path}, as this disk ignores letter case"
        alike[real] = writer
        return None


def _identity(path: Path) -> tuple[int, int] | str:
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    is_known = stat.S_ISREG(status.st_mode) and status.st_ino
    return (status.st_dev, status.st_ino) if is_known else os.path.realpath(path)
