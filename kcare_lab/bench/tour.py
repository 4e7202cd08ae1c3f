"""`kcare bench tour`: a tour of a generated flat, and then fetches with no place given."""

import asyncio
import itertools
import math
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from kcare.commissioning.teaching.lessons import Lesson
from kcare.wiring.graph import SIMULATOR
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core import extras
from kcare_core.codes import Failure
from kcare_core.comms import ports
from kcare_core.comms.bus import next_on
from kcare_core.comms.signals import PoseEstimate
from kcare_core.config.setup import Setup
from kcare_core.config.site import Site, load_site
from kcare_core.geometry import Pose2D
from kcare_core.tasks import until
from kcare_lab.bench.household import HouseholdTask, outcomes, run_and_judge
from kcare_lab.bench.new_home.homes import Home, make_home
from kcare_lab.bench.new_home.teacher import BEFORE_PERSON_M, Teacher
from kcare_lab.bench.runner import Record, Suite
from kcare_sim.hardware.sensors import true_pose
from kcare_sim.simulator import Simulator

THINGS = {"mug": 0.3, "apple": 0.17, "banana": 0.12, "orange": 0.16}
"""Meshes of the bundled catalogue, and their masses."""
FETCHES, ODOMETRY_ERROR, FINDING_S = 2, 0.02, 10.0
FOUND_M, FOUND_HEIGHT_M = 0.1, 0.02
"""A surface is found if its middle and its sides are right to FOUND_M, and its height too."""


class TourSuite(Suite):
    """Runs one flat in each episode. The furniture is moved by 0.1 m after the tour."""

    episodes = 5

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        extras.require("mapping", "this benchmark")

    def episode(self, index: int) -> Record:
        settings = self.seeded(index)
        with tempfile.TemporaryDirectory() as folder:
            home = make_home(Path(folder), Setup(settings).robot, [settings.seed])
            true, names = load_site(str(home.file("as taught"))), _furnish(home, settings.seed)
            setup = Setup(home.settings(settings, "before", mode="tour"))
            record, origin = run_lockstep(setup, partial(_tour, setup, true))
            if origin:
                setup = Setup(home.settings(settings, "before", localization="bundled"))
                record["problem"] += run_lockstep(setup, partial(_teach_seat, setup, true))
                setup = Setup(home.settings(settings, "after", localization="bundled"))
                record["fetches"] = [
                    run_lockstep(setup, partial(_fetch, setup, origin, name))
                    for name in names[: FETCHES * (not record["problem"])]
                ]
        problems = record["problem"], *record["harm"], *(f["problem"] for f in record["fetches"])
        return record | {"problem": " | ".join(filter(None, problems))}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        fetches = [each for record in records for each in record["fetches"]]
        found = [each for record in records for each in record["found"]]
        errors = np.concatenate([[0.0], *(each["errors_m"] for each in fetches)])
        metrics: dict[str, float] = {"homes": len(records)}
        metrics |= outcomes(fetches) if fetches else {"harm_runs": 0}
        metrics["harm_runs"] += sum(bool(record["harm"]) for record in records)
        return metrics | {
            "episodes": FETCHES * len(records),
            "tour_s": max(record["tour_s"] for record in records),
            "surfaces_found_share": round(float(np.mean([name != "" for _, name in found])), 2),
            "names_right_share": round(float(np.mean([true == name for true, name in found])), 2),
            "pose_error_p95_m": round(float(np.quantile(errors, 0.95)), 3),
        }


def _furnish(home: Home, seed: int) -> list[str]:
    """Put things on the surfaces, empty the robot's site, and return the things in some order."""
    rng, places = np.random.default_rng(seed), list(load_site(str(home.file("as taught"))).places)
    at = np.resize(rng.permutation(places), len(THINGS)).tolist()
    things = {
        n: {"mesh": n, "mass": kg, "at": on} for (n, kg), on in zip(THINGS.items(), at, strict=True)
    }
    for world, site in (("before", "as taught"), ("after", "as moved")):
        home.save(
            world,
            {"site": home.file(site).name, "things": things, "odometry_error": ODOMETRY_ERROR},
        )
    home.save("site", {"version": 1})
    return list(rng.permutation([*THINGS]).tolist())


def _simulator(graph: Lockstep) -> Simulator:
    simulator = graph.components[SIMULATOR.name]
    assert isinstance(simulator, Simulator)
    return simulator


async def _tour(setup: Setup, true: Site, graph: Lockstep) -> tuple[Record, Pose2D | None]:
    """Make the tour, and confirm each find that is a true surface. Return the map's true origin."""
    from kcare.commissioning.touring.finds import confirm
    from kcare.commissioning.touring.tour import tour

    simulator, began, origin = _simulator(graph), graph.bus.now(), None
    start, found, problem = (
        true_pose(simulator.scene, setup.robot),
        dict.fromkeys(true.places, ""),
        "",
    )
    try:
        ended = await tour(graph.bus, setup, lambda _: None)
        origin = start.compose(ended.maker.mapper.poses[0].inverse())
        for name, find in itertools.product(true.places, ended.finds):
            box, seen = true.box(name), find.top.box.seen_from(origin.inverse())
            sides = np.sort([box.half_size[:2], seen.half_size[:2]])
            off_m = max(box.pose.distance(seen.pose), 2 * np.ptp(sides, axis=0).max())
            if off_m < FOUND_M and math.isclose(box.top, seen.top, abs_tol=FOUND_HEIGHT_M):
                found[name] = find.name
                confirm(load_site(setup.settings.site), find, name)
    except Failure as failure:
        problem = f"the tour failed: {failure.message}"
    record = {"tour_s": round(graph.bus.now() - began), "found": [*found.items()], "fetches": []}
    return record | {"harm": list(simulator.judge.harm), "problem": problem}, origin


async def _teach_seat(setup: Setup, true: Site, graph: Lockstep) -> str:
    """Drive to the resident by teleop and teach her seat. Return what went wrong, if anything."""
    teacher = Teacher(graph.bus, setup, _simulator(graph))
    try:
        await next_on(graph.bus, ports.POSE, FINDING_S)
        await teacher.drive_to(true.seat("user").compose(Pose2D(BEFORE_PERSON_M, 0, math.pi)))
        await teacher.teach(Lesson(kind="person", name="user"))
    except Failure as failure:
        return f"the seat was not taught: {failure.message}"
    return ""


async def _fetch(setup: Setup, origin: Pose2D, name: str, graph: Lockstep) -> Record:
    scene, errors = _simulator(graph).scene, []

    def compare(estimate: PoseEstimate) -> None:
        errors.append(origin.compose(estimate.pose).distance(true_pose(scene, setup.robot)))

    graph.bus.subscribe(ports.POSE, compare)
    await until(lambda: bool(errors), FINDING_S)
    await asyncio.sleep(1.0)
    task = HouseholdTask(f"bring me the {name}", ("delivered", name, "user"))
    record = await run_and_judge(graph.bus, task, setup.settings.seed)
    return record | {"errors_m": np.round(errors[::50], 3).tolist()}
