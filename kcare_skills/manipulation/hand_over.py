"""Handing a load to a person, by what the wrist camera sees and what the person says.

The monitor also checks the force, if the arm can sense it. The fingers open only if both agree.
"""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, Pose2D, tool_pose
from kcare_core.home.seating import seated
from kcare_core.model.load import Load
from kcare_core.tasks import emit
from kcare_skills.motion.ik import STEEP_RAD
from kcare_skills.motion.targets import PLAY_RAD, Reach, Target
from kcare_skills.perception.bystanders import bystander_near_load
from kcare_skills.perception.hands import PALM_M, SeenHand, hand_in, view_of_load

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

MET_WITHIN_M, RETREAT_S = 0.3, 1.5
"""If the monitor stops the arm within MET_WITHIN_M of the offer, the load is offered there.

RETREAT_S is the wait after a stop that ended with UNSAFE.
"""
ABOVE_M = 0.07
"""The height from which a load comes straight down."""
LONG_M, GUESSED_HEIGHT_M = 0.14, 0.3
HIDING_M, OBLIQUE_RAD = 0.07, 0.8
PATIENCE_S, MORE_S = 20.0, 15.0
"""The robot waits PATIENCE_S for a hand, and MORE_S longer once one has come."""
GLANCE_S = 0.05
STEADY_M = {"palm": 0.003, "grip": 0.012}
STEADY_S, UNFELT_S, STEADY_LOOKS = 0.6, 1.5, 3
"""A hand must keep still for STEADY_S, or for UNFELT_S if the arm cannot sense force.

It must also be seen in at least STEADY_LOOKS frames.
"""
EASING_S, GRIP_PER_WEIGHT, FULL_GRIP_N_M = 0.35, 4.0, 0.25
"""The grip eases during the last EASING_S of that time, but could still hold the load by itself.

It presses with GRIP_PER_WEIGHT times the weight, and more for a load that is lopsided.
"""
LATE_S, SINKING_M = 0.06, 0.0003
"""The fingers open on a frame that took at most LATE_S longer to arrive than is usual.

It must show the hand less than SINKING_M below where it has just been.
"""
AGREED_S, UNSURE_S, WORD_S = 2.0, 4.0, 4.0
"""The monitor has AGREED_S to agree to a release.

The person is asked UNSURE_S after their hand came, and their answer holds for WORD_S.
"""
LIGHTENED, WEIGHINGS = 0.4, 5
HEAVIEST_N, WATER_N_M3 = 11.0, 9810.0
"""The most that is put into a frail hand, and the weight of water."""


def weight_of(load: Load, weighed: bool) -> float:
    """Return a load's weight in newtons. Unweighed, it counts as full of water."""
    return load.weight if weighed else WATER_N_M3 * load.volume


def may_be_heavy(load: Load, weighed: bool) -> bool:
    """Return whether a load is too heavy to hand over."""
    return weight_of(load, weighed) > HEAVIEST_N


def crosswise(targets: Sequence[Target], load: Load, seat: Pose2D) -> list[Target]:
    """Return the targets turned so that a long load lies across the hand and points at nobody.

    A frame that is as wide as a palm, such as open glasses, rests only on the palm's diagonal. The
    list is empty if no turn applies.
    """
    wide = load.shape == "box" and load.size[1] > PALM_M and load.size[0] < 1.5 * load.size[1]
    if not (wide or load.size[0] > LONG_M) or targets[0].pitch < STEEP_RAD:
        return []
    along = tool_pose(np.zeros(3), targets[0].pitch, 0.0)[:2, :3] @ load.in_tool[:3, 0]
    yaw = seat.yaw + math.pi / (4 if wide else 2) - math.atan2(along[1], along[0])
    return [replace(target, yaw=yaw) for target in targets]


def oblique(targets: Sequence[Target], load: Load, seat: Pose2D) -> list[Target]:
    """Return targets from either side of a person, if the load is tall and held from its side.

    From straight ahead, it would hide their whole hand from both cameras.
    """
    if targets[0].pitch > STEEP_RAD or load.size[2] < HIDING_M:
        return []
    yaws = (seat.yaw + math.pi + turn for turn in (OBLIQUE_RAD, -OBLIQUE_RAD))
    return [replace(each, yaw=yaw, play=PLAY_RAD) for yaw in yaws for each in targets]


async def offer(body: "Body", reach: Reach) -> Array:
    """Hold the load out, and return its own depth points from before the move, in its frame.

    A hand may come for it whenever the arm is slow, which ends the move early.
    """
    assert body.payload.load
    own = (await view_of_load(body, body.payload.load)).points
    try:
        await body.arm.follow([*reach.legs, reach.way_in])
    except Failure as failure:
        near = math.dist(body.arm.tool()[:3, 3], reach.goal[:3, 3]) < MET_WITHIN_M
        if not (failure.code in (Code.BLOCKED, Code.UNSAFE) and near):
            raise
        await asyncio.sleep(RETREAT_S * (failure.code is Code.UNSAFE))
    return own


