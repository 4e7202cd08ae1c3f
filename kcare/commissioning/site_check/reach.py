"""The places and people that the base cannot get to, or the arm cannot reach."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from kcare.commissioning.site_check.problem import SiteProblem
from kcare_core.config.setup import Setup
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.articulation import shelf
from kcare_core.home.floor import Floor
from kcare_core.home.seating import seated
from kcare_core.home.tolerances import FURNITURE_MARGIN_M
from kcare_skills.body import arm
from kcare_skills.body.stances import Stances
from kcare_skills.manipulation import approaches
from kcare_skills.motion.arm_planner import ArmPlanner
from kcare_skills.motion.ik import Solver
from kcare_skills.motion.targets import Surroundings, Target
from kcare_skills.navigation.route import plan_route
from kcare_skills.skills import opening, place, switching
from vision_bridge.grasps.sampling import FROM_ABOVE, FROM_THE_SIDE

PITCHES = (FROM_ABOVE, FROM_THE_SIDE)
GRASP_M, INSET_M, OVER_BIN_M = 0.08, 0.14, 0.15
"""Where the arm is tested.

An object is gripped GRASP_M over a shelf and INSET_M from its edge, and let go OVER_BIN_M over a
bin.
"""
OFF_CENTRE_M = 0.05
"""The reach to spare in a hand-over, since a load's centre is not that of the fingers."""
STANCES_TRIED, HANDLE_POINTS = 4, 24


