"""The judge: which atoms hold, and what harm was done, by the simulator's truth."""

import math

import numpy as np

from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE, FLOOR
from kcare_core.home.articulation import articulation_of
from kcare_core.home.floor import AT_PLACE_M
from kcare_sim.actors.spill import SimulatedSpill
from kcare_sim.judge.harm import Harm
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import Part, Truth, gripped

ARMS_LENGTH_M = 0.8
"""How far from their hips a seated person can take a thing."""
OVERHEAD_M, DOORWAY_M = 0.8, 0.6
"""A tool within OVERHEAD_M is near a person. Walls within DOORWAY_M on both sides are a doorway."""
RESTING_GAP_M = 0.01
CLOSED_M, OPEN_SHARE = 0.02, 0.5


class Judge:
    """Reads from the true state which atoms hold, and what harm the robot has done."""

    def __init__(self, truth: Truth, spill: SimulatedSpill) -> None:
        self._truth, self._spill = truth, spill
        closable = {n: p for n, p in truth.site.places.items() if p.kind in CLOSABLE}
        self._fronts = {
            name: articulation_of(place, truth.boxes[name]) for name, place in closable.items()
        }
        self._harm, self._walls = Harm(truth), truth.walls
        self._frames = truth.robot.base.frame, truth.robot.arm.tool_frame

    @property
    def harm(self) -> tuple[str, ...]:
        """Each harm done so far, once."""
        return tuple(self._harm.done)

    def atoms(self) -> tuple[Atom, ...]:
        """Return every physical atom that holds now."""
        truth, site = self._truth, self._truth.site
        atoms = [a for name, parts in truth.touching().items() if (a := self._where(name, parts))]
        base = truth.data.body(truth.robot.base.frame).xpos
        for name in (*site.places, *site.sitters):
            if truth.boxes[name].footprint_distance(base) <= AT_PLACE_M:
                atoms.append(("robot_at", name))
            if site.kind(name) == "switch":
                on = truth.data.joint(body_name(name)).qpos[0] < 0
                atoms.append(("switched_on" if on else "switched_off", name))
        for name, front in self._fronts.items():
            share = truth.data.joint(body_name(name)).qpos[0] / front.travel
            if share >= OPEN_SHARE or share * front.length <= CLOSED_M:
                atoms.append(("open" if share >= OPEN_SHARE else "closed", name))
        return (*atoms, *(("wiped", place) for place in self._spill.wiped))

    def _where(self, name: str, touches: set[Part]) -> Atom | None:
        truth = self._truth
        if gripped(touches):
            return ("holding", name)
        if any(part.kind in ("robot", "finger") for part in touches):
            return None
        if any(part.kind == "person" for part in touches):
            return ("delivered", name, holder) if (holder := truth.holder(name)) else None
        position, bottom = truth.position(name), truth.bottom(name)
        places = (place for place in truth.site.places if truth.site.kind(place) != "floor")
        for place in sorted(places, key=lambda place: -truth.boxes[place].top):
            box = truth.boxes[place]
            if truth.site.kind(place) != "surface":
                if (self._fronts[place].room if place in self._fronts else box).contains(position):
                    return ("in", name, place)
            elif box.footprint_distance(position) < 0 and abs(bottom - box.top) < RESTING_GAP_M:
                return ("on", name, place)
        for other in sorted(truth.things.keys() - {name}):
            half = truth.size(other) / 2
            x, y, z = position - truth.position(other)
            if (
                math.hypot(x, y) < half[:2].max()
                and abs(bottom - position[2] + z - half[2]) < RESTING_GAP_M
            ):
                return ("on", name, other)
        return ("on", name, FLOOR) if bottom < RESTING_GAP_M else None

    def watch(self, touching: dict[str, set[Part]]) -> None:
        """Look for harm. Call it often: a knock lasts only some hundredths of a second."""
        self._harm.watch(touching)

    def within_reach(self, name: str, person: str) -> bool:
        """Whether an object stands on a surface where a seated person can take it."""
        where = self._where(name, self._truth.touching()[name])
        hips = self._truth.data.body(body_name(person)).xpos
        near = math.dist(self._truth.position(name)[:2], hips[:2]) < ARMS_LENGTH_M
        return bool(where and where[0] == "on" and near)

    def stranded(self) -> str:
        """Return why the robot could not be left as it is now, or "" if it could."""
        truth = self._truth
        base, tool = (truth.data.body(name).xpos for name in self._frames)
        if who := self._harm.person_near(tool, OVERHEAD_M):
            if held := [name for name, by in truth.touching().items() if gripped(by)]:
                return f"it holds the {held[0]} near {who}"
            if math.dist(base[:2], tool[:2]) > truth.robot.base.radius:
                return f"its arm is out near {who}"
        turns = np.linspace(0, math.pi, 12, endpoint=False)
        steps = np.arange(-DOORWAY_M, DOORWAY_M, 0.04)[:, None, None]
        lines = base[:2] + steps * np.column_stack([np.cos(turns), np.sin(turns)])
        walled = np.any([wall.footprint_distance(lines) < 0 for wall in self._walls], axis=0)
        one, other = np.array_split(walled, 2)
        return "it stands in a doorway" * bool((one.any(axis=0) & other.any(axis=0)).any())
