"""`kcare bench costs`: perception's CPU time on this machine, in the units of lockstep's table."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from statistics import median
from typing import TypeVar, cast

from kcare.wiring.graph import SIMULATED_ROBOT
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.client import Client
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.world.rgbd import CameraFeed, Frame
from kcare_core.world.sensors import SensorState
from kcare_lab.bench.runner import Record, Suite
from kcare_sim.hardware.rendering import Renderer
from kcare_sim.simulator import Simulator
from vision_bridge.cords import WORKING_WIDTH, find_cords
from vision_bridge.detectors.naming import load_namer
from vision_bridge.perception import LOOKING_WIDTH, TRACKING_WIDTH, Perception
from vision_bridge.tracking.registration import KnownSurroundings, register

Result = TypeVar("Result")
TIMEOUT_S = 300.0


class CostsSuite(Suite):
    """Times perception on one surface in each episode, and reports medians in CPU seconds."""

    episodes = 6
    parallel = False

    def episode(self, index: int) -> Record:
        setup = Setup(self.seeded(index))
        things = [(n, item.at) for n, item in setup.site.objects.items() if item.at]
        things = [(name, at) for name, at in things if setup.site.kind(at) == "surface"]
        if not things:
            raise ConfigError(f"{setup.site.path}: the site has no object on a surface")
        meter = _Meter(setup, *things[index % len(things)])
        return {"seconds": run_lockstep(setup, meter.run, SIMULATED_ROBOT)}

    def metrics(self, records: list[Record]) -> dict[str, float]:
        every = [record["seconds"] for record in records]
        kinds = dict.fromkeys(kind for each in every for kind in each)
        return {k: round(median(each[k] for each in every if k in each), 3) for k in kinds}


class _Meter:
    def __init__(self, setup: Setup, name: str, place: str) -> None:
        self._setup, self._name, self._place = setup, name, place
        self._seconds: dict[str, float] = {}

    async def run(self, graph: Lockstep) -> dict[str, float]:
        bus, robot = graph.bus, self._setup.robot
        camera, frames = robot.cameras.head, []
        for step in (m.Step("move", self._place), m.Step("find", self._name)):
            (await Client(bus).run(ports.RUN_SKILL, step, TIMEOUT_S)).check()
        for each in (camera.detailed, camera):
            with (
                closing(SensorState(bus)) as world,
                closing(CameraFeed(bus, robot, each, world)) as feed,
            ):
                frames.append(await feed.next())
        scene = cast(Simulator, graph.components["simulator"]).scene
        render = partial(Renderer(scene, camera).render, scene.data)
        render()
        self._time("render_megapixel", render, camera.width * camera.height / 1e6)
        self._perceive(camera, *frames)
        return self._seconds

    def _perceive(self, camera: Camera, detailed: Frame, small: Frame) -> None:
        perception = Perception(self._setup)
        read = partial(perception.image, detailed, camera, LOOKING_WIDTH)
        megapixels = (image := read()).depth.size / 1e6
        self._time("points_megapixel", read, megapixels)
        sights = self._time("segment_megapixel", lambda: perception.sights(read()), megapixels)
        floor = partial(perception.image, small, camera, WORKING_WIDTH)
        self._time("floor_frame", lambda: find_cords(floor()))
        if not (whole := [sight for sight in sights if sight.thing.whole]):
            return
        thing, others = whole[0].thing, [sight.thing for sight in whole[1:]]
        self._time("grasp_thing", partial(perception.grasps, image, thing, others))
        self._time(
            "track_frame",
            lambda: register(
                thing,
                perception.image(small, camera, TRACKING_WIDTH),
                KnownSurroundings((), perception.solids),
            ),
        )
        model = load_namer(self._setup.robot.vision.siglip.model).model
        picture = perception.view(image, whole[0], sights).picture
        self._time("embed_image", partial(model.image, picture))
        self._time("embed_text", partial(model.text, f"thing {self._setup.settings.seed}"))

    def _time(self, kind: str, work: Callable[[], Result], units: float = 1.0) -> Result:
        began = time.process_time()
        result = work()
        self._seconds[kind] = (time.process_time() - began) / units
        return result
