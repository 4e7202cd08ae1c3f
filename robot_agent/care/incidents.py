"""Alerts for what a carer must know, though nobody has called."""

from collections.abc import Callable

from kcare_core.codes import Code
from kcare_core.comms import messages as m
from kcare_core.comms.safety_reasons import CALLED_OUT, PRESSED, STALLED
from kcare_core.config.robot import SafetyConfig
from kcare_core.config.site import Site
from kcare_core.home.hazards import is_medicine

STOPPED_S = 60.0
"""How long after a spoken stop the alert comes. Whoever called out may be unable to reset it."""
_NO_FAULT = (Code.OK, Code.CANCELLED, Code.CLARIFY, Code.BUSY, Code.REFUSED, Code.ESTOP)
"""The endings that a person has chosen, or that have an answer or an alert of their own."""


class IncidentReporter:
    """Alerts a carer to a collision, a stop left latched or a medicine not brought."""

    def __init__(self, site: Site, safety: SafetyConfig, alert: Callable[[str], None]) -> None:
        bumpers = [name for name, topic in safety.stop_inputs.items() if topic in safety.bumpers]
        self._contacts = (STALLED, PRESSED, *(f"the {name} was pressed" for name in bumpers))
        self._site, self._alert = site, alert
        self._since: dict[str, float] = {}
        self._told: set[str] = set()

    def hear_result(self, result: m.TaskResult, called: bool) -> None:
        """Alert a carer if a medicine could not be brought, or a person could not be spoken to.

        `called` says that a carer is being called already.
        """
        visits = (goal for goal in result.goals if goal[0] in m.VISITS)
        missed = result.code in (Code.BUSY, Code.ESTOP) or result.code not in _NO_FAULT
        for _, person, *said in visits if missed and not called else ():
            what = f"tell {person} '{said[0]}'" if said else f"make sure that {person} is well"
            self._alert(f"The robot could not {what}: {result.message}. Please come and look.")
        asked = (goal[1:] for goal in result.goals if goal[0] == "delivered")
        for name, person in asked if result.code not in _NO_FAULT else ():
            if is_medicine(self._site, name):
                self._alert(f"The robot could not bring {person} the {name}: {result.message}")

    def hear(self, state: m.SafetyState) -> None:
        """Raise the alerts that are due in this safety state."""
        reason = state.reason * (state.code is Code.ESTOP)
        delays = {
            f"The robot met something and has stopped: {contact}. Please come and look.": 0.0
            for contact in self._contacts
            if contact in reason
        }
        if CALLED_OUT in reason:
            delays["Someone told the robot to stop, and nobody has come to release it."] = STOPPED_S
        self._told &= delays.keys()
        self._since = {text: self._since.get(text, state.stamp) for text in delays}
        for text, delay_s in delays.items():
            if text not in self._told and state.stamp >= self._since[text] + delay_s:
                self._told.add(text)
                self._alert(text)
