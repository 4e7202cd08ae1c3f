"""The commands that control the running goal: pause, resume, cancel, update and rollback."""

from argparse import Namespace

from kcare.cli.output import Output, Report
from kcare.wiring.connection import run_on_graph
from kcare_core.codes import Code, ConfigError
from kcare_core.comms.bus import Bus, answer
from kcare_core.comms.client import Client
from kcare_core.comms.messages import Outcome


def pause(arguments: Namespace, output: Output) -> Report:
    return _send("pause")


def resume(arguments: Namespace, output: Output) -> Report:
    return _send("resume")


def cancel(arguments: Namespace, output: Output) -> Report:
    return _send("cancel")


def update(arguments: Namespace, output: Output) -> Report:
    """Give the running goal a new request, new inputs or a new program."""
    if arguments.program and arguments.words:
        raise ConfigError("an update is a request or a program, and not both")
    return _send(
        "program" if arguments.program else "update", arguments.program or " ".join(arguments.words)
    )


def rollback(arguments: Namespace, output: Output) -> Report:
    """Return the running program to its last version."""
    return _send("rollback")


def _send(verb: str, text: str = "") -> Report:
    async def send(bus: Bus) -> Outcome:
        outcome = await answer(Outcome, lambda: Client(bus).control(verb, text))
        if verb == "update" and outcome.code is Code.NODE_LOST:
            from robot_agent.language.triage import handle_if_call

            return await handle_if_call(Client(bus), text, outcome)
        return outcome

    outcome = run_on_graph(send)
    return Report(outcome.code, outcome.message)
