"""The episodes and metrics of the new-home benchmark."""

import json
import math
import shutil
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from kcare.commissioning.calibration import Calibration
from kcare.commissioning.drivers import DriverMeasurement
from kcare.commissioning.hand_eye import size_of
from kcare.commissioning.robot_io import RobotIO
from kcare.wiring.graph import ROBOT_NODES, NodeSpec
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError, Failure
from kcare_core.config.robot import load_robot
from kcare_core.config.setup import Setup
from kcare_core.config.site import load_site
from kcare_core.geometry import Pose2D
from kcare_lab.bench.household import HouseholdTask, outcomes, run_and_judge
from kcare_lab.bench.new_home.homes import OBJECTS, Home, make_home
from kcare_lab.bench.new_home.teacher import Teacher
from kcare_lab.bench.runner import Record, Suite, results_path
from kcare_lab.workers import in_workers
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import load_world

HOMES, BEFORE_BOARD_M = 5, 1.15


class NewHomeSuite(Suite):
    """Teaches each home once, and then runs fetches there after its furniture has been moved."""

    episodes = 25

    def prepare(self, resume: bool, workers: int | None, tell: Callable[[str], None]) -> None:
        left = [(n,) for n in range(HOMES) if not (resume and self._record(n).exists())]
        for done, _ in enumerate(in_workers(self.install, left, workers), HOMES - len(left) + 1):
            tell(f"Taught {done} of {HOMES} homes.")

    def install(self, number: int) -> None:
        """Generate a home, and commission, calibrate and teach the robot in it.

        A failure leaves the home's files as far as they got.
        """
        shutil.rmtree(folder := self._home(number).folder, ignore_errors=True)
        home = make_home(folder, Setup(self.settings).robot, [self.settings.seed, number])
        record: dict[str, Any] = {"harm": [], "told": [], "problem": "", "simulated_s": 0.0}
        simulator = None
        for mode, work in (("cautious", _measure), ("normal", _tour)):
            setup = Setup(home.settings(self.seeded(number), "before", mode=mode))

            async def main(graph: Lockstep, setup: Setup = setup, work: Any = work) -> Any:
                began, simulator = graph.bus.now(), graph.components["simulator"]
                assert isinstance(simulator, Simulator)
                teacher = Teacher(graph.bus, setup, simulator)
                try:
                    record.update(await work(graph, setup, teacher))
                except (Failure, ConfigError) as error:
                    record["problem"] += f"{error}; "
                record["harm"] += simulator.judge.harm
                record["told"] += teacher.told
                record["simulated_s"] += graph.bus.now() - began
                return simulator

            drivers = NodeSpec("simulator", partial(Simulator, after=simulator))
            simulator = run_lockstep(setup, main, [drivers, *ROBOT_NODES])
            if record["problem"]:
                break
        self._record(number).write_text(json.dumps(record | _errors(home)))

    def episode(self, index: int) -> Record:
        began, number, name = (
            time.perf_counter(),
            index % HOMES,
            OBJECTS[index // HOMES % len(OBJECTS)],
        )
        setup = Setup(self._home(number).settings(self.seeded(index), "after"))
        household_task = HouseholdTask(f"bring me the {name}", ("delivered", name, "user"))
        record = run_lockstep(
            setup, lambda graph: run_and_judge(graph.bus, household_task, setup.settings.seed)
        )
        taught = json.loads(self._record(number).read_text())
        record["problem"] = taught["problem"] + record["problem"]
        return record | {
            "home": number,
            "taught": taught,
            "wall_s": round(time.perf_counter() - began, 1),
        }

    def metrics(self, records: list[Record]) -> dict[str, float]:
        homes = list({record["home"]: record["taught"] for record in records}.values())
        worst = ("calibration_mm", "calibration_deg", "surface_mm", "object_mm")
        metrics = {"homes": len(homes), **outcomes(records)}
        metrics["harm_runs"] += sum(bool(home["harm"]) for home in homes)
        metrics |= {key: round(max(home[key] for home in homes), 2) for key in worst}
        return metrics | {"teaching_s": round(max(home["simulated_s"] for home in homes))}

    def _home(self, number: int) -> Home:
        return Home(results_path("new-home", self.settings, f"-{number}"))

    def _record(self, number: int) -> Path:
        return self._home(number).folder / "taught.json"


async def _measure(graph: Lockstep, setup: Setup, teacher: Teacher) -> Record:
    board, tell = load_world(setup)[1].board, teacher.told.append
    assert board
    with closing(RobotIO(graph.bus, setup)) as robot_io:
        margins = await DriverMeasurement(robot_io, tell).run()
        await teacher.drive_to(board.pose.compose(Pose2D(BEFORE_BOARD_M, 0, math.pi)))
        mounts = await Calibration(robot_io, board.square_mm / 1000, tell).run()
    return {"margins": margins, "mounts": mounts}


async def _tour(graph: Lockstep, setup: Setup, teacher: Teacher) -> Record:
    await teacher.tour()
    return {}


def _errors(home: Home) -> dict[str, float]:
    """Return the worst errors of calibration, surfaces and object sizes against the truth."""
    told, true = (load_robot(str(home.file(name))) for name in ("robot", "as built"))
    mounts = [
        size_of(
            np.linalg.inv(real.measured.matrix())
            @ (ours.measured.matrix() if ours.measured else np.eye(4))
        )
        for (_, ours), (_, real) in zip(told.cameras, true.cameras, strict=True)
    ]
    taught, truth = (load_site(str(home.file(name))) for name in ("site", "as taught"))
    boxes = [(taught.exact_box(name), truth.box(name)) for name in taught.places]
    surfaces = [a.pose.distance(b.pose) + np.abs(a.half_size - b.half_size).max() for a, b in boxes]
    sizes = [
        np.subtract(taught.appearance(n).size, truth.appearance(n).size) for n in taught.objects
    ]
    return {
        "calibration_mm": max(mm for mm, _ in mounts),
        "calibration_deg": max(degrees for _, degrees in mounts),
        "surface_mm": 1000 * float(max(surfaces, default=0)),
        "object_mm": 1000 * float(np.abs(sizes).max(initial=0)),
    }
