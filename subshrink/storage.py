"""Reading files, and writing them so that they are either whole or untouched."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from subshrink.errors import FileError
from subshrink.formats.limits import MAX_FILE_BYTES, check_file_size

_REMEDIES = {
    errno.ENOENT: "check the path",
    errno.EISDIR: "name a file",
    errno.ENOTDIR: "part of the path is a file, so check the path",
    errno.EEXIST: "part of the path is a file, so check the path",
    errno.EACCES: "check the permissions of the file and its folder",
    errno.EPERM: "check the permissions of the file and its folder",
    errno.EROFS: "choose another folder with --output",
    errno.ENOSPC: "free some space or choose another disk with --output",
    errno.EDQUOT: "free some space or choose another disk with --output",
    errno.ENAMETOOLONG: "use a shorter name",
    errno.ELOOP: "check where its links point",
}
_DESCRIPTOR_PATHS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _file_error(path, "read", error) from error
    check_file_size(len(data), os.fspath(path))
    return data


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    try:
        _write(Path(path), data)
    except OSError as error:
        raise _file_error(path, "written", error) from error


def _file_error(path: str | os.PathLike[str], action: str, error: OSError) -> FileError:
    reason = (error.strerror or str(error)).lower()
    remedy = _REMEDIES.get(error.errno or 0, "check the path and the disk")
    return FileError(os.fspath(path), f"cannot be {action} ({reason}); {remedy}")


def _write(path: Path, data: bytes) -> None:
    try:
        previous = path.stat()
    except FileNotFoundError:
        previous = None
    if previous and (not stat.S_ISREG(previous.st_mode) or str(path).startswith(_DESCRIPTOR_PATHS)):
        with path.open("ab") as special:
            special.write(data)
        return
    if previous and not os.access(path, os.W_OK):  # renaming would get round the protection
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".subshrink-{os.urandom(8).hex()}.tmp")
    try:
        if not _write_unnamed_then_link(draft, data, previous):
            with draft.open("xb") as file:
                _fill(file.fileno(), data, previous)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_unnamed_then_link(draft: Path, data: bytes, previous: os.stat_result | None) -> bool:
    """Where the system allows it, the file has no name until it is whole, so a kill leaves none."""
    try:
        descriptor = os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    except (AttributeError, OSError):
        return False
    try:
        _fill(descriptor, data, previous)
        try:
            # Both paths are absolute; the descriptor only makes Python call linkat, which follows.
            os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
        except OSError:
            return False
        return True
    finally:
        os.close(descriptor)


def _fill(descriptor: int, data: bytes, previous: os.stat_result | None) -> None:
    if previous:
        # Windows has neither call, only root may give files away, and FAT has no modes.
        with suppress(AttributeError, PermissionError):
            os.fchown(descriptor, previous.st_uid, previous.st_gid)
        with suppress(AttributeError, PermissionError):
            os.fchmod(descriptor, stat.S_IMODE(previous.st_mode))
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)
    os.fsync(descriptor)
