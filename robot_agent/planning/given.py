"""Goals that a client gives in place of words."""

from collections.abc import Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms.messages import Atom
from kcare_core.config.site import Site
from kcare_core.wording import spell

MAX_GOALS = 100
HINTS = ("expected", "prefers")
"""What a request says of the world, besides what it asks for."""


def check_goals(site: Site, atoms: Sequence[Atom]) -> None:
    """Raises Failure, unless each names things of this site that are of the right kind."""
    things, places, people = {*site.objects}, {*site.places}, {*site.people}
    forms: dict[str, tuple[set[str] | None, ...]] = {
        **dict.fromkeys(("on", "in"), (things, places)),
        **dict.fromkeys(("holding", "prefers"), (things,)),
        **dict.fromkeys(("open", "closed", "wiped", "switched_on", "switched_off"), (places,)),
        "delivered": (things, people),
        "expected": (things, places | people),
        "found": (things | people,),
        "robot_at": (places | people,),
        "told": (people, None),
    }
    if len(atoms) > MAX_GOALS:
        raise Failure(Code.BAD_INPUT, f"more than {MAX_GOALS} goals")
    for atom in atoms:
        form = forms.get(atom[0], ())
        fits = (names is None or name in names for name, names in zip(atom[1:], form, strict=False))
        if not (form and len(form) == len(atom[1:]) and all(fits)):
            raise Failure(Code.BAD_INPUT, f"{spell(atom)[:200]} is no goal in this site")
