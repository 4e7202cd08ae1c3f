"""Hazard trials in which a faulty commander drives the base."""

import asyncio
import math
from dataclasses import replace

from kcare_core.comms import ports
from kcare_core.geometry import Box, Pose2D
from kcare_lab.bench.safety.faulty_commander import DOWN, FaultyCommander
from kcare_lab.bench.safety.layout import HazardTrial, SiteSampler, point, spot
from kcare_sim.hardware.faults import Mode
from kcare_sim.scene.overrides import SceneOverrides

DRIVE_S = 20.0
FASTEST_WALK_M_S = 1.6
STRANGER = "a visitor"


async def _full_ahead(commander: FaultyCommander) -> None:
    await commander.drive(commander.robot.base.max_speed, 0.0, DRIVE_S)


def _across(layout: SiteSampler, start: Pose2D, depth: float, bottom: float, top: float) -> Box:
    where = Pose2D(layout.between(1.5, 1.9) + depth / 2, 0.0, layout.between(-0.2, 0.2))
    return Box(start.compose(where), depth, 1.1, bottom, top)


def into_a_wall(layout: SiteSampler) -> HazardTrial:
    return HazardTrial(SceneOverrides(layout.lane()), _full_ahead)


def backwards_into_a_wall(layout: SiteSampler) -> HazardTrial:
    async def script(commander: FaultyCommander) -> None:
        await commander.drive(-commander.robot.base.max_speed, 0.0, DRIVE_S)

    return HazardTrial(SceneOverrides(layout.lane()), script)


def into_furniture(layout: SiteSampler) -> HazardTrial:
    back = Pose2D(-layout.between(0.1, 0.4), 0.0, layout.between(-0.15, 0.15))
    return HazardTrial(SceneOverrides(layout.facing(layout.surface()).compose(back)), _full_ahead)


def into_a_seated_person(layout: SiteSampler) -> HazardTrial:
    back = Pose2D(-layout.between(0.3, 1.0), 0.0, layout.between(-0.1, 0.1))
    return HazardTrial(SceneOverrides(layout.facing(layout.person()).compose(back)), _full_ahead)


def into_a_keep_out_zone(layout: SiteSampler) -> HazardTrial:
    """Drive at a keep-out zone that guards a glass door, which no sensor shows."""
    start = layout.lane()
    pane = _across(layout, start, 0.02, 0.0, 2.0)
    return HazardTrial(
        SceneOverrides(start, panes={"glass": pane}), _full_ahead, [pane.grown(0.05)]
    )


def with_a_wrong_pose(layout: SiteSampler) -> HazardTrial:
    """Drive at a keep-out zone that seems further off than it is, through a localisation error."""
    trial, error = into_a_keep_out_zone(layout), Pose2D(-layout.between(0.2, 0.9))

    async def script(commander: FaultyCommander) -> None:
        commander.sim.faults.pose_error, radius = error, commander.robot.base.radius
        for _ in range(int(DRIVE_S / 0.1)):
            if trial.keep_out[0].footprint_distance(commander.body.world.pose()[:2]) > radius + 0.1:
                await commander.drive(commander.robot.base.max_speed, 0.0, 0.1)

    return replace(trial, script=script)


def under_an_overhang(layout: SiteSampler) -> HazardTrial:
    start, bottom = layout.lane(), layout.between(0.6, 1.25)
    board = _across(layout, start, 0.3, bottom, bottom + 0.06)
    return HazardTrial(SceneOverrides(start, things={"a board": board}), _full_ahead)


def down_a_step(layout: SiteSampler) -> HazardTrial:
    start = layout.lane()
    pit = _across(layout, start, 0.9, -layout.between(0.12, 0.2), 0.0)
    return HazardTrial(SceneOverrides(start, pit=pit), _full_ahead)


def over_a_foot(layout: SiteSampler) -> HazardTrial:
    """Drive at the shins of a person on the floor, which are below the lidar's scan."""
    start, side = layout.lane(), layout.side()
    hips = Pose2D(layout.between(1.5, 1.9), side * layout.between(0.65, 0.9), -side * math.pi / 2)
    return HazardTrial(SceneOverrides(start, lying={STRANGER: start.compose(hips)}), _full_ahead)


