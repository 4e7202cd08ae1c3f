"""The `jobs work` command."""

import asyncio
import contextlib
from argparse import Namespace
from collections.abc import AsyncIterator
from typing import Any

from kcare.api.connecting import connect_to_robot
from kcare.cli.jobs import format_job
from kcare.cli.output import Output, Report
from kcare.cli.session import cancel_on_signals
from kcare.cli.settings import SCENE, setup_of
from kcare.jobs import node
from kcare.jobs.robot_target import RobotTarget
from kcare.wiring.environment import domain_id, namespace
from kcare_core import storage
from kcare_core.codes import Code, ConfigError
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.setup import Setup
from kcare_core.text.names import choices, fold
from kcare_jobs.client import Jobs
from kcare_jobs.config import (
    GraphTargetConfig,
    JobsConfig,
    LockstepTargetConfig,
    RemoteTargetConfig,
    config_file,
    load_config,
)
from kcare_jobs.model import FAILURES
from kcare_jobs.targets.protocol import JobTarget

LOCKSTEP = "lockstep"
"""The target name of a lockstep simulation that jobs.yaml does not name."""


def work(arguments: Namespace, output: Output) -> Report:
    """Work on the job queue with one target, and report the jobs that it took."""
    config = load_config()
    names = {fold(name): name for name in config.targets}
    if arguments.target and fold(arguments.target) not in names:
        problem = f"{config_file()} has no target '{arguments.target}'"
        raise ConfigError(f"{problem}; valid choices: {choices(config.targets)}")
    name = names.get(fold(arguments.target or ""), "")
    try:
        taken, judged = asyncio.run(_work(arguments, config, name, output))
    except asyncio.CancelledError:
        return Report(Code.CANCELLED if arguments.drain else Code.OK, "The worker has ended.")
    with Jobs() as jobs:
        done = [jobs.show(number) for number in taken]
    fields = {"jobs": [job.model_dump(mode="json") for job in done], **judged}
    text = "\n".join(map(format_job, done)) or "There was nothing for it to do."
    bad = next((job for job in done if job.status in FAILURES), None)
    return Report(bad.code if bad else Code.OK, bad.message if bad else "", fields, text)


async def _work(
    arguments: Namespace, config: JobsConfig, name: str, output: Output
) -> tuple[list[int], dict[str, Any]]:
    cancel_on_signals()
    async with _target(arguments, config, name) as target:
        output.tell(f"{target.name} works on the queue. Ctrl-C ends it.")
        taken = await node.work(config, target, output.tell, arguments.drain)
        if not (isinstance(target, RobotTarget) and target.kind == "simulated"):
            return taken, {}
        verdict = await target.link.call(ports.JUDGE, m.Empty())
        return taken, {"simulated": True, "truth": verdict.truth, "harm": verdict.harm}


@contextlib.asynccontextmanager
async def _target(arguments: Namespace, config: JobsConfig, name: str) -> AsyncIterator[JobTarget]:
    entry, setup = config.targets.get(name), setup_of(arguments)
    if isinstance(entry, RemoteTargetConfig):
        from kcare_jobs.targets.remote import RemoteTarget

        async with contextlib.aclosing(RemoteTarget(name, entry)) as remote:
            yield remote
        return
    if isinstance(entry, GraphTargetConfig) and arguments.lockstep:
        raise ConfigError(f"--lockstep: {name} is a robot on the graph")
    if own := isinstance(entry, LockstepTargetConfig):
        scene = entry.model_dump(include=set(SCENE))
        for key in ("site", "robot"):  # A path is relative to jobs.yaml.
            scene[key] = (
                str(path) if (path := config_file().parent / scene[key]).is_file() else scene[key]
            )
        setup = Setup(setup.settings.model_copy(update=scene))
    lockstep, given = own or arguments.lockstep, [*setup.settings.model_fields_set & set(SCENE)]
    await (link := connect_to_robot(setup, given, lockstep, own or arguments.sim)).open()
    try:
        if lockstep:
            robot = RobotTarget(name or LOCKSTEP, link, setup, "", entry.skills if entry else ())
        else:
            graph = await link.next(ports.GRAPH_STATE)
            running = {key: getattr(graph, key) for key in (*SCENE, "simulated", "use_sim_time")}
            setup = Setup(setup.settings.model_copy(update=running))
            robot = node.on_graph(config, link, setup, storage.scope(domain_id(), namespace()))
        if name not in ("", robot.name):
            raise ConfigError(f"this robot is {robot.name}; set ROS_DOMAIN_ID and KCARE_NAMESPACE")
        await robot.listen()
        yield robot
    finally:
        await link.close()
