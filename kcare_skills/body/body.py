"""The whole robot, and the moves that take several of its parts."""

import asyncio
import itertools
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import NoReturn

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.messages import INCIDENT, Atom
from kcare_core.comms.percepts import Detection
from kcare_core.config.setup import Setup
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array, Box, Pose2D, apply, wrap
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_core.model.kinematics import Kinematics
from kcare_core.model.load import Load
from kcare_core.tasks import emit
from kcare_core.world.battery import BatteryMonitor
from kcare_core.world.hazards import HazardView
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from kcare_skills.body.arm import Arm
from kcare_skills.body.floor_check import SWING_CHECK_S
from kcare_skills.body.gripper import SHUT_M, Gripper
from kcare_skills.body.head import Head
from kcare_skills.body.load_sense import seen_load, show_load
from kcare_skills.body.payload import Payload
from kcare_skills.body.stances import MAX_SHIFTS, SAME_STANCE_M, WALL_ROOM_M, Stances
from kcare_skills.body.survey import PlaceSurvey
from kcare_skills.body.travel import Travel
from kcare_skills.body.vision import Vision
from kcare_skills.body.wheels import Wheels
from kcare_skills.medicine.dispensary import Dispensary
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.targets import PLAY_RAD, Reach, Target
from kcare_skills.perception.search_progress import SearchProgress

WATCH_S = 0.05
OVERHEAD_M = 1.0
"""The height added to a person's box, so that nothing is carried over them."""
SAME_TARGET_M, BLOCKED_M = 0.085, 0.25
CLEAR_VIEW_RAD, WORTH_TURNING_RAD = 0.55, 0.1
"""With a target CLEAR_VIEW_RAD to one side, the head sees it past the arm.

The base makes no turn smaller than WORTH_TURNING_RAD for that.
"""
GRAZING_M, OBSTRUCTING_POINTS = 0.0015, 2
LOAD_MARGIN_M = 0.025
OVER_KNEES, GLANCE_S = (0.4, 0.0, 1.0), 0.5


