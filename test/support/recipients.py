"""A rig for testing the alerts node on its own."""

import asyncio

from kcare.wiring.graph import NodeSpec
from kcare.wiring.lockstep import SETTLE_S, run_lockstep
from kcare.wiring.virtual_time import START_S
from kcare_alerts.config import AlertsConfig
from kcare_alerts.dispatcher import Dispatcher
from kcare_alerts.recipients import Directory, Recipient
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.config.setup import Settings, Setup


class AlertsRig:
    """The alerts node in lockstep, with recipients that only do as a test says."""

    def __init__(self, *people, file=None, **config):
        self.states, self.got, self.said = dict.fromkeys(people, "up"), [], []
        self.recipients = tuple(
            Recipient(name, rank, f"chat:{name}", self._sender(name), chat=True)
            for rank, name in enumerate(people)
        )
        self.directory, self.file = (
            Directory(AlertsConfig(version=1, **config), self.recipients),
            file,
        )

    def _sender(self, name):
        async def send(title, body):
            if self.states[name] == "hanging":
                await asyncio.Event().wait()
            if self.states[name] != "up":
                raise OSError("401")
            self.got.append(
                (
                    round(asyncio.get_running_loop().time() - START_S - SETTLE_S),
                    name,
                    f"{title}\n{body}",
                )
            )

        return send

    def node(self, bus, setup):
        return Dispatcher(bus, setup, lambda: self.directory, self.file)

    def run(self, main, started=True):
        async def begin(graph):
            self.bus = graph.bus
            graph.bus.subscribe(ports.ANNOUNCEMENTS, lambda said: self.said.append(said.text))
            return await main()

        self.setup = Setup(Settings())
        return run_lockstep(self.setup, begin, [NodeSpec("alerts", self.node)] * started)

    async def call(self, text, kind=m.HELP, key="", **more):
        return await self.bus.call(ports.RAISE, m.Call(key or text, text, kind, **more))

    async def acknowledge(self, **fields):
        return await self.bus.call(ports.ACKNOWLEDGE, m.Acknowledgement(**fields))

    def times(self, name, text=""):
        """Return the seconds at which `name` received the messages that contain `text`."""
        return [at for at, who, body in self.got if who == name and text in body]

    @property
    def state(self):
        return self.bus.latched[ports.ALERTS.name]
