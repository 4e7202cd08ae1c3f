"""An asyncio loop that waits in an rclpy executor, so that callbacks and tasks share one thread.

A second Python thread would cost each callback its share of the interpreter lock.
"""

import asyncio
import logging
import selectors
import time
from typing import Any

from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node

from kcare_core.ros.clocks import WallClock
from kcare_core.ros.executor import QuickExecutor
from kcare_core.ros.sockets import widen_receive_buffers

logger = logging.getLogger(__name__)

RCLError = rclpy_implementation.RCLError

LONGEST_WAIT_S = 0.1
"""How often signals and sockets are checked, since they do not wake the executor."""


class _ExecutorSelector(selectors.DefaultSelector):
    def __init__(self, executor: QuickExecutor, clock: WallClock) -> None:
        super().__init__()
        self._executor, self._clock = executor, clock

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        wait_s = self._clock.wall_s(1 if timeout is None else timeout)
        try:
            self._executor.turn(min(LONGEST_WAIT_S, wait_s))
        except RCLError as error:  # Such as a reply to a client that has gone.
            logger.warning("%s", error)
        self._clock.turn()
        return super().select(0)


class RosLoop(asyncio.SelectorEventLoop):
    """An event loop that also runs one node's ROS callbacks. An error in one ends the loop."""

    def __init__(self, node: Node, clock: WallClock | None = None) -> None:
        widen_receive_buffers()
        self.clock = clock or WallClock(node)
        self._executor = QuickExecutor(node)
        self._waker = node.create_guard_condition(lambda: None)
        super().__init__(_ExecutorSelector(self._executor, self.clock))

    def time(self) -> float:
        return self.clock.time()

    def clock_lag_s(self) -> float:
        return self.clock.lag_s(time.monotonic() - self._executor.polled)

    def call_soon_threadsafe(  # type: ignore[override]
        self, callback: Any, *arguments: Any, context: Any = None
    ) -> asyncio.Handle:
        handle = super().call_soon_threadsafe(callback, *arguments, context=context)
        self._waker.trigger()
        return handle

    def close(self) -> None:
        super().close()
        self._executor.shutdown()
