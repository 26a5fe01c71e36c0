"""Read the versioned JSON files that hold people's decisions: reviews and baselines."""

import json
from pathlib import Path
from typing import Any

from subshrink.errors import FileError
from subshrink.storage import read_bytes

_WANTED = {int: "a whole number", str: "a string", list: "a list", bool: "true or false"}


def read_stored(path: str | Path, kind: str, version: int, remedy: str) -> dict[str, Any]:
    """The content of a file whose format is `subshrink-KIND`, of this version."""
    name = str(path)
    try:
        data = json.loads(read_bytes(path))
    except json.JSONDecodeError as error:
        raise FileError(name, f"is not JSON ({error.msg}); {remedy}", error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise FileError(name, f"is not JSON; {remedy}") from error
    if not isinstance(data, dict) or data.get("format") != f"subshrink-{kind}":
        raise FileError(name, f"is not a {kind}; {remedy}")
    if data.get("version") != version:
        found = f"is a {kind} of version {data.get('version')!r}"
        raise FileError(name, f"{found}, and this subshrink reads version {version}; upgrade it")
    return data


def field(data: Any, key: str, kind: type, where: str, default: Any = None) -> Any:
    """`data[key]`, or a ValueError that says what `where` needs."""
    value = data.get(key, default) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise ValueError(f'{where} needs {_WANTED[kind]} as its "{key}"')
    return value
