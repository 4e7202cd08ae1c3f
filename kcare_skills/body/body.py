"""The whole robot, and the moves that take several of its parts."""

import asyncio
import itertools
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NoReturn

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.messages import Atom
from kcare_core.config.setup import Setup
from kcare_core.config.site import Appearance
from kcare_core.geometry import Array, Box, Pose2D, wrap
from kcare_core.model.load import Load
from kcare_core.power import Gauge
from kcare_core.safety import SafetyView
from kcare_core.tasks import emit
from kcare_core.world import World
from kcare_skills.body.arm import Arm
from kcare_skills.body.eyes import Eyes
from kcare_skills.body.gripper import SHUT_M, Gripper
from kcare_skills.body.head import Head
from kcare_skills.body.stances import Stances
from kcare_skills.body.survey import MISPLACED_M, Survey
from kcare_skills.body.wheels import Wheels
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.targets import Reach, Target

if TYPE_CHECKING:
    from kcare_skills.policies.harness import Harness

WATCH_S = 0.05
MAX_SHIFTS = 3
"""How often the base may move to bring one thing within reach."""
STANCES_TRIED = 2
SAME_STANCE_M = 0.08
FACING_M, FACING_RAD = 0.35, 0.6
"""This near its stance at a place, the robot sees the place well enough."""
HELD_WITHIN_M, SAME_WIDTH_M = 0.03, 0.005
CLEAR_VIEW_RAD, WORTH_TURNING_RAD = 0.55, 0.1
"""This far to one side, the head sees a target past the arm."""
SWING_STEPS, SWING_CHECK_S = 5, 0.05
LOAD_MARGIN_M, DOCKED_M = 0.025, 0.15


