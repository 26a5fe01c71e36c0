"""An optional language model, on a server that the user names, that proposes wordings."""

from subshrink.assistant.asking import Assistant, Outage, named_assistant
from subshrink.assistant.prompt import Request

__all__ = ["Assistant", "Outage", "Request", "named_assistant"]