class Reachability:
    """A check that the robot can drive to and reach each place and person.

    It plans as the skills do, with nothing on any surface.
    """

    def __init__(self, setup: Setup) -> None:
        self._site, self._robot, self._floor = setup.site, setup.robot, Floor(setup)
        self._stances, self._solver = Stances(setup), Solver(setup.robot)
        self._joints = np.zeros(len(setup.robot.joints))
        self._joints[: len(setup.robot.arm.joints)] = setup.robot.arm.poses.stow
        self._joints[-1] = setup.robot.limits[setup.robot.gripper.joint].upper
        wish = self._site.start or self._site.dock or Pose2D(*self._floor.roomiest)
        points = self._floor.roomy(self._robot.base.radius + FURNITURE_MARGIN_M)
        points = points if len(points) else self._floor.roomiest[None]
        x, y = points[np.linalg.norm(points - wish[:2], axis=1).argmin()].tolist()
        self.start = Pose2D(x, y, wish.yaw)
        """The open floor nearest to where the site starts the robot."""
        self.stands: dict[str, Pose2D] = {}
        """Where the base stands to face each place and person that `problems` found a way to."""

    def problems(self) -> Iterator[SiteProblem]:
        """Yield a problem for the dock and for each place or person that is out of reach."""
        site = self._site
        if site.dock and not self._has_route(site.dock):
            yield SiteProblem(
                "unreachable", ("dock",), "dock: the base has no room there, or no route"
            )
        for name in (*site.places, *site.sitters):
            if why := self._why_not_there(name) or self._why_out_of_reach(name):
                yield SiteProblem("unreachable", (name,), f"{name}: {why}")

    def _has_route(self, goal: Pose2D) -> bool:
        ends = np.array([self.start[:2], goal[:2]])
        return plan_route(self._floor, self._robot.base.radius, np.empty((0, 2)), *ends) is not None

    def _why_not_there(self, name: str) -> str:
        pose = self._site.box(name).pose
        if not self._floor.grid.covers(pose[:2]):
            return "it is off the map"
        stances = self._stances.facing(name, self.start)
        if stance := next(filter(self._has_route, stances[:STANCES_TRIED]), None):
            self.stands[name] = stance
            return ""
        if stances or self._stances.facing(name, pose):
            return "there is room beside it, but no route there is wide enough for the base"
        return "the base has no room to stand by it"

    def _why_out_of_reach(self, name: str) -> str:
        kind, box = self._site.kind(name), self._site.box(name)
        if kind == "person":
            return "" if self._can_offer(name) else "the arm cannot hold a thing out to them"
        if kind == "switch":
            return "" if self._can_press(name) else "the arm cannot reach it"
        if kind == "bin":
            points = [np.array([*box.pose[:2], box.top + OVER_BIN_M])]
        else:
            points = _near_edges(shelf(self._site, name))
        if name in self._stances.fronts and not self._can_open(name):
            return "there is no room to stand and open it, or the arm cannot follow its handle"
        targets = [Target(at, pitch, None, approaches.BACK_M) for pitch in PITCHES for at in points]
        if self._reaches(targets, Surroundings(self._fixtures(seen=name))):
            return ""
        where = {"surface": "a thing on it", "bin": "over it"}.get(kind, "a thing in it")
        return f"the arm cannot reach {where} from anywhere that the base can stand"

    def _can_offer(self, name: str) -> bool:
        """Return whether the arm can hold an object out to a person at every pitch.

        Every pitch is needed, since a load stays as it was gripped.
        """
        sitter = seated(self._site, name)
        offers = sitter.offers() + np.array([0, 0, GRASP_M])
        around = Surroundings((*self._fixtures(but=name), *sitter.boxes()))
        ways = [[Target(at, p, None, place.ABOVE_M, True) for at in offers] for p in PITCHES]
        return all(self._reaches(targets, around, OFF_CENTRE_M) for targets in ways)

    def _can_press(self, name: str) -> bool:
        box, fixtures = self._site.box(name), self._fixtures(but=name)
        wall = [other for other in fixtures if other.contains(box.centre, box.depth)]
        fixed = tuple(other for other in fixtures if other not in wall)
        point = apply(box.pose.matrix(), (box.depth / 2, 0, box.centre[2]))
        target = Target(point, switching.PITCH, None, switching.BACK_M)
        return self._reaches([target], Surroundings(fixed, (box.grown(FURNITURE_MARGIN_M), *wall)))

    def _can_open(self, name: str) -> bool:
        """Whether the arm can make the first stroke, at its shortest."""
        front = self._stances.fronts[name]
        end = min(opening.PARTS) * (opening.WIDEST_RAD / abs(front.travel) if front.hinge else 1)
        handles = map(front.handle_at, np.linspace(0, end, HANDLE_POINTS))
        way = np.array([(x, y, front.height) for x, y, _ in handles])
        target = Target(way[0], opening.PITCH, None, opening.BACK_M, then=way)
        own = (front.case.grown(FURNITURE_MARGIN_M), front.outside(0))
        around = Surroundings(self._fixtures(but=name), own)
        ideal = front.handle_at(end / 2).compose(Pose2D(self._distance(opening.PITCH)))
        stances = self._stances.around(ideal, way[len(way) // 2], self.start)
        return not self._robot.gripper.is_suction and self._plans(target, stances, around)

    def _reaches(self, targets: Sequence[Target], around: Surroundings, spare: float = 0) -> bool:
        for target in targets:
            distance = self._distance(target.pitch)
            stances = self._stances.reaching(target.position, distance, self.start)
            if self._plans(target, [each.compose(Pose2D(-spare)) for each in stances], around):
                return True
        return False

    def _plans(self, target: Target, stances: list[Pose2D], around: Surroundings) -> bool:
        return any(
            ArmPlanner(self._solver, stance, self._joints, around, None, 0).reach([target], True)
            for stance in stances[:STANCES_TRIED]
        )

    def _distance(self, pitch: float) -> float:
        solver = self._solver
        comfortable = solver.shoulder[0] + arm.COMFORTABLE_SPAN * solver.span
        return comfortable + arm.LEVEL_TOOL_M * math.cos(pitch)

    def _fixtures(self, but: str = "", seen: str = "") -> tuple[Box, ...]:
        """Return the boxes that the skills keep the arm out of, except the one named `but`.

        The place named `seen` counts as open and bare.
        """
        site, fronts = self._site, self._stances.fronts
        bare = seen and site.ground(seen)
        unseen = [n for n in site.places if site.kind(n) == "surface" and site.ground(n) != bare]
        boxes = [
            box.grown(0, TALLEST_THING_M * (name in unseen))
            for name, box in site.boxes().items()
            if name != but and not (name == seen and name in fronts)
        ]
        if front := fronts.get(seen):
            boxes += [*front.shell(), *front.opened()]
        return tuple(box.grown(FURNITURE_MARGIN_M) for box in (*boxes, *self._stances.walls))


def _near_edges(top: Box) -> list[Array]:
    """Return grasp points over a shelf, those along its front first."""
    ahead, aside = np.maximum(top.half_size[:2] - INSET_M, 0)
    spots = dict.fromkeys(itertools.product((ahead, 0, -ahead), (0, aside, -aside)))
    return [apply(top.pose.matrix(), (x, y, top.top + GRASP_M)) for x, y in spots]
