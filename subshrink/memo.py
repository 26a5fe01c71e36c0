"""A bounded memory of finished work, so that repeated sentences and further profiles cost less."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Key = TypeVar("Key")
Value = TypeVar("Value")

_SENTENCES = 3000  # a feature film's worth


class Memo(Generic[Key, Value]):
    """Forgets the oldest entry first. With SUBSHRINK_MEMO=off it keeps nothing."""

    def __init__(self, size: int = _SENTENCES) -> None:
        self._size = 0 if os.environ.get("SUBSHRINK_MEMO") == "off" else size
        self._entries: OrderedDict[Key, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Value | None:
        return self._entries.get(key)

    def put(self, key: Key, value: Value) -> Value:
        with self._lock:
            self._entries[key] = value
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        return value


def one_at_a_time(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """The function behind a lock: for a model that is loaded once, or is not safe in threads."""
    lock = threading.RLock()

    @wraps(function)
    def locked(*arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        with lock:
            return function(*arguments, **named)

    return locked
