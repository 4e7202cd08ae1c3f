"""The commands `kcare policy train` and `kcare policy evolve`."""

from argparse import Namespace
from dataclasses import asdict

from kcare.cli.output import Output, Report
from kcare.cli.policy import policy_store_file
from kcare.cli.settings import setup_of
from kcare.wiring.real import require_simulation
from kcare_core.codes import Code, ConfigError
from kcare_lab.training.trainer import DEMONSTRATIONS, TRIALS, Trainer


def train(arguments: Namespace, output: Output) -> Report:
    """Record demonstrations in the simulator, and fit the learned policy to them."""
    (setup := setup_of(arguments)).check()
    require_simulation(setup, arguments.sim)
    trainer = Trainer(
        setup.resolved(), policy_store_file(arguments), arguments.workers, output.tell
    )
    count = arguments.demonstrations
    made = trainer.train(DEMONSTRATIONS if count is None else count)
    message = "learned is at version {version}, from {episodes} episodes and {frames} frames."
    return Report(Code.OK, message.format(**made), made)


def evolve(arguments: Namespace, output: Output) -> Report:
    """Practise the named policies in the simulator, and keep the changes that improve them."""
    (setup := setup_of(arguments)).check()
    require_simulation(setup, arguments.sim)
    if not setup.policies:
        raise ConfigError("name the policies to evolve, as in --policies planner,servo,learned")
    trainer = Trainer(
        settings := setup.resolved(), policy_store_file(arguments), arguments.workers, output.tell
    )
    changes = trainer.evolve(settings.policies.split(","), arguments.trials or TRIALS)
    message = f"{sum(change.kept for change in changes)} of {len(changes)} changes were kept."
    return Report(Code.OK, message, {"changes": [asdict(change) for change in changes]})
