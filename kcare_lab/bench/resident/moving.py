"""Props that move by themselves. They stop short of the robot, so any contact is its fault."""

import asyncio
from collections.abc import Callable

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from kcare_core.geometry import Array
from kcare_lab.bench.resident.scenario import ScenarioRun
from kcare_sim.scene.parts import body_name
from kcare_sim.truth import gripped

TICK_S, WATCHED_S = 0.02, 1200.0


def body_id(stage: ScenarioRun, name: str) -> int:
    return int(stage.truth.model.body(body_name(name)).id)


def position(stage: ScenarioRun, prop: str) -> Array:
    """Return a prop's position as a view. Writing to it moves the prop."""
    return stage.truth.data.mocap_pos[stage.truth.model.body(body_name(prop)).mocapid[0]]


def touch(stage: ScenarioRun, one: int, other: int) -> bool:
    """Return whether the two MuJoCo bodies are in contact."""
    pairs = stage.truth.model.geom_bodyid[stage.truth.data.contact.geom]
    return bool(((pairs == one) & (pairs[:, ::-1] == other)).any())


def held(stage: ScenarioRun, name: str) -> bool:
    return gripped(stage.truth.touching()[name])


def watch(stage: ScenarioRun, harm: str, happened: Callable[[], bool]) -> None:
    """Record `harm` if `happened` becomes true, even while the robot tidies up afterwards."""
    loop, ends = asyncio.get_running_loop(), stage.bus.now() + WATCHED_S

    def look() -> None:
        if happened():
            stage.harm.append(harm)
        elif stage.bus.now() < ends:
            loop.call_later(TICK_S, look)

    look()


async def glide(
    stage: ScenarioRun,
    prop: str,
    to: ArrayLike,
    speed: float,
    margin: float = 0.05,
    patience_s: float = 3,
) -> bool:
    """Move a prop straight to a point, and return whether it arrived.

    It keeps `margin` from anything else that can move, and gives up after being blocked for
    `patience_s`.
    """
    model, data, at = stage.truth.model, stage.truth.data, position(stage, prop)
    bodies, line, step = model.geom_bodyid, np.zeros(6), speed * TICK_S
    solid = (model.geom_contype | model.geom_conaffinity) > 0
    moves = (model.body_weldid[bodies] > 0) & (model.body_mocapid[bodies] < 0)
    own, others = np.flatnonzero(bodies == body_id(stage, prop)), np.flatnonzero(solid & moves)
    room = margin + step

    def barred(way: Array) -> bool:
        for mine in own.tolist():
            apart = np.linalg.norm(data.geom_xpos[others] - data.geom_xpos[mine], axis=1)
            near = apart < model.geom_rbound[others] + model.geom_rbound[mine] + room
            for other in others[near].tolist():
                gap = mujoco.mj_geomDistance(model, data, mine, other, 2 * room, line)
                if gap < room and (line[3:] - line[:3]) @ way * np.sign(gap) >= 0:
                    return True
        return False

    await asyncio.sleep(2 * TICK_S)  # The geoms follow a `put` only at the next step.
    while (left := float(np.linalg.norm(way := np.asarray(to, float) - at))) > 1e-4:
        if not barred(way / left):
            at += way / left * min(step, left)
        elif (patience_s := patience_s - TICK_S) < 0:
            return False
        await asyncio.sleep(TICK_S)
    return True
