"""The `react` planner: the model chooses one tool call at a time."""

from typing import Any

from pydantic import BaseModel

from kcare_core.comms.messages import Step
from kcare_core.declaration import SkillDeclaration
from robot_agent.planners.extract import object_in
from robot_agent.planners.model import Model
from robot_agent.planners.prompts import rule, situation, usable
from robot_agent.planners.protocol import Problem, Proposal

SYSTEM = (
    "You control a robot with one hand. Call the one tool that comes next on the way to the first"
    " goal. To carry an object: move to where it is expected, find it, pick it, move to the"
    " destination, and place it. A drawer must be opened first."
)
GO_ON = "go_on"
WAKE_ON = ("lost", "slipped")


class _Call(BaseModel):
    name: str
    arguments: dict[str, str | float | None] = {}


class React:
    """A planner that offers the skills as tools, and asks the model for the next step only."""

    def propose(self, problem: Problem, model: Model) -> Proposal:
        gate, woken = problem.gate, bool(problem.context.event)

        def read(text: str) -> tuple[Step, ...]:
            call = _Call.model_validate(object_in(text))
            if woken and call.name == GO_ON:
                return ()
            named = {key: value for key, value in call.arguments.items() if value not in (None, "")}
            skill = gate.skills.get(call.name)
            step = Step(call.name, skill.spell((), named) if skill else "")
            if gate.admit(step, problem.state, problem.goals) == problem.state:
                raise ValueError(f"{step.name} {step.inputs} changes nothing")
            return (step,)

        tools = [_tool(s.name, rule(s), s) for s in usable(problem)]
        tools += [_tool(GO_ON, "Let the running step go on.")] * woken
        steps = model.ask(SYSTEM, situation(problem), read, None, tools, problem.jpeg)
        return Proposal(steps, stepwise=True, wake_on=WAKE_ON)


def _tool(name: str, description: str, skill: SkillDeclaration | None = None) -> dict[str, Any]:
    """Return a skill's description as a tool.

    Names are free text, because from a list of choices a model picks a valid but wrong one.
    """
    inputs = " ".join(operator.inputs for operator in skill.operators) if skill else ""
    used = [p for p in skill.parameters if f"{{{p.name}}}" in inputs] if skill else []
    parameters = {
        "type": "object",
        "properties": {p.name: {"type": "string", "description": p.description} for p in used},
        "required": [p.name for p in used if p.required],
    }
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}
