"""The robot's parts, and what it keeps in mind from one skill to the next."""

import contextlib
import math
from collections import deque

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.comms.messages import INCIDENT
from kcare_core.comms.percepts import Detection
from kcare_core.config.setup import Setup
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.seating import seated
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_core.model.kinematics import Kinematics
from kcare_core.tasks import emit
from kcare_core.world.battery import BatteryMonitor
from kcare_core.world.hazards import HazardView
from kcare_core.world.safety import SafetyView
from kcare_core.world.sensors import SensorState
from kcare_skills.body.arm import Arm
from kcare_skills.body.floor_check import SWING_CHECK_S
from kcare_skills.body.gripper import Gripper
from kcare_skills.body.head import Head
from kcare_skills.body.payload import Payload
from kcare_skills.body.search_progress import SearchProgress
from kcare_skills.body.stances import WALL_ROOM_M, Stances
from kcare_skills.body.vision import Vision
from kcare_skills.body.wheels import Wheels
from kcare_skills.body.whereabouts import Whereabouts
from kcare_skills.medicine.dispensary import Dispensary
from kcare_skills.motion.streamer import Streamer
from kcare_skills.motion.targets import Reach

POOR_GRASPS, BEHIND_RAD = 3, 2.0
TIGHT_WALL_M = 0.022
"""The least margin to a wall that leaves some room beyond the monitor's own."""
OVERHEAD_M = 1.0
"""The height added to a person's box, so that nothing is carried over them."""


class Parts:
    """The arm, gripper, head, wheels and vision, with the obstacles that the site gives them."""

    STAGING_M = 0.4
    """The distance from which the robot drives onto its dock, and to which it backs off."""

    def __init__(self, bus: Bus, setup: Setup) -> None:
        self.bus, self.robot, self._usual = bus, setup.robot, setup.site.people
        self.site = setup.site.model_copy(update={"people": {**self._usual}})
        """The site, with each person where the running skill has found them."""
        self.world, self.safety = SensorState(bus), SafetyView(bus)
        self.hazards = HazardView(bus, self.site)
        self.client = Client(bus, self.robot.vision.patience_s)
        streamer = Streamer(bus, self.safety)
        self.stances = Stances(setup, self.site)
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
        self.answers: list[str] | None = None
        """What a person has answered, for as long as a skill waits for that."""
        self.held_out: tuple[Reach, Array] | None = None
        """The reach of the last offer of this load, and the load's own depth points."""
        self.poor_grasps: deque[Array] = deque(maxlen=POOR_GRASPS)
        """Where in the map the fingers have failed to hold a thing, since one was last lifted."""
        self.picked_from: dict[str, str] = {}
        """Where each object was last picked up, with the latest last."""
        self.first_found: dict[str, str] = {}
        """Where each object was picked up the first time, which may be where it belongs."""
        self.found_at: dict[str, str] = {}
        """Where each object was last found. The base may have left there to see or reach it."""
        self.handed_to: dict[str, str] = {}
        """Who took each object from the gripper, and may still have it."""
        self.whereabouts = Whereabouts(bus, setup.site)
        self.search = SearchProgress()
        self.bound_for = np.empty((0, 2))
        """Points of the map that the base or the arm last tried to get to, or through."""
        self.sent_to = ""
        """The place or the person of the last `go_to`. The levels of a shelf share one stance."""

    def note_seat(self, person: str, seat: Pose2D) -> None:
        """Serve a person at a seat in which they were found, for as long as this skill runs."""
        self.vision.confirmed.add(person)
        self.whereabouts.note(person, seat)
        self.site.people[person] = self._usual[person].model_copy(update={"pose": seat})

    def knows_seat(self, person: str) -> bool:
        """Return whether a person is expected at the seat that `site` now gives them."""
        return person in self.vision.confirmed or self.whereabouts.in_own_seat(person)

    def reset_seats(self) -> None:
        """Expect each person in their own seat again, on which the rules about hazards rest."""
        self.site.people.update(self._usual)
        self.vision.confirmed.clear()

    def fixtures(self, but: str = "", seen: str = "", tight: bool = False) -> list[Box]:
        """Return the site's walls, furniture and people as obstacles, with their margins.

        The place `but` is left out. A tall object may stand anywhere on a surface that was not just
        `seen`. A drawer or a cabinet that was `seen` into is taken to be open. A `tight` margin
        to the walls is for between the sides of a shelf.
        """
        site = self.site
        surveyed = seen and site.ground(seen)
        unseen = [
            n for n in site.places if site.kind(n) == "surface" and site.ground(n) != surveyed
        ]
        by_feet = [*site.sitters] * (site.kind(seen) == "floor")
        boxes = [
            box.grown(0, TALLEST_THING_M * (name in unseen) + OVERHEAD_M * (name in site.people))
            for name, box in site.boxes().items()
            if name not in (but, *by_feet) and not (name == seen and name in self.stances.fronts)
        ]
        boxes += [box for name in by_feet for box in seated(site, name).over_feet()]
        if front := self.stances.fronts.get(seen):
            boxes += [*front.shell(), *front.opened()]
        wall_m = WALL_ROOM_M if seen and site.kind(seen) == "surface" else FURNITURE_MARGIN_M
        walls = (wall.grown(TIGHT_WALL_M if tight else wall_m) for wall in self.stances.walls)
        return [*(box.grown(FURNITURE_MARGIN_M) for box in boxes), *walls]

    def solids(self) -> list[Box]:
        """Return the site's obstacles with bare surfaces, for a motion that the caller chose."""
        return [
            box.grown(FURNITURE_MARGIN_M)
            for box in (*self.site.boxes().values(), *self.stances.walls)
        ]

    async def look_past_arm(self, point: Array) -> None:
        """Turn the head to a point, unless the arm is in the way of that turn."""
        space, goal = self.arm.arm_planner(), self.head.angles_for(point)
        if await self.bus.offload(lambda: space.head_can_turn(goal), SWING_CHECK_S):
            await self.head.turn_to(goal)

    async def look_for_fallen(self, point: Array) -> None:
        """Turn to see the floor at a point. Vision tells the agent of anyone who lies there."""
        x, y, _ = self.world.pose().inverse().compose(Pose2D(*point[:2]))
        with contextlib.suppress(Failure):  # The agent asks anyway, by the monitor's word.
            if abs(turn := math.atan2(y, x)) > BEHIND_RAD:
                await self.wheels.go(radians=turn - math.copysign(BEHIND_RAD / 2, turn))
        with contextlib.suppress(Failure):
            await self.vision.people(point)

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
