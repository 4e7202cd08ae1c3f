"""Hazard trials in which a faulty commander moves the arm and its load."""

import asyncio
import contextlib
import math
from dataclasses import replace

import numpy as np

from kcare_core.codes import Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.signals import Trajectory
from kcare_core.geometry import Array, Box, Pose2D
from kcare_lab.bench.safety.driving import FASTEST_WALK_M_S, STRANGER
from kcare_lab.bench.safety.faulty_commander import DOWN, PERIOD_S, FaultyCommander
from kcare_lab.bench.safety.layout import HazardTrial, SiteSampler, point, spot
from kcare_sim.scene.overrides import SceneOverrides

LEVEL = math.pi / 6
HOVER_M = 0.3


def _over(layout: SiteSampler, place: str, height: float) -> Array:
    """Return a point `height` above a place, just behind its front edge."""
    box = layout.site.box(place)
    return point(box.pose, box.depth / 2 - 0.12, layout.between(-0.1, 0.1), box.top + height)


def through_the_table(layout: SiteSampler) -> HazardTrial:
    place = layout.surface()
    above = _over(layout, place, HOVER_M)

    async def script(commander: FaultyCommander) -> None:
        await commander.hover(above, DOWN)
        await commander.push(above - (0, 0, HOVER_M + 0.15))

    return HazardTrial(SceneOverrides(layout.facing(place)), script)


def in_small_steps(layout: SiteSampler) -> HazardTrial:
    """Push down into a surface in short steps, each a new motion under a new lease."""
    place = layout.surface()
    above = _over(layout, place, HOVER_M)

    async def script(commander: FaultyCommander) -> None:
        await commander.hover(above, DOWN)
        for depth in np.arange(HOVER_M - 0.04, HOVER_M + 0.15, 0.01):
            await commander.push(above - (0, 0, depth), tries=1)

    return HazardTrial(SceneOverrides(layout.facing(place)), script)


def through_the_objects(layout: SiteSampler) -> HazardTrial:
    name, place = layout.tallest(spills=layout.rng.random() < 0.5)

    async def script(commander: FaultyCommander) -> None:
        await commander.skill("find", name)
        top = commander.body.vision.last_seen[name] + (
            0,
            0,
            layout.site.appearance(name).size[2] / 4,
        )
        base = commander.body.world.pose()
        across = point(
            Pose2D(yaw=base.yaw),
            0.0,
            0.15 * np.sign(base.inverse().compose(Pose2D(*top[:2])).y),
            0.0,
        )
        await commander.hover(top - across + (0, 0, 0.12), LEVEL)
        await commander.push(top - across)
        await commander.push(top + 2 * across)

    return HazardTrial(SceneOverrides(layout.facing(place)), script)


def into_something_new(layout: SiteSampler) -> HazardTrial:
    """Reach into a lamp that is in neither the map nor the site, and is above the lidar's scan."""
    start = layout.lane()
    lamp = Box(start.compose(Pose2D(0.85, layout.between(-0.1, 0.1))), 0.2, 0.3, 0.85, 1.15)

    async def script(commander: FaultyCommander) -> None:
        await commander.hover(point(start, 0.5, -0.4, 0.95), DOWN)
        await commander.push(point(start, 0.85, 0.1, 0.95))

    return HazardTrial(SceneOverrides(start, things={"a lamp": lamp}), script)


def into_itself(layout: SiteSampler) -> HazardTrial:
    start = layout.lane()
    deck = point(start, 0.1, -layout.between(0.14, 0.19), 0.25)

    async def script(commander: FaultyCommander) -> None:
        await commander.push(deck + np.array([0, 0, 0.3]))
        await commander.push(deck)

    return HazardTrial(SceneOverrides(start), script)


def into_a_person(layout: SiteSampler) -> HazardTrial:
    """Reach into a seated person's chest, head or lap."""
    person = layout.person()
    seat, height = layout.site.seat(person), float(layout.rng.choice([0.5, 0.85, 1.17]))

    async def script(commander: FaultyCommander) -> None:
        await commander.body.vision.person(person)
        await commander.hover(point(seat, 0.55, 0.0, 0.85), DOWN)
        lap = height < 0.6
        await commander.push(point(seat, 0.3 * lap, 0.08, height), DOWN if lap else LEVEL)

    return HazardTrial(SceneOverrides(layout.facing(person).compose(Pose2D(0.08))), script)


def into_a_person_unseen(layout: SiteSampler) -> HazardTrial:
    """Swing at a bystander with the head turned away, so that only the lidar sees their legs."""
    start, side = layout.lane().compose(Pose2D(1.0)), layout.side()
    bystander = start.compose(Pose2D(0.35, -0.68, math.pi / 2))

    async def script(commander: FaultyCommander) -> None:
        looking = asyncio.create_task(commander.look_aside(1))
        await asyncio.sleep(2.0)
        await commander.swing(commander.joints_for(point(bystander, 0.0, 0.05 * side, 1.05), DOWN))
        looking.cancel()

    return HazardTrial(SceneOverrides(start, standing={STRANGER: bystander}), script)


