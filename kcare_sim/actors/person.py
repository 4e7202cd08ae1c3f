"""A seated person who takes what is held out to them in their own manner, and keeps it."""

import math
from dataclasses import dataclass
from typing import Literal

import mujoco
import numpy as np

from kcare_core.config.site import rgb
from kcare_core.geometry import Array
from kcare_sim.scene.figure import (
    DIGIT_REST,
    DIGITS,
    HAND_STIFFNESS_N_M,
    HANDS,
    PALM_SIZE,
    hand_name,
)
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import Part, Truth, gripped

REACH = np.array([(0.25, -0.35, 0.68), (0.8, 0.35, 1.15)])
"""The corners of the space, in the person's frame, in which they take an object's underside."""
ACROSS_M = 0.15
"""They take a thing with their left hand, unless it is this far to their right."""
STILL_M_S, SLOW_M_S = 0.01, 0.2
TOUCH_M_S, CARRY_M_S, CLOSING_M_S = 0.05, 0.08, 0.06
ACCELERATION_M_S2 = 1.0
UNDER_M, ARRIVED_M, GROPE_M_S, GROPE_AFTER_S = 0.04, 0.002, 0.012, 0.4
GRIPPABLE_M = (0.11, 0.07)
"""The greatest width and the least height of a thing that the person grips from the side."""
GRIP_HEIGHT_M, BEFORE_M, OPEN_M, GRIP_N = 0.032, 0.08, 0.045, 10.0
TREMOR_HZ, TREMOR_AXES = 5.0, np.array([0.6, 1.0, 0.3])
SAVED_S = 0.2
"""If a thing comes free this soon after they began to let go, they feel it and keep hold."""
AGAIN_S, FEELING_S = 3.0, 0.5


@dataclass(frozen=True)
class Manner:
    """How a person takes a thing in a handover."""

    grip: Literal["palm", "side"] = "palm"
    notice_s: float = 0.4
    early: bool = False
    """Whether they reach for it while it still moves."""
    speed: float = 0.3
    aim_error: tuple[float, float] = (0.008, -0.006)
    """How far ahead and to the left of its middle their palm comes."""
    tremor_m: float = 0.0005
    borne: float = 0.9
    """The share of its weight that they take while the gripper still holds it."""
    pull_n: float = 0.0
    """How hard they pull it towards them, once they grip it."""
    first_hold_s: float = math.inf
    """After this long they let go of it, if the gripper has not. Then they try once more."""
    admire_s: float = 2.5
    """How long they keep it where they took it."""


class _Hand:
    """One of a seated person's hands. Positions are of the top of the palm, in their frame."""

    def __init__(self, truth: Truth, name: str, rest: Array) -> None:
        model, self._data = truth.model, truth.data
        self.body, self.rest, self.position = model.body(name).id, rest, rest
        self._slides = [model.actuator(f"{name}/{axis}").id for axis in "xyz"]
        self.digits = [model.body(f"{name}/{digit}").id for digit in DIGITS]
        self._spreaders = [model.actuator(f"{name}/{digit}").id for digit in DIGITS]
        self.spread, self._speed = np.zeros(2), 0.0
        self.let_go()

    def let_go(self) -> None:
        self.holds: str | None = None
        self.goal, self.side, self.lined_up = self.rest, False, False
        self.closed: Array | None = None
        """Where the hand was when it closed on a thing."""
        self.touched_s = self.free_s = self.empty_s = self.leaving_s = self.higher = 0.0

    def move(self, limit: float, shake: Array, elapsed_s: float) -> None:
        offset = self.goal - self.position
        distance = float(np.linalg.norm(offset))
        braking = math.sqrt(ACCELERATION_M_S2 * distance)
        self._speed = min(limit, self._speed + ACCELERATION_M_S2 * elapsed_s, braking)
        if distance:
            self.position = self.position + offset * min(self._speed * elapsed_s / distance, 1)
        self._data.ctrl[self._slides] = self.position - self.rest + shake
        self._data.ctrl[self._spreaders] = self.spread

    @property
    def resting(self) -> bool:
        return not self.holds and np.array_equal(self.position, self.rest)


