"""Building the whole scene. The same world, site, robot and seed always give the same one."""

import math
from dataclasses import dataclass, replace

import mujoco
import numpy as np

from kcare_core.codes import ConfigError
from kcare_core.config.setup import Setup
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.home.floor import Floor
from kcare_core.home.hazards import table_beside
from kcare_core.home.seating import seat_under, seated
from kcare_core.home.walls import walls
from kcare_core.model.urdf import robot_spec
from kcare_sim.scene.figure import SHIRT, add_figure
from kcare_sim.scene.furniture import add_furniture
from kcare_sim.scene.house import add_house
from kcare_sim.scene.lighting import add_ceiling, add_lights, add_textures
from kcare_sim.scene.overrides import SceneOverrides, add_board, add_overrides
from kcare_sim.scene.parts import WALL, add_body, add_shape, body_name
from kcare_sim.scene.props import add_prop
from kcare_sim.scene.ray_casting import Skin
from kcare_sim.scene.robot import add_robot_dynamics
from kcare_sim.scene.solids import solid_blocks
from kcare_sim.scene.things import Placed, add_things
from kcare_sim.world.file import World, load_world

TIMESTEP_S = 0.002
FURNITURE_OFFSET_M = (0.01, 0.02)
"""How far furniture stands from where the site says."""
START_SPREAD_M = 0.35
TURNING_ROOM_M = 0.15
MAX_WALL_BODIES = 200
WALL_COLOR = "#e9e6df"


@dataclass(frozen=True)
class Scene:
    """A compiled MuJoCo scene, with what it was built from."""

    setup: Setup
    """The home and the robot as they really are."""
    world: World
    model: mujoco.MjModel
    data: mujoco.MjData
    boxes: dict[str, Box]
    """Where the furniture and the people really are."""
    overrides: SceneOverrides
    prints: dict[int, Array]
    """The grey picture on the front of each geom that has one."""
    things: dict[str, Placed]
    skins: dict[int, Skin]
    """The texture of each mesh geom that has one, for a camera that casts rays."""


def build_scene(setup: Setup, overrides: SceneOverrides | None = None) -> Scene:
    """Build the scene of a setup, with the arm stowed.

    Raises ConfigError if a file is unusable, or there is no room for a thing or the robot.
    """
    setup, world = (setup, overrides.world) if overrides and overrides.world else load_world(setup)
    site, robot = setup.site, setup.robot
    overrides = overrides or SceneOverrides(world.start, board=world.board, exact=bool(world.site))
    rng = np.random.default_rng([setup.settings.seed, 0])
    spec = robot_spec(robot)
    _set_physics(spec)
    add_robot_dynamics(spec, robot, overrides.start or _start(setup, rng))
    add_overrides(spec, overrides)
    for prop, pose in world.on_floor.items():
        add_prop(spec, prop, pose)
    add_lights(spec, world)
    built = add_house(spec, world) if world.house else walls(site, setup.grid)
    if world.ceiling:
        add_ceiling(spec, world.ceiling, built)
    if not world.house:
        _add_walls(spec, built)
    beside = {table: person for person in site.people if (table := table_beside(site, person))}
    apart = (n for n in (*site.places, *site.furniture, *site.sitters) if n not in beside)
    shifts = {name: Pose2D() if overrides.exact else _shift(rng) for name in apart}
    shifts |= {table: shifts[person] for table, person in beside.items()}  # They keep it by them.
    shifts |= {name: shifts[p.rests_on] for name, p in site.places.items() if p.rests_on}
    for name in filter(lambda name: site.kind(name) == "switch", site.places):
        along = site.box(name).pose.matrix()[:2, 1]  # It stays on its wall.
        shifts[name] = Pose2D(*along * (along @ shifts[name][:2]))
    exact = {name: site.exact_box(name) for name in shifts}
    boxes = {n: replace(box, pose=shifts[n].compose(box.pose)) for n, box in exact.items()}
    taken = {seat_under(site, person) for person in site.sitters}
    for name, piece in () if world.house else {**site.places, **site.furniture}.items():
        add_furniture(spec, name, piece, boxes[name], name in taken)
    for name in site.sitters:
        sitter = replace(seated(site, name), seat=shifts[name].compose(site.seat(name)))
        add_figure(spec, name, sitter, site.people[name].clothes or SHIRT, overrides.lean)
    add_textures(spec, site, world)
    blocks = built if world.house else solid_blocks(spec, site)
    things = add_things(spec, site, world, boxes, blocks, rng)
    sheets = [add_board(spec, overrides.board)] if overrides.board else []
    try:
        model = spec.compile()
    except ValueError as error:
        raise ConfigError(f"{site.path}: it cannot be simulated: {error}") from error
    data = mujoco.MjData(model)
    for name, value in zip(robot.arm.joints, robot.arm.poses.stow, strict=True):
        data.joint(name).qpos = value
    mujoco.mj_forward(model, data)
    prints = {sheet.id: printed for sheet, printed in sheets}
    skins = {
        int(model.body(body_name(name)).geomadr[0]): Skin(placed.mesh)
        for name, placed in things.items()
        if placed.mesh and placed.mesh.texture is not None
    }
    return Scene(setup, world, model, data, boxes, overrides, prints, things, skins)


def _set_physics(spec: mujoco.MjSpec) -> None:
    option = spec.option
    option.timestep = TIMESTEP_S
    option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    # With the default cone, a gripped cup creeps out of the fingers in a quarter of a minute.
    option.cone, option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 100
    option.noslip_iterations = 2  # Else a light load still does, from well within that cone.
    option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP


def _add_walls(spec: mujoco.MjSpec, built: list[Box]) -> None:
    """Add the walls in groups, since MuJoCo needs memory for every pair of bodies."""
    size = len(built) // MAX_WALL_BODIES + 1
    for index in range(0, len(built), size):
        first = built[index]
        body = add_body(spec, f"wall/{index}", first.pose, first.top / 2)
        for wall in built[index : index + size]:
            x, y, _ = wall.seen_from(first.pose).pose
            add_shape(body, 2 * wall.half_size, (x, y, 0), WALL_COLOR, group=WALL)


def _shift(rng: np.random.Generator) -> Pose2D:
    distance, direction = rng.uniform(*FURNITURE_OFFSET_M), rng.uniform(0, math.tau)
    return Pose2D(distance * math.cos(direction), distance * math.sin(direction))


def _start(setup: Setup, rng: np.random.Generator) -> Pose2D:
    floor = Floor(setup)
    roomy = floor.roomy(setup.robot.base.radius + TURNING_ROOM_M)
    if not len(roomy):
        raise ConfigError(f"{setup.site.path}: map: there is no room for the robot to turn")
    near = setup.site.start or Pose2D(*floor.roomiest)
    wish = np.array(near[:2]) + rng.uniform(-START_SPREAD_M, START_SPREAD_M, 2)
    x, y = roomy[np.linalg.norm(roomy - wish, axis=1).argmin()]
    return Pose2D(x, y, near.yaw + rng.uniform(-1, 1))
