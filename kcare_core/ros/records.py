"""Conversions between kcare's messages and those of `kcare_interfaces`, by field name."""

import dataclasses
from array import array
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, get_origin

import kcare_interfaces.msg
import numpy as np

from kcare_core.codes import Code
from kcare_core.comms import arm_paths, percepts, views
from kcare_core.comms import messages as m
from kcare_core.ros import standard
from kcare_core.text.names import unicode


class Codec(NamedTuple):
    """A pair of functions that convert a plain value to a ROS message and back."""

    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


def _to_atom(atom: m.Atom) -> Any:
    return kcare_interfaces.msg.Atom(predicate=atom[0], arguments=list(atom[1:]))


def _to_text(text: str) -> str:
    """Return text that a ROS string can hold, with no NUL and only valid Unicode."""
    return unicode(text.replace("\0", " "))


_FIELDS = {
    "string": Codec(_to_text, str),
    "boolean": Codec(bool, bool),
    "double": Codec(float, float),
    **dict.fromkeys(("int32", "uint32", "uint64"), Codec(int, int)),
    "sequence<uint8>": Codec(partial(array, "B"), bytes),
    "sequence<double>": Codec(standard.to_floats, np.array),
    "builtin_interfaces/Time": Codec(standard.to_time, standard.from_time),
    "geometry_msgs/Point": Codec(standard.to_point, standard.from_point),
    "geometry_msgs/Pose": Codec(standard.to_pose, standard.from_pose),
    "sensor_msgs/PointCloud2": Codec(standard.to_cloud, standard.from_cloud),
    "trajectory_msgs/JointTrajectory": Codec(standard.to_trajectory, standard.from_trajectory),
    "kcare_interfaces/Atom": Codec(_to_atom, lambda atom: (atom.predicate, *atom.arguments)),
}


def record(plain: type, wire: Any) -> Codec:
    """Return the codec between a dataclass and the ROS message that has its fields."""
    types = wire.get_fields_and_field_types()
    codecs = {
        name: Codec(attrgetter("value"), Code) if name == "code" else _field(kind)
        for name, kind in types.items()
    }
    stored = [field.name for field in dataclasses.fields(plain)]
    for field in dataclasses.fields(plain):
        if types[field.name] == "sequence<double>" and get_origin(field.type) is tuple:
            codecs[field.name] = Codec(standard.to_floats, tuple)
    return Codec(
        lambda value: wire(**{n: codec.encode(getattr(value, n)) for n, codec in codecs.items()}),
        lambda message: plain(**{n: codecs[n].decode(getattr(message, n)) for n in stored}),
    )


def _field(kind: str) -> Codec:
    if kind in _FIELDS:
        return _FIELDS[kind]
    if kind.startswith("sequence<"):
        encode, decode = _field(kind.removeprefix("sequence<").removesuffix(">"))
        return Codec(lambda items: [*map(encode, items)], lambda items: (*map(decode, items),))
    name = kind.removeprefix("kcare_interfaces/")
    modules = m, arm_paths, percepts, views
    plain = next(getattr(module, name) for module in modules if hasattr(module, name))
    return record(plain, getattr(kcare_interfaces.msg, name))
