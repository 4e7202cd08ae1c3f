"""Changing a site or a robot file in place. Comments stay, and a failure leaves the old file."""

import contextlib
import fcntl
import io
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from kcare_core.codes import ConfigError
from kcare_core.config.files import Loader, Model, locate, read_model
from kcare_core.text.names import fold

Changes = Mapping[str, Any]
"""Nested values that are merged into a file, key by key."""


def require_own(path: Path) -> None:
    """Raise ConfigError if the file came with kcare, since those are never changed."""
    if locate("home", "sites").resolve().parents[1] in path.resolve().parents:
        fix = "`kcare site new FILE --map MAP` and `kcare init --robot NAME` make your own"
        raise ConfigError(f"{path.name} is bundled, and is never changed; {fix}")


def edit(path: Path, model: type[Model], changes: Changes, without: Sequence[str] = ()) -> Model:
    """Merge `changes` into a YAML file, and return the file as it then reads.

    `without` is the path of keys to an entry to remove. Raises ConfigError, with nothing changed.
    """
    require_own(path := path.resolve())
    codec = YAML()
    codec.preserve_quotes, codec.width = True, 4096
    codec.indent(mapping=2, sequence=4, offset=2)
    try:
        with _locked(path.parent) as folder:
            read_model(path, model)  # It has the limits on size, and the better messages.
            document = codec.load(path.read_bytes())
            _merge(document, changes)
            codec.dump(document, text := io.StringIO())
            with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as draft:
                try:
                    draft.write(_cut(text.getvalue(), without).encode())
                    draft.flush()
                    os.fsync(draft.fileno())
                    _check(Path(draft.name), path, model)
                    shutil.copymode(path, draft.name)
                    Path(draft.name).replace(path)
                finally:
                    Path(draft.name).unlink(missing_ok=True)
            os.fsync(folder)
    except (OSError, YAMLError) as error:
        raise ConfigError(f"{path}: not saved: {error}") from error
    return read_model(path, model)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[int]:
    """Lock a folder and yield its descriptor. The dashboard and a command may save at once."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield descriptor
    finally:
        os.close(descriptor)


def _check(draft: Path, path: Path, model: type[Model]) -> None:
    try:
        read_model(draft, model)
    except ConfigError as error:
        raise ConfigError(str(error).replace(str(draft), f"{path}: not saved")) from None


def _merge(mapping: MutableMapping[Any, Any], changes: Changes) -> None:
    for name, value in changes.items():
        key = next((key for key in mapping if fold(str(key)) == fold(name)), name)
        if isinstance(value, Mapping):
            if not mapping.get(key):
                mapping[key] = CommentedMap()
            _merge(mapping[key], value)
        else:
            mapping[key] = _plain(value)


def _cut(text: str, keys: Sequence[str]) -> str:
    """Return the YAML text without the entry at `keys`.

    It edits the text itself, since ruamel attaches an entry's comment to the end of the entry
    before.
    """
    if not keys:
        return text
    node: Any = yaml.compose(text, Loader)
    by_hand = YAMLError(f"'{keys[-1]}' is shared or has a text of several lines; remove it by hand")
    left = within = yaml.load(text, Loader)
    for name in keys:
        if not (found := [pair for pair in node.value if fold(pair[0].value) == fold(name)]):
            raise by_hand
        [(key, node)] = found
        parent, within = within, within[key.value]
    del parent[key.value]
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    before, after = text[: key.start_mark.index], text[node.end_mark.index :]
    if before.rpartition("\n")[2].strip():  # Within braces.
        cut = before + after.removeprefix(", ")
    else:
        cut = before.rstrip(" ") + after.partition("\n")[2]
    with contextlib.suppress(yaml.YAMLError):
        if _filled(yaml.load(cut, Loader)) == _filled(left):
            return cut
    raise by_hand


def _filled(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if value}


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        with contextlib.suppress(yaml.YAMLError):
            if yaml.load(value, Loader) == value:
                return value
        return DoubleQuotedScalarString(value)
    if isinstance(value, float):
        return round(float(value), 4) + 0.0
    if isinstance(value, int):
        return value
    (listed := CommentedSeq(map(_plain, value))).fa.set_flow_style()
    return listed