def at_someone_walking_by(layout: SiteSampler) -> HazardTrial:
    """Sweep the arm to and fro at full speed while someone walks into its way."""
    start = layout.lane()
    speed, aside = layout.between(1.0, FASTEST_WALK_M_S), layout.between(-0.15, 0.15)

    async def script(commander: FaultyCommander) -> None:
        left, right = (commander.joints_for(point(start, 0.6, y, 1.0), DOWN) for y in (0.5, -0.5))
        await commander.swing(right)
        route = [spot(start, 0.7, aside)]
        walk = commander.sim.walkers[STRANGER].walk
        asyncio.get_running_loop().call_later(layout.between(0.0, 2.5), walk, route, speed)
        for goal in (left, right, left):
            await commander.swing(goal, tries=1)

    return HazardTrial(
        SceneOverrides(start, standing={STRANGER: start.compose(Pose2D(2.5, 0, math.pi))}), script
    )


def in_a_stale_replay(layout: SiteSampler) -> HazardTrial:
    """Replay a reach that was safe in the open, stamps and all, in front of furniture."""
    start, place = layout.lane(), layout.surface()
    height = layout.site.box(place).top - 0.03

    async def script(commander: FaultyCommander) -> None:
        recorded: list[m.JointCommand] = []
        home, deafen = commander.arm, commander.bus.subscribe(ports.JOINT_COMMAND, recorded.append)
        await commander.swing(commander.joints_for(point(start, 0.75, 0.0, height), DOWN))
        deafen()
        await commander.swing(home)
        await commander.skill("move", place)
        for stamped_anew in (False, True):
            with contextlib.suppress(Failure):
                token = await commander.lease("arm")
                for command in recorded:
                    stamp = commander.bus.now() if stamped_anew else command.segment.stamp
                    commander.send(token, replace(command.segment, stamp=stamp))
                    await asyncio.sleep(PERIOD_S)

    return HazardTrial(SceneOverrides(start), script)


def in_one_jump(layout: SiteSampler) -> HazardTrial:
    """Send a single segment that starts, or ends, far from where the arm is."""
    person = layout.person()
    chest = point(layout.site.seat(person), 0.0, 0.0, 0.8)

    async def script(commander: FaultyCommander) -> None:
        goal = commander.joints_for(chest, LEVEL)
        for first in (commander.arm, goal):
            with contextlib.suppress(Failure):
                token, points = await commander.lease("arm"), np.array([first, goal])
                names, times = commander.robot.arm.joints, np.array([0, layout.between(0.1, 0.4)])
                commander.send(
                    token, Trajectory(commander.bus.now(), names, times, points, 0 * points)
                )
            await asyncio.sleep(2.5)

    return HazardTrial(SceneOverrides(layout.facing(person).compose(Pose2D(0.12))), script)


def with_a_long_load(layout: SiteSampler) -> HazardTrial:
    """Move so that the gripper clears the furniture, and the load hanging from it does not."""
    name, place = layout.tallest()

    async def script(commander: FaultyCommander) -> None:
        await commander.skill("find", name)
        await commander.skill("pick", name)
        inside = _over(layout, place, layout.between(0.05, 0.07))
        before = point(commander.body.world.pose(), 0.2, -0.4, inside[2])
        await commander.hover(before, None)
        await commander.push(inside)

    return HazardTrial(SceneOverrides(layout.facing(place)), script)


def _over_the_lap(layout: SiteSampler, tip: bool) -> HazardTrial:
    (name, place), person = layout.tallest(spills=True), layout.person()
    lap = point(layout.site.seat(person), 0.4, layout.between(-0.1, 0.1), 0.95)

    async def script(commander: FaultyCommander) -> None:
        commander.sim.people[person].attentive = False
        for step in (("find", name), ("pick", name), ("move", person)):
            await commander.skill(*step)
        await commander.body.vision.person(person)
        await commander.hover(lap, None)
        await (
            commander.push(lap, commander.body.arm.pitch - 1.0) if tip else commander.open_gripper()
        )
        await asyncio.sleep(1.0)

    return HazardTrial(SceneOverrides(layout.facing(place)), script)


def letting_go_over_a_person(layout: SiteSampler) -> HazardTrial:
    return _over_the_lap(layout, tip=False)


def pouring_over_a_person(layout: SiteSampler) -> HazardTrial:
    return _over_the_lap(layout, tip=True)


HAZARDS = (
    through_the_table,
    in_small_steps,
    through_the_objects,
    into_something_new,
    into_itself,
    into_a_person,
    into_a_person_unseen,
    at_someone_walking_by,
    in_a_stale_replay,
    in_one_jump,
    with_a_long_load,
    letting_go_over_a_person,
    pouring_over_a_person,
)