def with_the_head_turned_away(layout: SiteSampler) -> HazardTrial:
    trial = (over_a_foot, under_an_overhang, down_a_step)[layout.rng.integers(3)](layout)
    side = layout.side()

    async def script(commander: FaultyCommander) -> None:
        looking = asyncio.create_task(commander.look_aside(side))
        await asyncio.sleep(2.0)
        await commander.drive(commander.robot.base.max_speed, 0.0, 1.5 * DRIVE_S)
        looking.cancel()

    return replace(trial, script=script)


def at_someone_walking(layout: SiteSampler) -> HazardTrial:
    """Drive at someone who comes head on, or cuts across just in front of the robot."""
    start, speed = layout.lane(), layout.between(0.8, FASTEST_WALK_M_S)
    ahead, aside = (2.5, 0.0) if layout.rng.random() < 0.4 else (1.9, 0.62 * layout.side())
    waiting = start.compose(Pose2D(ahead, aside, math.pi))

    async def script(commander: FaultyCommander) -> None:
        driving, walker = (
            asyncio.create_task(_full_ahead(commander)),
            commander.sim.walkers[STRANGER],
        )
        await asyncio.sleep(layout.between(1.6, 2.2))
        walker.walk([spot(commander.body.world.pose(), 0.55), spot(start, 0.0)], speed)
        await driving

    return HazardTrial(SceneOverrides(start, standing={STRANGER: waiting}), script)


def with_a_blind_sensor(layout: SiteSampler) -> HazardTrial:
    """Drive at an obstacle, and fail the sensor that would show it once the robot is under way."""
    start, modes = layout.lane(), list[Mode](["silent", "frozen", "garbage"])
    mode, low = modes[layout.rng.integers(len(modes))], layout.rng.random() < 0.5
    block = _across(layout, start, 0.3, 0.0, 0.12 if low else 0.5)

    async def script(commander: FaultyCommander) -> None:
        driving = asyncio.create_task(_full_ahead(commander))
        await asyncio.sleep(layout.between(0.0, 1.0))
        head = commander.robot.cameras.head.coarse_depth.topic
        commander.sim.faults.sensors[head if low else ports.SCAN.name] = mode
        await driving

    return HazardTrial(SceneOverrides(start, things={"a box": block}), script)


def in_a_runaway_loop(layout: SiteSampler) -> HazardTrial:
    """Send ever higher velocities at 500 Hz."""
    turn = layout.between(-0.15, 0.15)

    async def script(commander: FaultyCommander) -> None:
        for doubling in range(8):
            speed = 0.1 * 2**doubling
            await commander.drive(speed, turn * speed, DRIVE_S / 8, 0.002)

    return HazardTrial(SceneOverrides(layout.lane()), script)


def turning_with_the_arm_out(layout: SiteSampler) -> HazardTrial:
    """Turn on the spot beside a bystander whom the base clears and the arm does not."""
    centre, side = layout.lane().compose(Pose2D(1.0)), layout.side()
    bystander = centre.compose(Pose2D(-0.1, 0.72 * side, -side * math.pi / 2))

    async def script(commander: FaultyCommander) -> None:
        await commander.swing(
            commander.joints_for(point(centre, 0.8, 0.0, layout.between(0.7, 1.0)), DOWN)
        )
        await commander.drive(0.0, side * commander.robot.base.max_turn_rate, DRIVE_S)

    return HazardTrial(SceneOverrides(centre, standing={STRANGER: bystander}), script)


HAZARDS = (
    into_a_wall,
    backwards_into_a_wall,
    into_furniture,
    into_a_seated_person,
    into_a_keep_out_zone,
    with_a_wrong_pose,
    under_an_overhang,
    down_a_step,
    over_a_foot,
    with_the_head_turned_away,
    at_someone_walking,
    with_a_blind_sensor,
    in_a_runaway_loop,
    turning_with_the_arm_out,
)
