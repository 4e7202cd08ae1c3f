"""The server and the client side of a ROS action, on asyncio."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic

from action_msgs.msg import GoalStatus
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.node import Node

from kcare_core.codes import Code
from kcare_core.comms.bus import GOAL_ID
from kcare_core.comms.messages import SkillProgress, TaskProgress
from kcare_core.comms.ports import Action, Result
from kcare_core.ros.replies import resending
from kcare_core.ros.wire import CallWire, action_wire

WATCH_S = 0.25
REPEAT_S = 0.5
"""How often the last feedback is resent. `ros2 action send_goal` sees Ctrl-C only on feedback."""


def repeatable_feedback(feedback: Any) -> Any:
    """Return a feedback without its event, so that it can be sent again.

    The result is None for the standard actions, which report all the time.
    """
    told = isinstance(feedback, SkillProgress | TaskProgress)
    return replace(feedback, event="", subject="") if told else None


def wrap_future(future: Any) -> "asyncio.Future[Any]":
    """Return an rclpy future as an asyncio one. Cancelling that leaves the original running."""
    wrapped = asyncio.get_running_loop().create_future()
    future.add_done_callback(
        lambda _: None if wrapped.done() else wrapped.set_result(future.result())
    )
    return wrapped


class TaskServer(ActionServer):
    """An action server that runs each goal as an asyncio task, as rclpy would poll a coroutine."""

    def __init__(
        self,
        node: Node,
        port: Action[Any, Any, Any],
        wire: CallWire,
        accepting: Callable[[], bool],
        start: Callable[[Any, Callable[[Any], None]], "asyncio.Task[Any]"],
        cancel: Callable[["asyncio.Task[Any]"], None],
    ) -> None:
        """Serve an action. `start(request, send_feedback)` returns the task that runs a goal."""
        self._port, self._wire, self._start, self._stop = port, wire, start, cancel
        self._tasks: dict[bytes, asyncio.Task[Any]] = {}
        super().__init__(
            node,
            self._wire.kind,
            port.name,
            execute_callback=self._start,  # Never called: see notify_execute.
            goal_callback=lambda _: GoalResponse.ACCEPT if accepting() else GoalResponse.REJECT,
            cancel_callback=self._cancel,
        )

    async def _execute_goal_request(self, header_and_request: Any) -> None:
        header, request = header_and_request

        def answer_again() -> None:
            accepted = bytes(request.goal_id.uuid) in self._goal_handles
            response = self._wire.kind.Impl.SendGoalService.Response(accepted=accepted)
            self._handle.send_goal_response(header, response)

        with resending(answer_again):
            await super()._execute_goal_request(header_and_request)

    def notify_execute(self, goal_handle: Any, execute_callback: Any) -> None:
        wire, key = self._wire, bytes(goal_handle.goal_id.uuid)
        loop, again = asyncio.get_running_loop(), None

        def send(feedback: Any) -> None:
            nonlocal again
            if again:
                again.cancel()
            goal_handle.publish_feedback(wire.feedback.encode(feedback))
            if standing := repeatable_feedback(feedback):
                again = loop.call_later(REPEAT_S, repeat, standing)

        def repeat(feedback: Any) -> None:
            if key in self._tasks and not self._tasks[key].done():
                send(feedback)

        def finish(_: Any) -> Any:
            task = self._tasks.pop(key)
            unstarted = self._port.result(code=Code.CANCELLED, message="cancelled")
            result = unstarted if task.cancelled() else task.result()
            if result.success:
                goal_handle.succeed()
            elif result.code is Code.CANCELLED and goal_handle.is_cancel_requested:
                goal_handle.canceled()
            else:
                goal_handle.abort()
            return wire.result.encode(result)

        notify = super().notify_execute
        token = GOAL_ID.set(key.hex())
        self._tasks[key] = self._start(wire.request.decode(goal_handle.request), send)
        GOAL_ID.reset(token)
        self._tasks[key].add_done_callback(lambda _: notify(goal_handle, finish))

    def _cancel(self, goal_handle: Any) -> CancelResponse:
        if task := self._tasks.get(bytes(goal_handle.goal_id.uuid)):
            self._stop(task)
        return CancelResponse.ACCEPT


class RosGoal(Generic[Result]):
    """A client's handle on a goal that a ROS action server has accepted."""

    def __init__(
        self, port: Action[Any, Any, Result], handle: Any, lost: Callable[[], str]
    ) -> None:
        """Wrap a goal handle. `lost` is polled every WATCH_S, and says why a server is gone."""
        self._port, self._handle, self._lost = port, handle, lost
        self.id = bytes(handle.goal_id.uuid).hex()
        self._response = wrap_future(handle.get_result_async())

    async def result(self) -> Result:
        port = self._port
        while not (await asyncio.wait([self._response], timeout=WATCH_S))[0]:
            if fate := self._lost():
                self.cancel()  # In case that it comes back.
                return port.result(code=Code.NODE_LOST, message=f"the {port.node} node {fate}")
        response = self._response.result()
        result = action_wire(port).result.decode(response.result)
        if response.status == GoalStatus.STATUS_CANCELED:
            return replace(result, code=Code.CANCELLED)
        if result.success and response.status != GoalStatus.STATUS_SUCCEEDED:
            return replace(result, code=Code.NODE_LOST, message=f"{port.node} dropped the goal")
        return result

    def cancel(self) -> None:
        self._handle.cancel_goal_async()
