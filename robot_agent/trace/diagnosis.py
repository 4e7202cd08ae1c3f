"""Naming the fault behind what goes wrong, from what the robot itself has seen."""

import re
from collections.abc import Mapping

from kcare_core.codes import Code
from kcare_core.comms.messages import Outcome, SafetyState
from kcare_core.comms.tracing import TraceEvent
from robot_agent.trace.faults import BY_CODE, EXPLAINS
from robot_agent.trace.records import TraceRecord
from robot_agent.trace.writer import Trace


class Diagnosis:
    """Writes a run's faults to its trace, and links each failure to its cause."""

    def __init__(self, trace: Trace, request: TraceRecord) -> None:
        self._trace, self._since, self._under_way = trace, request.stamp, request
        self._heard: dict[str, TraceRecord] = {}
        """This step's records, by fault or by wording, so that none is written twice."""
        self._mishaps: dict[str, TraceRecord] = {}
        """By object, the slip or the drop that may have left it anywhere."""

    def begin(self, step: TraceRecord) -> None:
        self._under_way, self._heard = step, {}

    def hear(self, event: TraceEvent) -> None:
        """Record a fault that a node reports, at most once a step."""
        if event.fault not in self._heard:
            self._heard[event.fault] = self._trace.add(
                "fault", event.text, node=event.node, fault=event.fault, stamp=event.stamp
            )

    def hear_safety(self, state: SafetyState) -> None:
        """Record the safety monitor's new revocations, limits, warnings and stops."""
        ended = (r for r in state.revocations if r.stamp > self._since)
        verdicts = [
            *(f"the lease of the {r.resource} ended: {r.reason}" for r in ended),
            *(f"the {a.resource} is slowed: {a.limit}" for a in state.authorities if a.limit),
            *state.warnings,
            *[state.reason] * state.stopped,
        ]
        for text in verdicts:
            if (wording := re.sub(r"[-\d.]", "", text)) not in self._heard:
                fields = {"node": "safety_monitor", "stamp": state.stamp}
                self._heard[wording] = self._trace.add("safety", text, self._under_way, **fields)
        self._since = max(self._since, state.stamp)

    def of(self, failure: Outcome, fault: str = "", subject: str = "") -> TraceRecord:
        """Return the fault record that explains a failure, and write one if no node reported it.

        `fault` is the caller's own diagnosis, and `subject` the object that it is about.
        """
        for name in EXPLAINS.get(failure.code, ()):
            if name in self._heard:
                return self._heard[name]
        return self.note(fault or BY_CODE.get(failure.code, "other"), failure.message, subject)

    def of_step(
        self, name: str, inputs: Mapping[str, str], held: str, failure: Outcome
    ) -> TraceRecord:
        """Return the fault record for a failed step, judging by its skill and its inputs."""
        fault, subject = "", inputs.get("object") or held
        if failure.code is Code.DROPPED and name == "pick":
            fault = "grasp_slipped"
        elif failure.code is Code.BLOCKED and name not in ("move", "find"):
            fault = "no_room"
        elif failure.code is Code.ABSENT and "object" not in inputs:
            fault = "person_absent" if held or "person" in inputs else "object_absent"
        elif failure.code is Code.ABSENT and (name != "find" or "place" in inputs):
            fault = "object_moved"
        return self.of(failure, fault, subject)

    def note(self, fault: str, text: str, subject: str = "") -> TraceRecord:
        """Write a fault record. A missing object is linked to an earlier slip or drop of it."""
        gone = fault in ("object_moved", "object_absent")
        cause = self._mishaps.get(subject) if gone else None
        record = self._trace.add("fault", text, cause, fault=fault, subject=subject)
        if fault in ("grasp_slipped", "load_dropped"):
            self._mishaps[subject] = record
        return record
