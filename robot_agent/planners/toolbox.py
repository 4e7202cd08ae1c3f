"""Outside MCP tools that the model may consult. What they return is only text in its prompt."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field, model_validator

from kcare_core.config.files import Strict, read_model
from robot_agent.planners.extract import object_in
from robot_agent.planners.model import Model

Value = TypeVar("Value")
OWN_SERVER = "kcare"
"""The name of `kcare mcp`, whose tools would move the robot."""
MAX_CALLS, MAX_RESULT, MAX_DESCRIPTION = 3, 1000, 300
ENOUGH = "enough"
SYSTEM = (
    "A person asks a home robot for something. If a tool can tell what they mean, call it."
    f" Otherwise, or once you know, call `{ENOUGH}`."
)


class ToolError(Exception):
    """Raised when a tool server cannot be used. The message says why."""


class ToolServer(Strict):
    """An MCP server, given by a command or a URL, and those of its tools that may be used."""

    command: tuple[str, ...] = ()
    """A program and its arguments, run from the file's folder."""
    url: str = Field(default="", pattern=r"^(https?://\S+)?$")
    env: dict[str, str] = Field(default_factory=dict)
    tools: tuple[str, ...] = Field(min_length=1, max_length=20)
    timeout_s: float = Field(default=10.0, gt=0, le=120)

    @model_validator(mode="after")
    def _one_way(self) -> "ToolServer":
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command or a url")
        return self


class _File(Strict):
    version: Literal[1]
    servers: dict[str, ToolServer] = Field(max_length=10)

    @model_validator(mode="after")
    def _distinct(self) -> "_File":
        names = [ENOUGH, *(name for server in self.servers.values() for name in server.tools)]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"the tool name '{twice}' is taken")
        return self


class _Call(BaseModel):
    name: str
    arguments: dict[str, Any] = {}


class Toolbox:
    """The MCP servers of a tools file, which the model may consult about a request."""

    def __init__(self, file: str) -> None:
        """Read the tools file. Raises ConfigError."""
        self._path = Path(file).expanduser()
        self.servers = read_model(self._path, _File).servers
        self._offers: dict[str, list[dict[str, Any]]] = {}

    def offers(self, name: str) -> list[dict[str, Any]]:
        """Return a server's listed tools, as functions for a model. Raises ToolError."""
        if name not in self._offers:
            wanted, found = (
                self.servers[name].tools,
                self._use(name, lambda c: c.list_tools()).tools,
            )
            if missing := set(wanted) - {tool.name for tool in found}:
                raise ToolError(f"the server '{name}' has no tool '{min(missing)}'")
            self._offers[name] = [
                _function(tool.name, (tool.description or "")[:MAX_DESCRIPTION], tool.input_schema)
                for tool in found
                if tool.name in wanted
            ]
        return self._offers[name]

    def consult(self, request: str, model: Model) -> list[str]:
        """Let the model call tools, and return their replies. Raises ModelError or ToolError."""
        model.require_time()
        owners = {tool: name for name, server in self.servers.items() for tool in server.tools}
        tools = [tool for name in self.servers for tool in self.offers(name)]
        tools.append(_function(ENOUGH, "Nothing more is needed.", {"type": "object"}))

        def read(text: str) -> _Call:
            if (call := _Call.model_validate(object_in(text))).name not in (*owners, ENOUGH):
                raise ValueError(f"there is no tool '{call.name[:80]}'")
            return call

        made, notes = list[_Call](), list[str]()
        while len(made) < MAX_CALLS:
            user = json.dumps({"request": request, "tools said": notes}, ensure_ascii=False)
            if (call := model.ask(SYSTEM, user, read, tools=tools)).name == ENOUGH or call in made:
                break
            made.append(call)
            notes.append(f"{call.name}: {self._call(owners[call.name], call)}")
        return notes

    def _call(self, server: str, call: _Call) -> str:
        result = self._use(server, lambda client: client.call_tool(call.name, call.arguments))
        return " ".join(part.text for part in result.content if part.type == "text")[:MAX_RESULT]

    def _use(self, name: str, work: Callable[[Any], Awaitable[Value]]) -> Value:
        import anyio
        from mcp import Client, StdioServerParameters

        server = self.servers[name]
        program, *arguments = server.command or ("",)
        target = server.url or StdioServerParameters(
            command=program, args=arguments, env=server.env, cwd=self._path.parent
        )

        async def use() -> Value | None:
            with anyio.fail_after(server.timeout_s):
                async with Client(target) as client:
                    own = client.server_info and client.server_info.name == OWN_SERVER
                    return None if own else await work(client)

        try:
            # On a thread of its own: in lockstep, this one has a loop that is running.
            with anyio.from_thread.start_blocking_portal() as portal:
                result = portal.call(use)
        except Exception as error:  # Another program can fail in any way.
            raise ToolError(f"the server '{name}' is down ({type(error).__name__})") from None
        if result is None:
            raise ToolError(f"the server '{name}' is kcare's own, and could move the robot")
        return result


def _function(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}
