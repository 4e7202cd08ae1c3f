"""A client of OpenAI-compatible servers, which copes with the ways in which they differ."""

import os
import time
from typing import Any
from urllib.parse import urlsplit

import openai

from kcare_core.config.setup import Settings
from robot_agent.context import REPLY_TOKENS
from robot_agent.planners.errors import ModelError

KEYS = {"api.openai.com": "OPENAI_API_KEY", "generativelanguage.googleapis.com": "GEMINI_API_KEY"}
"""The variable with each provider's key, which goes only to it. Any server gets KCARE_LLM_KEY."""
OPTIONAL = ("response_format", "tool_choice", "seed", "temperature", "max_tokens")
MAX_WAITS, WAIT_S = 2, 1.0
MAX_REPLY_BYTES = 200_000


class LlmClient:
    """Sends chat completions, retries a busy server and drops options that it rejects."""

    def __init__(self, settings: Settings) -> None:
        own = os.environ.get(KEYS.get(urlsplit(settings.llm_url).hostname or "", "KCARE_LLM_KEY"))
        self._key = (os.environ.get("KCARE_LLM_KEY") or own or "").strip()
        self._client = openai.OpenAI(
            base_url=settings.llm_url, api_key=self._key or "none", max_retries=0
        )
        self._usual = {"temperature": 0, "seed": settings.seed, "max_tokens": REPLY_TOKENS}
        self._model, self._refused = settings.llm_model, set[str]()
        self.calls = 0

    def complete(self, deadline: float, **request: Any) -> bytes:
        """Send a chat completion request and return the reply's body. Raises ModelError.

        `deadline` is a time on `time.monotonic`.
        """
        waits = 0
        while (left_s := deadline - time.monotonic()) > 0:
            sent = {k: v for k, v in (self._usual | request).items() if k not in self._refused}
            self.calls += 1
            try:
                return self._post(sent, deadline, left_s)
            except openai.APITimeoutError:
                break
            except openai.APIStatusError as error:
                said = error.response.text
                said = said.replace(self._key, "[key]") if self._key else said
                if error.status_code in (429, 503) and waits < MAX_WAITS:
                    after, waits = error.response.headers.get("retry-after", ""), waits + 1
                    time.sleep(min(float(after) if after.isdecimal() else WAIT_S, left_s))
                elif error.status_code in (400, 422, 500) and (
                    option := _rejected_option(said, sent)
                ):
                    self._refused.add(option)
                else:
                    problem = f"{error.status_code} {' '.join(said.split())[:200]}"
                    raise ModelError(f"the model's server answered {problem}") from None
            except Exception as error:  # Its text could hold the key, as that of a bad header does.
                raise ModelError(f"the model's server is down ({type(error).__name__})") from None
        raise ModelError("the model's server did not answer in time")

    def models(self, timeout_s: float) -> list[str]:
        """Return the ids of the server's models. Raises ModelError."""
        try:
            return [model.id for model in self._client.models.list(timeout=timeout_s).data]
        except openai.APIStatusError as error:
            raise ModelError(f"the model's server answered {error.status_code}") from None
        except Exception as error:  # Its text could hold the key.
            raise ModelError(f"the model's server is down ({type(error).__name__})") from None

    def _post(self, sent: dict[str, Any], deadline: float, left_s: float) -> bytes:
        create, body = self._client.chat.completions.with_streaming_response.create, b""
        with create(model=self._model, timeout=left_s, **sent) as response:
            for chunk in response.iter_bytes():
                if len(body := body + chunk) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    return b""
        return body


def _rejected_option(said: str, sent: dict[str, Any]) -> str:
    """Return the optional parameter that an error message names, or ""."""
    said = said.replace("json_schema", "response_format")
    return next((option for option in OPTIONAL if option in sent and option in said), "")