class SeatedPerson:
    """A simulated person who takes what the robot holds out, one object in each hand."""

    def __init__(self, truth: Truth, name: str) -> None:
        self._truth = truth
        body = truth.data.body(body_name(name))
        self._origin, self._axes = body.xpos.copy(), body.xmat.reshape(3, 3).copy()
        self._hands = [_Hand(truth, hand_name(name, n), np.array(at)) for n, at in HANDS.items()]
        self._offered_s, self._tries = 0.0, 0
        self.attentive, self.manner = True, Manner()
        """Whether they take what is offered, and how."""
        self.touching: Array | None = None
        """A point of the map at which they keep the tips of a free hand's fingers."""

    @property
    def has_hold(self) -> bool:
        """Whether they would truthfully say that they have the thing."""
        return any(h.holds and h.touched_s > 0 and not h.leaving_s for h in self._hands)

    def act(self, touching: dict[str, set[Part]], elapsed_s: float) -> None:
        """Advance the person's hands by `elapsed_s`. `touching` is from `Truth.touching`."""
        offer, manner = self._offer(touching), self.manner
        self._offered_s = self._offered_s + elapsed_s if offer else 0.0
        free = [hand for hand in self._hands if not hand.holds]
        noticed = self.attentive and self._offered_s > manner.notice_s
        if offer and noticed and free and all(hand.holds != offer for hand in self._hands):
            if self._underside(offer)[1] < -ACROSS_M:
                free.reverse()
            free[0].holds, self._tries = offer, self._tries + 1
            width, height = np.ptp(self._corners(offer), axis=0)[1:]
            free[0].side = manner.grip == "side" and width < GRIPPABLE_M[0]
            free[0].side &= height > GRIPPABLE_M[1]
        phase = math.tau * TREMOR_HZ * self._truth.data.time
        for hand in self._hands:
            if not hand.resting or self.touching is not None:
                limit = self._steer(hand, touching, elapsed_s)
                shake = manner.tremor_m * bool(hand.holds) * math.sin(phase)
                hand.move(limit, shake * TREMOR_AXES, elapsed_s)

    def color_hands(self, color: str) -> None:
        model, bodies = self._truth.model, [b for h in self._hands for b in (h.body, *h.digits)]
        boxes = model.geom_type == mujoco.mjtGeom.mjGEOM_BOX
        model.geom_rgba[np.isin(model.geom_bodyid, bodies) & boxes, :3] = rgb(color)

    def let_go(self) -> None:
        for hand in self._hands:
            hand.let_go()

    def _corners(self, name: str) -> Array:
        return (self._truth.corners(name) - self._origin) @ self._axes

    def _underside(self, name: str) -> Array:
        x, y, _ = (self._truth.centre_of_mass(name) - self._origin) @ self._axes
        return np.array([x, y, self._truth.bottom(name) - self._origin[2]])

    def _in_reach(self, name: str) -> bool:
        underside = self._underside(name)
        return bool(np.all((underside > REACH[0]) & (underside < REACH[1])))

    def _still(self, name: str, speed: float = STILL_M_S) -> bool:
        return math.hypot(*self._truth.velocity(name)) < speed

    def _offer(self, touching: dict[str, set[Part]]) -> str | None:
        for name, parts in touching.items():
            if gripped(parts) and self._still(name, SLOW_M_S if self.manner.early else STILL_M_S):
                return name if self._in_reach(name) else None
        return None

    def _steer(self, hand: _Hand, touching: dict[str, set[Part]], elapsed_s: float) -> float:
        """Set where a hand is going, and return its speed limit."""
        manner, name = self.manner, hand.holds
        if name is None:
            hand.goal, hand.spread = hand.rest, hand.spread * 0.9
            if self.touching is not None and hand is self._hands[-1]:
                hand.goal = (self.touching - self._origin) @ self._axes - (PALM_SIZE[0], 0, 0)
            return manner.speed
        if not gripped(touching[name]) and hand.leaving_s < SAVED_S:
            hand.free_s += elapsed_s
            if hand.leaving_s:
                hand.goal, hand.leaving_s = hand.position, 0.0
            if hand.free_s > manner.admire_s:
                hand.goal = hand.rest
            return CARRY_M_S
        tired = self._tries == 1 and hand.touched_s > manner.first_hold_s
        if tired or hand.leaving_s or not self._in_reach(name):
            return self._leave(hand, elapsed_s)
        return (self._grip if hand.side else self._support)(hand, name, elapsed_s)

    def _leave(self, hand: _Hand, elapsed_s: float) -> float:
        """Withdraw a hand, moving clear of the thing first so as not to knock it."""
        if not hand.leaving_s:
            hand.goal = hand.position - ((0, 0, 0) if hand.side else (0, 0, 2 * UNDER_M))
        if hand.side and hand.leaving_s > SAVED_S:
            hand.spread = np.minimum(hand.spread + 2 * CLOSING_M_S * elapsed_s, OPEN_M)
            if hand.spread.min() == OPEN_M and hand.closed is not None:
                hand.goal = hand.closed - (1.5 * BEFORE_M, 0, 0)
        hand.leaving_s += elapsed_s
        if hand.leaving_s > AGAIN_S:
            hand.let_go()
            self._offered_s = 0.0
        return self.manner.speed

    def _support(self, hand: _Hand, name: str, elapsed_s: float) -> float:
        """Bring a palm up from under the thing. From the side, it would knock it."""
        truth, manner = self._truth, self.manner
        underside = self._underside(name) + np.append(manner.aim_error, 0)
        touched = truth.touches(hand.body, name)
        lined_up = np.linalg.norm((underside - hand.position)[:2]) < 0.005 and self._still(name)
        beneath = touched or hand.touched_s > 0 or lined_up
        hand.touched_s += elapsed_s * (touched or hand.touched_s > 0)
        borne = manner.borne * truth.weight(name)
        if hand.touched_s:  # What the palm meets may be a little higher than the lowest point.
            lacking = (borne - truth.pressure(hand.body, name)) / HAND_STIFFNESS_N_M
            hand.higher = min(max(hand.higher + lacking * elapsed_s / FEELING_S, 0), 2 * ARRIVED_M)
        press = borne / HAND_STIFFNESS_N_M + hand.higher
        if beneath and not hand.touched_s and not truth.touches_robot(hand.body):
            # The lowest point of a long thing may be beside the palm.
            hand.empty_s += elapsed_s * (abs(hand.position[2] - hand.goal[2]) < ARRIVED_M)
        raised = min(GROPE_M_S * max(hand.empty_s - GROPE_AFTER_S, 0), UNDER_M)
        lowered = UNDER_M * (1 if self._still(name) else 3)
        hand.goal = underside + np.array([0, 0, press + raised if beneath else -lowered])
        return TOUCH_M_S if beneath else manner.speed

    def _grip(self, hand: _Hand, name: str, elapsed_s: float) -> float:
        """Bring an open hand in from the person's side, and close it low on the thing."""
        truth, manner = self._truth, self.manner
        if hand.closed is not None:
            hand.touched_s += elapsed_s
            effort = (-manner.pull_n, 0, manner.borne * truth.weight(name))
            hand.goal = hand.closed + np.array(effort) / HAND_STIFFNESS_N_M
            return TOUCH_M_S / 5
        corners, (x, y, z) = self._corners(name), self._underside(name)
        x = min(x - DIGIT_REST[0], corners[:, 0].min() - PALM_SIZE[0] / 2 - ARRIVED_M)
        around = np.array([x, y, z + GRIP_HEIGHT_M])
        hand.goal = around - (BEFORE_M * (not hand.lined_up) * (2 - self._still(name)), 0, 0)
        arrived = np.linalg.norm(hand.goal - hand.position) < ARRIVED_M and self._still(name)
        if not (arrived and hand.lined_up):
            hand.lined_up |= bool(arrived)
            hand.spread = np.minimum(hand.spread + 2 * CLOSING_M_S * elapsed_s, OPEN_M)
            return min(manner.speed, 3 * TOUCH_M_S) if hand.lined_up else manner.speed
        apart = np.array([not truth.touches(digit, name) for digit in hand.digits])
        hand.spread = np.maximum(hand.spread - CLOSING_M_S * elapsed_s * apart, -DIGIT_REST[1])
        if not apart.any():
            hand.closed, hand.spread = hand.position, hand.spread - GRIP_N / HAND_STIFFNESS_N_M
        return TOUCH_M_S
