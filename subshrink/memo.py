"""A bounded memory of finished work, so that repeated sentences and further profiles cost less."""

import os
from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_SENTENCES = 3000  # a feature film's worth


class Memo(Generic[Key, Value]):
    """Forgets the oldest entry first. With SUBSHRINK_MEMO=off it keeps nothing."""

    def __init__(self, size: int = _SENTENCES) -> None:
        self._size = 0 if os.environ.get("SUBSHRINK_MEMO") == "off" else size
        self._entries: OrderedDict[Key, Value] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        return self._entries.get(key)

    def put(self, key: Key, value: Value) -> Value:
        self._entries[key] = value
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)
        return value
