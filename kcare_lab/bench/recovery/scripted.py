"""A scripted stand-in for a language model server. It proves nothing about real servers."""

import contextlib
import json
import threading
from collections.abc import Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from kcare_core.config.site import Site
from kcare_skills.registry import declarations
from robot_agent.symbolic.gate import Gate
from robot_agent.symbolic.search import search

Reply = tuple[int, Any]
"""A status, and a body to send as JSON."""


def completion(content: str | None = None, **message: Any) -> Reply:
    """Return a successful chat completion with this content and these message fields."""
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": "stop"}]}


class ScriptedModel:
    """A loopback server that answers as a faultless model would. Use it as a context manager.

    `orders` maps each request to its verb, object and place.
    """

    def __init__(self, site: Site, orders: Mapping[str, tuple[str, str, str]]) -> None:
        self._gate, self._orders = Gate(site, declarations()), orders
        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, body = answer(request, dict(self.headers))
                with contextlib.suppress(ConnectionError):  # The client has given up.
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.end_headers()
                    self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self) -> "ScriptedModel":
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request: dict[str, Any], headers: dict[str, str]) -> Reply:
        """Return the reply to a request: orders, a tool call or a plan, as its prompt asks."""
        system, user = (message["content"] for message in request["messages"])
        user = user if isinstance(user, str) else user[0]["text"]
        if '"orders"' in system:
            asked = json.JSONDecoder().raw_decode(user.rpartition("\nNow: ")[2])[0]
            given = [self._orders[asked]] if asked in self._orders else []
            orders = [dict(zip(("verb", "object", "place"), each, strict=True)) for each in given]
            return completion(json.dumps({"orders": orders}))
        if not user.startswith("{"):
            return completion("unsure")
        told = json.JSONDecoder().raw_decode(user)[0]
        state, goals = frozenset(map(tuple, told["state"])), [*map(tuple, told["goals"])]
        steps = search(self._gate, state, goals)
        if "Call the one tool" in system:
            name, site = steps[0].name, self._gate.site
            named = self._gate.skills[name].bind(steps[0].inputs, site)
            name, named = ("go_on", {}) if "just_now" in told else (name, named)
            return completion(
                tool_calls=[{"function": {"name": name, "arguments": json.dumps(named)}}]
            )
        if '"steps"' in system:
            return completion(
                json.dumps({"steps": [{"skill": s.name, "inputs": s.inputs} for s in steps]})
            )
        return completion("\n".join(f"{step.name}({step.inputs!r})" for step in steps))
