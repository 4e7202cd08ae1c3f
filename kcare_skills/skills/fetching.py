"""The first part of a skill that needs something in the gripper."""

from kcare_core.codes import Code, Failure
from kcare_core.model.load import Load
from kcare_skills.skill import Skill
from kcare_skills.skills.find import Find
from kcare_skills.skills.pick import Pick


async def holding(skill: Skill, name: str = "", source: str = "") -> Load:
    """Return the load, first finding and picking up the named object if the gripper is empty."""
    body, had = skill.body, skill.body.payload.load
    if not (load := await body.sense_load()) and name:
        if not source:
            await skill.use(Find, object=name)
        await skill.use(Pick, object=name, place=source)
        load = body.payload.load
    if not load and had and body.gripper.width < had.opening:  # It fell between two skills.
        raise Failure(Code.DROPPED, f"the {had.name} slipped out of the gripper")
    if not load:
        raise Failure(Code.PRECONDITION, "I am not holding anything")
    if name not in ("", load.name):
        raise Failure(Code.PRECONDITION, f"I am holding the {load.name}, and not the {name}")
    return load
