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
    """A file's content, unless it is larger than the limit."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _file_error(path, "read", error) from error
    check_file_size(len(data), os.fspath(path))
    return data


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replaces a file all at once, keeping its permissions, or makes it and its folders."""
    try:
        _write(Path(path), data)
    except OSError as error:
        raise _file_error(path, "written", error) from error


def check_writable(path: Path) -> None:
    """Raises the error that writing to `path` is sure to, without writing."""
    try:
        previous = _previous(path)
        if previous and stat.S_ISDIR(previous.st_mode):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if not _is_stream(path, previous):
            _check_access(nearest_folder(path))
    except OSError as error:
        raise _file_error(path, "written", error) from error


def nearest_folder(path: Path) -> Path:
    """The folder that holds `path`, or the nearest above it that exists yet."""
    return next(filter(Path.exists, Path(os.path.realpath(path)).parents))


def ignores_case(folder: Path) -> bool:
    """Whether names in a folder that differ only in letter case are one file."""
    import tempfile

    with suppress(OSError), tempfile.NamedTemporaryFile(prefix=".subshrink-", dir=folder) as probe:
        return (folder / Path(probe.name).name.upper()).exists()
    return False


def _file_error(path: str | os.PathLike[str], action: str, error: OSError) -> FileError:
    reason = (error.strerror or str(error)).lower()
    remedy = _REMEDIES.get(error.errno or 0, "check the path and the disk")
    return FileError(os.fspath(path), f"cannot be {action} ({reason}); {remedy}")


def _previous(path: Path) -> os.stat_result | None:
    """The status of what is at `path` now, which must allow writing."""
    try:
        previous = path.stat()
    except FileNotFoundError:
        return None
    if not _is_stream(path, previous):  # renaming would get round the protection
        _check_access(path)
    return previous


def _is_stream(path: Path, status: os.stat_result | None) -> bool:
    if status is None:
        return False
    return not stat.S_ISREG(status.st_mode) or str(path).startswith(_DESCRIPTOR_PATHS)


def _check_access(path: Path) -> None:
    if not os.access(path, os.W_OK):
        is_read_only = hasattr(os, "statvfs") and os.statvfs(path).f_flag & os.ST_RDONLY
        code = errno.EROFS if is_read_only else errno.EACCES
        raise OSError(code, os.strerror(code))


def _write(path: Path, data: bytes) -> None:
    previous = _previous(path)
    if _is_stream(path, previous):
        with path.open("ab") as special:
            special.write(data)
        return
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
        # Windows has neither call, FAT has no modes, only root may give files away, and a
        # rootless container cannot name an owner from outside it.
        with suppress(AttributeError, OSError):
            os.fchown(descriptor, previous.st_uid, previous.st_gid)
        with suppress(AttributeError, OSError):
            os.fchmod(descriptor, stat.S_IMODE(previous.st_mode))
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)
    os.fsync(descriptor)
