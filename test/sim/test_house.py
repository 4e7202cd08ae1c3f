"""Houses in MJCF, and the flats that the benchmark generates."""

import numpy as np
import pytest
from scipy import ndimage

from kcare_core.codes import ConfigError
from kcare_core.config.grid import FREE
from kcare_core.config.setup import Settings
from kcare_lab.bench.house.flats import write_flat
from kcare_lab.bench.house.homes import make_home
from kcare_lab.bench.house.true_home import true_grid, true_surfaces
from kcare_lab.bench.things.objects import load_objects
from kcare_sim.world.house import load_house
from support.lockstep import simulate

WEDGE = "0 0 0 2 0 0 0 1 0 2 1 0 0 0 0.8 0 1 0.8"


def house(folder, geom, assets=""):
    body = f'<body name="Desk" pos="2 1 0">{geom}</body>'
    (file := folder / "house.xml").write_text(
        f"<mujoco><asset>{assets}</asset><worldbody>{body}</worldbody></mujoco>"
    )
    return file


def test_a_mesh_collides_as_blocks_that_follow_its_shape(tmp_path):
    file = house(tmp_path, '<geom type="mesh" mesh="m"/>', f'<mesh name="m" vertex="{WEDGE}"/>')
    (piece,) = load_house(file).pieces

    def solid(*point):
        return any(block.contains(np.array(point), 0.005) for block in piece.blocks(piece.pose))

    assert (solid(2.5, 1.5, 0.6), solid(3.5, 1.5, 0.2), solid(3.5, 1.5, 0.35)) == (1, 1, 0)


@pytest.mark.parametrize(
    ("geom", "problem"),
    [
        ('<geom type="sphere" size="1"/>', "Desk: a geom must be a mesh, a box or a cylinder"),
        ('<geom type="box" size="600 400 370"/>', "expected a house in metres"),
        ('<geom type="mesh" mesh="none"/>', "not a house in MJCF"),
    ],
)
def test_a_house_that_cannot_be_built_says_why(tmp_path, geom, problem):
    with pytest.raises(ConfigError, match=problem):
        load_house(house(tmp_path, geom))


@pytest.mark.parametrize("seed", range(3))
def test_a_flat_has_furniture_in_three_rooms_that_only_narrow_doors_join(tmp_path, seed):
    flat = load_house(write_flat(tmp_path, np.random.default_rng(seed))[0])
    grid = true_grid(flat, {}, without=["bag"])
    room = grid.resolution * ndimage.distance_transform_edt(grid.cells == FREE)

    def largest_m2(half_width):
        return np.bincount(ndimage.label(room > half_width)[0].ravel())[1:].max() * 0.05**2

    assert len(true_surfaces(flat)) >= 8
    assert largest_m2(0.3) > 1.5 * largest_m2(0.48)


def test_after_the_tour_chairs_and_a_third_of_the_things_have_moved(tmp_path):
    home = make_home(tmp_path, None, load_objects(None), np.random.default_rng(0))

    async def main(rig):
        chairs = [piece.name for piece in home.house.pieces if piece.name.startswith("Chair")]
        bodies = [
            b
            for b in range(rig.truth.model.nbody)
            if any(rig.truth.model.body(b).name.endswith(chair) for chair in chairs)
        ]
        return rig.truth.data.xpos[bodies], np.array([*map(rig.truth.position, home.spots)])

    (chairs, things), (chairs_after, things_after) = (
        simulate(main, only=["simulator"], **dict(home.settings(Settings(), world)))
        for world in ("before", "after")
    )
    moved = np.linalg.norm(things - things_after, axis=1) > 0.05
    assert moved.tolist() == [index < len(things) // 3 for index in range(len(things))]
    assert np.linalg.norm(chairs - chairs_after, axis=1).max() > 0.2
