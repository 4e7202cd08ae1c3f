"""The checks that skills make on a medicine: at the pick, while carrying it, and at release."""

import asyncio
import math
from collections.abc import Callable
from typing import NoReturn

from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.comms import messages as m
from kcare_core.comms import ports
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.config.setup import Setup
from kcare_core.home import medicine
from kcare_core.home.hazards import is_medicine, person_at
from kcare_core.text.names import choices
from kcare_skills.medicine.doses import History, age_of, histories, read_into
from kcare_skills.medicine.ledger import Event, Ledger, LedgerEntry

WATCH_S, EMPTY_S, SETTLING_S = 1.0, 5.0, 120.0
"""The gripper is checked every WATCH_S, and has lost its load once empty for EMPTY_S.

After a boot, a time service has SETTLING_S to set the clock before a carer is asked.
"""
HARMLESS = {"place", "placeat", "move", "find", "park", "dock", "make_way", "put_down"}
HARMLESS |= {"detect", "inspect", "inform", "grasp_succeed", "mobile_pose", "moveh"}
"""The skills that may run while the gripper holds a medicine that someone must not get."""
ASK_CARER = "A carer can allow it with `kcare medicine allow`"


class Dispensary:
    """Enforces the medicine rules, and records each step in the ledger.

    Its checks raise Failure.
    """

    def __init__(self, bus: Bus, setup: Setup, alerts: AlertClient) -> None:
        self._bus, self._site, self._alerts = bus, setup.site, alerts
        file = storage.ledger_file(bus.scope, setup.settings.simulated) if bus.scope else None
        self.ledger = Ledger(file)
        self.histories = histories(medicine.restricted(self._site), self.ledger.entries)
        if self.ledger.damaged:
            self._record_after("unknown", reason="the ledger was damaged")
        self._told: dict[str, LedgerEntry] = {}
        bus.subscribe(ports.ALERTS, self._hear_alerts)

    @property
    def carried(self) -> str:
        """The medicine that the gripper holds, as far as the ledger knows."""
        return next((name for name, history in self.histories.items() if history.carried), "")

    @property
    def only_gripped(self) -> bool:
        """Whether the fingers were closing on a medicine, and had not yet lifted it."""
        return any(
            each.carried and each.carried.event == "gripped" for each in self.histories.values()
        )

    def objection(self, name: str) -> str:
        """Return why no dose may be given now, or an empty string if one may."""
        history, now = self.histories.get(name), self._bus.moment()
        if not history or history.allowed(now):
            return ""
        if history.withheld and is_medicine(self._site, name):
            return "I bring no medicine until a carer has come"
        if not (minutes := math.ceil(self._wait_s(name) / 60)):
            return ""
        if history.is_sure(now):
            return f"the {name} was given not long ago, and is due again in {minutes} minutes"
        return f"I cannot be sure when the {name} was last given, so I have asked a carer"

    def check_pick(self, name: str, place: str) -> None:
        """Refuse to take a medicine out of storage when it is not due.

        Elsewhere it may be picked up, to be put away.
        """
        why = self.objection(name)
        if why and medicine.is_storage(self._site, name, place):
            raise Failure(Code.REFUSED, why)

    def check_destination(self, name: str, destination: str) -> None:
        """Refuse a destination at which someone could take a dose that they must not have.

        Any surface but the medicine's own may be within someone's reach.
        """
        site, history = self._site, self.histories.get(name)
        if not history or self.puts_away(name, destination):
            return
        if why := self.objection(name):
            raise Failure(Code.REFUSED, why)
        owners = medicine.owners(site, name)
        person = destination if destination in site.people else person_at(site, destination)
        reached = {person} if person else set(site.people)
        if not (history.allowed(self._bus.moment()) or reached <= set(owners)):
            whose = f"is only for {choices(owners)}" if owners else "has no `only_for` in the site"
            raise Failure(Code.REFUSED, f"the {name} {whose}. {ASK_CARER}")

    def check_skill(self, skill: str, inputs: dict[str, str]) -> None:
        """Refuse a skill that could bring the held medicine to someone who must not have it.

        A skill that is not in HARMLESS could bring it to anyone, or release it anywhere.
        """
        site, name = self._site, self.carried
        if not name:
            return
        place = inputs.get("place", "") * (skill in ("move", "find"))
        if place in site.people or (place and person_at(site, place)):
            self.check_destination(name, place)
        elif skill not in HARMLESS:
            for person in site.people:
                self.check_destination(name, person)

    def puts_away(self, name: str, place: str) -> bool:
        """Return whether a place is the medicine's storage, or where it was taken from."""
        site, history = self._site, self.histories[name]
        back = bool(history.carried) and site.ground(history.source) == site.ground(place)
        return place not in site.people and (back or medicine.is_storage(site, name, place))

    def before_release(self, name: str, destination: str) -> None:
        """Check the rules again, as time has passed, and record the offer."""
        if name not in self.histories or self.puts_away(name, destination):
            return
        if not self.histories[name].carried:
            raise Failure(Code.REFUSED, f"I cannot be sure that what I hold is the {name}")
        self.check_destination(name, destination)
        self.record_before("offered", name, destination)

    def released(self, name: str, destination: str) -> None:
        """Record a medicine as given or lost, once the fingers have opened.

        One that is put away counts as returned only when it is seen there.
        """
        if name in self.histories and not self.puts_away(name, destination):
            within_reach = destination in self._site.people or person_at(self._site, destination)
            self._record_after("given" if within_reach else "lost", name, destination)

    def returned(self, name: str) -> None:
        """Record that a carried medicine is back in its place."""
        if name in self.histories and self.histories[name].carried:
            self._record_after("returned", name)

    def settle(self, holding: bool) -> None:
        """Reconcile the ledger with the gripper's state, after a stop, a restart or a release."""
        if (name := self.carried) and (last := self.histories[name].carried):
            if not holding:
                self._record_after("returned" if last.event == "gripped" else "lost", name)
            elif last.event == "gripped":
                self.record_before("taken", name, last.to)

    def record_before(
        self, event: Event, name: str, to: str = "", by: str = "", reason: str = ""
    ) -> None:
        """Record an action before it is done. Raises Failure if it cannot be stored.

        The action must then not be done. A rescue medicine goes ahead even so.
        """
        if name and name not in self.histories:
            return
        entry = LedgerEntry(
            event=event, at=self._bus.moment(), name=name, to=to, by=by, reason=reason
        )
        try:
            (self.ledger.note if self._site.item(name).rescue else self.ledger.add)(entry)
        except OSError as error:
            why = f"the ledger of doses cannot be written to: {error.strerror or error}"
            self.ask_carer(f"The robot brings no medicine, as {why}.")
            raise Failure(Code.REFUSED, why) from error
        read_into(self.histories, entry)

    def _record_after(self, event: Event, name: str = "", to: str = "", reason: str = "") -> None:
        """Record something that has already happened, even if it cannot be stored on disk."""
        entry = LedgerEntry(event=event, at=self._bus.moment(), name=name, to=to, reason=reason)
        self.ledger.note(entry)
        read_into(self.histories, entry)

    def ask_carer(self, text: str) -> None:
        self._alerts.start(text, m.NOTICE)

    def state(self) -> tuple[m.Atom, ...]:
        """Return facts on each medicine, so that the planner can refuse before anything moves."""
        now, atoms = self._bus.moment(), list[m.Atom]()
        for name, history in self.histories.items():
            if history.dose and history.is_sure(now):
                atoms.append(("handed", name, str(int(age_of(history.dose.at, now).seconds // 60))))
            elif self._wait_s(name):
                atoms.append(("perhaps_handed", name))
            if history.allowed(now):
                atoms.append(("allowed", name))
            elif history.withheld and is_medicine(self._site, name):
                atoms.append(("withheld", name))
        return tuple(atoms)

    async def watch(self, empty_and_idle: Callable[[], bool]) -> NoReturn:
        """Notice a load that goes while no skill runs, and ask a carer about any doubt."""
        empty_s = 0.0
        while True:
            await asyncio.sleep(WATCH_S)
            empty_s = empty_s + WATCH_S if self.carried and empty_and_idle() else 0.0
            if empty_s >= EMPTY_S:
                self.settle(holding=False)
            for name, history in self.histories.items():
                if history.dose and not history.elapsed:
                    self._review(name, history, history.dose)

    def _review(self, name: str, history: History, dose: LedgerEntry) -> None:
        now = self._bus.moment()
        if not self._wait_s(name):
            self._record_after("elapsed", name)
        elif not history.is_sure(now) and self._told.get(name) is not dose:
            if dose.event == "given" and now.uptime_s < SETTLING_S:
                return
            self._told[name] = dose
            why = {
                "given": "its clock may be wrong since it was restarted",
                "lost": f"it was left on the {dose.to}" if dose.to else "it left the gripper",
                "unknown": dose.reason,
            }[dose.event]
            text = (
                f"The robot cannot be sure when the {name} was last given: {why}. It holds the next"
                f" dose back for the whole interval. If one is due, run `kcare medicine allow`."
            )
            taken = dose.event == "lost" and not dose.to  # A child may have it.
            self._alerts.start(text, m.INCIDENT if taken else m.NOTICE)

    def _wait_s(self, name: str) -> float:
        interval_s = 60 * medicine.interval_minutes(self._site, name)
        return self.histories[name].wait_s(interval_s, self._bus.moment())

    def _hear_alerts(self, news: m.Alerts) -> None:
        """Withhold all medicine on a self-harm alert.

        Each alert counts once, so that a carer can resume while it is still open.
        """
        for alert in news.alerts:
            reason = f"alert {alert.id}, of {alert.stamp:.0f}"
            if alert.kind == m.SELF_HARM and all(e.reason != reason for e in self.ledger.entries):
                self._record_after("withheld", reason=reason)
