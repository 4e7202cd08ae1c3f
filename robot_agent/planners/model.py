"""A language model, as one plan may use it: with a deadline, a window and a budget of tokens."""

import base64
import json
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from kcare_core.codes import Failure
from kcare_core.config.setup import Settings
from kcare_core.text.names import unicode
from robot_agent.context import REPLY_TOKENS
from robot_agent.planners.errors import ModelError, TooSlow
from robot_agent.planners.extract import object_in, without_thoughts

if TYPE_CHECKING:  # The openai package is slow to load.
    from robot_agent.planners.llm_client import LlmClient

Value = TypeVar("Value")
IMAGE_TOKENS = 800
BYTES_PER_TOKEN = 3
"""The bytes assumed for each token, set low so that a prompt's tokens are overestimated."""
CUT_SHARE = 0.4
"""A server that counts less than this share of the estimate has cut the prompt."""
TRIES = 2


class _Function(BaseModel):
    name: str
    arguments: Any = "{}"


class _ToolCall(BaseModel):
    function: _Function


class _Message(BaseModel):
    content: str | None = None
    tool_calls: list[_ToolCall] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int = Field(default=0, ge=0, le=2**24)
    completion_tokens: int = Field(default=0, ge=0, le=2**24)


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def tokens_in(text: str) -> int:
    """Return a generous estimate of the number of tokens in a text."""
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN


class Model:
    """A planner's access to the language model for one plan, which counts calls and tokens."""

    def __init__(
        self, settings: Settings, server: "LlmClient | None", tokens_left: int, quick: bool = False
    ) -> None:
        self._server, self._tokens_left, self._quick = server, tokens_left, quick
        self._deadline = time.monotonic() + settings.llm_timeout_s
        self.window, self.calls, self.tokens = settings.llm_context - REPLY_TOKENS, 0, 0

    @property
    def configured(self) -> bool:
        return self._server is not None

    def require_time(self) -> None:
        """Raise TooSlow if this plan must be quick, and so may not wait for a server."""
        if self._quick:
            raise TooSlow

    def ask(
        self,
        system: str,
        user: str,
        read: Callable[[str], Value],
        schema: dict[str, Any] | None = None,
        tools: list[dict[str, Any]] | None = None,
        jpeg: bytes = b"",
    ) -> Value:
        """Ask the model, and return what `read` makes of the reply. Raises ModelError.

        If `read` raises ValueError or Failure, the model is asked once more. A tool call is read as
        `{"name": ..., "arguments": {...}}`. No reply is ever sent back as a turn of the model's, so
        no server can miss a signature in one.
        """
        options: dict[str, Any] = {"tools": tools, "tool_choice": "required"} if tools else {}
        if schema:
            options |= _schema_options(schema)
        note, text = "", "{"
        for _ in range(TRIES):
            if tools and "{" not in text:  # Its chat template knows no tools.
                functions = [tool["function"] for tool in tools]
                system += "".join(f"\n{f['name']}: {f['description']}" for f in functions)
                options = _schema_options({"anyOf": [*map(_call_of, functions)]})
            try:
                return read(text := self._reply(system, user + note, options, jpeg))
            except ValidationError as error:
                problem = "; ".join(f"{e['loc']}: {e['msg']}" for e in error.errors()[:2])
            except (ValueError, Failure) as error:
                problem = str(error)[:300]
            note = f"\n\nYour last reply was rejected: {problem}. Reply again, and briefly."
        raise ModelError(f"the model's reply was rejected: {problem}")

    def _reply(self, system: str, user: str, options: dict[str, Any], jpeg: bytes) -> str:
        if not self._server:
            raise ModelError("no model is configured")
        self.require_time()
        words = tokens_in(system + user)
        estimate = words + tokens_in(json.dumps(options.get("tools"))) + IMAGE_TOKENS * bool(jpeg)
        if estimate > self.window:
            raise ModelError(f"a prompt of about {estimate} tokens does not fit in llm_context")
        if self.tokens + estimate > self._tokens_left:
            raise ModelError("the request has used its budget of tokens")
        messages = [{"role": "system", "content": system}, _from_user(user, jpeg)]
        before = self._server.calls
        try:
            body = self._server.complete(self._deadline, messages=messages, **options)
            completion = _Completion.model_validate_json(body)
        except ValidationError:
            raise ModelError("the model's server sent no chat completion") from None
        finally:
            self.calls += self._server.calls - before
        usage, choice = completion.usage or _Usage(), completion.choices[0]
        self.tokens += usage.prompt_tokens + usage.completion_tokens or estimate
        if 0 < usage.prompt_tokens < CUT_SHARE * words:
            cut = f"the model's server cut the prompt to {usage.prompt_tokens} tokens"
            raise ModelError(f"{cut}; give the model a larger context")
        if choice.finish_reason == "length":
            raise ValueError("it was cut off by the token limit")
        if not choice.message.tool_calls:
            return without_thoughts(choice.message.content or "")
        call = choice.message.tool_calls[0].function
        given = (
            object_in(call.arguments or "{}") if isinstance(call.arguments, str) else call.arguments
        )
        return json.dumps({"name": call.name, "arguments": given})


def _schema_options(schema: dict[str, Any]) -> dict[str, Any]:
    named = {"name": "reply", "schema": schema}
    return {"response_format": {"type": "json_schema", "json_schema": named}}


def _call_of(function: dict[str, Any]) -> dict[str, Any]:
    parts = {"name": {"const": function["name"]}, "arguments": function["parameters"]}
    return {"type": "object", "properties": parts, "required": [*parts]}


def _from_user(text: str, jpeg: bytes) -> dict[str, Any]:
    text = unicode(text)
    if not jpeg:
        return {"role": "user", "content": text}
    url = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    parts = [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": url}}]
    return {"role": "user", "content": parts}
