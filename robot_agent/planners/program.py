"""The `program` planner: the model writes a program, which the agent runs in its sandbox."""

from pydantic import BaseModel

from robot_agent.execution.sandbox import check_program
from robot_agent.planners.extract import code_in, object_in
from robot_agent.planners.model import Model
from robot_agent.planners.prompts import rule, situation, usable
from robot_agent.planners.protocol import Problem, Proposal

SYSTEM = """You program a robot with one hand, in Python. Reply with the program's lines, as JSON.
It must reach the goals in order. A skill that fails raises RuntimeError.
{skills}
holds(predicate, *names): whether that holds now. where(object): where it is expected, or None.
on(event, handler): handler(subject) runs at moved, slipped or lost.
cancel(): ends the running skill.
For the goal ["on", "book", "desk"], with ["expected", "book", "bed"] in the state:
{{"lines": ["move('bed')", "find('book')", "pick('book')", "move('desk')", "place('desk')"]}}"""
MAX_LINES = 30
SCHEMA = {
    "type": "object",
    "properties": {"lines": {"type": "array", "items": {"type": "string"}, "maxItems": MAX_LINES}},
    "required": ["lines"],
}
"""The form of the reply. Without its limit, a small model writes until its tokens run out."""


class _Lines(BaseModel):
    lines: list[str]


class Programmer:
    """A planner that asks the model for a Python program that reaches the goals."""

    def propose(self, problem: Problem, model: Model) -> Proposal:
        def read(text: str) -> str:
            source = code_in(text)
            if source.lstrip().startswith("{"):
                source = "\n".join(_Lines.model_validate(object_in(source)).lines)
            check_program(source)
            return source

        skills = "\n".join(
            f'{s.name}("{s.operators[0].inputs}"): {rule(s)}' for s in usable(problem)
        )
        system = SYSTEM.format(skills=skills)
        return Proposal(
            program=model.ask(system, situation(problem), read, SCHEMA, jpeg=problem.jpeg)
        )
