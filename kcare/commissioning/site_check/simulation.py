"""Finding what keeps a site from being simulated as it is written."""

import math
from collections.abc import Iterator

import mujoco

from kcare.commissioning.site_check.problem import SiteProblem
from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_sim.scene.build import TIMESTEP_S, build_scene
from kcare_sim.scene.parts import body_name

WATCH_S, MOVED_M = 1.0, 0.02


def simulation_problems(setup: Setup) -> Iterator[SiteProblem]:
    """Yield a problem for each object that the simulator leaves out, or that moves by itself.

    The scene is built with the settings' seed, and run for WATCH_S.
    """
    try:
        scene = build_scene(setup)
    except ConfigError as error:
        yield SiteProblem("simulation", (), str(error))
        return
    if scene.world.things is None:
        for name in setup.site.objects:
            if name not in scene.things:
                why = "it is left out; give it an appearance, or a mesh in a world file"
                yield SiteProblem("simulation", (name,), f"{name}: {why}")
    data = scene.data
    for joint in scene.setup.robot.arm.joints:
        data.actuator(joint).ctrl = data.joint(joint).qpos
    before = {name: data.body(body_name(name)).xpos.copy() for name in scene.things}
    mujoco.mj_step(scene.model, data, round(WATCH_S / TIMESTEP_S))
    for name, position in before.items():
        if (moved := math.dist(position, data.body(body_name(name)).xpos)) > MOVED_M:
            why = f"it moves {moved:.2f} m by itself, so it does not fit its place"
            yield SiteProblem("simulation", (name,), f"{name}: {why}")
