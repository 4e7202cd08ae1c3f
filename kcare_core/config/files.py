"""Reading a YAML file into a strict model, with errors that name the file and the field."""

import re
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from kcare_core.codes import ConfigError
from kcare_core.text.names import choices, fold

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 12
MAX_NODES = 100_000
MAX_ERRORS_SHOWN = 8
_AS_TYPED = re.compile(r"[-+]?(\d+:|0\d+$)|\d{4}-\d")

Positive = Annotated[float, Field(gt=0)]
AnyCase = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
"""Lets a keyword such as `kind: Drawer` be typed in any case."""
AnySnakeCase = BeforeValidator(lambda v: fold(v).replace(" ", "_") if isinstance(v, str) else v)
"""Lets a keyword with an underscore be typed in any case, and with a space instead."""
Listed = BeforeValidator(lambda value: [value] if isinstance(value, str | int | float) else value)
"""Lets a list of one be typed without its brackets."""
Words = Annotated[tuple[str, ...], Listed]


class Strict(BaseModel):
    """A frozen model that takes its keys in any case and rejects unknown ones."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if data is None:
            return {}
        if not isinstance(data, dict):
            return data
        fields = {fold(name): name for name in cls.model_fields}
        for key in data:
            if fold(key) not in fields:
                raise ValueError(f"unknown key '{key}'; valid keys: {choices(cls.model_fields)}")
        # A key left empty takes its default.
        given = {fields[fold(key)]: value for key, value in data.items() if value is not None}
        if re.fullmatch(r"[0-9]{1,9}", version := str(given.get("version"))):  # Maybe in quotes.
            given["version"] = int(version)
        return given


class _Decimal(float):
    """A float that keeps its source text, so that `1.10` stays `1.10` where text is wanted."""

    text: str

    def __str__(self) -> str:
        return self.text


class Loader(yaml.SafeLoader):
    """A YAML loader that refuses repeated keys and bounds the document's size.

    Keys such as `on` and `101`, and times, are kept as text.
    """

    max_nodes = MAX_NODES
    _nesting = 0
    _nodes = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._nesting += 1
        self._nodes += 1
        if self._nesting > MAX_NESTING or self._nodes > self.max_nodes:
            limits = f"more than {MAX_NESTING} levels or {self.max_nodes} values"
            raise yaml.YAMLError(f"line {self.line + 1}: {limits}")
        node = super().compose_node(parent, index)
        self._nesting -= 1
        return node

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        """Keep as text what YAML 1.1 misreads: 18:30 as 1110, 010 as 8, a date as an object."""
        if kind is yaml.ScalarNode and _AS_TYPED.match(value):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)

    def construct_decimal(self, node: yaml.ScalarNode) -> float:
        if str(number := self.construct_yaml_float(node)) == node.value:
            return number
        (typed := _Decimal(number)).text = node.value
        return typed

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise yaml.YAMLError(f"line {line}: a key must be plain text")
            if fold(key.value) in seen:
                raise yaml.YAMLError(f"line {line}: '{key.value}' is given twice")
            seen.add(fold(key.value))
        self.flatten_mapping(node)
        # A merged key comes before the mapping's own, so the own one wins.
        node.value = list({key.value: (key, value) for key, value in node.value}.values())
        return {key.value: self.construct_object(value, deep) for key, value in node.value}


Loader.add_constructor("tag:yaml.org,2002:float", Loader.construct_decimal)

Model = TypeVar("Model", bound=BaseModel)


def read_model(path: Path, model: type[Model]) -> Model:
    """Read the YAML file at `path` as `model`. Validators find `path` in their context."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ConfigError(f"{path}: larger than the limit of {MAX_FILE_BYTES} bytes")
        with path.open("rb") as stream:
            data = yaml.load(stream, Loader)
        return model.model_validate(data, context={"path": path})
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error
    except ValidationError as error:
        lines = (f"{path}: {explain(item)}" for item in error.errors()[:MAX_ERRORS_SHOWN])
        raise ConfigError("\n".join(lines)) from error
    except (yaml.YAMLError, ValueError) as error:
        raise ConfigError(f"{path}: not valid YAML: {error}") from error


def explain(error: Any) -> str:
    """Return one of pydantic's errors as text, with its field and its reason."""
    field = ".".join(str(part) for part in error["loc"])
    reason = error["msg"].removeprefix("Value error, ")
    if error["type"] == "model_type":  # Pydantic's own message names a class.
        reason = "expected keys with values"
    return f"{field}: {reason}" if field else reason


def locate(name_or_path: str, folder: str) -> Path:
    """Return the bundled file of this name in `data/<folder>`, or else the file at this path."""
    root = Path(str(resources.files("kcare_core") / "data" / folder))
    bundled = {fold(path.stem): path for path in sorted(root.glob("*.yaml"))}
    if fold(name_or_path) in bundled:
        return bundled[fold(name_or_path)]
    path = Path(name_or_path).expanduser()
    if not path.is_file():
        names = choices(each.stem for each in bundled.values())
        raise ConfigError(f"{name_or_path}: no such file; bundled {folder}: {names}")
    return path.resolve()


def one_of(field: str, kind: str, value: str, valid: Iterable[str]) -> str:
    """Return the name in `valid` that `value` refers to, or raise ValueError for a validator."""
    names = {fold(name): name for name in valid}
    if fold(value) not in names:
        raise ValueError(
            f"{field}: unknown {kind} '{value}'; valid choices: {choices(names.values())}"
        )
    return names[fold(value)]