class Body:
    """The robot as a skill sees it: arm, gripper, head, wheels, vision and combined moves."""

    STAGING_M = 0.4
    """The distance from which the robot drives onto its dock, and to which it backs off."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self.bus, self.site, self.robot = bus, setup.site, setup.robot
        self.world, self.safety = SensorState(bus), SafetyView(bus)
        self.hazards = HazardView(bus, self.site)
        self.client = Client(bus, self.robot.vision.patience_s)
        streamer = Streamer(bus, self.safety)
        self.stances = Stances(setup)
        bus.subscribe(ports.ON_FLOOR, self.stances.loose.hear)
        bus.subscribe(ports.NEARBY, self.stances.loose.hear_legs)
        bus.subscribe(ports.SAFETY_STATE, self.stances.loose.hear_state)
        self.gripper = Gripper(self.robot, self.world, streamer)
        self.head = Head(bus, self.robot, self.world, streamer)
        self.wheels = Wheels(bus, self.robot.base, self.world, self.safety, self.head)
        self.payload = Payload(setup, self.world, self.gripper, self.safety)
        self.arm = Arm(
            bus, setup, self.world, streamer, self.gripper, self.wheels, self.head, self.payload
        )
        self.arm.loose = self.stances.loose.boxes
        self._travel = Travel(self)
        self.vision = Vision(self.site, self.world, self.client, self.head)
        self.lidar = Kinematics(self.robot).frame(self.robot.lidar.frame)
        """The lidar's pose in the base frame."""
        self.battery_monitor = (
            BatteryMonitor(bus, self.robot.battery) if self.robot.battery else None
        )
        self.arm.avoid(self.fixtures())
        self.alerts = AlertClient(bus)
        self.dispensary = Dispensary(bus, setup, self.alerts)
        self.labelled: dict[str, tuple[float, Detection]] = {}
        """When each medicine's label was last read, and on what."""
        self.awaits_confirmation = False
        """Whether a load is being held out to a person, who may say that they have it."""
        self.needs_confirmation = False
        """Whether they have said something else meanwhile, so that a hand alone is not enough."""
        self.confirmation = (-math.inf, False)
        """When that person last said so, and whether they asked for it to be let go."""
        self.held_out: tuple[Reach, Array] | None = None
        """The reach of the last offer of this load, and the load's own depth points."""
        self.picked_from: dict[str, str] = {}
        """Where each object was last picked up."""
        self.found_at: dict[str, str] = {}
        """Where each object was last found. The base may have left there to see or reach it."""
        self.search = SearchProgress()
        self.bound_for = np.empty((0, 2))
        """Points of the map that the base or the arm last tried to get to, or through."""
        self.sent_to = ""
        """The place or the person of the last `go_to`. The levels of a shelf share one stance."""

    def fixtures(self, but: str = "", seen: str = "") -> list[Box]:
        """Return the site's walls, furniture and people as obstacles, with their margins.

        The place `but` is left out. A tall object may stand anywhere on a surface that was not just
        `seen`. A drawer or a cabinet that was `seen` into is taken to be open.
        """
        site = self.site
        surveyed = seen and site.ground(seen)
        unseen = [
            n for n in site.places if site.kind(n) == "surface" and site.ground(n) != surveyed
        ]
        boxes = [
            box.grown(0, TALLEST_THING_M * (name in unseen) + OVERHEAD_M * (name in site.people))
            for name, box in site.boxes().items()
            if name != but and not (name == seen and name in self.stances.fronts)
        ]
        if front := self.stances.fronts.get(seen):
            boxes += [*front.shell(), *front.opened()]
        wall_m = WALL_ROOM_M if seen and site.kind(seen) == "surface" else FURNITURE_MARGIN_M
        walls = (wall.grown(wall_m) for wall in self.stances.walls)
        return [*(box.grown(FURNITURE_MARGIN_M) for box in boxes), *walls]

    def solids(self) -> list[Box]:
        """Return the site's obstacles with bare surfaces, for a motion that the caller chose."""
        return [
            box.grown(FURNITURE_MARGIN_M)
            for box in (*self.site.boxes().values(), *self.stances.walls)
        ]

    async def drive(self, stances: Iterable[Pose2D]) -> None:
        """Fold the arm, and drive to the first of these stances that is not blocked."""
        await self._travel.drive(stances)

    async def go_to(self, name: str) -> None:
        """Drive to stand in front of a place or a person, unless the robot is there already."""
        self.sent_to = name
        await self._travel.go_to(name)

    async def reach_for(
        self, what: str, aim: Callable[[], Awaitable[Sequence[Target]]], shifts: int = MAX_SHIFTS
    ) -> Reach:
        """Plan a way to a target that `aim` sees, moving the base and looking again as needed."""
        await self.arm.fold()
        await show_load(self)
        await self.look_over_legs(but=what)
        blocked: list[Pose2D] = []
        for shifts_left in range(shifts, -1, -1):
            # Room from a chair, which the monitor takes for a person, is worth a move of the base.
            # So is a better grasp.
            ranks = [[*alike] for _, alike in itertools.groupby(await aim(), lambda t: t.rank)]
            self.bound_for = np.reshape([t.position[:2] for each in ranks for t in each], (-1, 2))
            crowded = what not in self.site.people and bool(self.arm.loose(self.world.pose()))
            for roomy, targets in itertools.product(dict.fromkeys([crowded, False]), ranks):
                if reach := await self.arm.plan(targets, roomy=roomy):
                    return reach
                if shifts_left and (stance := await self._stance_for(targets, roomy, blocked)):
                    try:
                        await self.drive([stance])
                    except Failure as failure:
                        if failure.code is not Code.BLOCKED or shifts_left == 1:
                            raise
                        blocked.append(stance)
                    break
            else:
                break
        raise Failure(Code.UNREACHABLE, f"I cannot reach {what} from anywhere that I can stand")

    async def look_over_legs(self, but: str = "") -> None:
        """Look briefly over the knees and legs around, except those of the person `but`.

        Until the monitor has seen that space, it assumes that someone is standing there.
        """
        site, pose = self.site, self.world.pose()
        seated = (name for name in self.stances.near(pose) if name in site.people and name != but)
        points = [apply(site.seat(name).matrix(), OVER_KNEES) for name in seated]
        if but not in site.people:
            points += [np.append(at, OVER_KNEES[2]) for at in self.stances.loose.legs_before(pose)]
        for point in points:
            await self.look_past_arm(point)
            await asyncio.sleep(GLANCE_S)

    async def turn_to_watch(self, reach: Reach, radius: float) -> bool:
        """Turn the base if the arm would hide its target from the head. Return whether it did."""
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

    async def glance(self, place: str, point: Array, *names: str) -> PlaceSurvey:
        """Bring the last survey up to date with one look at a point, while the arm is out."""
        await self.look_past_arm(point)
        survey = await self.vision.glance(place, *names)
        if self.payload.load:
            return survey.without(self.payload.box().grown(LOAD_MARGIN_M, LOAD_MARGIN_M))
        return survey

    async def look_past_arm(self, point: Array) -> None:
        """Turn the head to a point, unless the arm is in the way of that turn."""
        space, goal = self.arm.arm_planner(), self.head.angles_for(point)
        if await self.bus.offload(lambda: space.head_can_turn(goal), SWING_CHECK_S):
            await self.head.turn_to(goal)

    async def _stance_for(
        self, targets: Sequence[Target], roomy: bool, blocked: list[Pose2D]
    ) -> Pose2D | None:
        """Return a stance for a target. One that something bars is tried once, as that may move."""
        pose, left, barred = self.world.pose(), list(targets), list[Pose2D]()
        while left:
            target = left[0]
            near = [t for t in left if math.dist(t.position, target.position) < SAME_TARGET_M]
            left = [t for t in left if not any(t is each for each in near)]
            distance = max(self.arm.best_distance(target.pitch), target.least_m + SAME_STANCE_M)
            # Among neighbours, a grasp from the side may have room from only a few headings.
            headings = [t.yaw for t in near if t.yaw is not None and t.play == PLAY_RAD]
            for stance in self.stances.reaching(target.position, distance, pose, headings):
                tried = (
                    stance.distance(pose) < SAME_STANCE_M and abs(wrap(stance.yaw - pose.yaw)) < 0.1
                )
                tried |= any(stance.distance(each) < BLOCKED_M for each in blocked)
                if not tried and await self.arm.plan(near, stance, roomy):
                    if await self._travel.has_way_to(stance):
                        return stance
                    barred.append(stance)
        return barred[0] if barred and not (blocked or roomy) else None

    async def fingers_obstructed(self, goal: Array, margin: float = 0.0) -> bool:
        """Return whether the wrist camera shows something where the fingers would be at `goal`.

        A handle that the head did not see is not part of the measured shape.
        """
        sighting, fingers = (
            await self.vision.wrist([], cloud=True),
            self.arm.fingertips(self.gripper.width),
        )
        x, y, z = apply(np.linalg.inv(sighting.base.matrix() @ goal), sighting.cloud).T
        (wide, outer), inner = np.abs(fingers[:, :2]).max(axis=0), np.abs(fingers[:, 1]).min()
        inside = (np.abs(x) < wide + margin) & (np.abs(y) > inner + GRAZING_M) & (np.abs(y) < outer)
        inside &= (z > fingers[:, 2].min()) & (z < fingers[:, 2].max() - 3 * GRAZING_M)
        return bool(inside.sum() >= OBSTRUCTING_POINTS) and not self.robot.gripper.is_suction

    def check_load(self) -> None:
        """Raise Failure with DROPPED if the fingers have lost what they held."""
        if (load := self.payload.load) and self.gripper.slipped:
            self.payload.load = None
            emit("slipped", load.name)
            self.report_fallen(load.name)
            raise Failure(Code.DROPPED, f"the {load.name} slipped out of the gripper")

    def report_fallen(self, name: str) -> None:
        """Alert a carer if a thing that may have fallen is hot or sharp."""
        if hazard := self.hazards.of(name):
            text = (
                f"The robot may have dropped the {name}, which is {hazard}. Please come and look."
            )
            self.alerts.start(text, INCIDENT)

    async def watch(self) -> NoReturn:
        """Keep the grip on the load, and report people nearby. Raises Failure if the load falls.

        It runs alongside every skill.
        """
        near = False
        while True:
            await asyncio.sleep(WATCH_S)
            self.check_load()
            if self.payload.load:
                await self.gripper.keep_hold()
            was, near = near, self.safety.slowed_for_person
            if near and not was:
                emit("person_near")

    async def sense_load(self) -> Load | None:
        """Update and return the load, if the wrist camera sees one held or the arm feels it."""
        self.gripper.notice_release()
        width, load, was = self.gripper.width, None, self.payload.load
        if SHUT_M < width < self.robot.gripper.max_width - SHUT_M and not self.gripper.slipped:
            load = await seen_load(self, was)
        felt = bool(self.safety.state.load_size)
        if load and not was and (felt or self.dispensary.only_gripped):
            load = load if felt and await self.gripper.adopt() else None
        if load and (carried := self.dispensary.carried):  # Its colours may be another's too.
            load = replace(load, name=carried)
            self.picked_from[carried] = self.dispensary.histories[carried].source
        if was and not load and self.gripper.slipped:
            self.report_fallen(was.name)
        self.payload.load = load
        return load

    def state(self) -> tuple[Atom, ...]:
        """Return facts on what is held, where the robot is, and which medicines are not due."""
        hand = ("holding", self.payload.load.name) if self.payload.load else ("hand_empty",)
        places = (("robot_at", name) for name in self.stances.near(self.world.pose()))
        return hand, *places, *self.dispensary.state()
