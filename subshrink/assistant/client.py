"""One chat with an OpenAI-compatible server. This is the only module that imports `openai`."""

import json
import os
import time
from typing import Any
from urllib.parse import urlsplit

import openai

KEY_VARIABLE = "SUBSHRINK_ASSISTANT_KEY"
_RETRIES = 2  # the library waits between them, for as long as a rate limit asks
_MOST_BYTES = 1_000_000
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ServerError(Exception):
    """The server gave no reply. If `is_lasting`, it would give none to the next request either."""

    def __init__(self, problem: str, is_lasting: bool = False) -> None:
        super().__init__(problem)
        self.is_lasting = is_lasting


class Client:
    """Talks to the named server and no other: it follows no redirect, and loopback has no proxy."""

    def __init__(self, url: str, model: str, timeout: float, max_tokens: int) -> None:
        self._model, self._timeout = model, timeout
        self._settings: dict[str, Any] = {"temperature": 0, "max_tokens": max_tokens}
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise ServerError(f"was not asked, as {KEY_VARIABLE} is no key; correct it", True)
        is_local = urlsplit(url).hostname in _LOOPBACK
        # The library would otherwise send OpenAI's own key and ids to whichever server this is.
        omitted: Any = dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.Omit())
        self._library = openai.OpenAI(
            base_url=url,
            api_key=key or "none",
            timeout=timeout,
            max_retries=_RETRIES,
            default_headers=omitted,
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not is_local),
        )

    def reply(self, chat: list[dict[str, str]]) -> str:
        """The model's reply, or a ServerError that says what went wrong and what to do."""
        try:
            return _content(self._body(chat))
        except openai.APITimeoutError as error:
            raise self._too_slow(is_lasting=True) from error  # the library has tried three times
        except openai.APIConnectionError as error:
            raise ServerError("could not be reached; check that it is running", True) from error
        except openai.APIStatusError as error:
            if error.status_code == 400 and self._settings:  # some models take neither setting
                self._settings = {}
                return self.reply(chat)
            raise _refusal(error.status_code) from error

    def close(self) -> None:
        """Let go of the connections."""
        self._library.close()

    def _body(self, chat: Any) -> bytes:
        """Read in parts, so that a reply without end is given up."""
        create = self._library.chat.completions.with_streaming_response.create
        with create(model=self._model, messages=chat, **self._settings) as response:
            deadline, body = time.monotonic() + self._timeout, b""
            try:
                for part in response.iter_bytes():
                    body += part
                    if time.monotonic() > deadline or len(body) > _MOST_BYTES:
                        break
                else:
                    return body
            except Exception as error:  # the library lets its transport's own errors through here
                raise ServerError("broke off its reply") from error
        raise self._too_slow() if len(body) <= _MOST_BYTES else ServerError("replied without end")

    def _too_slow(self, is_lasting: bool = False) -> ServerError:
        problem = f"did not reply within {self._timeout:g} s; raise SUBSHRINK_ASSISTANT_TIMEOUT"
        return ServerError(problem, is_lasting)


def _content(body: bytes) -> str:
    try:
        content = json.loads(body)["choices"][0]["message"]["content"] or ""
    except (ValueError, LookupError, TypeError, RecursionError):
        content = None
    if not isinstance(content, str):
        raise ServerError("replied with something that is no chat completion; check the URL")
    return content


def _refusal(status: int) -> ServerError:
    """The server's own message is left out, since it may quote the key."""
    if status in (401, 403):
        return ServerError(f"refused the key (status {status}); set {KEY_VARIABLE}", True)
    if status in (404, 405) or status < 400:
        return ServerError(f"answered with status {status}; check the URL and the model", True)
    if status == 429:
        return ServerError("is limiting requests (status 429); run again later")
    return ServerError(f"failed with status {status}; see the server's log")
