"""The `policy` commands, other than those that train."""

import asyncio
import contextlib
import os
from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare.policies.preflight import examine
from kcare.wiring.real import why_real
from kcare_core.codes import Code, ConfigError
from kcare_skills.policies.card import Card
from kcare_skills.policies.library import PLANNER, entry, installed
from kcare_skills.policies.memory.store import PolicyStore, store_file

KEY_VARIABLE, LOOPBACK = "KCARE_POLICY_KEY", ("127.0.0.1", "localhost", "::1")


def policy_store_file(arguments: Namespace) -> Path:
    """Return the file of the policy store, which differs for a real and a simulated robot."""
    setup = setup_of(arguments)
    return store_file(setup, arguments.sim or not why_real(setup))


def _record(card: Card, store: PolicyStore) -> dict[str, Any]:
    outcomes, memory = store.outcomes(card.name), store.recall(card.name).trajectories
    times = [each.seconds for each in outcomes if not each.code]
    return {
        "name": card.name,
        "version": store.version(card).number,
        "tries": len(outcomes),
        "successes": len(times),
        "median_s": round(median(times), 1) if times else None,
        "failures": dict(Counter(each.code for each in outcomes if each.code)),
        "trajectories": len(memory),
        "tasks": sorted({each.instruction for each in memory}),
    }


def list_(arguments: Namespace, output: Output) -> Report:
    names, store = (
        [*installed(), *setup_of(arguments).policies],
        PolicyStore(policy_store_file(arguments)),
    )
    cards = {card.name: card for card in (entry(name).card for name in names)}.values()
    records = [_record(card, store) | {"summary": card.summary} for card in cards]
    line = "{name}, version {version}: {successes} of {tries} tries, {trajectories} trajectories"
    text = "\n".join(f"{line.format(**each)}\n    {each['summary']}".rstrip() for each in records)
    return Report(Code.OK, f"{len(records)} policies", {"policies": records}, text)


def show(arguments: Namespace, output: Output) -> Report:
    """Print a policy's card, its record of outcomes and its versions."""
    card, store = entry(arguments.policy).card, PolicyStore(policy_store_file(arguments))
    fields = {
        "card": card.model_dump(mode="json", exclude_defaults=True),
        "record": _record(card, store),
        "versions": store.versions(card.name),
    }
    text = yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return Report(Code.OK, card.cut, fields, text.strip())


def check(arguments: Namespace, output: Output) -> Report:
    """Check that a policy fits this robot and answers a call."""
    findings = examine(
        entry(arguments.policy), setup_of(arguments), PolicyStore(policy_store_file(arguments))
    )
    errors = [each for each in findings if each.level == "error"]
    lines = [f"{f.field}: expected {f.expected}; found {f.found}. Fix: {f.fix}" for f in errors]
    message = f"{len(errors)} of {len(findings)} checks failed" if errors else "It fits this robot."
    fields = {"findings": [asdict(each) for each in findings]}
    return Report(
        Code.PRECONDITION if errors else Code.OK, message, fields, "\n".join([message, *lines])
    )


def rollback(arguments: Namespace, output: Output) -> Report:
    """Return a policy to an earlier version, by default the one before."""
    card, store = entry(arguments.policy).card, PolicyStore(policy_store_file(arguments))
    number = store.version(card).number - 1 if arguments.to is None else arguments.to
    if number < 0:
        raise ConfigError(f"{card.name} is as its card says, and has no earlier version")
    store.revert(card.name, number)
    message = f"{card.name} is at version {number}: {store.version(card).note}."
    return Report(Code.OK, message, {"version": number})


def serve(arguments: Namespace, output: Output) -> Report:
    """Serve a policy over the OpenPI protocol until Ctrl-C."""
    from kcare.policies.serving import serving

    served, key = entry(arguments.policy), os.environ.get(KEY_VARIABLE, "").strip()
    version, host = PolicyStore(policy_store_file(arguments)).version(served.card), arguments.host
    if served.card.name == PLANNER:
        raise ConfigError("the planner gives no chunks of actions, so it cannot be served")
    if served.card.name == "learned" and not version.weights:
        raise ConfigError("learned has not been trained; run `kcare policy train`")
    if host not in LOOPBACK and not key:
        raise ConfigError(f"--host {host}: set {KEY_VARIABLE}, which clients must then send")

    async def run() -> None:
        async with serving(lambda: served.made(version), host, arguments.port, key) as port:
            output.tell(f"Serving {served.card.name} at ws://{host}:{port}. Ctrl-C ends it.")
            await asyncio.Event().wait()

    try:
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(run())
    except OSError as error:
        raise ConfigError(f"{host}:{arguments.port}: {error.strerror}") from error
    return Report(Code.OK, "The server has ended.")


def import_(arguments: Namespace, output: Output) -> Report:
    """Add a LeRobot dataset's episodes to a policy's memory."""
    from kcare.policies.lerobot.reading import read_dataset

    card, store = entry(arguments.policy).card, PolicyStore(policy_store_file(arguments))
    episodes, notes = read_dataset(arguments.folder.expanduser(), card, setup_of(arguments).robot)
    store.remember(card.name, episodes)
    held = len(store.recall(card.name).trajectories)
    message = " ".join([f"Read {len(episodes)} episodes, and {card.name} now has {held}.", *notes])
    return Report(Code.OK, message, {"episodes": len(episodes), "trajectories": held})


def export_(arguments: Namespace, output: Output) -> Report:
    """Write a policy's memory as a LeRobot dataset."""
    from kcare.policies.lerobot.writing import write_dataset

    card, store = entry(arguments.policy).card, PolicyStore(policy_store_file(arguments))
    folder, robot = arguments.folder.expanduser(), setup_of(arguments).robot
    count = write_dataset(folder, card, robot, store.episodes(card.name))
    return Report(Code.OK, f"Wrote {count} episodes to {folder}.", {"episodes": count})
