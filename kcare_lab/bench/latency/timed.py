"""The monitor's process, instrumented to record the thread CPU time of its work."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kcare.wiring import node
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus, Component

if TYPE_CHECKING:
    from kcare_core.config.setup import Setup

COSTS = ports.Service("bench/costs", m.Empty, m.Outcome, ports.STOP.node)
"""A service that returns, as JSON, the seconds that each piece of work took since the last call."""


def _build(bus: Bus, setup: "Setup") -> Component:
    import json

    from safety_monitor.monitor import Monitor

    costs: dict[str, list[float]] = {"tick": [], "slice": [], "command": []}

    def timed(kind: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            began, result = time.thread_time(), work(*arguments)
            costs[kind].append(round(time.thread_time() - began, 6))
            return result

        return run

    def hand_over(_: m.Empty) -> m.Outcome:
        told = json.dumps(costs)
        for each in costs.values():
            each.clear()
        return m.Outcome(message=told)

    bus.serve(COSTS, hand_over)
    methods = {"tick": "_tick", "slice": "_slice", "command": "_move"}
    watched = {name: timed(kind, getattr(Monitor, name)) for kind, name in methods.items()}
    monitor: Component = type("Timed", (Monitor,), watched)(bus, setup)
    return monitor


if __name__ == "__main__":
    node.main(sys.argv[1], sys.argv, lambda spec: replace(spec, component=_build))
