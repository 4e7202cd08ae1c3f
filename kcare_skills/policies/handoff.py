"""Looking before a hand-off, and bringing the arm to where the next policy can start."""

import asyncio
import math
from contextlib import ExitStack, closing
from functools import partial

import numpy as np

from kcare_core.codes import Code, Failure
from kcare_core.geometry import Array, apply
from kcare_core.tasks import emit, together
from kcare_core.world.rgbd import CameraFeed
from kcare_skills.body.arm import REACH_PLANNING_S
from kcare_skills.manipulation.grasping import MISSEEN_M, Grasping
from kcare_skills.motion.arm_space import HEADROOM_M
from kcare_skills.motion.targets import Leg, Reach
from kcare_skills.policies.evidence import HeadEvidence
from kcare_skills.policies.memory.embedding import view_in
from kcare_skills.policies.memory.episodes import pose_of, vector
from kcare_skills.policies.memory.recall import Retrieved
from kcare_skills.policies.memory_bridge import SUPPORTED, StartRegion
from kcare_skills.policies.observer import GraspObserver

RANKING_S, BETWEEN_LOOKS_S = 0.03, 0.2
CANDIDATES, MOVES = 12, 2
"""CANDIDATES states are tried for a free path, and the arm moves to one at most MOVES times."""
UNSURE_M = 0.015
"""How far off the object is taken to be, beyond the spread of its poses."""
MAX_EXTRA_CLEARANCE_M = 0.06
"""The most clearance that is added above an object whose pose is uncertain."""


async def look(grasping: Grasping) -> HeadEvidence:
    """Look at the object several times with the head, and return the evidence for routing."""
    body = grasping.body
    await grasping.look()
    found = grasping.found
    with closing(CameraFeed(body.bus, body.robot, body.robot.cameras.head, body.world)) as feed:
        frame, first = await together(feed.next(), _position(grasping))
    await asyncio.sleep(BETWEEN_LOOKS_S)
    positions = [*first, *await _position(grasping)]
    rivals = sum(each.name == found.name for each in grasping.survey.detections) - 1
    return HeadEvidence(frame.color, positions or [np.zeros(3)], rivals)


async def _position(grasping: Grasping) -> list[Array]:
    """Look once more, and return the object's base-frame position in a list, empty if unseen."""
    found = grasping.found
    sighting = await grasping.body.vision.head(np.array(found.position), [found.name])
    seen = sorted((d.position for d in sighting.detections), key=partial(math.dist, found.position))
    return [apply(sighting.base.inverse().matrix(), position) for position in seen[:1]]


async def to_hover(grasping: Grasping, reach: Reach) -> None:
    """Move the arm to the reach's hover, and open the gripper."""
    body = grasping.body
    await together(body.arm.follow(reach.legs), body.gripper.open())


async def to_start_region(
    grasping: Grasping,
    reach: Reach,
    observer: GraspObserver,
    memory: Retrieved,
    spread_m: float,
    seed: int,
) -> None:
    """Move the arm to a state from which the policy has succeeded before.

    Raises Failure unless the arm ends in a state that the memory supports.
    """
    body, name, goal = grasping.body, observer.card.name, reach.goal
    region, rng = StartRegion(memory.trajectories), np.random.default_rng(seed)
    top = grasping.survey.box(grasping.found).top
    clear_m = top - reach.target.position[2] + HEADROOM_M + min(spread_m * 4, MAX_EXTRA_CLEARANCE_M)
    for _ in range(MOVES):
        rank = partial(region.hand_offs, _state(grasping, goal), clear_m, UNSURE_M + spread_m, rng)
        states = await body.bus.offload(rank, RANKING_S)
        if len(states):  # The best are much alike, so what blocks one may block them all.
            states = states[np.unique(np.geomspace(1, len(states), CANDIDATES).astype(int)) - 1]
        if not (legs := await _way_to_one(grasping, reach, [goal @ pose_of(s) for s in states])):
            raise Failure(Code.UNREACHABLE, f"no state that {name} knows has a free way to it")
        await together(body.arm.follow(legs), body.gripper.open())
        with ExitStack() as exits:
            moment, goal = await together(
                observer.observe(observer.feeds(exits)), refine_grasp(grasping, reach, goal)
            )
        support = float(region.support(_state(grasping, goal)[None])[0])
        view = view_in(moment.observation)
        sight = "" if view is None else f", visual {memory.like(view):.2f}"
        emit(
            "routed",
            f"bridged to {name} by {len(memory.trajectories)} anchors: state {support:.2f}{sight}",
        )
        if support >= SUPPORTED:
            return
    raise Failure(Code.UNREACHABLE, f"the arm came to no state that {name} knows")


def _state(grasping: Grasping, goal: Array) -> Array:
    return vector(np.linalg.inv(goal) @ grasping.body.arm.tool())


async def _way_to_one(grasping: Grasping, reach: Reach, poses: list[Array]) -> list[Leg] | None:
    """Return a path to the first of these poses that has one.

    IK starts from the planner's hover, which gives the lift a height from which the grasp can be
    made.
    """
    body = grasping.body
    space = body.arm.arm_planner(gripper_open=True)
    for pose in poses:
        joints = await body.arm.joints_for([pose], reach.legs[-1][-1])
        if joints is not None and (
            legs := await body.bus.offload(partial(space.around, joints[0]), REACH_PLANNING_S / 2)
        ):
            return legs
    return None


async def refine_grasp(grasping: Grasping, reach: Reach, goal: Array) -> Array:
    """Return the grasp as the wrist camera sees it now, or `goal` if it sees nothing whole."""
    body = grasping.body
    sighting = await body.vision.refind(grasping.found)
    to_base = sighting.base.inverse().matrix()
    goals = [
        body.arm.corrected(reach, apply(to_base, grasp.position), reach.target.turn_to(grasp.yaw))
        for found in sighting.detections
        for grasp in found.grasps[reach.target.grasp :][:1]
    ]
    near = [each for each in goals if np.linalg.norm((each - goal)[:3, 3]) < 2 * MISSEEN_M]
    return near[0] if near else goal
