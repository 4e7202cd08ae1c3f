"""The Bus of one ROS node. All of it runs on the thread of the node's RosLoop."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic

from rclpy.action import ActionClient
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.node import Node
from rclpy.parameter import Parameter

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import ANSWER_TIMEOUT_S, Value, answer, error_result, no_answer
from kcare_core.comms.messages import Heartbeat
from kcare_core.comms.ports import Action, Feedback, Message, Request, Result, Service, Topic
from kcare_core.ros.actions import WATCH_S, RosGoal, TaskServer, repeatable_feedback, wrap_future
from kcare_core.ros.loop import RosLoop
from kcare_core.ros.remapping import Remapping
from kcare_core.ros.replies import reply
from kcare_core.ros.wire import action_wire, publisher_qos, service_wire, subscriber_qos
from kcare_core.storage import scope
from kcare_core.storage.timestamp import SIMULATION, Timestamp, system_timestamp
from kcare_core.tasks import in_time, until

COMPLAINT_PERIOD_S = 5.0

REPEAT_S = 1.5
"""How long a repeatable call waits before it is sent again.

Fast DDS drops the reply to a new client that the server has yet to discover.
"""


@dataclass(frozen=True)
class _Publisher(Generic[Message]):
    node: Node
    publisher: Any
    encode: Callable[[Message], Any]

    def publish(self, message: Message) -> None:
        self.publisher.publish(self.encode(message))

    @property
    def wanted(self) -> bool:
        return self.publisher.get_subscription_count() > 0

    def other_publishers(self) -> list[str]:
        node, topic = self.node, self.publisher.topic_name
        if node.count_publishers(topic) < 2:
            return []
        names = [found.node_name for found in node.get_publishers_info_by_topic(topic)]
        with suppress(ValueError):  # A node's name can arrive after its publisher.
            names.remove(node.get_name())
        return names


class RosBus:
    """The implementation of Bus on an rclpy node."""

    def __init__(
        self,
        node: Node,
        loop: RosLoop,
        remapping: Remapping | None = None,
        discovery_s: float = 0.0,
    ) -> None:
        """Wrap a node. For the next `discovery_s`, waiting to find a server uses up no deadline."""
        self._discovered = loop.time() + discovery_s
        self._node, self._loop, self._remapping = node, loop, remapping or Remapping()
        self._entities = ExitStack()
        self._clients: dict[str, Any] = {}
        self._subscriptions: set[Any] = set()
        self._heartbeats: dict[str, Heartbeat] = {}
        self._running: dict[asyncio.Task[Any], bool] = {}
        """The handlers under way, and whether each has been cancelled."""
        self._workers = ThreadPoolExecutor(1, "slow-work"), ThreadPoolExecutor(1, "quick-work")
        self.active = True
        self.scope = scope(node.context.get_domain_id(), node.get_namespace())

    @property
    def node(self) -> Node:
        return self._node

    @property
    def busy(self) -> bool:
        """Whether a call or a goal is being worked on."""
        return bool(self._running)

    def deactivate(self) -> None:
        """Take no more work, and cancel what runs. Topics are read until that has come to rest."""
        self.active = False
        for task in self._running:
            self._cancel(task)

    def close(self) -> None:
        """Remove everything that was added to the node."""
        for worker in self._workers:
            worker.shutdown(wait=False, cancel_futures=True)
        while self._subscriptions:
            self._node.destroy_subscription(self._subscriptions.pop())
        self._entities.close()

    def now(self) -> float:
        return self._loop.clock.now()

    def clock_lag_s(self) -> float:
        return self._loop.clock_lag_s()

    def moment(self) -> Timestamp:
        moment = system_timestamp()
        if self._node.get_parameter("use_sim_time").value:
            return moment._replace(boot=SIMULATION, uptime_s=self.now())
        return moment

    def follow_sim_time(self) -> None:
        """Take a client's stamps from /clock. Its deadlines stay on the wall clock."""
        self._node.set_parameters([Parameter("use_sim_time", value=True)])

    def set_remapping(self, remapping: Remapping) -> None:
        """Use this remapping from now on. It is meant for a client."""
        self._remapping = remapping

    def resolve(self, name: str) -> str:
        return self._node.resolve_topic_name(self._remapping.name(name))

    def listeners(self, name: str) -> list[str]:
        node = self._node
        found = {
            each.node_name for each in node.get_subscriptions_info_by_topic(self.resolve(name))
        }
        return sorted(each for each in found - {node.get_name()} if not each.startswith("_"))

    def published(self, name: str) -> bool:
        return self._node.count_publishers(self.resolve(name)) > 0

    def discovery_left_s(self) -> float:
        return max(self._discovered - self._loop.time(), 0.0)

    def publisher(self, topic: Topic[Message]) -> _Publisher[Message]:
        (kind, codec), name = self._remapping.topic(topic), self._remapping.name(topic.name)
        publisher = self._node.create_publisher(kind, name, publisher_qos(topic))
        self._entities.callback(self._node.destroy_publisher, publisher)
        return _Publisher(self._node, publisher, codec.encode)

    def subscribe(
        self, topic: Topic[Message], callback: Callable[[Message], None]
    ) -> Callable[[], None]:
        (kind, codec), name = self._remapping.topic(topic), self._remapping.name(topic.name)

        def receive(wire: Any) -> None:
            if not (self.active or self.busy or topic.delivery in ("latched", "switch")):
                return
            try:
                message = codec.decode(wire)
            except ValueError as error:
                complaint = f"dropped a message on {name}: {error}"
                self._node.get_logger().error(complaint, throttle_duration_sec=COMPLAINT_PERIOD_S)
                return
            unstamped = getattr(message, "stamp", None) == 0
            callback(replace(message, stamp=self.now()) if unstamped else message)

        def end() -> None:
            self._subscriptions.difference_update(subscriptions)
            for subscription in subscriptions:
                self._node.destroy_subscription(subscription)

        qualities = subscriber_qos(topic)
        # Of several qualities, some are bound not to match, which is worth no warning.
        events = SubscriptionEventCallbacks(use_default_callbacks=len(qualities) == 1)
        subscriptions = [
            self._node.create_subscription(kind, name, receive, qos, event_callbacks=events)
            for qos in qualities
        ]
        self._subscriptions.update(subscriptions)
        return end

    def serve(
        self,
        service: Service[Request, Result],
        handler: Callable[[Request], Result | Awaitable[Result]],
    ) -> None:
        wire = service_wire(service)

        def handle(request: Any, _: Any) -> Any:
            if not self.active:
                return service.result(code=Code.NODE_LOST, message=_inactive(service))
            if inspect.iscoroutinefunction(handler):
                return self._begin(service, partial(handler, wire.request.decode(request)))
            try:  # Without a task, a stop waits for nothing.
                return handler(wire.request.decode(request))
            except Exception as error:
                return error_result(service.result, error)

        def respond(header: Any, result: Any) -> None:
            reply(partial(send, wire.result.encode(result), header))

        def respond_when_done(result: Any, header: Any) -> None:
            if isinstance(result, asyncio.Task):
                result.add_done_callback(
                    lambda t: None if t.cancelled() else respond(header, t.result())
                )
            else:
                respond(header, result)

        server = self._node.create_service(wire.kind, service.name, handle)
        # rclpy sends what a callback returns. This is its only way to answer later.
        send, server.send_response = server.send_response, respond_when_done
        self._entities.callback(self._node.destroy_service, server)

    def expect(self, service: Service[Any, Any]) -> None:
        if service.name not in self._clients:
            client = self._node.create_client(service_wire(service).kind, service.name)
            self._clients[service.name] = client
            self._entities.callback(self._node.destroy_client, client)

    async def call(
        self,
        service: Service[Request, Result],
        request: Request,
        timeout_s: float = ANSWER_TIMEOUT_S,
    ) -> Result:
        self.expect(service)
        wire, client = service_wire(service), self._clients[service.name]
        await until(client.service_is_ready, self.discovery_left_s())
        deadline = self._loop.time() + timeout_s
        ready = await until(client.service_is_ready, timeout_s)
        while ready and (left_s := deadline - self._loop.time()) > 0:
            call = client.call_async(wire.request.encode(request))
            wait_s = min(left_s, REPEAT_S) if service.repeatable else left_s
            try:
                return wire.result.decode(await in_time(wrap_future(call), wait_s))
            except asyncio.TimeoutError:
                ready = service.repeatable
            finally:
                client.remove_pending_request(call)
        raise no_answer(service, timeout_s)

    def serve_action(
        self,
        action: Action[Request, Feedback, Result],
        handler: Callable[[Request, Callable[[Feedback], None]], Awaitable[Result]],
    ) -> None:
        def start(request: Request, send: Callable[[Feedback], None]) -> "asyncio.Task[Result]":
            return self._begin(action, partial(handler, request, send))

        wire, port = self._remapping.action(action), self._renamed(action)
        server = TaskServer(self._node, port, wire, lambda: self.active, start, self._cancel)
        self._entities.callback(server.destroy)

    async def start(
        self,
        action: Action[Request, Feedback, Result],
        request: Request,
        on_feedback: Callable[[Feedback], None] | None = None,
    ) -> RosGoal[Result]:
        wire, client = self._remapping.action(action), self._action_client(action)
        await until(client.server_is_ready, self.discovery_left_s())
        deadline = self._loop.time() + ANSWER_TIMEOUT_S
        if not await until(client.server_is_ready, ANSWER_TIMEOUT_S):
            raise no_answer(action, ANSWER_TIMEOUT_S)

        standing = None

        def report(message: Any) -> None:
            nonlocal standing
            if on_feedback and (feedback := wire.feedback.decode(message.feedback)) != standing:
                standing = repeatable_feedback(feedback)
                on_feedback(feedback)

        sending = client.send_goal_async(wire.request.encode(request), report)
        try:
            handle = await in_time(wrap_future(sending), deadline - self._loop.time())
        except (asyncio.TimeoutError, asyncio.CancelledError) as error:
            # A server that accepts it late must not run a goal that nobody waits for.
            sending.add_done_callback(lambda _: sending.result().cancel_goal_async())
            if isinstance(error, asyncio.CancelledError):
                raise
            raise no_answer(action, ANSWER_TIMEOUT_S) from None
        if not handle.accepted:
            raise Failure(Code.NODE_LOST, _inactive(action))
        return RosGoal(action, handle, self._watcher(action.node, client))

    async def offload(
        self, work: Callable[[], Value], charge_s: float, quick: bool = False
    ) -> Value:
        return await self._loop.run_in_executor(self._workers[quick], work)

    def _begin(
        self, port: Service[Any, Result] | Action[Any, Any, Result], work: Callable[[], Any]
    ) -> "asyncio.Task[Result]":
        async def handle() -> Result:
            result = await answer(port.result, work)
            if result.code is Code.CANCELLED and not self.active:
                return replace(result, code=Code.NODE_LOST, message=_inactive(port))
            return result

        task = self._loop.create_task(handle())
        self._running[task] = False
        task.add_done_callback(self._running.pop)
        return task

    def _cancel(self, task: "asyncio.Task[Any]") -> None:
        """Cancel a handler, but only once: a second cancel would cut short its wait for rest."""
        if self._running.get(task) is False:
            self._running[task] = True
            task.cancel()

    def _renamed(self, action: Action[Any, Any, Any]) -> Action[Any, Any, Any]:
        return replace(action, name=self._remapping.name(action.name))

    def _action_client(self, action: Action[Any, Any, Any]) -> ActionClient:
        if action.name not in self._clients:
            client = ActionClient(self._node, action_wire(action).kind, self._renamed(action).name)
            self._clients[action.name] = client
            self._entities.callback(client.destroy)
            self.subscribe(ports.heartbeat(action.node), self._hear)
        return self._clients[action.name]

    def _hear(self, beat: Heartbeat) -> None:
        self._heartbeats[beat.node] = beat

    def _watcher(self, node: str, client: ActionClient) -> Callable[[], str]:
        """Return a function that says why an action server is lost, or gives an empty string.

        Heartbeats decide, since DDS can take 20 s to miss a server and never notices a hung loop.
        Silence is counted in polls, not seconds, so a stall of this process is not blamed on the
        server.
        """
        first = last = self._heartbeats.get(node)
        silent = 0

        def lost() -> str:
            nonlocal first, last, silent
            beat = self._heartbeats.get(node)
            first = first or beat
            alive = beat is not last if beat else client.server_is_ready()
            last, silent = beat, 0 if alive else silent + 1
            if first and beat and (beat.pid, beat.born) != (first.pid, first.born):
                return "died and was restarted"
            if silent * WATCH_S > ports.SILENCE_S:
                return f"was silent for {ports.SILENCE_S:g} s"
            return ""

        return lost


def _inactive(port: Service[Any, Any] | Action[Any, Any, Any]) -> str:
    return f"the {port.node} node is not active"
