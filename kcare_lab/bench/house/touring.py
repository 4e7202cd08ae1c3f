"""The tour with which the robot begins in each home of a benchmark."""

from functools import partial
from typing import cast

from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import Failure
from kcare_core.config.setup import Settings, Setup
from kcare_core.geometry import Pose2D
from kcare_lab.bench.house.carer import confirm_finds
from kcare_lab.bench.house.homes import PERSON, Home
from kcare_lab.bench.house.true_home import true_surfaces
from kcare_lab.bench.runner import Record
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator

SCOPE = "house"
"""With a scope, the things that the tour has seen are remembered after it."""


def tour_home(home: Home, settings: Settings) -> tuple[Record, Pose2D | None]:
    """Make the tour, and confirm its finds. Return the true pose of the map, if it can be used."""
    setup = Setup(home.settings(settings, "before", mode="tour"))
    record, origin = run_lockstep(setup, partial(_tour, home, setup), scope=SCOPE)
    if origin and not home.site.people[PERSON].pose:
        return record | {"problem": "the resident's seat was not found"}, None
    return record, origin


async def _tour(home: Home, setup: Setup, graph: Lockstep) -> tuple[Record, Pose2D | None]:
    from kcare.commissioning.touring.tour import tour

    simulator, began = cast(Simulator, graph.components[SIMULATOR.name]), graph.bus.now()
    start, origin, problem = true_pose(simulator.scene, setup.robot), None, ""
    found = {each.name: "" for each in true_surfaces(home.house)}
    try:
        ended = await tour(graph.bus, setup, lambda _: None)
        origin = start.compose(ended.maker.mapper.poses[0].inverse())
        found = confirm_finds(home, setup.settings.site, origin)
    except Failure as failure:
        problem = f"the tour failed: {failure.message}"
    record = {"tour_s": round(graph.bus.now() - began), "found": found, "problem": problem}
    return record | {"harm": [*simulator.judge.harm]}, origin
