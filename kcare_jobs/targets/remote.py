"""A remote simulator as a target. A job is a policy's prompt, or `TOOL::{arguments}`."""

import asyncio
import contextlib
import json
from dataclasses import replace
from typing import Any

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.finding import Finding
from kcare_core.geometry import Array
from kcare_core.remote.policy_io import Mismatch, actions_of, inputs_of
from kcare_core.remote.websocket_client import WebSocketClient
from kcare_core.text.names import choices
from kcare_jobs.config import RemoteTargetConfig, expand_secret
from kcare_jobs.model import StoredJob
from kcare_jobs.store.fleet import Bid, Kind
from kcare_jobs.targets.artifacts import keep
from kcare_jobs.targets.contracts import contracts
from kcare_jobs.targets.protocol import Attempt, CancelToken, StoreFacts
from kcare_jobs.targets.remote_simulator import RemoteSimulator

SKILLRUNTIME = "kcare"


class RemoteTarget:
    """A `JobTarget` that runs a policy or calls a tool on a remote simulator."""

    kind: Kind = "apart"
    zone = ""
    keep_days: float | None = None

    def __init__(self, name: str, config: RemoteTargetConfig) -> None:
        self.name, self._config, self._key = name, config, expand_secret(config.policy_key)
        self._simulator = RemoteSimulator(config.endpoint, name, config.timeout_s)
        self._policy = WebSocketClient(config.policy, config.timeout_s, byte_keys=True)

    async def aclose(self) -> None:
        with contextlib.suppress(Failure):
            await self._simulator.call("target.close")
        await self._simulator.close()
        await self._policy.close()

    def now(self) -> float:
        return 0.0

    def world(self) -> dict[str, Any]:
        return {}

    def hindrances(self) -> list[Finding]:
        return []

    async def bid(self, job: StoredJob, facts: StoreFacts) -> Bid:
        return Bid()

    async def report_overdue(self, job: StoredJob, facts: StoreFacts) -> None:
        """Do nothing, since nobody relies on a simulator."""

    async def preflight(self, job: StoredJob | None, facts: StoreFacts) -> list[Finding]:
        """Check the contracts, then reset the scene and try the policy on one observation.

        The scene of an interrupted job is left as it is.
        """
        config, runtime = self._config, str(facts.skillruntime.get("id", SKILLRUNTIME))
        try:
            tool = self._tool(job) if job else None
            await self._simulator.open(job.name if job else "heartbeat", runtime)
            found = [*contracts(config, await self._simulator.call("target.describe"), facts)]
            if found or not job or job.cuts:
                return found
            session = {"session_id": job.name, "task_description": job.text, **config.session}
            session |= {"target_ref": f"target://{self.name}"}
            session |= {"skillruntime_ref": f"skillruntime://{runtime}"}
            for stage in ("configure_session", "start_session", *["reset"] * (not tool)):
                await self._simulator.call(f"target.{stage}", session)
            if not tool:
                await self._open_policy()
                await self._next_actions(job)
        except Mismatch as mismatch:
            return [mismatch.finding]
        except Failure as failure:
            fix = "start it, or correct the target in jobs.yaml"
            return [Finding("error", "server", self.name, "an answer", failure.message, fix)]
        return []

    async def perform(self, job: StoredJob, cancel_token: CancelToken) -> Attempt:
        if job.cuts:  # The protocol does not tell whether the status is still this job's.
            state = "a success" if await self._succeeded() else "no success"
            return Attempt(Code.UNVERIFIED, f"It was cut off, and {self.name} shows {state}.", True)
        if cancel_token.cause:
            return Attempt(Code.CANCELLED, "Cancelled.")
        cancel_token.touched, chunks = True, list[dict[str, int]]()
        try:
            tool = self._tool(job)
            attempt = await (
                self._call(*tool) if tool else self._roll_out(job, cancel_token, chunks)
            )
        except Failure as failure:
            attempt = Attempt(failure.code, failure.message)
        if attempt.code is not Code.OK:
            with contextlib.suppress(Failure):
                await self._simulator.call("target.cancel", {"reason": attempt.message})
        episode = json.dumps({"version": 1, "message": attempt.message, "chunks": chunks}).encode()
        artifacts = await asyncio.to_thread(keep, job, "episode.json", episode, self.name)
        lesson = "" if attempt.code is Code.OK else attempt.message
        return replace(attempt, artifacts=artifacts, lesson=lesson)

    async def verify(self, job: StoredJob, attempt: Attempt) -> Attempt:
        if attempt.code is Code.OK and not self._tool(job) and not await self._succeeded():
            message = "The target's last status shows no success."
            return replace(attempt, code=Code.UNVERIFIED, message=message, lesson=message)
        return attempt

    async def _succeeded(self) -> bool:
        return (await self._simulator.call("target.execution_status")).get("success") is True

    def _tool(self, job: StoredJob) -> tuple[str, dict[str, Any]] | None:
        """Return the job's tool name and arguments, or None for a prompt. Raises Mismatch."""
        name, called, given = (part.strip() for part in job.text.partition("::"))
        if not called:
            return None
        if name not in self._config.tools:
            allowed = f"one of {choices(self._config.tools)}"
            raise Mismatch("skills", "tool", allowed, name, "list it under the target's `tools`")
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(arguments := json.loads(given or "{}", parse_int=_whole), dict):
                return name, arguments
        raise Mismatch("skills", name, "a JSON object", given, 'write NAME::{"key": 1}')

    async def _call(self, name: str, arguments: dict[str, Any]) -> Attempt:
        call = {"tool_name": name, "arguments": arguments}
        result = await self._simulator.call("agent_tool.call", call)
        good = any(result.get(key) is True for key in ("success", "ok"))
        return Attempt(Code.OK if good else Code.UNVERIFIED, f"{name} gave {result!s:.500}")

    async def _roll_out(
        self, job: StoredJob, cancel_token: CancelToken, chunks: list[dict[str, int]]
    ) -> Attempt:
        steps = 0
        while steps < self._config.max_steps:
            actions, clamped = await self._next_actions(job)
            if cancel_token.cause:
                return Attempt(Code.CANCELLED, "Cancelled.")
            chunk = {"chunk_id": f"{job.name}-{len(chunks)}", "actions": actions}
            status = await self._simulator.call("target.action_chunk", chunk)
            chunks.append({"actions": len(actions), "clamped": clamped})
            steps += len(actions)
            if status.get("accepted") is False:
                return Attempt(Code.REFUSED, f"The target refused: {status.get('safety_status')}")
            if status.get("success") is True:
                return Attempt(Code.OK, f"The target reports success after {len(chunks)} chunks.")
            if status.get("done") is True:
                return Attempt(Code.UNVERIFIED, "The episode ended without success.")
        return Attempt(Code.BUDGET_EXCEEDED, f"No success in {steps} steps.")

    async def _open_policy(self) -> None:
        if self._config.policy != "zeros":
            await self._policy.open(
                {"Authorization": f"Api-Key {self._key}"} if self._key else None
            )
            await self._policy.exchange()  # Its metadata.

    async def _next_actions(self, job: StoredJob) -> tuple[Array, int]:
        adapter = self._config.adapter
        inputs = inputs_of(adapter.inputs, await self._simulator.call("target.observe"))
        if self._config.policy == "zeros":
            reply: object = np.zeros(
                (adapter.actions.chunk, adapter.actions.size), adapter.actions.dtype
            )
        else:
            reply = (await self._policy.exchange({**inputs, "prompt": job.text})).get("actions")
        chunk, clamp = actions_of(adapter.actions, reply), np.array(self._config.clamp)
        clamped = np.clip(chunk, -clamp.astype(chunk.dtype), clamp.astype(chunk.dtype))
        return clamped, int((clamped != chunk).sum())


def _whole(digits: str) -> int:
    """Parse a JSON integer, and reject one that is too large for msgpack."""
    if abs(int(digits)) >= 2**63:
        raise ValueError(digits)
    return int(digits)
