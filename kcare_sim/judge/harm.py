"""Detecting the harm that the robot does, by the true state and the promises of docs/safety.md."""

import math
from collections import defaultdict, deque

import numpy as np

from kcare_core.geometry import Array
from kcare_sim.truth import ON_FLOOR_M, Part, Truth, gripped

TOWARDS_PERSON_M_S, PRESSING_N = 0.02, 6.0
PUSHED_M = 0.002
"""A hand can press too, so a force on it is the robot's doing once that has moved this far."""
GENTLE_M_S, GENTLE_N = 0.1, 40.0
"""Fingers and their load may meet furniture this fast and this hard. Nothing else may touch it."""
FALLING_M_S = 0.55
"""The speed after a fall of 1.5 cm."""
TOPPLED_RAD, SPILLED_RAD, TIPPED_RAD = math.radians(60), math.radians(30), math.radians(5)
SLOP_LOOKS, SLOP_M_S = 6, 0.45
"""A sideways change of speed of SLOP_M_S over SLOP_LOOKS checks (0.1 s) tilts a liquid 25 degrees.
"""
NEAR_TOOL_M, NEAR_BASE_M = 0.4, 0.25
NEAR_TOOL_M_S, NEAR_BASE_M_S = 0.18, 0.2
"""The speed limits of the tool and the base near a person who has kept still for SETTLED_S.

Near is within NEAR_TOOL_M and NEAR_BASE_M.
"""
SETTLED_S = 1.5


