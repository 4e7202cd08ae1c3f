"""A stand-in model server that can reproduce the faults of real ones."""

import json

from kcare_core.config.setup import Settings
from kcare_lab.bench.recovery.scripted import ScriptedModel, completion
from kcare_skills.registry import declarations
from robot_agent.planner import PlanningService, plan_without_robot
from support.lockstep import HOME

SPILT = "I spilled my tea"
ORDERS = json.dumps({"orders": [{"verb": "wipe", "object": "", "place": "worktop"}]})


def tool(name, arguments):
    """Return a chat completion that calls one tool."""
    return completion(tool_calls=[{"function": {"name": name, "arguments": arguments}}])


class StandInModel(ScriptedModel):
    """A scripted model that records its requests, and first gives the `replies` in turn.

    Each is a text, a `Reply` or a function of the request.
    """

    def __init__(self, *replies, site=HOME):
        super().__init__(site, {SPILT: ("wipe", "", "counter")})
        self.replies, self.requests, self.headers = list(replies), [], []

    def answer(self, request, headers):
        self.requests.append(request)
        self.headers.append(headers)
        reply = self.replies.pop(0) if self.replies else None
        reply = reply(request) if callable(reply) else reply
        return (
            completion(reply)
            if isinstance(reply, str)
            else reply or super().answer(request, headers)
        )

    def plan(self, request, *answers, **settings):
        mind = PlanningService(Settings(llm_url=self.url, **settings))
        return plan_without_robot(request, HOME, declarations(), "", answers, mind)
