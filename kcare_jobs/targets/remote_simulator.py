"""A client of PhyAgentOS's target protocol."""

import time
from typing import Any

from kcare_core.codes import Code, Failure
from kcare_core.remote.websocket_client import WebSocketClient

VERSION = "phyagentos.runtime_rpc.v2"
_REPLIES = {"target.observe": "target.observation", "agent_tool.call": "agent_tool.result"}


class RemoteSimulator:
    """A WebSocket connection to a remote simulator."""

    def __init__(self, endpoint: str, target_id: str, timeout_s: float) -> None:
        self._peer, self._target_id, self._sent = WebSocketClient(endpoint, timeout_s), target_id, 0
        self._session: dict[str, str] = {}

    async def open(self, session_id: str, skillruntime_id: str) -> None:
        self._session = {"session_id": session_id, "skillruntime_id": skillruntime_id}
        await self._peer.open()

    async def close(self) -> None:
        await self._peer.close()

    async def call(self, kind: str, payload: dict[str, Any] | None = None) -> dict[str, Any]:
        """Send a request and return the reply's payload.

        Raises Failure: NODE_LOST if no matching reply comes, and HW_FAULT if the simulator reports
        an error.
        """
        self._sent += 1
        envelope: dict[str, Any] = {
            "version": VERSION,
            "type": kind,
            "target_id": self._target_id,
            **self._session,
        }
        envelope |= {"seq": self._sent, "timestamp_ns": time.time_ns(), "payload": payload or {}}
        reply = await self._peer.exchange(envelope)
        if not isinstance(answer := reply.get("payload"), dict):
            raise Failure(Code.NODE_LOST, f"{self._peer.url}: its reply to {kind} has no payload")
        if reply.get("type") == "runtime.error":
            cause = f"{answer.get('error_code')}: {answer.get('message')}"
            raise Failure(Code.HW_FAULT, f"{kind}: {cause[:500]}")
        wanted = {"version": VERSION, "type": _REPLIES.get(kind, kind), "seq": self._sent}
        for key, value in wanted.items():
            if str(found := reply.get(key)) != str(value):
                await self.close()
                raise Failure(
                    Code.NODE_LOST,
                    f"{self._peer.url}: expected the {key} {value}; got {found!s:.80}",
                )
        return answer
