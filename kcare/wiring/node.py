"""One node in a process of its own: `python -m kcare.wiring.node NAME [--ros-args ...]`."""

import asyncio
import faulthandler
import gc
import logging
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, NoReturn

from kcare.wiring.environment import prepare_environment
from kcare_core.codes import ConfigError
from kcare_core.processes import LAUNCHER_PID, URGENT, die_with, keep_trimming, set_niceness

MANAGER, DISPLAY = "manager", "display"
"""The nodes that have no lifecycle."""
SWITCH_INTERVAL_S = 0.001
"""How long slow work may hold the GIL while a callback waits."""
HUNG_S, CLOSING_S = 10.0, 8
BAD_CONFIG = 2
"""The exit status of a node that a restart would not help."""


def run() -> None:
    """Run the node that the executable is named after. It is the entry point for `ros2 run`."""
    main(Path(sys.argv[0]).name, sys.argv)


def main(name: str, arguments: list[str], adapt: Callable[[Any], Any] = lambda spec: spec) -> None:
    """Run the node `name` in this process until it ends. `adapt` may replace its NodeSpec."""
    if launcher := os.environ.get(LAUNCHER_PID):
        die_with(int(launcher))
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))  # While it loads, nothing is to be ended.
    prepare_environment()
    gc.disable()  # What loads now stays, so a collection would find nothing and stall the node.
    # After the environment is set, which these read when they load.
    import rclpy

    from kcare.wiring.graph import CLIENT_NODES, EVERY_NODE
    from kcare.wiring.lifecycle import ComponentNode
    from kcare_core.comms.ports import STOP

    specs = {spec.name: spec for spec in EVERY_NODE}
    if name not in (names := (MANAGER, DISPLAY, *CLIENT_NODES, *specs)):
        raise SystemExit(f"unknown node '{name}'; valid choices: {', '.join(names)}")
    logging.basicConfig(format=f"[%(levelname)s] [%(created).3f] [{name}]: %(message)s")
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    if name == STOP.node:
        set_niceness(URGENT)
    else:  # A trim locks the heap, which no stop may wait for.
        threading.Thread(target=keep_trimming, daemon=True).start()
    rclpy.init(args=arguments, signal_handler_options=rclpy.SignalHandlerOptions.NO)
    try:
        if name in specs:
            node = ComponentNode(adapt(specs[name]))
            loop, work = node.loop, node.serve()
        else:
            node, loop, work = _plain(name)
    except ConfigError as error:
        _refuse(error)
    gc.freeze()
    gc.enable()
    task = loop.create_task(work)
    _end_on_signals(task, node.end_in_turn if launcher and name in specs else task.cancel)
    again = False
    try:
        again = loop.run_until_complete(task) is True
    except asyncio.CancelledError:
        pass
    except ConfigError as error:
        _refuse(error)
    finally:
        # The middleware can hang while it closes, and a node that never ends is never replaced.
        faulthandler.register(signal.SIGALRM, chain=True)
        signal.alarm(CLOSING_S)
        node.destroy_node()
        rclpy.shutdown()
        gc.unfreeze()
    if again:
        signal.alarm(0)
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _refuse(error: ConfigError) -> NoReturn:
    logging.error("%s", error)
    raise SystemExit(BAD_CONFIG) from None


def _end_on_signals(task: "asyncio.Task[Any]", interrupt: Callable[[], object]) -> None:
    """Call `interrupt` on the first SIGINT, and cancel `task` on the first SIGTERM.

    Ctrl-C reaches a launched node twice, and a second cancel would interrupt its coming to rest.
    """
    loop = task.get_loop()

    def once(number: int, end: Callable[[], object]) -> None:
        loop.add_signal_handler(number, lambda: None)
        end()

    for number, end in ((signal.SIGINT, interrupt), (signal.SIGTERM, task.cancel)):
        loop.add_signal_handler(number, once, number, end)


def _reset_watchdog() -> None:
    """Restart the timer that ends the manager's process if its loop hangs.

    `ros2 launch` restarts only a process that has ended.
    """
    faulthandler.dump_traceback_later(HUNG_S, exit=True)


async def _until_reloaded(bus: Any, work: Coroutine[Any, Any, None]) -> bool:
    """Run `work`, and return True if a reload cut it short, so this process must restart."""
    from kcare_core.comms.ports import RELOADED

    working, reloaded = asyncio.ensure_future(work), list[bool]()
    bus.subscribe(RELOADED, lambda _: reloaded.append(working.cancel()))
    try:
        await working
    except asyncio.CancelledError:
        if not reloaded:
            raise
    return bool(reloaded)


def _plain(name: str) -> tuple[Any, Any, Coroutine[Any, Any, Any]]:
    from rclpy.node import Node

    from kcare.wiring.graph import CLIENT_NODES, nodes_of
    from kcare.wiring.manager import Manager
    from kcare.wiring.parameters import declare_settings, read_settings
    from kcare.wiring.real import remember_real_robot
    from kcare_core.comms.bus import every
    from kcare_core.config.setup import Setup
    from kcare_core.ros.bus import RosBus
    from kcare_core.ros.loop import RosLoop
    from kcare_core.ros.remapping import Remapping

    node = Node(name, enable_rosout=False)
    declare_settings(node, lambda: False)
    loop, setup = RosLoop(node), Setup(read_settings(node))
    if name in CLIENT_NODES:
        bus = RosBus(node, loop, Remapping.of(setup))
        work = pkgutil.resolve_name(CLIENT_NODES[name])(bus, setup)
        # The dashboard takes up the new site itself, as it may be what asked for the reload.
        return node, loop, work if name == "web" else _until_reloaded(bus, work)
    if name == DISPLAY:
        from kcare.rviz.display import Display

        bus = RosBus(node, loop, Remapping.of(setup))
        return node, loop, _until_reloaded(bus, Display(node, bus, setup).run())
    nodes_of(setup)
    if not setup.settings.simulated:
        from kcare.data.migration import move_out_of_memory

        remember_real_robot(setup, scope := RosBus(node, loop).scope)
        move_out_of_memory(scope)

    async def manage() -> None:
        manager = Manager(RosBus(node, loop), setup)
        try:
            await asyncio.gather(manager.run(), every(1.0, _reset_watchdog))
        except asyncio.CancelledError:
            faulthandler.cancel_dump_traceback_later()
            await manager.shut_down()

    return node, loop, manage()


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "", sys.argv)
