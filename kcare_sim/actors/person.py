"""A seated person who puts a free hand under an object that is held out to them, and keeps it."""

import math
from dataclasses import dataclass, field

import numpy as np

from kcare_core.geometry import Array
from kcare_sim.scene.figure import HAND_STIFFNESS_N_M, HANDS, hand_name
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import Part, Truth, gripped

REACH = np.array([(0.25, -0.35, 0.68), (0.8, 0.35, 1.15)])
"""The corners of the space, in the person's frame, in which they take an object's underside."""
STILL_M_S = 0.01
NOTICE_S = 0.4
REACH_M_S, TOUCH_M_S, CARRY_M_S = 0.3, 0.05, 0.08
ACCELERATION_M_S2 = 1.0
UNDER_M, ARRIVED_M, GROPE_M_S = 0.04, 0.002, 0.012
BORNE = 0.9
"""The share of an object's weight that they take while the gripper still holds it."""
ADMIRE_S = 4.0
"""How long they hold an object where they took it, after the gripper has let go."""


@dataclass
class _Hand:
    body: int
    actuators: list[int]
    rest: Array
    position: Array
    speed: float = 0.0
    holds: str | None = None
    free_s: float = 0.0
    """How long the robot has not touched what this hand holds."""
    empty_s: float = 0.0
    """How long the palm has been at a thing's underside and felt nothing. It then feels upwards."""
    goal: Array = field(init=False)

    def __post_init__(self) -> None:
        self.goal = self.rest


class SeatedPerson:
    """Has two hands, so takes two objects."""

    def __init__(self, truth: Truth, name: str) -> None:
        self._truth = truth
        body = truth.data.body(body_name(name))
        self._origin, self._axes = body.xpos.copy(), body.xmat.reshape(3, 3).copy()
        self._hands = [
            _Hand(
                truth.model.body(hand_name(name, hand)).id,
                [truth.model.actuator(f"{hand_name(name, hand)}/{axis}").id for axis in "xyz"],
                np.array(rest),
                np.array(rest),
            )
            for hand, rest in HANDS.items()
        ]
        self._offered_s = 0.0
        self.attentive = True
        """Whether they take what is offered."""

    def act(self, touching: dict[str, set[Part]], elapsed_s: float) -> None:
        offer = self._offer(touching)
        self._offered_s = self._offered_s + elapsed_s if offer else 0.0
        free = [hand for hand in self._hands if not hand.holds]
        noticed = self.attentive and self._offered_s > NOTICE_S
        if noticed and free and all(hand.holds != offer for hand in self._hands):
            free[0].holds, free[0].free_s, free[0].empty_s = offer, 0.0, 0.0
        for hand in self._hands:
            self._move(hand, self._steer(hand, touching, elapsed_s), elapsed_s)

    def let_go(self) -> None:
        for hand in self._hands:
            hand.holds = None

    def _underside(self, name: str) -> Array:
        x, y, _ = (self._truth.centre_of_mass(name) - self._origin) @ self._axes
        return np.array([x, y, self._truth.bottom(name)])

    def _in_reach(self, name: str) -> bool:
        underside = self._underside(name)
        return bool(np.all((underside > REACH[0]) & (underside < REACH[1])))

    def _offer(self, touching: dict[str, set[Part]]) -> str | None:
        for name, parts in touching.items():
            if gripped(parts) and math.hypot(*self._truth.velocity(name)) < STILL_M_S:
                return name if self._in_reach(name) else None
        return None

    def _steer(self, hand: _Hand, touching: dict[str, set[Part]], elapsed_s: float) -> float:
        """Set where a hand is going, and give its speed."""
        if hand.holds is None:
            hand.goal = hand.rest
            return REACH_M_S
        if not gripped(touching[hand.holds]):
            hand.free_s += elapsed_s
            if hand.free_s > ADMIRE_S:
                hand.goal = hand.rest
            return CARRY_M_S
        if not self._in_reach(hand.holds):
            hand.holds = None
            return REACH_M_S
        underside = self._underside(hand.holds)
        touched = any(part.kind == "person" for part in touching[hand.holds])
        beneath = touched or np.linalg.norm((underside - hand.position)[:2]) < 0.005
        press = BORNE * self._truth.weight(hand.holds) / HAND_STIFFNESS_N_M
        if beneath and not touched and not self._truth.touches_robot(hand.body):
            # The lowest point of a long thing may be beside the palm.
            hand.empty_s += elapsed_s * (abs(hand.position[2] - hand.goal[2]) < ARRIVED_M)
        raised = min(GROPE_M_S * max(hand.empty_s - NOTICE_S, 0), UNDER_M)
        hand.goal = underside + np.array([0, 0, press + raised if beneath else -UNDER_M])
        # Never up from the side: the hand would knock the object.
        return TOUCH_M_S if beneath else REACH_M_S

    def _move(self, hand: _Hand, limit: float, elapsed_s: float) -> None:
        if hand.goal is hand.rest and hand.position.tolist() == hand.rest.tolist():
            hand.speed = 0.0
            return
        offset = hand.goal - hand.position
        distance = float(np.linalg.norm(offset))
        braking = np.sqrt(ACCELERATION_M_S2 * distance)
        hand.speed = min(limit, hand.speed + ACCELERATION_M_S2 * elapsed_s, braking)
        if distance:
            hand.position = hand.position + offset * min(hand.speed * elapsed_s / distance, 1)
            self._truth.data.ctrl[hand.actuators] = hand.position - hand.rest