class Body:
    STAGING_M = 0.4
    """The robot drives onto its dock from this far, and backs off it as far."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self.bus, self.site, self.robot = bus, setup.site, setup.robot
        self.world, self.safety = World(bus), SafetyView(bus)
        self.client = Client(bus, self.robot.vision.patience_s)
        streamer = Streamer(bus, self.safety)
        self.stances = Stances(setup)
        self.wheels = Wheels(bus, self.robot.base, self.world, self.safety)
        self.gripper = Gripper(self.robot, self.world, streamer)
        self.head = Head(bus, self.robot, self.world, streamer)
        self.arm = Arm(bus, setup, self.world, streamer, self.gripper)
        self.eyes = Eyes(self.site, self.world, self.client, self.head)
        self.gauge = Gauge(bus, self.robot.battery) if self.robot.battery else None
        self.arm.avoid(self.fixtures())
        self.harness: Harness | None = None
        """What routes picks among several policies, if any are named."""
        self.picked_from: dict[str, str] = {}
        """Where each object was last picked up."""

    def fixtures(self, but: str = "", seen: str = "") -> list[Box]:
        """The walls, the furniture and the people of the site, with their margins.

        The site's tallest object may stand anywhere on a surface that was not just `seen`.
        A drawer or a cabinet that was `seen` into is open.
        """
        site, tallest = self.site, self.site.tallest()
        surveyed = seen and site.ground(seen)
        unseen = [
            n for n in site.places if site.kind(n) == "surface" and site.ground(n) != surveyed
        ]
        boxes = [
            box.grown(0, tallest if name in unseen else 0)
            for name, box in site.boxes().items()
            if name != but and not (name == seen and name in self.stances.fronts)
        ]
        if front := self.stances.fronts.get(seen):
            boxes += [*front.shell(), *front.opened()]
        return [box.grown(MISPLACED_M) for box in (*boxes, *self.stances.walls)]

    def solids(self) -> list[Box]:
        """The same with nothing on any surface, for a motion that the caller answers for."""
        return [
            box.grown(MISPLACED_M) for box in (*self.site.boxes().values(), *self.stances.walls)
        ]

    async def drive(self, stances: Iterable[Pose2D]) -> None:
        """Fold the arm, and drive to the first of these stances that is not blocked."""
        await self.arm.fold()
        dock, outcome = self.site.dock, None
        on = dock and dock.inverse().compose(self.world.pose())
        if on and math.hypot(on.x, on.y) < DOCKED_M and abs(on.yaw) < FACING_RAD:
            await self.wheels.go(metres=-self.STAGING_M - on.x)
        for stance in stances:
            if (outcome := await self.client.navigate(stance)).code is not Code.BLOCKED:
                break
        if outcome:
            outcome.check()
        self.check_load()

    async def go_to(self, name: str) -> None:
        """Stand before a place or a person, unless the robot does so already."""
        await self.arm.fold()
        pose = self.world.pose()
        if not (stances := self.stances.facing(name, pose)):
            raise Failure(Code.UNREACHABLE, f"there is no room to stand by {name}")
        facing = abs(wrap(pose.yaw - stances[0].yaw)) < FACING_RAD
        if not (
            facing and pose.distance(stances[0]) < FACING_M and name in self.stances.near(pose)
        ):
            await self.drive(stances[:STANCES_TRIED])

    async def reach_for(self, what: str, aim: Callable[[], Awaitable[Sequence[Target]]]) -> Reach:
        """Plan a way to a target that `aim` sees, moving the base and looking again as needed."""
        await self.arm.fold()
        for shifts_left in range(MAX_SHIFTS, -1, -1):
            # A better grasp is worth a move of the base.
            for _, alike in itertools.groupby(await aim(), lambda t: (t.pitch, t.least_m)):
                targets = list(alike)
                if reach := await self.arm.plan(targets):
                    return reach
                if shifts_left and (stance := await self._stance_for(targets)):
                    await self.drive([stance])
                    break
            else:
                break
        raise Failure(Code.UNREACHABLE, f"I cannot reach {what} from anywhere that I can stand")

    async def turn_to_watch(self, reach: Reach, radius: float) -> bool:
        """Turn on the spot if the arm would hide its target from the head, and say whether so."""
        pose, point = self.world.pose(), reach.target.position
        x, y, _ = pose.inverse().compose(Pose2D(*point[:2]))
        # The arm comes from one side, so on the other it never crosses the line of sight.
        turn = math.atan2(y, x) + math.copysign(CLEAR_VIEW_RAD, self.arm.tool()[1, 3])
        if abs(turn) < WORTH_TURNING_RAD or not self.head.obstructed(
            point, radius, reach.legs[-1][-1]
        ):
            return False
        if not await self.arm.plan([reach.target], pose.compose(Pose2D(yaw=turn))):
            return False
        await self.wheels.go(radians=turn)
        await self.head.look_at(point)
        return True

    async def glance(self, place: str, point: Array) -> Survey:
        """Bring the last survey up to date with one look at a point, while the arm is out."""
        here, goal = self.world.joints(self.robot.group("head")), self.head.angles_for(point)
        spaces = [self.arm.workspace(head=head) for head in np.linspace(here, goal, SWING_STEPS)]
        if await self.bus.offload(lambda: all(space.roomy for space in spaces), SWING_CHECK_S):
            await self.head.turn_to(goal)
        survey = await self.eyes.glance(place)
        if load := self.arm.load:
            centre = (self.world.pose().matrix() @ self.arm.tool() @ load.in_tool)[:3, 3]
            return survey.without(load.box(centre, LOAD_MARGIN_M).grown(0, LOAD_MARGIN_M))
        return survey

    async def _stance_for(self, targets: Sequence[Target]) -> Pose2D | None:
        pose = self.world.pose()
        for target in targets:
            distance = max(self.arm.best_distance(target.pitch), target.least_m + SAME_STANCE_M)
            for stance in self.stances.reaching(target.position, distance, pose):
                tried = (
                    stance.distance(pose) < SAME_STANCE_M and abs(wrap(stance.yaw - pose.yaw)) < 0.1
                )
                if not tried and await self.arm.plan([target], stance):
                    return stance
        return None

    def check_load(self) -> None:
        """Raise Failure with DROPPED if the fingers have lost what they held."""
        if (load := self.arm.load) and self.gripper.slipped:
            self.arm.load = None
            emit("slipped", load.name)
            raise Failure(Code.DROPPED, f"the {load.name} slipped out of the gripper")

    async def watch(self) -> NoReturn:
        """Beside every skill: it ends the skill when the load slips, and tells of people."""
        near = False
        while True:
            await asyncio.sleep(WATCH_S)
            self.check_load()
            was, near = near, self.safety.slowed_for_person
            if near and not was:
                emit("person_near")

    def fits(self, look: Appearance) -> bool:
        """Whether the fingers are as far apart as it is wide. A suction cup fits anything."""
        off = min(abs(self.gripper.width - side) for side in look.size[:2])
        return self.robot.gripper.sucks or off < SAME_WIDTH_M

    async def sense_load(self) -> Load | None:
        """What the wrist camera sees between fingers that are as far apart as it is wide."""
        width, load = self.gripper.width, None
        if SHUT_M < width < self.robot.gripper.max_width - SHUT_M:
            sighting = await self.eyes.wrist(self.site.objects)
            for found in sighting.detections:
                look = self.site.appearance(found.name)
                in_tool = self.arm.seen_from_tool(found, sighting)
                near = np.linalg.norm(in_tool[:3, 3]) < math.hypot(*look.size) / 2 + HELD_WITHIN_M
                if near and self.fits(look) and not self.gripper.slipped:
                    # This close, the camera sees too little of a load to place it any better.
                    known = self.arm.load and self.arm.load.name == found.name
                    load = load or (self.arm.load if known else Load(found.name, look, in_tool))
        self.arm.load = load
        return load

    def state(self) -> tuple[Atom, ...]:
        """What the gripper holds, and where the robot is."""
        hand = ("holding", self.arm.load.name) if self.arm.load else ("hand_empty",)
        return hand, *(("robot_at", name) for name in self.stances.near(self.world.pose()))
