"""Reading of workspace files: Markdown with one YAML fence. Every error names its line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import to_jsonable_python

from kcare_core.codes import ConfigError
from kcare_core.config.files import MAX_NESTING, AnyCase, AnySnakeCase, Listed, Loader, explain
from kcare_core.text.names import fold
from kcare_jobs.model import Name, Status, Text

MAX_BYTES, MAX_VALUES, MAX_ENTRIES = 8_000_000, 300_000, 2000
_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*(\w*)\s*")


class _Open(BaseModel):
    """A model whose keys may be in any case. Unknown keys are kept for the export only."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = {fold(name): name for name in cls.model_fields}
        own = {fields[fold(k)]: v for k, v in data.items() if fold(k) in fields and v is not None}
        return {key: value for key, value in data.items() if fold(key) not in fields} | own


class _Registered(_Open):
    id: Name

    @property
    def own(self) -> bool:
        """Whether kcare wrote this entry. Each export regenerates such entries."""
        extra = self.model_extra or {}
        return "kcare" in (extra.get("workspace"), extra.get("runtime"))


class TargetEntry(_Registered):
    """One target in TARGETS.md."""

    target_kind: Annotated[Literal["game", "debug", "simulation", "real_robot"], AnySnakeCase]
    enabled: bool = True
    supported_skillruntimes: Annotated[list[Name], Listed] = []


class SkillRuntime(_Registered):
    """One skill runtime in SKILLRUNTIME.md."""

    runtime_kind: Annotated[Literal["policy", "builtin"], AnyCase]


class _Timeouts(_Open):
    execute_timeout_s: float = Field(default=3000.0, ge=1, le=3000)


class _Retry(_Open):
    max_retries: int = Field(default=0, ge=0, le=10)


class _Result(_Open):
    error_message: str = ""


def _status(value: Any) -> Any:
    return "verifying" if value == "awaiting_replan" else value


_UNREAD = (
    "parent_session_id replan_attempt goal_id parent_goal_id horizon verification"
    " verification_profile created_at updated_at claimed_by claim_token routing execution"
    " runtime_hints safety_profile"
)


class SessionEntry(_Open):
    """One session in SESSIONS.md, which corresponds to a job."""

    session_id: Annotated[Name, Field(pattern=r"^[^/\\]*[^/\\.][^/\\]*$")]
    target_ref: Name
    skillruntime_ref: Name
    task_description: Text
    status: Annotated[Status, BeforeValidator(_status), AnySnakeCase] = Status.PENDING
    priority: Annotated[Literal["low", "normal", "high"], AnyCase] = "normal"
    depends_on: Annotated[list[Name], Field(max_length=100), Listed] = []
    timeouts: _Timeouts = _Timeouts()
    retry: _Retry = _Retry()
    result: _Result = _Result()

    @model_validator(mode="after")
    def _no_misspelt_key(self) -> "SessionEntry":
        """Reject unknown keys, because a misspelt `depends_on` would start a job too soon."""
        for key in (self.model_extra or {}).keys() - set(_UNREAD.split()):
            raise ValueError(f"unknown key '{key}'")
        return self


class Targets(_Open):
    """The contents of TARGETS.md."""

    version: Annotated[Literal["runtime_target_registry_v1"], AnySnakeCase]
    targets: list[TargetEntry] = Field(default=[], max_length=MAX_ENTRIES)


class SkillRuntimes(_Open):
    """The contents of SKILLRUNTIME.md."""

    version: Annotated[Literal["runtime_skill_registry_v1"], AnySnakeCase]
    skillruntimes: list[SkillRuntime] = Field(default=[], max_length=MAX_ENTRIES)


class Sessions(_Open):
    """The contents of SESSIONS.md."""

    version: Annotated[Literal["runtime_sessions_v1"], AnySnakeCase]
    sessions: list[SessionEntry] = Field(default=[], max_length=MAX_ENTRIES)


Content = TypeVar("Content", Targets, SkillRuntimes, Sessions)


class _Loader(Loader):
    max_nodes = MAX_VALUES


@dataclass(frozen=True)
class Document(Generic[Content]):
    """A parsed workspace file, with the YAML node tree that locates errors in it."""

    path: Path
    content: Content
    root: Any

    def error(self, place: Sequence[str | int], problem: str) -> ConfigError:
        """Return a ConfigError that names the line of `place`, a path of keys and indices."""
        return _error(self.path, self.root, place, problem)


def read_document(path: Path, model: type[Content]) -> Document[Content] | None:
    """Read and validate a workspace file, or return None if it is missing. Raises ConfigError."""
    if not path.exists():
        return None
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ConfigError(f"{path}: larger than the limit of {MAX_BYTES} bytes")
        loader = _Loader(text := _fenced(path, path.read_text("utf-8-sig")))
        if not (root := loader.get_single_node()):
            raise ConfigError(f"{path}:{loader.line + 1}: the fence is empty")
        _bound(path, root)
        data = to_jsonable_python(loader.construct_document(root), inf_nan_mode="strings")
        document = Document(path, content := model.model_validate(data), root)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ConfigError(f"{path}:{line}: not UTF-8; save it as that") from error
    except ValidationError as error:
        raise _error(path, root, error.errors()[0]["loc"], explain(error.errors()[0])) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}:{line}: not valid YAML: {error.problem}") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise ConfigError(f"{path}:{line}: not valid YAML: {error.reason}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise ConfigError(f"{path}: not valid YAML: {error}") from error
    for key in content.model_extra or ():
        raise document.error([key], f"unknown key '{key}'")
    return document


def _fenced(path: Path, text: str) -> str:
    """Return the fenced YAML, padded with empty lines so that line numbers match the file."""
    lines = text.split("\n")
    fences = [
        (n, match[1].lower()) for n, line in enumerate(lines) if (match := _FENCE.fullmatch(line))
    ]
    starts = [index for index, (_, kind) in enumerate(fences) if kind in ("yaml", "yml")]
    if len(starts) != 1:
        line = fences[starts[1]][0] + 1 if starts else 1
        raise ConfigError(f"{path}:{line}: expected one ```yaml fence; found {len(starts)}")
    first = fences[starts[0]][0] + 1
    if starts[0] + 1 == len(fences):
        raise ConfigError(f"{path}:{first}: this fence is never closed")
    return "\n" * first + "\n".join(lines[first : fences[starts[0] + 1][0]])


def _bound(path: Path, root: Any) -> None:
    """Reject a document that is too large or deep with its aliases expanded, as it is stored."""
    left, count, size = [(root, 0)], 0, 0
    while left:
        node, depth = left.pop()
        count, size = count + 1, size + len(node.value)
        if count > MAX_VALUES or depth > MAX_NESTING or size > MAX_BYTES:
            raise ConfigError(f"{path}:{node.start_mark.line + 1}: too much, with its aliases")
        if isinstance(node, yaml.CollectionNode):
            mapping = isinstance(node, yaml.MappingNode)
            left += [(each[1] if mapping else each, depth + 1) for each in node.value]


def _error(path: Path, node: Any, place: Sequence[str | int], problem: str) -> ConfigError:
    """Return a ConfigError at the line of the deepest part of `place` that the file has."""
    line = node.start_mark.line
    for part in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if fold(key.value) == fold(str(part)):
                    node, line = value, key.start_mark.line
    return ConfigError(f"{path}:{line + 1}: {problem}")
