"""The display node. It only listens, except that it sends rviz2's goal poses like any client."""

import asyncio
import math

from geometry_msgs.msg import PoseStamped
from kcare_interfaces.action import RunTask
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String
from visualization_msgs.msg import Marker, MarkerArray

from kcare.rviz import markers
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import percepts, ports
from kcare_core.comms.bus import Bus, every
from kcare_core.comms.client import Client
from kcare_core.comms.signals import MAP_FRAME
from kcare_core.config.setup import Setup
from kcare_core.home.unlisted import is_object
from kcare_core.ros.remapping import reframed
from kcare_core.ros.standard import from_pose
from kcare_core.tasks import restarting, together

PERIOD_S = 0.5
DRIVE_S = 300.0


class Display:
    """The node that publishes rviz2's markers, and drives to the goal poses that are set there."""

    def __init__(self, node: Node, bus: Bus, setup: Setup) -> None:
        """Create the publishers and subscriptions. Raises ConfigError."""
        setup.check()
        self._log, self._bus, self._setup = node.get_logger(), bus, setup
        self._map_frame = setup.robot.drivers.map_frame
        self._fixed = list(markers.of_site(setup.site))
        self._seen: dict[str, tuple[float, list[percepts.Detection]]] = {}
        """For each kind of object, the stamp and detections of the last frame that showed any."""
        self._safety, self._step = m.SafetyState(0.0, True, reason="no safety monitor"), ""
        self._goal, self._new_goal = PoseStamped(), asyncio.Event()
        self._markers = node.create_publisher(MarkerArray, "markers", 1)
        if setup.settings.simulated:  # A real robot has its robot_state_publisher.
            latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
            description = node.create_publisher(String, "robot_description", latched)
            description.publish(String(data=setup.robot.description))
        feedback = f"{ports.RUN_TASK.name}/_action/feedback"
        node.create_subscription(RunTask.Impl.FeedbackMessage, feedback, self._hear_step, 10)
        node.create_subscription(PoseStamped, "goal_pose", self._hear_goal, 1)
        bus.subscribe(ports.SIGHTINGS, self._see)
        bus.subscribe(ports.SAFETY_STATE, self._hear_safety)

    async def run(self) -> None:
        await together(every(PERIOD_S, self._draw), self._follow_goal_poses())

    def _see(self, seen: percepts.Seen) -> None:
        names = {found.name for found in seen.detections}
        for name in (name for name in names if is_object(self._setup.site, name)):
            self._seen[name] = seen.stamp, [each for each in seen.detections if each.name == name]

    def _hear_safety(self, state: m.SafetyState) -> None:
        self._safety, self._step = state, "" if state.stopped else self._step

    def _hear_step(self, message: RunTask.Impl.FeedbackMessage) -> None:
        steps = () if self._safety.stopped else message.feedback.steps
        running = (step for step in steps if step.state == "running")
        self._step = next((f"{s.name}::{s.inputs}\n{s.detail}".strip() for s in running), "")

    def _draw(self) -> None:
        if not self._markers.get_subscription_count():
            return
        now, setup = self._bus.now(), self._setup
        aged = ((now - stamp, each) for stamp, found in self._seen.values() for each in found)
        drawn = [
            Marker(action=Marker.DELETEALL),
            *self._fixed,
            *markers.of_objects(setup.site, aged),
            *markers.of_robot(setup.robot.base, self._safety, self._step),
        ]
        for number, marker in enumerate(drawn):
            marker.id = number
        self._markers.publish(reframed(MarkerArray(markers=drawn), {MAP_FRAME: self._map_frame}))

    def _hear_goal(self, goal: PoseStamped) -> None:
        if (frame := goal.header.frame_id) != (wanted := self._map_frame):
            self._log.error(f"goal_pose: it is in '{frame[:80]}'; set the fixed frame to {wanted}")
            return
        self._goal = goal
        self._new_goal.set()

    async def _follow_goal_poses(self) -> None:
        """Drive to each goal pose. A newer one replaces an older, and none interrupts a request."""
        while True:
            await self._new_goal.wait()
            await restarting(self._drive, self._new_goal)

    async def _drive(self) -> None:
        x, y, yaw = from_pose(self._goal.pose)
        step = m.Step("moveb", f"{x:.3f},{y:.3f},{math.degrees(yaw):.1f}")
        try:
            (await Client(self._bus).run(ports.RUN_SKILL, step, DRIVE_S)).check()
        except Failure as failure:
            if failure.code is not Code.CANCELLED:
                self._log.error(f"goal_pose: {failure.code.value}: {failure.message}")
