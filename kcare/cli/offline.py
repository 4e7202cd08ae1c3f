"""The commands that start no node: `plan` and `skills`."""

from argparse import Namespace

from kcare.api.results import fields_of
from kcare.cli.output import Output, Report
from kcare.cli.settings import setup_of
from kcare_core.codes import Code
from kcare_core.comms.atom_text import spell
from kcare_skills.registry import declarations
from robot_agent.language.words.vocabulary import vocabulary
from robot_agent.planner import PlanningService, plan_without_robot


def plan(arguments: Namespace, output: Output) -> Report:
    """Print the goals and steps for a request, without carrying it out."""
    setup = setup_of(arguments)
    if arguments.robot:
        _ = setup.robot
    text = " ".join(arguments.words)
    made = plan_without_robot(
        text,
        setup.site,
        declarations(),
        arguments.lang,
        arguments.answer,
        PlanningService(setup.settings),
    )
    if not (made.success and made.goals):
        return Report(made.code, made.message, fields_of(made))
    lines = [f"Goal: {spell(goal)}" for goal in made.goals]
    lines += [f"{n:3}. {step.name} {step.inputs}" for n, step in enumerate(made.steps, 1)]
    notice = made.notice and vocabulary(made.language).replies["offline"].format(text=made.notice)
    text = "\n".join(filter(None, (*lines, made.program, notice)))
    return Report(Code.OK, notice, fields_of(made), text)


def skills(arguments: Namespace, output: Output) -> Report:
    """List each skill's form and summary."""
    forms = {skill.form: skill.summary for skill in declarations()}
    width = max(map(len, forms))
    text = "\n".join(f"{form:{width}}  {summary}" for form, summary in forms.items())
    listed = [skill.model_dump(mode="json") for skill in declarations()]
    return Report(Code.OK, "", {"skills": listed}, text)
