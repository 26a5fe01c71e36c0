"""The file that holds a trained sig, mcd or arc model: a zip of a JSON header and NumPy arrays."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from subshrink.errors import ModelError
from subshrink.storage import write_atomically

VERSION = 1
_FORMAT = "subshrink-model"
_HEADER = "header.json"
_DATA = Path(__file__).parents[1] / "data"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError),
)


def shipped(kind: str) -> Path:
    """The path of the shipped model of that kind."""
    return _DATA / kind / ("model.arpa.xz" if kind == "lm" else "model.zip")


def check_version(path: Path, version: int) -> None:
    """Raise `ModelError` if the model's format is newer than can be read."""
    if version > VERSION:
        raise ModelError(
            f"{path}: the model has format version {version}, and this subshrink reads up to "
            f"{VERSION}. Upgrade subshrink, or train the model again."
        )


@contextmanager
def open_model(path: Path, *kinds: str) -> Iterator[tuple[dict[str, Any], dict[str, np.ndarray]]]:
    """The header and the arrays. A key or value that fails inside the block counts as damage."""
    try:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read(_HEADER))
            if header["format"] != _FORMAT:
                raise ValueError(header["format"])
            check_version(path, header["version"])
            if header["kind"] not in kinds:
                raise ModelError(
                    f"{path}: this is a model for {header['kind']}, not for {' or '.join(kinds)}."
                )
            arrays = {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
                if name.endswith(".npy")
            }
        yield header, arrays
    except OSError as error:
        raise ModelError(f"{path}: the model cannot be read ({error.strerror}).") from error
    except _DAMAGE as error:
        raise ModelError(
            f"{path}: the file is damaged, or is not a subshrink model. "
            f"Restore it, or make one with: subshrink train {kinds[0]}"
        ) from error


def write_model(
    path: Path, kind: str, settings: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """Write the settings and arrays as one model file, atomically."""
    header = {"format": _FORMAT, "version": VERSION, "kind": kind, **settings}
    members = {_HEADER: json.dumps(header, indent=1).encode()}
    for name, array in arrays.items():
        np.save(buffer := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = buffer.getvalue()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            # A bare ZipInfo has a fixed date, so that one model is always the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    write_atomically(path, packed.getvalue())
