"""Simulations with chosen objects, under the perturbations that a policy must tolerate."""

import math
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar, cast

import numpy as np

from kcare.wiring.graph import SIMULATED_ROBOT, NodeSpec
from kcare.wiring.lockstep import Lockstep, run_lockstep
from kcare_core.codes import ConfigError
from kcare_core.comms.bus import Bus
from kcare_core.comms.percepts import Detection
from kcare_core.config.setup import Setup
from kcare_core.config.site import Appearance, Item, Spill, rgb
from kcare_core.geometry import Pose2D, apply
from kcare_core.world.rgbd import Frame
from kcare_sim.scene.overrides import SceneOverrides
from kcare_sim.simulator import Simulator
from kcare_sim.world.file import World
from kcare_skills.body.body import Body
from kcare_skills.body.stances import Stances
from kcare_skills.server import SkillServer
from vision_bridge.bridge import VisionBridge

Purpose = Literal["training", "tuning", "validation", "evaluation"]
PURPOSES: tuple[Purpose, ...] = ("training", "tuning", "validation", "evaluation")
PERTURBATIONS = ("light", "layout", "start", "noise", "pose_error", "distractors")
CHANCE = 1 / 3
LIGHT, GRAIN, POSE_ERROR = (0.6, 0.85), (0.02, 0.04), (0.05, 0.1)
WANDER_RAD_S = 0.5
START_OFF = np.array([(-0.15, -0.12, -0.3), (0.0, 0.12, 0.3)])
LOOK_ALIKE_SIZE, OTHER = (
    (0.035, 0.035, 0.02),
    Appearance(color="#e0c21c", shape="cylinder", size=(0.05, 0.05, 0.06)),
)

Value = TypeVar("Value")


def seed_for(purpose: Purpose, *numbers: int) -> int:
    """Return a seed from the purpose's own range, so no episode is both learned and judged on."""
    span = 2**31 // len(PURPOSES)
    return PURPOSES.index(purpose) * span + int(np.random.default_rng(numbers).integers(span))


def drawn(rng: np.random.Generator) -> tuple[str, ...]:
    """Draw a random set of at least one perturbation."""
    chosen = rng.random(len(PERTURBATIONS)) < CHANCE
    chosen[rng.integers(len(chosen))] |= not chosen.any()
    return tuple(name for name, on in zip(PERTURBATIONS, chosen, strict=True) if on)


class _Misjudging(VisionBridge):
    """A vision node that misplaces objects by a share of their range, in a drifting direction.

    The error is horizontal.
    """

    def __init__(self, bus: Bus, setup: Setup, share: float, heading: float) -> None:
        super().__init__(bus, setup)
        self._share, self._heading = share, heading

    def _publish(
        self, frame: Frame, camera: str, names: tuple[str, ...], found: Iterable[Detection]
    ) -> tuple[Detection, ...]:
        self._kinematics.move(self._robot.joints, frame.joints)
        lens = self._kinematics.frame(dict(self._robot.cameras)[camera].frame)
        eye, heading = (
            apply(frame.base.matrix(), lens[:3, 3]),
            self._heading + WANDER_RAD_S * frame.stamp,
        )

        def misplaced(each: Detection) -> Detection:
            off = self._share * math.dist(eye, each.position)

            def moved(x: float, y: float, z: float) -> tuple[float, float, float]:
                return x + off * math.cos(heading), y + off * math.sin(heading), z

            grasps = tuple(replace(g, position=moved(*g.position)) for g in each.grasps)
            return replace(each, position=moved(*each.position), grasps=grasps)

        return super()._publish(frame, camera, names, map(misplaced, found))


@dataclass(frozen=True)
class PolicyScenario:
    """The handles on a running simulation that `run_scenario` passes to `main`."""

    bus: Bus
    simulator: Simulator
    skills: SkillServer

    @property
    def body(self) -> Body:
        return self.skills.body


def run_scenario(
    setup: Setup,
    objects: Mapping[str, str],
    at: str,
    perturbations: Iterable[str],
    main: Callable[[PolicyScenario], Awaitable[Value]],
    without: tuple[str, ...] = (),
) -> Value:
    """Run `main` with the robot `at` a place, and only these `objects`, each at its given place."""
    site, rng, on = setup.site, np.random.default_rng([setup.settings.seed, 2]), {*perturbations}
    items = {name: site.objects[name].model_copy(update={"at": p}) for name, p in objects.items()}
    light, grain, share = (rng.uniform(*span) for span in (LIGHT, GRAIN, POSE_ERROR))
    if "distractors" in on:  # The robot's site lists neither distractor.
        color = site.appearance(next(iter(objects))).color
        near = "#" + bytes(round(215 * part) for part in rgb(color)).hex()
        alike = Appearance(color=near, shape="cylinder", size=LOOK_ALIKE_SIZE)
        items |= {
            "a cap": Item(at=at, appearance=alike, mass=0.03),
            "a tin": Item(at=at, appearance=OTHER),
        }
    true = Setup(setup.settings)
    vars(true)["site"] = site.model_copy(update={"objects": items, "spill": Spill()})
    if not (stances := Stances(setup).facing(at, site.start or site.box(at).pose)):
        raise ConfigError(f"{site.path}: places.{at}: there is no room to stand by it")
    start = stances[0].compose(Pose2D(*rng.uniform(*START_OFF) * ("start" in on)))
    builders: dict[str, Callable[[Bus, Setup], Simulator | VisionBridge]] = {
        "simulator": lambda bus, _: Simulator(bus, true, SceneOverrides(start, world=World()))
    }
    if "pose_error" in on:
        builders["vision_bridge"] = partial(
            _Misjudging, share=share, heading=rng.uniform(0, math.tau)
        )

    async def perturbed(graph: Lockstep) -> Value:
        simulator = cast(Simulator, graph.components["simulator"])
        simulator.faults.light = light if "light" in on else 1.0
        simulator.faults.grain = grain * ("noise" in on)
        skills = cast(SkillServer, graph.components["skills"])
        return await main(PolicyScenario(graph.bus, simulator, skills))

    nodes = (node for node in SIMULATED_ROBOT if node.name not in without)
    return run_lockstep(
        setup, perturbed, [NodeSpec(n.name, builders.get(n.name, n.component)) for n in nodes]
    )
