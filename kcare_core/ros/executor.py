"""A single-threaded executor with a fast path for topics.

For each message, rclpy's executor builds a wait set of every entity and runs a coroutine, which
costs more than most of kcare's callbacks do. This one keeps its wait set and calls a subscription
directly.
"""

import time
from contextlib import suppress
from typing import Any

from rclpy.event_handler import EventHandler
from rclpy.executors import SingleThreadedExecutor, TimeoutException
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node
from rclpy.waitable import NumberOfEntities

EVENTS_S = 1.0
"""How often rclpy gets to look for QoS events, which only lead to warnings."""


class QuickExecutor(SingleThreadedExecutor):
    """An executor for one node, whose subscription callbacks are plain functions of the message."""

    def __init__(self, node: Node) -> None:
        super().__init__(context=node.context)
        self._node, self._looked = node, 0.0
        self._changed = self._tasked = True
        self.polled = time.monotonic()
        """When it last looked for messages, by the wall's monotonic clock."""
        self.add_node(node)

    def wake(self) -> None:
        """Mark the wait set as stale. The node calls this when it gains or loses an entity."""
        self._changed = True

    def create_task(self, *arguments: Any, **keywords: Any) -> Any:
        self._tasked = True
        return super().create_task(*arguments, **keywords)

    def turn(self, timeout_s: float) -> None:
        """Wait for work, and do all that is ready."""
        if self._changed:
            self._gather()
        wait_set = self._wait_set
        wait_set.clear_entities()
        for add, handle in self._handles:
            add(handle)
        for waitable in self._waitables:
            waitable.add_to_wait_set(wait_set)
        wait_set.wait(0 if self._tasked else int(timeout_s * 1e9))
        self.polled = time.monotonic()
        topics, ready = wait_set.get_ready_entities("subscription"), wait_set.get_ready_entities
        others = ready("service") or ready("client") or ready("timer")
        others = others or any(waitable.is_ready(wait_set) for waitable in self._waitables)
        for subscription in [self._topics[each] for each in topics if each in self._topics]:
            if self._changed and subscription not in self._node.subscriptions:
                continue
            if taken := subscription.handle.take_message(subscription.msg_type, subscription.raw):
                subscription.callback(taken[0])
        if others or self._tasked or time.monotonic() - self._looked > EVENTS_S:
            self._run_other_callbacks()

    def _run_other_callbacks(self) -> None:
        self._tasked, self._looked = False, time.monotonic()
        with suppress(TimeoutException):
            while True:
                handler, _, _ = self.wait_for_ready_callbacks(timeout_sec=0)
                handler()
                handler.result()

    def _gather(self) -> None:
        node, self._changed = self._node, False
        self._topics = {each.handle.pointer: each for each in node.subscriptions}
        self._waitables = [each for each in node.waitables if not isinstance(each, EventHandler)]
        kinds = {
            "subscription": list(node.subscriptions),
            "guard_condition": list(node.guards),
            "timer": list(node.timers),
            "client": list(node.clients),
            "service": list(node.services),
        }
        count = NumberOfEntities(*map(len, kinds.values()))
        for waitable in self._waitables:
            count += waitable.get_num_entities()
        self._wait_set = rclpy_implementation.WaitSet(
            *(getattr(count, f"num_{kind}s") for kind in (*kinds, "event")), self.context.handle
        )
        self._handles = [
            (getattr(self._wait_set, f"add_{kind}"), entity.handle)
            for kind, entities in kinds.items()
            for entity in entities
        ]
