"""The lights of a world, its ceiling, and the textures of its furniture."""

import mujoco
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.site import Site, rgb
from kcare_core.geometry import Box, Pose2D
from kcare_core.text.names import choices, fold
from kcare_sim.scene.parts import CEILING, add_body, add_material, add_shape, body_name
from kcare_sim.world.catalogue import wood
from kcare_sim.world.file import World
from kcare_sim.world.scans import load_texture

FROM_VIEWER = 0.17
"""The brightness of the headlight, which stands for light that bounces from behind the camera."""
GLOSS = 0.8
CEILING_COLOR, CEILING_M = "#f2f0ea", 0.05


def add_lights(spec: mujoco.MjSpec, world: World) -> None:
    for index, light in enumerate(world.lights):
        towards = np.array(light.direction) / np.linalg.norm(light.direction)
        color = light.brightness * np.array(rgb(light.color))
        spec.worldbody.add_light(
            type=mujoco.mjtLightType.mjLIGHT_DIRECTIONAL,
            pos=10 * towards,
            dir=-towards,
            diffuse=color,
            specular=GLOSS * color,
            castshadow=not index,
        )
    headlight = spec.visual.headlight
    headlight.ambient, headlight.diffuse = [world.ambient] * 3, [FROM_VIEWER] * 3
    headlight.specular = [0] * 3


def add_ceiling(spec: mujoco.MjSpec, height: float, walls: list[Box]) -> None:
    """Add a ceiling over all that the walls enclose."""
    if walls:
        reach = max(np.hypot(*wall.half_size[:2]) for wall in walls)
        middles = np.array([wall.pose[:2] for wall in walls])
        low, high = middles.min(axis=0) - reach, middles.max(axis=0) + reach
        body = add_body(spec, "the ceiling", Pose2D(*(low + high) / 2), height + CEILING_M / 2)
        add_shape(body, (*(high - low), CEILING_M), (0, 0, 0), CEILING_COLOR, group=CEILING)


def add_textures(spec: mujoco.MjSpec, site: Site, world: World) -> None:
    """Texture the floor and the furniture. Raises ConfigError for a bad name or image."""
    bodies = {"floor": spec.worldbody}
    for name in () if world.house else (*site.places, *site.furniture):
        bodies[fold(name)] = spec.body(body_name(name))
    for name, source in world.textures.items():
        field = f"{world.path}: textures.{name}"
        if fold(name) not in bodies:
            raise ConfigError(f"{field}: unknown; valid choices: {choices(bodies)}")
        try:
            tinted = fold(source) == "wood"
            picture = wood() if tinted else load_texture(world.path.parent / source)
        except ConfigError as error:
            raise ConfigError(f"{field}: {error}") from error
        material = add_material(spec, f"texture/{name}", picture, tiled=True)
        for geom in bodies[fold(name)].geoms:
            geom.material, geom.rgba = material, geom.rgba if tinted else (1, 1, 1, 1)
