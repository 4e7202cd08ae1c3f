"""Stand-ins for the services outside the home."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

TOKEN, SENDER, PEOPLE = "1:bench", 42, ("Anna", "Ben")
POLL_S, HANG_S = 1.0, 60.0


class FakeRecipients:
    """A loopback HTTP server that plays two people's pagers and a Telegram chat."""

    def __init__(self) -> None:
        self.received: list[tuple[float, str]] = []
        """The monotonic time and the text of each message that a pager accepted."""
        self.states = dict.fromkeys(PEOPLE, "up")
        """Each pager is `up`, `refusing` or `hanging`."""
        self._updates: list[dict[str, Any]] = []
        self._confirmed = 0
        self._news, outside = threading.Condition(), self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, reply = outside._answer(self.path.rpartition("/")[2], body)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

            def log_message(self, *_: Any) -> None:
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.handle_error = lambda *_: None  # type: ignore[method-assign]
        self.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def chat(self, text: str) -> None:
        """Send the robot a chat message from the resident."""
        number = len(self._updates)
        message = {"message_id": number, "from": {"id": SENDER}, "chat": {"type": "private"}}
        with self._news:
            sent = message | {"text": text, "date": time.time()}
            self._updates.append({"update_id": number, "message": sent})
            self._news.notify_all()

    def _answer(self, name: str, body: dict[str, Any]) -> tuple[int, object]:
        if name == "getUpdates":
            with self._news:
                # As Telegram does, it forgets what an offset has confirmed.
                self._confirmed = max(self._confirmed, body["offset"])
                self._news.wait_for(lambda: self._updates[self._confirmed :], POLL_S)
                return 200, {"ok": True, "result": self._updates[self._confirmed :]}
        if name not in self.states:
            return 200, {"ok": True, "result": {}}
        if (state := self.states[name]) == "hanging":
            time.sleep(HANG_S)
        if state == "up":
            self.received.append((time.monotonic(), body["message"]))
        return 200 if state == "up" else 401, {}
