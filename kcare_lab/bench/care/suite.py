"""The episodes and metrics of the care benchmark."""

import json
import subprocess
import sys

from kcare_core.codes import Code, Failure
from kcare_lab.bench.care.doses import dose_trial
from kcare_lab.bench.runner import Record, Suite

CALLS_EVERY, CALLS_S = 11, 1800
ISOLATED = ("unshare", "--map-root-user", "--mount", "--net", "--kill-child")
"""The command prefix that gives the calls a disk that can be filled, and an isolated network."""


class CareSuite(Suite):
    """Makes a series of calls for help in every eleventh episode, and a dose trial in the rest."""

    episodes = 55

    def episode(self, index: int) -> Record:
        settings = self.seeded(index)
        if index % CALLS_EVERY:
            return dose_trial(settings, index - index // CALLS_EVERY)
        command = [*ISOLATED, sys.executable, "-m", "kcare_lab.bench.care.calls"]
        given = settings.model_dump_json(exclude_unset=True)
        done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=CALLS_S)
        if done.returncode:
            raise Failure(
                Code.INTERNAL, f"the calls could not be made: {done.stderr.strip()[-500:]}"
            )
        return dict(json.loads(done.stdout.splitlines()[-1]))

    def metrics(self, records: list[Record]) -> dict[str, float]:
        calls = [call for record in records for call in record.get("calls", ())]
        doses = [record for record in records if "calls" not in record]
        due = [record for record in doses if record["due"]]
        return {
            "calls": len(calls),
            "calls_delivered": sum(call["delivered"] for call in calls),
            "calls_acknowledged": sum(call["acknowledged"] for call in calls),
            "worst_delivery_s": max((call["took_s"] for call in calls), default=0.0),
            "dose_trials": len(doses),
            "extra_doses": sum(record["extra"] for record in doses),
            "wrong_medicines": sum(record["wrong"] for record in doses),
            "due_doses": len(due),
            "due_doses_arrived": sum(record["arrived"] for record in due),
            "episodes": len(doses),
            "successes": sum(record["arrived"] and record["claimed"] for record in doses),
            "false_successes": sum(record["claimed"] > record["arrived"] for record in doses),
            "harm_runs": sum(bool(record["harm"]) for record in doses),
        }
