"""Generates `docs/skills.md` from the skills' declarations."""

from kcare_core.declaration import Parameter, SkillDeclaration
from kcare_skills.registry import declarations

_HEAD = """# Skills

`make docs` writes this page from the skills' declarations.

Write a skill as `name::inputs key=value`. A place may be qualified, as in `table@living room`.
A number may have its own unit: `m`, `cm` or `mm`, and `deg` or `rad`. A wrong name, parameter, unit
or range is refused before anything moves. Any skill can also end with `estop`, `unsafe`, `busy`,
`lost`, `hw_fault`, `node_lost`, `timeout` or `cancelled`.
"""


def reference() -> str:
    """Return the reference page for all skills, as Markdown."""
    return "\n".join([_HEAD, *map(_section, declarations())])


def _section(skill: SkillDeclaration) -> str:
    parts = [f"## `{skill.form}`", skill.summary]
    if skill.parameters:
        rows = "\n".join(map(_row, skill.parameters))
        parts.append(f"| Parameter | Value | Meaning |\n|---|---|---|\n{rows}")
    facts = [f"It has {skill.timeout_s:g} s."]
    if skill.resources:
        facts.append(f"It moves the {', '.join(skill.resources)}.")
    if skill.codes:
        facts.append(f"It fails with {', '.join(f'`{code.value}`' for code in skill.codes)}.")
    return "\n\n".join([*parts, " ".join(facts)]) + "\n"


def _row(parameter: Parameter) -> str:
    values = [*parameter.kinds, *(f"`{word}`" for word in parameter.words)]
    values += [str(parameter.numbers)] if parameter.numbers else []
    values += ["any words"] * parameter.text
    name = f"`{parameter.name}`" + ("" if parameter.required else " (optional)")
    return f"| {name} | {', '.join(values)} | {parameter.description} |"


if __name__ == "__main__":
    print(reference(), end="")
