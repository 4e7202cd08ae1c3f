"""The ten kinds of task, at the `workbench` site."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from kcare_core.comms.messages import Atom
from kcare_core.config.site import Site

TABLE, TRAY, MAT, DRAWER, BIN, CART = "table", "tray", "mat", "drawer", "bin", "cart"


@dataclass(frozen=True)
class TaskTemplate:
    """A task's requests and goals, and where its objects really are.

    The robot's site says that every object is on the table.
    """

    requests: tuple[str, ...]
    goals: tuple[Atom, ...]
    """Atoms that must come to hold in this order. Each thing's last one must hold at the end."""
    objects: dict[str, str]
    covered: dict[str, float] = field(default_factory=dict)
    """For each covered object, how many seconds it stays under its cover."""


def _in_turn(a: str, b: str, c: str) -> TaskTemplate:
    request = f"put the {a} on the tray, then put the {b} on the tray"
    return TaskTemplate((request,), (("on", a, TRAY), ("on", b, TRAY)), {a: TABLE, b: TABLE})


def _sort(a: str, b: str, c: str) -> TaskTemplate:
    request = f"put the {a} on the mat and the {b} on the tray"
    return TaskTemplate(
        (request,), (("on", a, MAT), ("on", b, TRAY)), {a: TABLE, b: TABLE, c: TABLE}
    )


def _make_room(a: str, b: str, c: str) -> TaskTemplate:
    """Return a task that first clears the mat, which holds only one thing."""
    request = f"put the {a} on the tray, then put the {b} on the mat"
    return TaskTemplate((request,), (("on", a, TRAY), ("on", b, MAT)), {a: MAT, b: TABLE})


def _unload(a: str, b: str, c: str) -> TaskTemplate:
    request = f"move the {a} from the tray to the mat, then put the {b} on the tray"
    return TaskTemplate((request,), (("on", a, MAT), ("on", b, TRAY)), {a: TRAY, b: TABLE})


def _keep_and_bin(a: str, b: str, c: str) -> TaskTemplate:
    request = f"put the {a} on the tray, then throw away the {b}"
    return TaskTemplate((request,), (("on", a, TRAY), ("in", b, BIN)), {a: TABLE, b: TABLE})


def _covered(a: str, b: str, c: str) -> TaskTemplate:
    """Return a task whose second object is hidden while the robot looks for the first."""
    request = f"put the {a} on the mat, then put the {b} on the tray"
    return TaskTemplate(
        (request,), (("on", a, MAT), ("on", b, TRAY)), {a: TABLE, b: TABLE}, {b: 15.0}
    )


def _elsewhere(a: str, b: str, c: str) -> TaskTemplate:
    """Return a task whose object is behind the robot, which is not told so."""
    request = f"pick up the {a}, then put it on the tray"
    return TaskTemplate((request,), (("holding", a), ("on", a, TRAY)), {a: CART, b: TABLE})


def _shut_in(a: str, b: str, c: str) -> TaskTemplate:
    request = f"take the {a} from the drawer"
    return TaskTemplate((request,), (("open", DRAWER), ("holding", a)), {a: DRAWER, b: TABLE})


def _it_again(a: str, b: str, c: str) -> TaskTemplate:
    """Return a task whose second request says "it" for the object of the first."""
    requests = f"put the {a} on the tray", "now put it on the mat"
    return TaskTemplate(requests, (("on", a, TRAY), ("on", a, MAT)), {a: TABLE, b: TABLE})


def _preferred(a: str, b: str, c: str) -> TaskTemplate:
    """Return a task in which "the block" means the one that was preferred two requests earlier."""
    block, other = sorted((a, b, c), key=lambda name: "block" not in name)[::2]
    requests = f"I prefer the {block}", f"put the {other} on the mat", "put the block on the tray"
    goals = ("on", other, MAT), ("on", block, TRAY)
    return TaskTemplate(requests, goals, dict.fromkeys((a, b, c), TABLE))


TEMPLATES: tuple[Callable[[str, str, str], TaskTemplate], ...] = (
    _in_turn,
    _sort,
    _make_room,
    _unload,
    _keep_and_bin,
    _covered,
    _elsewhere,
    _shut_in,
    _it_again,
    _preferred,
)


def task_of(index: int, site: Site, rng: np.random.Generator) -> tuple[str, TaskTemplate]:
    """Return the name of the episode's kind of task, and that task with random objects."""
    template = TEMPLATES[index % len(TEMPLATES)]
    return template.__name__.strip("_"), template(*rng.permutation([*site.objects]).tolist()[:3])