def still_offered(body: "Body", person: str) -> tuple[Reach, Array] | None:
    """Return the offer's reach and the load's points, if the load is already held out.

    That happens after a stop or a restart, and a hand may then block the arm's way back.
    """
    if person not in body.site.sitters:
        return None
    sitter = seated(body.site, person)
    offers, tool = sitter.offers(), body.arm.tool()
    near = np.linalg.norm(offers - body.payload.box().centre, axis=1).min() < MET_WITHIN_M
    if body.arm.folded or not near:
        return None
    if body.held_out and math.dist(body.held_out[0].goal[:3, 3], tool[:3, 3]) < MET_WITHIN_M:
        return body.held_out
    target = body.payload.lowering(offers[0], ABOVE_M)
    body.arm.avoid([*body.fixtures(but=person), *sitter.boxes(), sitter.head_room()])
    return Reach(target, [], tool, tool, np.empty((0, 0))), np.empty((0, 3))


async def request_release(body: "Body") -> bool:
    """Ask the monitor to open the fingers, and return whether it did. It must see a hand too."""
    opened = await body.client.let_go()
    if opened.code is not Code.UNSAFE:
        opened.check()
    body.gripper.notice_release()
    return opened.success


class HandOver:
    """The wait for a person to take a load that is held out."""

    def __init__(self, body: "Body", load: Load, own: Array, opening: float | None) -> None:
        self._body, self._load, self._own, self._opening = body, load, own, opening
        self._feels = body.payload.senses_force
        self._looks: list[tuple[float, SeenHand]] = []
        self._forces: list[float] = []
        self._delays: list[float] = []
        """How old each frame was when it had been read."""

    async def taken(self) -> bool:
        """Let go once a hand has the load, and say whether that came in time."""
        self._body.awaits_confirmation = True
        try:
            emit("offered", self._load.name)
            return await self._wait()
        finally:
            self._body.awaits_confirmation = self._body.needs_confirmation = False

    async def _wait(self) -> bool:
        body, now = self._body, self._body.bus.now
        began, came, asked = now(), math.inf, False
        while now() < began + PATIENCE_S + MORE_S * (came < math.inf):
            body.safety.check()
            body.check_load()
            if body.hazards.of(self._load.name):
                return False
            hand, (spoke, insists) = await self._look(), body.confirmation
            came = min(came, now()) if hand.near else came
            if hand.near and now() - spoke < WORD_S and await request_release(body):
                return True
            if insists and spoke > began and now() - spoke > WORD_S:
                return False
            if not body.needs_confirmation and (way := self._steady_hold()):
                # The hand or mouth may be a bystander's, so with one near the person must speak.
                alone = not await bystander_near_load(body)
                watch = partial(self._watch, way)
                if alone and await body.gripper.release(self._opening, self._least_grip(), watch):
                    return True
                self._looks.clear()
            if hand.near and not asked and now() - came > UNSURE_S:
                asked = True
                emit("unsure", self._load.name)
            await asyncio.sleep(GLANCE_S)
        return False

    async def _look(self) -> SeenHand:
        load = self._load
        if guessed := load.guessed or not len(self._own):  # Only their word can be trusted then.
            load = replace(load, size=(*load.size[:2], GUESSED_HEIGHT_M))
        view = await view_of_load(self._body, load)
        hand = hand_in(view.points, view.skin, load, self._own)
        self._delays.append(self._body.bus.now() - view.stamp)
        hand = SeenHand(hand.near) if guessed else hand
        hand = replace(hand, near=True) if self._is_lightened() else hand
        self._looks.append((self._body.bus.now(), hand))
        return hand

    def _is_lightened(self) -> bool:
        """Return whether the load has lost much of its weight, to a hand that it may hide."""
        self._forces.append(self._body.payload.lifting_force())
        first, latest = np.median([self._forces[:WEIGHINGS], self._forces[-WEIGHINGS:]], axis=1)
        least = max(LIGHTENED * self._load.weight, self._body.robot.arm.force_resolution)
        return bool(first - latest > least)

    def _steady_hold(self) -> str:
        """Return how a hand steadily holds the load: "palm", "grip", or "" if it does not.

        A camera cannot tell fingers that grip from fingers that are about to, so "grip" counts only
        on an arm that senses force.
        """
        since = self._body.bus.now() - (STEADY_S if self._feels else UNFELT_S) + EASING_S
        older = sum(stamp < since for stamp, _ in self._looks)
        hands = [hand for _, hand in self._looks[min(older - 1, len(self._looks) - STEADY_LOOKS) :]]
        if older and len(self._looks) >= STEADY_LOOKS:
            for way in ("palm", "grip")[: 1 + self._feels]:
                if np.ptp([getattr(hand, way) for hand in hands]) < STEADY_M[way]:
                    return way
        return ""

    def _least_grip(self) -> float:
        """Return the share of a full grip that still holds the load if the hand leaves."""
        body, weight = self._body, weight_of(self._load, self._feels)
        pressing = GRIP_PER_WEIGHT * weight / body.robot.gripper.max_force
        return max(pressing, weight * body.payload.lever_m / FULL_GRIP_N_M)

    async def _watch(self, way: str, cue: asyncio.Event) -> None:
        """Set `cue` at each prompt frame in which the hand has not begun to sink.

        Return once the hand has gone, the person has spoken, or the monitor has had its time.
        """
        now, began = self._body.bus.now, self._body.bus.now()
        heights = [getattr(hand, way) for _, hand in self._looks[-STEADY_LOOKS:]]
        while now() - began < AGREED_S and not self._body.needs_confirmation:
            height = getattr(await self._look(), way)
            if not abs(height - heights[-1]) < STEADY_M[way]:
                return
            prompt = self._delays[-1] < np.quantile(self._delays, 0.25) + LATE_S
            if prompt and height > min(heights) - SINKING_M and now() - began > EASING_S:
                cue.set()
