"""The default planner: search over the declarations, and the model only where that fails."""

from pydantic import BaseModel, Field

from kcare_core.codes import Failure
from kcare_core.comms.messages import Step
from robot_agent.planners.errors import ModelError
from robot_agent.planners.extract import object_in
from robot_agent.planners.model import Model
from robot_agent.planners.prompts import rule, situation, usable
from robot_agent.planners.protocol import Problem, Proposal
from robot_agent.symbolic.search import search

MAX_STEPS = 40


class _Step(BaseModel):
    skill: str
    inputs: str = ""


class _Steps(BaseModel):
    steps: list[_Step] = Field(max_length=MAX_STEPS)


class Sage:
    """A planner that searches, and asks the model only if the search fails during a run."""

    def propose(self, problem: Problem, model: Model) -> Proposal:
        try:
            return Proposal(tuple(search(problem.gate, problem.state, problem.goals)))
        except Failure as failure:
            if not (model.configured and problem.context.history):
                raise
            try:
                return Proposal(still_good(problem) or written_steps(problem, model))
            except ModelError:
                raise failure from None


def still_good(problem: Problem) -> tuple[Step, ...]:
    """Return what is left of the last plan if it still reaches the goals, or else no steps."""
    steps = () if problem.context.failed else tuple(problem.context.pending)
    try:
        problem.gate.check(steps, problem.state, problem.goals)
    except Failure:
        return ()
    return steps


def written_steps(problem: Problem, model: Model) -> tuple[Step, ...]:
    """Ask the model for all the steps to the goals. Raises ModelError."""

    def read(text: str) -> tuple[Step, ...]:
        written = _Steps.model_validate(object_in(text)).steps
        steps = tuple(Step(step.skill, step.inputs) for step in written)
        problem.gate.check(steps, problem.state, problem.goals)
        return steps

    skills = "\n".join(f"{skill.form}: {rule(skill)}" for skill in usable(problem))
    system = (
        "You plan for a robot with one hand. Give the steps that reach the goals in order, as"
        f' {{"steps": [{{"skill": "move", "inputs": "table"}}]}}. The skills:\n{skills}'
    )
    return model.ask(
        system, situation(problem), read, _Steps.model_json_schema(), None, problem.jpeg
    )
