"""Calls for help and to stop. They go past the planner, and past a request that is running."""

import logging

from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.bus import Bus
from kcare_core.comms.client import Client
from kcare_core.names import unicode
from robot_agent.language.alarms import HEARD_LENGTH, alarm_in
from robot_agent.memory.store import Store

logger = logging.getLogger(__name__)

MAX_SHOWN = 100


class Alerts:
    def __init__(self, bus: Bus, store: Store) -> None:
        self._bus, self._store, self._publisher = bus, store, bus.publisher(ports.ALERTS)
        self._open, self._last_id = store.alerts()
        bus.serve(ports.ACKNOWLEDGE, self._acknowledge)

    async def hear(self, text: str) -> None:
        """Stops the robot and raises Failure, if the text is such a call."""
        if not (alarm := alarm_in(text)):
            return
        try:
            stopped = await Client(self._bus).stop(spoken=True)
        except Failure as failure:
            stopped = m.Outcome(code=failure.code, message=failure.message)
        finally:  # Even if the caller has cancelled.
            if alarm.help:
                self.alert(text[:HEARD_LENGTH])
        replies = alarm.words.replies
        said = replies["halted"] if stopped.success else f"{stopped.message}."
        if alarm.help:
            raise Failure(Code.ALERT, f"{said} {replies['alarm']}")
        raise Failure(stopped.code if not stopped.success else Code.ESTOP, said)

    def publish(self) -> None:
        self._publisher.publish(m.Alerts(tuple(self._open[:MAX_SHOWN])))

    def alert(self, text: str) -> None:
        self._last_id += 1
        alert = m.Alert(self._last_id, self._bus.now(), unicode(text))
        logger.error("a call for help: %r", alert.text)
        self._open.append(alert)
        self.publish()
        self._store.keep_alert(alert)

    def _acknowledge(self, request: m.Acknowledgement) -> m.Outcome:
        closed = [alert for alert in self._open if request.id in (0, alert.id)]
        if request.id and not closed:
            raise Failure(Code.BAD_INPUT, f"alert {request.id} is not open; see `kcare alerts`")
        for alert in closed:
            self._open.remove(alert)
            self._store.close_alert(alert, self._bus.now())
        self.publish()
        return m.Outcome(message=f"{len(closed)} acknowledged, {len(self._open)} open")