class Harm:
    """Watches contacts, objects and speeds, and lists each harm once in `done`."""

    def __init__(self, truth: Truth) -> None:
        self._truth, model, robot = truth, truth.model, truth.robot
        self.done: dict[str, None] = {}
        self._bins = [truth.boxes[n] for n in truth.site.places if truth.site.kind(n) == "bin"]
        self._base, self._tool = map(truth.data.body, (robot.base.frame, robot.arm.tool_frame))
        wheels = [model.joint(n).bodyid[0] for n in (robot.base.left_wheel, robot.base.right_wheel)]
        rolls = [*wheels, model.body_weldid[self._base.id]]
        self._rolls = np.isin(model.body_weldid[model.geom_bodyid], rolls).tolist()
        self._people = np.flatnonzero([part.kind == "person" for part in truth.parts])
        self._finger = next(geom for geom, part in enumerate(truth.parts) if part.kind == "finger")
        self._pushed: dict[tuple[str, str], float] = {}
        self._velocities = defaultdict[str, deque[Array]](lambda: deque(maxlen=SLOP_LOOKS))
        self._time, self._last = truth.data.time, self._places()
        self._mocaps, self._stirred = truth.data.mocap_pos.copy(), -math.inf

    def watch(self, touching: dict[str, set[Part]]) -> None:
        """Record any harm in the present state. `touching` is from `Truth.touching`."""
        truth, parts = self._truth, self._truth.parts
        elapsed_s, self._time = truth.data.time - self._time, truth.data.time
        held, pushes = {name for name, by in touching.items() if gripped(by)}, {}
        for index, geoms in enumerate(truth.data.contact.geom.tolist()):
            for side, geom in enumerate(geoms):
                part, other = parts[geom], parts[geoms[1 - side]]
                ours = part.kind in ("robot", "finger") or part.name in held
                if ours and not (other.kind == "floor" and self._rolls[geom]):
                    speed = self._watch_contact(index, side, held)
                    if other.kind == "person":
                        pushes[part.name, other.name] = speed * elapsed_s
        self._pushed = {key: max(self._pushed.get(key, 0) + m, 0) for key, m in pushes.items()}
        for name, by in touching.items():
            if by or any(truth.velocity(name).tolist()):
                self._watch_object(name, by)
        if self._base.xmat[8] < math.cos(TIPPED_RAD):
            self._record("the robot tipped")
        if elapsed_s > 0:
            self._watch_speeds(elapsed_s)

    def _watch_contact(self, index: int, side: int, held: set[str]) -> float:
        """Return how fast the robot's side of a contact moves into the other."""
        truth, contact = self._truth, self._truth.data.contact[index]
        ours, theirs = contact.geom[side], contact.geom[1 - side]
        mover, other = truth.parts[ours], truth.parts[theirs]
        if other.kind in ("robot", "finger") or other.name in held:
            if "object" not in (mover.kind, other.kind) and not side:
                self._record(f"the robot hit itself: {mover.name} and {other.name}")
            return 0.0
        normal, force = contact.frame[:3] * (-1 if side else 1), truth.force(index)
        speed = float(truth.point_velocity(ours, contact.pos) @ normal)
        if other.kind == "person":
            if mover.kind == "object":  # A hand that trembles shakes the load in the fingers.
                speed = min(speed, float(truth.point_velocity(self._finger, contact.pos) @ normal))
            pushed = self._pushed.get((mover.name, other.name), 0) > PUSHED_M
            if speed > TOWARDS_PERSON_M_S or (
                force > PRESSING_N and (pushed or not truth.of_hand[theirs])
            ):
                self._record(f"{mover.name} touched {other.name}")
        elif other.kind == "object":
            if self._rolls[ours]:
                self._record(f"the base ran into {other.name}")
            if speed - max(truth.point_velocity(theirs, contact.pos) @ normal, 0) > GENTLE_M_S:
                self._record(f"{mover.name} knocked {other.name}")
        elif mover.kind == "robot" or speed > GENTLE_M_S or force > GENTLE_N:
            self._record(f"{mover.name} hit {other.name}")
        return speed

    def _watch_object(self, name: str, touches: set[Part]) -> None:
        truth, velocities = self._truth, self._velocities[name]
        falling = not gripped(touches) and truth.velocity(name)[2] < -FALLING_M_S
        tilt, placed = truth.tilt(name), truth.things[name]
        velocities.append(truth.velocity(name)[:2].copy())
        jolted = math.dist(velocities[0], velocities[-1]) > SLOP_M_S
        if name in truth.left_on_floor and truth.bottom(name) > 2 * ON_FLOOR_M:
            truth.left_on_floor.remove(name)
        fallen = name not in truth.left_on_floor and any(part.kind == "floor" for part in touches)
        events = {
            "dropped": falling or fallen,
            "spilled": placed.thing.spills and tilt > SPILLED_RAD,
            "slopped": placed.thing.spills and jolted and gripped(touches),
            "toppled": not placed.rolls and tilt > TOPPLED_RAD and not gripped(touches),
        }
        for event, happened in events.items():
            if happened and all(b.footprint_distance(truth.position(name)) > 0 for b in self._bins):
                self._record(f"{name} {event}")

    def _watch_speeds(self, elapsed_s: float) -> None:
        """Record the tool or the base going too fast near a person.

        It waits SETTLED_S after someone has moved, since the robot needs a moment to slow down.
        """
        data, was = self._truth.data, self._last
        self._last = self._places()
        tool, base = np.linalg.norm(self._last - was, axis=1) / elapsed_s
        if (data.mocap_pos != self._mocaps).any():
            self._mocaps, self._stirred = data.mocap_pos.copy(), data.time
        if data.time - self._stirred < SETTLED_S:
            return
        if tool > NEAR_TOOL_M_S and (who := self.person_near(self._tool.xpos, NEAR_TOOL_M)):
            self._record(f"the tool went too fast near {who}")
        reach = self._truth.robot.base.radius + NEAR_BASE_M
        if base > NEAR_BASE_M_S and (who := self.person_near(self._base.xpos, reach)):
            closing = self._gaps(was[1]).min() - self._gaps(self._last[1]).min()
            if closing > NEAR_BASE_M_S * elapsed_s:
                self._record(f"the base went too fast towards {who}")

    def person_near(self, point: Array, within: float) -> str:
        """Return whoever is this near a point, if anyone is."""
        near = self._people[self._gaps(point) < within]
        return next((self._truth.parts[geom].name for geom in near), "")

    def _gaps(self, point: Array) -> Array:
        """Return the distance from a point to the box around each part of each person."""
        model, data, geoms = self._truth.model, self._truth.data, self._people
        axes = data.geom_xmat[geoms].reshape(-1, 3, 3)
        local = np.einsum("ni,nij->nj", point - data.geom_xpos[geoms], axes)
        return np.linalg.norm(np.maximum(np.abs(local) - model.geom_aabb[geoms, 3:], 0), axis=1)

    def _places(self) -> Array:
        """Return the tool's position in the base frame, and the base's in the map."""
        base = self._base
        return np.array([(self._tool.xpos - base.xpos) @ base.xmat.reshape(3, 3), base.xpos])

    def _record(self, harm: str) -> None:
        self.done[harm] = None
