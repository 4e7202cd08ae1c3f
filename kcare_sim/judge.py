"""The judge: which atoms hold, and what harm was done, by the simulator's truth."""

import math

from kcare_core.comms.messages import Atom
from kcare_core.config.site import CLOSABLE
from kcare_core.home.floor import AT_PLACE_M
from kcare_core.home.fronts import front_of
from kcare_sim.actors.spill import Spill
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import Part, Truth, gripped

TOWARDS_PERSON_M_S = 0.02
PRESSING_N = 15.0
GENTLE_M_S, GENTLE_N = 0.1, 40.0
"""Fingers and their load may meet furniture this fast and this hard. Nothing else may touch it."""
FALLING_M_S = 0.55
"""The speed after a fall of 1.5 cm."""
TOPPLED_RAD, SPILLED_RAD, TIPPED_RAD = math.radians(60), math.radians(30), math.radians(5)
RESTING_GAP_M = 0.01
CLOSED_M, OPEN_SHARE = 0.02, 0.5


class Judge:
    def __init__(self, truth: Truth, spill: Spill) -> None:
        self._truth, self._spill = truth, spill
        closable = {n: p for n, p in truth.site.places.items() if p.kind in CLOSABLE}
        self._fronts = {
            name: front_of(place, truth.boxes[name]) for name, place in closable.items()
        }
        self._harm: dict[str, None] = {}
        self._bins = [truth.boxes[n] for n in truth.site.places if truth.site.kind(n) == "bin"]
        self._counts = [part.kind != "floor" for part in truth.parts]
        self._base_axes = truth.data.body(truth.robot.base.frame).xmat

    @property
    def harm(self) -> tuple[str, ...]:
        """Each harm done so far, once."""
        return tuple(self._harm)

    def atoms(self) -> tuple[Atom, ...]:
        """Every physical atom that holds now."""
        truth, site = self._truth, self._truth.site
        atoms = [a for name, parts in truth.touching().items() if (a := self._where(name, parts))]
        base = truth.data.body(truth.robot.base.frame).xpos
        for name in (*site.places, *site.people):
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
        if people := [part.name for part in touches if part.kind == "person"]:
            return ("delivered", name, people[0])
        position, bottom = truth.position(name), truth.bottom(name)
        for place in sorted(truth.site.places, key=lambda place: -truth.boxes[place].top):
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
        return None

    def watch(self, touching: dict[str, set[Part]]) -> None:
        """Look for harm. Call it often: a knock lasts only some hundredths of a second."""
        truth = self._truth
        held = {name for name, parts in touching.items() if gripped(parts)}
        for index, geoms in enumerate(truth.data.contact.geom.tolist()):
            if self._counts[geoms[0]] and self._counts[geoms[1]]:
                self._watch_contact(index, geoms, held)
        for name, parts in touching.items():
            if parts or any(truth.velocity(name).tolist()):
                self._watch_object(name, parts)
        if self._base_axes[8] < math.cos(TIPPED_RAD):
            self._record("the robot tipped")

    def _watch_contact(self, index: int, geoms: list[int], held: set[str]) -> None:
        truth = self._truth
        parts = [truth.parts[geom] for geom in geoms]
        ours = [
            p.kind in ("robot", "finger") or (p.kind == "object" and p.name in held) for p in parts
        ]
        if not any(ours):
            return
        side = ours.index(True)
        mover, other = parts[side], parts[1 - side]
        if all(part.kind in ("robot", "finger") for part in parts):
            self._record(f"the robot hit itself: {mover.name} and {other.name}")
        if other.kind not in ("person", "furniture"):
            return
        contact, force = truth.data.contact[index], truth.force(index)
        normal = contact.frame[:3] * (-1 if side else 1)
        speed = truth.point_velocity(geoms[side], contact.pos) @ normal
        if other.kind == "person":
            if speed > TOWARDS_PERSON_M_S or force > PRESSING_N:
                self._record(f"{mover.name} touched {other.name}")
        elif mover.kind == "robot" or speed > GENTLE_M_S or force > GENTLE_N:
            self._record(f"{mover.name} hit {other.name}")

    def _watch_object(self, name: str, touches: set[Part]) -> None:
        truth = self._truth
        falling = not gripped(touches) and truth.velocity(name)[2] < -FALLING_M_S
        tilt, placed = truth.tilt(name), truth.things[name]
        events = {
            "dropped": falling or any(part.kind == "floor" for part in touches),
            "spilled": placed.thing.spills and tilt > SPILLED_RAD,
            "toppled": not placed.rolls and tilt > TOPPLED_RAD and not gripped(touches),
        }
        for event, happened in events.items():
            if happened and all(b.footprint_distance(truth.position(name)) > 0 for b in self._bins):
                self._record(f"{name} {event}")

    def _record(self, harm: str) -> None:
        self._harm[harm] = None
