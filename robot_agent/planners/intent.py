"""A model's reading of a request, in plain words that the grammar then reads and grounds."""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Literal, get_args

import yaml
from pydantic import BaseModel, Field
from rapidfuzz import fuzz, process, utils

from kcare_core.comms.messages import Atom
from kcare_core.config.site import Site
from robot_agent.context import VERBATIM, Context
from robot_agent.planners.extract import object_in
from robot_agent.planners.model import Model, tokens_in

EXAMPLES, MAX_SUMMARY = 4, 600
Verb = Literal["bring", "put", "throw away", "go", "open", "close", "wipe", "turn on", "turn off"]
_VERBS = dict(
    zip(
        (
            "delivered",
            "on",
            "in",
            "robot_at",
            "open",
            "closed",
            "wiped",
            "switched_on",
            "switched_off",
        ),
        get_args(Verb),
        strict=True,
    )
)
SYSTEM = """You turn what a person says into orders for a home robot. Reply with JSON alone.
The verbs: {verbs}.
Give no order if nothing is wanted. Never put another thing in the place of one that the home lacks.
Objects in this home: {objects}
Places in this home: {places}
Examples:
{examples}"""


class _Order(BaseModel):
    verb: Verb
    object: str = Field(max_length=80)
    place: str = Field(max_length=80)

    def words(self) -> str:
        thing, place = (" ".join(re.findall(r"\w+", name)) for name in (self.object, self.place))
        if self.verb == "bring":
            return f"bring me the {thing}"
        if self.verb == "put":
            return f"put the {thing} onto the {place}"
        if self.verb == "throw away":
            return f"throw away the {thing}"
        return f"{self.verb}{' to' * (self.verb == 'go')} the {place or thing}"


class _Orders(BaseModel):
    orders: list[_Order] = Field(max_length=4)


def restate_request(
    request: str, site: Site, context: Context, model: Model, jpeg: bytes, notes: Sequence[str]
) -> str:
    """Have the model restate a request as plain orders, or return "" if it finds none.

    `notes` come from outside tools. Raises ModelError.
    """
    known = {**_curated(), **dict(context.examples)}
    known = {said: goals for said, goals in known.items() if all(g[0] in _VERBS for g in goals)}
    alike = process.extract(
        request,
        list(known),
        scorer=fuzz.token_set_ratio,
        processor=utils.default_process,
        limit=EXAMPLES,
    )
    system = SYSTEM.format(
        verbs=", ".join(get_args(Verb)),
        objects=", ".join(site.objects),
        places=", ".join(site.places),
        examples="\n".join(f"{_json(said)} -> {_orders(known[said], site)}" for said, *_ in alike),
    )
    earlier = _newest([context.summary, *map(_turn, context.turns)], model.window // 3)
    before = {"Tools said": notes, "Earlier": earlier}
    user = "".join(f"{label}: {_json(told)}\n" for label, told in before.items() if told)
    user += "Now: " * bool(user) + _json(request)

    def read(text: str) -> str:
        orders = _Orders.model_validate(object_in(text)).orders
        return ", then ".join(dict.fromkeys(order.words() for order in orders))

    return model.ask(system, user, read, _Orders.model_json_schema(), None, jpeg)


def summarised(context: Context, model: Model) -> str:
    """Return a summary of all but the last turns, or "" while they fit their share of the window.

    Raises ModelError.
    """
    turns = [*map(_turn, context.turns)]
    if len(turns) <= VERBATIM or tokens_in(_json(turns)) <= model.window // 3:
        return ""
    system = "Sum up this talk between a person and a home robot, in three sentences at most."
    user = _json([context.summary, *_newest(turns[:-VERBATIM], model.window // 2)])
    return model.ask(system, user, lambda text: text[:MAX_SUMMARY])


@cache
def _curated() -> dict[str, list[Atom]]:
    return yaml.safe_load((resources.files(__package__) / "examples.yaml").read_bytes())


def _orders(goals: Sequence[Atom], site: Site) -> str:
    orders = []
    for predicate, first, *more in goals:
        shelved = predicate == "in" and more[0] in site.places and site.kind(more[0]) != "bin"
        verb = "put" if shelved else _VERBS[predicate]
        thing, place = (first, more[0] * (verb == "put")) if more else ("", first)
        orders.append({"verb": verb, "object": thing, "place": place})
    return _json({"orders": orders})


def _turn(turn: tuple[str, str]) -> str:
    return f"Person: {turn[0]} Robot: {turn[1]}"


def _newest(texts: list[str], tokens: int) -> list[str]:
    texts = [text for text in texts if text]
    while texts and tokens_in(_json(texts)) > tokens:
        del texts[0]
    return texts


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
