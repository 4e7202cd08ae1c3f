"""A survey of the ROS graph: a few seconds of listening, whose result the checks then read."""

import asyncio
import contextlib
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rcl_interfaces.srv import GetParameters
from rclpy.parameter import parameter_value_to_python
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from tf2_msgs.msg import TFMessage

from kcare.wiring.connection import GraphView
from kcare.wiring.driver_topics import DriverTopic, expected_topics
from kcare.wiring.launcher import claimed_scopes
from kcare_core.codes import ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.parameters import settings_of
from kcare_core.config.setup import Settings, Setup
from kcare_core.ros.actions import wrap_future
from kcare_core.ros.bus import RosBus
from kcare_core.ros.remapping import Remapping
from kcare_core.ros.standard import from_time
from kcare_core.tasks import in_time, until

DISCOVERY_S, KNOWN_DISCOVERY_S = 3.0, 15.0
"""How long to wait for a robot. KNOWN_DISCOVERY_S is for one known to run on this machine."""
LEAST_S, LONGEST_S, ENOUGH = 1.5, 8.0, 5


@dataclass(frozen=True)
class Sample:
    """The timing and the frame of one received message."""

    arrived: float
    """When it arrived, on the wall clock."""
    clock: float | None
    """The latest time on /clock when it arrived."""
    stamp: float
    frame: str


@dataclass
class TopicRecord:
    """What kcare expects of one topic, and what the survey found on it."""

    expected: DriverTopic
    name: str
    kind: Any
    publishers: list[Any] = field(default_factory=list)
    subscribers: list[Any] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)


@dataclass
class GraphSurvey:
    """Everything that one survey of the graph found."""

    scope: str
    setup: Setup
    """The running robot's setup if it reports its settings, or else the given one."""
    graph: m.GraphState | None = None
    safety: m.SafetyState | None = None
    clock: float | None = None
    lines: list[TopicRecord] = field(default_factory=list)
    parents: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The parents of each frame in TF."""
    topics: list[str] = field(default_factory=list)


async def survey(bus: RosBus, setup: Setup) -> GraphSurvey:
    """Listen to the graph, and return what was found. It leaves no subscription behind."""
    with contextlib.ExitStack() as stack:
        return await _survey(bus, setup, stack)


async def _survey(bus: RosBus, setup: Setup, stack: contextlib.ExitStack) -> GraphSurvey:
    found, view, node = GraphSurvey(bus.scope, setup), GraphView(bus), bus.node
    stack.callback(view.close)
    stack.callback(bus.subscribe(ports.SAFETY_STATE, partial(setattr, found, "safety")))
    if await view.discover(KNOWN_DISCOVERY_S if bus.scope in claimed_scopes() else DISCOVERY_S):
        found.setup = await running_setup(node, setup, stack)
    with contextlib.suppress(ConfigError):  # The check of the files reports this.
        remapping = Remapping.of(found.setup)
        found.lines = [
            TopicRecord(
                each, bus.resolve(remapping.name(each.topic.name)), remapping.topic(each.topic).kind
            )
            for each in expected_topics(found.setup)
        ]
    await _listen(node, found, stack)
    found.graph, found.topics = view.state, [name for name, _ in node.get_topic_names_and_types()]
    for line in found.lines:
        line.publishers = node.get_publishers_info_by_topic(line.name)
        others = node.get_subscriptions_info_by_topic(line.name)
        line.subscribers = [each for each in others if each.node_name != node.get_name()]
    return found


async def running_setup(node: Any, given: Setup, stack: contextlib.ExitStack) -> Setup:
    """Return the setup from the manager's parameters, or `given` if the manager is silent.

    Settings from the command line override it, for files that this machine has elsewhere.
    """
    client, names = (
        node.create_client(GetParameters, "manager/get_parameters"),
        [*Settings.model_fields],
    )
    stack.callback(node.destroy_client, client)
    for _ in range(3):  # The reply to a new client can be lost.
        await until(client.service_is_ready, DISCOVERY_S)
        with contextlib.suppress(asyncio.TimeoutError):
            call = client.call_async(GetParameters.Request(names=names))
            values = map(
                parameter_value_to_python, (await in_time(wrap_future(call), DISCOVERY_S)).values
            )
            own = given.settings.model_dump(exclude_unset=True)
            return Setup(settings_of(dict(zip(names, values, strict=False)) | own))
    return given


async def _listen(node: Any, found: GraphSurvey, stack: contextlib.ExitStack) -> None:
    def subscribe(*arguments: Any) -> None:
        stack.callback(node.destroy_subscription, node.create_subscription(*arguments))

    def sample(line: TopicRecord, message: Any) -> None:
        stamp, frame = from_time(message.header.stamp), message.header.frame_id
        line.samples.append(Sample(time.time(), found.clock, stamp, frame))

    def link(message: TFMessage) -> None:
        for each in message.transforms:
            found.parents[each.child_frame_id].add(each.header.frame_id)

    def tick(message: Clock) -> None:
        found.clock = from_time(message.clock)

    sensors, best_effort = (
        [line for line in found.lines if line.expected.rate_hz],
        qos_profile_sensor_data,
    )
    for line in sensors:
        subscribe(line.kind, line.name, partial(sample, line), best_effort)
    subscribe(Clock, "/clock", tick, best_effort)
    subscribe(TFMessage, ports.TF.name, link, QoSProfile(depth=100))
    latched = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    subscribe(TFMessage, "tf_static", link, latched)
    await asyncio.sleep(LEAST_S)

    def enough() -> bool:
        published = [line for line in sensors if node.count_publishers(line.name)]
        framed = found.parents or not node.count_publishers(ports.TF.name)
        told = found.safety or not node.count_publishers(ports.SAFETY_STATE.name)
        return bool(framed and told) and all(len(line.samples) >= ENOUGH for line in published)

    await until(enough, LONGEST_S)
