"""A skill's declaration: the one description that the CLI, the planner and the gate all read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from pydantic import BaseModel, ConfigDict, TypeAdapter

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.robot import Resource
from kcare_core.config.site import Kind, Site
from kcare_core.home.unlisted import is_unlisted
from kcare_core.text.names import choices, fold
from kcare_core.text.quantities import Numbers

MAX_INPUTS_LENGTH, MAX_SAID = 500, 400
ANY = "*"
"""A wildcard that matches every argument, in an atom that an operator deletes."""


def free_text(text: str) -> str:
    """Return words in the form in which a step's inputs can carry them."""
    return " ".join(re.sub("[=>]", " ", text).split())


class _Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Parameter(_Frozen):
    """An input of a skill: a name, one of some words, numbers, or free text.

    A name is one from the site. That of an object may also be any that the site does not use.
    """

    name: str
    description: str
    kinds: tuple[Kind, ...] = ()
    words: tuple[str, ...] = ()
    numbers: Numbers | None = None
    required: bool = True
    text: bool = False

    def valid(self, site: Site) -> str:
        """Return the values that this parameter accepts, as text for an error message."""
        names = [name for name, _ in site.entries() if site.kind(name) in self.kinds]
        names += ["any other thing's name"] * ("object" in self.kinds)
        names += ["any words"] * self.text
        return choices([*names, *self.words, *([str(self.numbers)] if self.numbers else [])])


class Operator(_Frozen):
    """One way in which a skill changes the symbolic state.

    An argument of an atom is a key of `variables`, or ANY. Deletions apply before additions.
    """

    variables: dict[str, tuple[Kind, ...]]
    """The kinds of name that each variable may stand for. One with none is free text."""
    inputs: str
    """The step's inputs, with `{variable}` for each value."""
    requires: tuple[Atom, ...] = ()
    adds: tuple[Atom, ...] = ()
    deletes: tuple[Atom, ...] = ()
    cost: float = 1.0


class SkillDeclaration(_Frozen):
    """A skill's name, inputs, symbolic effects, resources and failure codes."""

    name: str
    summary: str
    syntax: str = ""
    """How the parameters are written in order, with optional parts in brackets."""
    parameters: tuple[Parameter, ...] = ()
    operators: tuple[Operator, ...] = ()
    """The skill's symbolic effects. If it has none, the planner never uses it."""
    resources: tuple[Resource, ...] = ()
    codes: tuple[Code, ...] = ()
    """The ways it fails, besides those of every skill, such as `estop` and `cancelled`."""
    timeout_s: float = 60.0

    @property
    def form(self) -> str:
        """The skill's name with its syntax, as `name::syntax`."""
        return f"{self.name}::{self.syntax}" if self.syntax else self.name

    def bind(self, inputs: str, site: Site) -> dict[str, str]:
        """Read `inputs key=value ...` into the site's own names, and numbers in their own units.

        Raises Failure with BAD_INPUT.
        """
        if len(inputs) > MAX_INPUTS_LENGTH:
            raise self._bad(f"the inputs are longer than {MAX_INPUTS_LENGTH} characters")
        positional, *pairs = re.split(r"(?:^|\s)(\w+)\s*=", inputs)
        given = self._positional(positional.strip())
        parameters = {parameter.name: parameter for parameter in self.parameters}
        for key, value in zip(map(str.lower, pairs[::2]), pairs[1::2], strict=True):
            if key not in parameters:
                raise self._bad(f"unknown parameter '{key}'; valid choices: {choices(parameters)}")
            if key in given:
                raise self._bad(f"{key} is given twice")
            given[key] = value
        for parameter in self.parameters:
            if parameter.required and parameter.name not in given:
                valid = parameter.valid(site)
                raise self._bad(f"{parameter.name} is missing; valid choices: {valid}")
        return {key: self._resolve(parameters[key], text, site) for key, text in given.items()}

    def spell(self, values: Sequence[object], named: Mapping[str, object]) -> str:
        """Return the inputs string for the positional and named arguments of a Python call.

        Raises Failure with BAD_INPUT if there are too many values.
        """
        if len(values) == 1 and isinstance(values[0], str):
            return " ".join([values[0], *(f"{k}={_text(v)}" for k, v in named.items())])
        order = re.findall(r"\w+", self.syntax)
        if len(order) == 1 and len(values) > 1:  # The numbers of one parameter.
            values = [values]
        optional = [p.name for p in self.parameters if p.name in order and not p.required]
        unused = optional[max(len(optional) - (len(order) - len(values)), 0) :]
        keys = [name for name in order if name not in unused]
        if len(values) > len(keys):
            raise self._bad(f"it takes at most {len(keys)} values; got {len(values)}")
        pairs = (*zip(keys, values, strict=False), *named.items())
        return " ".join(f"{key}={_text(value)}" for key, value in pairs)

    def _positional(self, text: str) -> dict[str, str]:
        if not text:
            return {}
        brackets = self.syntax.replace("[", "(?:").replace("]", ")?")
        match = re.fullmatch(re.sub(r"\w+", r"(?P<\g<0>>[^>]+?)", brackets), text)
        if not match:
            raise self._bad(f"cannot read '{text}'")
        return {key: value for key, value in match.groupdict().items() if value is not None}

    def _resolve(self, parameter: Parameter, text: str, site: Site) -> str:
        """Return the one thing that `name` or `name@room` means. A name wins over an alias."""
        if parameter.text and (said := free_text(text)):
            return said
        if word := next((word for word in parameter.words if fold(word) == fold(text)), None):
            return word
        said, _, room = map(fold, text.partition("@"))
        valid = {n: entry for n, entry in site.entries() if site.kind(n) in parameter.kinds}
        here = {
            name: entry
            for name, entry in valid.items()
            if not room or fold(getattr(entry, "room", None) or "") == room
        }
        matches = [name for name in here if fold(name) == said] or [
            name for name, entry in here.items() if said in map(fold, entry.aliases)
        ]
        if len(matches) == 1:
            return matches[0]
        if parameter.numbers and not matches and (read := parameter.numbers.read(text)):
            return ",".join(map(repr, read))
        if "object" in parameter.kinds and not room and is_unlisted(site, said):
            return said
        problem = "ambiguous" if matches else "wrong" if parameter.numbers else "unknown"
        listed = choices(matches) if matches else parameter.valid(site)
        raise self._bad(f"{problem} {parameter.name} '{text.strip()}'; valid choices: {listed}")

    def _bad(self, reason: str) -> Failure:
        return Failure(Code.BAD_INPUT, f"{self.form}: {reason}")


def _text(value: object) -> str:
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return ",".join(map(str, cast(Iterable[object], value))) if several else str(value)


_DECLARATIONS = TypeAdapter(list[SkillDeclaration])


def dump_declarations(declarations: Iterable[SkillDeclaration]) -> str:
    """Return declarations as the JSON that the skills node serves."""
    return _DECLARATIONS.dump_json(list(declarations)).decode()


def parse_declarations(text: str) -> list[SkillDeclaration]:
    """Parse the JSON that `dump_declarations` writes."""
    return _DECLARATIONS.validate_json(text)
