"""The true world at each time of a day: where the resident is, who visits, and what lies about."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from kcare_core.config.grid import load_grid
from kcare_core.config.site import load_site
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home.seating import CUSHION_M
from kcare_lab.bench.house import open_floor
from kcare_lab.bench.house.homes import CLOTHES, PERSON, STANDING_M, Home
from kcare_lab.bench.house.open_floor import BLOCKED_M2, TRIES, clearances, seat_box, walkable_in
from kcare_lab.bench.house.true_home import called, kind_of
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.world.figures import Figure
from kcare_skills.mapping.viewpoints import distances

Posture = Literal["bed", "armchair", "wheelchair", "walking", "asleep", "fallen"]
VISITOR, WALKER, RESTING = "the visitor", "the walker", "the resident"
NIGHTGOWN, CARDIGAN = "#d9a7b8", "#39508f"
"""She wears the clothes of the tour only in her armchair."""
LYING_ABOUT = {"laundry": (1.1, 0.7), "jumper": (0.75, 0.7), "dog": (1.05, 0.7), "cat": (0.4, 0.15)}
"""The props of which two are on the floor at any time, with their length and width."""
SLID_DOWN = np.mgrid[-0.55:0.6:12j, -0.3:0.3:5j, 0.1:0.3:2j].reshape(3, -1).T
"""Points that stand for the prop of that name."""
HIPS_M, BEDSIDE_M, LYING_M = -0.55, 0.38, 0.5
"""In bed her hips are HIPS_M along it and BEDSIDE_M from its edge. Nobody lies over LYING_M."""
ROBOT_M, OUTSIDE_M, CANDIDATES, SAMPLES = 0.9, 0.3, 8, 150


@dataclass(frozen=True)
class DayScene:
    """One time of the day. Its world file is named `now`."""

    overrides: SceneOverrides
    seat: Pose2D | None = None
    """Where she sits, if she does."""
    puts: dict[str, tuple[Pose2D, float]] = field(default_factory=dict)
    """The pose and the height of each prop and figure."""
    fallen: Array | None = None
    """Points (n, 3) on her body, if she is on the floor."""


class Scenes:
    """Draws the scenes of one home."""

    def __init__(self, home: Home, figures: Sequence[Figure], rng: np.random.Generator) -> None:
        self._home, self._figures, self._rng = home, figures, rng
        self._world = json.loads((home.folder / "after.yaml").read_bytes())
        self._true = json.loads((home.folder / self._world["site"]).read_bytes())
        site = load_site(str(home.folder / self._world["site"]))
        self.grid, self._places = load_grid(site.map_path), [*map(site.box, site.places)]
        moved, pieces = self._world["moved"], home.house.pieces
        self._blocks = [
            block
            for piece in pieces
            for block in piece.blocks(Pose2D(*moved.get(piece.name, piece.pose)))
        ]
        bed = next(each for each in pieces if called(each) == "bed" and kind_of(each) == "seat")
        tops = (each.top for each in bed.blocks(bed.pose) if each.depth > 1)
        self._bed = replace(bed.bounds.seen_from(bed.pose.inverse()), top=max(tops))

    def draw(self, posture: Posture, near: Array | None = None) -> DayScene:
        """Write the world of a scene, and return the rest. A fall is among the points `near`."""
        home, rng = self._home, self._rng
        scene = self._arranged(posture)
        taken = [seat_box(each) for each in (home.seat, scene.seat) if each]
        room = clearances(self.grid, *taken)
        free = self.grid.centres(walkable_in(room) & (room > min(room.max() - 0.1, 0.6)))
        if near is not None and len(outside := free[distances(free, near, 1.0) > OUTSIDE_M]):
            free = outside
        start = Pose2D.at(rng.choice(free), rng.uniform(-math.pi, math.pi))
        kept = [Box(start, ROBOT_M, ROBOT_M, 0, 0)]
        if posture == "fallen":
            assert near is not None
            scene = self._with_fall(scene, near, [*taken, *kept])
        if scene.fallen is not None:
            kept += [Box(Pose2D(x, y), 0.3, 0.3, 0, 0) for x, y, _ in scene.fallen[::10]]
        served = [each.compose(Pose2D(1.0)) for each in (home.seat, scene.seat) if each]
        kept += [Box(each, 1.6, 1.6, 0, 0) for each in served] + [self._bed.grown(0.9)]
        kept += [box.grown(2 * STANDING_M) for box in self._places if rng.random() < 0.5]
        about = dict(self._lying_about(taken, kept))
        props = (*scene.overrides.props, *about)
        overrides = replace(scene.overrides, start=start, exact=True, props=props)
        self._write(posture, scene.seat)
        return replace(scene, overrides=overrides, puts=scene.puts | about)

    def _arranged(self, posture: Posture) -> DayScene:
        own = self._home.seat
        if posture == "armchair":
            return DayScene(SceneOverrides(), own)
        armchair = {
            "armchair": Box(own.compose(Pose2D(0.04)), 0.48, 0.52, 0, CUSHION_M),
            "backrest": Box(own.compose(Pose2D(-0.235)), 0.07, 0.52, 0, 0.98),
        }
        empty = SceneOverrides(things=armchair)
        if posture == "bed":
            return DayScene(empty, self._in_bed())
        if posture == "wheelchair":
            grid, figure = self.grid, self._figure("seated")
            seat = open_floor.choose_seat(grid, [seat_box(own), *self._places], self._rng, 0.7)
            puts = {"wheelchair": (seat, 0.0), VISITOR: (own.compose(Pose2D(0.2)), 0.0)}
            overrides = replace(empty, props=("wheelchair",), figures={VISITOR: figure})
            return DayScene(overrides, seat, puts)
        if posture == "asleep":
            figure = min(self._lying(self._figure("standing")), key=lambda f: f.piece.bounds.top)
            puts = {RESTING: (self._bed.pose, self._bed.top)}
            return DayScene(replace(empty, figures={RESTING: figure}), None, puts)
        walkers = {WALKER: own.compose(Pose2D(0.7))} if posture == "walking" else {}
        return DayScene(replace(empty, standing=walkers))

    def _in_bed(self) -> Pose2D:
        """Return her seat at the side of the bed that has more room."""
        bed, room = self._bed, clearances(self.grid)
        beside = {s: bed.pose.compose(Pose2D(0.1, s * (bed.width / 2 + 0.45))) for s in (1, -1)}
        side = max(beside, key=lambda s: open_floor.value_at(self.grid, room, beside[s]))
        return bed.pose.compose(Pose2D(HIPS_M, side * (bed.width / 2 - BEDSIDE_M)))

    def _figure(self, posture: str) -> Figure:
        figures = [each for each in self._figures if each.posture == posture]
        return figures[self._rng.integers(len(figures))]

    def _lying(self, figure: Figure) -> list[Figure]:
        laid = [figure.laid_down(quarters) for quarters in range(4)]
        lowest = min(each.piece.bounds.top for each in laid)
        return [each for each in laid if each.piece.bounds.top <= max(LYING_M, lowest)]

    def _with_fall(self, scene: DayScene, near: Array, taken: list[Box]) -> DayScene:
        """Put her on the floor: stretched out, curled up or sitting. Half are by furniture."""
        rng, way = self._rng, str(self._rng.choice(["standing", "standing", "seated", "sitting"]))
        name, overrides, points = (
            "slid down",
            replace(scene.overrides, props=("slid down",)),
            SLID_DOWN,
        )
        if way != "sitting":
            figure = (laid := self._lying(self._figure(way)))[rng.integers(len(laid))]
            name, points = RESTING, rng.choice(figure.points, SAMPLES)
            overrides = replace(scene.overrides, figures={name: figure})
        high = np.vstack([points, np.add(points[:12], (0, 0, 0.6))]) if way == "sitting" else points
        found, room = list[tuple[float, Pose2D]](), clearances(self.grid)
        for spot in rng.choice(near, 5 * TRIES):
            body = apply((pose := Pose2D.at(spot, rng.uniform(0, math.tau))).matrix(), high)
            if not (
                any((box.footprint_distance(body) < 0.05).any() for box in taken)
                or any(box.contains(body, 0.04).any() for box in self._blocks if box.top > 0.03)
            ):
                found.append((open_floor.value_at(self.grid, room, pose), pose))
            if len(found) == CANDIDATES:
                break
        if not found:
            return self._with_fall(scene, self.grid.centres(room > 0.2), taken)
        pose = (min(found) if rng.random() < 0.5 else found[0])[1]
        return DayScene(overrides, None, {name: (pose, 0.0)}, apply(pose.matrix(), points))

    def _lying_about(
        self, taken: list[Box], kept: list[Box]
    ) -> Iterator[tuple[str, tuple[Pose2D, float]]]:
        """Yield a heap of laundry and a pet, where there is room for them and they bar no way."""
        grid, rng = self.grid, self._rng
        for name in map(str, (rng.choice(["laundry", "jumper"]), rng.choice(["dog", "cat"]))):
            walkable, free = walkable_in(clearances(grid, *taken)), clearances(grid, *taken, *kept)
            spots = grid.centres(free > min(LYING_ABOUT[name]) / 2)
            for spot in rng.permutation(spots)[:TRIES]:
                box = Box(Pose2D.at(spot, rng.uniform(0, math.tau)), *LYING_ABOUT[name], 0, 0)
                window, centres = grid.around(box, 0)
                if (free[window][box.footprint_distance(centres) < 0] > 0).all() and not (
                    open_floor.blocks_way(grid, walkable, clearances(grid, *taken, box), BLOCKED_M2)
                ):
                    taken = [*taken, box]
                    yield name, (box.pose, 0.0)
                    break

    def _write(self, posture: Posture, seat: Pose2D | None) -> None:
        clothes = {"bed": NIGHTGOWN, "wheelchair": CARDIGAN}.get(posture, CLOTHES)
        bed = self._bed
        true: dict[str, Any] = self._true | {
            "people": {PERSON: {"pose": [*seat], "clothes": clothes}} if seat else {},
            "furniture": {"bed": {"pose": [*bed.pose], "size": [bed.depth, bed.width, bed.top]}},
        }
        (self._home.folder / "true-now.yaml").write_text(json.dumps(true), "utf-8")
        world = self._world | {"site": "true-now.yaml"}
        (self._home.folder / "now.yaml").write_text(json.dumps(world), "utf-8")
