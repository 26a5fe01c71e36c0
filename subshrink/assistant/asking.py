"""Get wordings for many requests: from the cache, else from the server while it answers."""

import importlib.util
import logging
import math
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from subshrink.assistant import cache
from subshrink.assistant.prompt import Request, messages, read_reply
from subshrink.errors import ProfileError
from subshrink.text.document import Notice

_TIMEOUT_VARIABLE = "SUBSHRINK_ASSISTANT_TIMEOUT"
_FAILURES_IN_A_ROW = 3  # after which the server is left alone for the rest of a file
_LOG = logging.getLogger("subshrink")


@dataclass(frozen=True, slots=True)
class Outage(Notice):
    """Some requests got no reply, so a later run may do better."""


def _log(notice: Notice) -> None:
    _LOG.warning("%s", notice.message)


@dataclass(frozen=True)
class Assistant:
    """A model on an OpenAI-compatible server. Its key, if any, is in SUBSHRINK_ASSISTANT_KEY."""

    url: str
    model: str
    max_tokens: int = 1500  # for one reply, with room for a model that thinks first

    def __post_init__(self) -> None:
        if not (self.url and self.model):
            raise ProfileError(
                "an assistant needs both --assistant URL and --assistant-model NAME."
            )
        _base(self.url), _timeout()
        if importlib.util.find_spec("openai") is None:
            raise ProfileError("an assistant needs a library: pip install 'subshrink[assistant]'")

    def wordings(
        self, requests: Sequence[Request], notify: Callable[[Notice], None] = _log
    ) -> list[list[str]]:
        """Unchecked wordings for each request. A failure costs only its own, and is a notice."""
        distinct = list(dict.fromkeys(requests))
        replies = {request: cache.recall(self.model, messages(request)) for request in distinct}
        missing = [request for request, reply in replies.items() if reply is None]
        if known := len(distinct) - len(missing):
            notify(Notice(f"the assistant's answers to {_requests(known)} came from the cache"))
        if missing:
            replies |= self._replies(missing, notify)
        read = {r: read_reply(reply, r) for r, reply in replies.items() if reply is not None}
        if unusable := sum(found is None for found in read.values()):
            notify(Notice(f"the assistant's reply to {_requests(unusable)} held no wording"))
        return [read.get(request) or [] for request in requests]

    def _replies(
        self, requests: Sequence[Request], notify: Callable[[Notice], None]
    ) -> dict[Request, str]:
        from subshrink.assistant.client import Client, ServerError

        url = _base(self.url)
        _LOG.info("asking %s at %s for %s", self.model, url, _requests(len(requests)))
        replies: dict[Request, str] = {}
        problems: Counter[str] = Counter()
        sent = in_a_row = 0
        is_kept = True
        try:
            with closing(Client(url, self.model, _timeout(), self.max_tokens)) as client:
                for sent, request in enumerate(requests, 1):  # noqa: B007
                    try:
                        replies[request] = client.reply(messages(request))
                    except ServerError as error:
                        in_a_row += 1
                        if error.is_lasting or in_a_row == _FAILURES_IN_A_ROW:
                            raise
                        problems[str(error)] += 1
                    else:
                        in_a_row = 0
                        is_kept &= cache.keep(self.model, messages(request), replies[request])
        except ServerError as error:
            problems[str(error)] += len(requests) - len(replies) - problems.total()
        if sent:
            what = f"{_requests(sent)}, each an unresolved cue with its neighbours and budget,"
            notify(Notice(f"addressed {what} to {self.model} at {url}"))
        for problem, count in problems.items():
            notify(Outage(f"no answer to {_requests(count)}: the assistant {problem}"))
        if not is_kept:
            notify(Notice("the assistant's answers cannot be cached; set SUBSHRINK_CACHE"))
        return replies


def named_assistant(url: str | Assistant | None, model: str | None) -> Assistant | None:
    """The assistant that a pair of options names, or None if neither is given."""
    if isinstance(url, Assistant):
        return replace(url, model=model) if model else url
    return None if url is None and model is None else Assistant(url or "", model or "")


def _requests(count: int) -> str:
    return f"{count:,} request{'' if count == 1 else 's'}"


def _base(url: str) -> str:
    """The address under which the server has `chat/completions`."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if "@" in url.partition("//")[2].partition("/")[0] or "?" in url:
        remedy = "put the key in SUBSHRINK_ASSISTANT_KEY"  # and it is not repeated here
        raise ProfileError(f"the assistant's URL cannot hold a password or a query; {remedy}.")
    if not (is_sound and url.isprintable() and " " not in url):
        raise ProfileError(
            f"the assistant cannot be {url!r}: give http://localhost:8080 or the like."
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    return f"{parts.scheme}://{parts.netloc}{path or '/v1'}"


def _timeout() -> float:
    given = os.environ.get(_TIMEOUT_VARIABLE) or "60"
    try:
        seconds = float(given)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise ProfileError(f"{_TIMEOUT_VARIABLE} cannot be {given!r}: give a number of seconds.")
    return seconds
