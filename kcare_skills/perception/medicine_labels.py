"""Identifying a medicine's container by its printed code, unless it looks like nothing else."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from kcare_core.codes import Code, Failure
from kcare_core.comms import ports
from kcare_core.comms.percepts import Detection, LabelRequest, LookRequest
from kcare_core.geometry import Array, Box, Pose2D, apply
from kcare_core.home import medicine
from kcare_core.home.hazards import is_restricted
from kcare_skills.body.survey import PlaceSurvey, support
from kcare_skills.perception.identification import look_closer, view_from
from kcare_skills.perception.viewpoints import for_reading

if TYPE_CHECKING:
    from kcare_skills.body.body import Body

MAX_READ, SMALL_M, SIZE_RATIO = 5, 0.16, 1.6
"""At most MAX_READ objects are read at one place.

One with another name, or none, must be within SIZE_RATIO of the medicine's size, or under SMALL_M
if that size is unknown.
"""
ON_M, MOVED_M, FRESH_S = 0.008, 0.025, 45.0
"""A code within ON_M of an object is on it.

A reading lasts for FRESH_S, unless the object moves by MOVED_M.
"""


async def identify(
    body: "Body", survey: PlaceSurvey, name: str, report: Callable[[str], None]
) -> PlaceSurvey:
    """Return the survey once the name is settled as far as the robot can. Raises Failure."""
    site, fitting = body.site, list(survey.every(name))
    if not is_restricted(site, name):
        return await look_closer(body, survey, name, report)
    alike, described = medicine.look_alikes(site, name), bool(site.item(name).appearance)
    rivals = len(fitting) > 1 and fitting[1].sure
    if fitting and fitting[0].sure and not (alike or rivals):
        return survey
    if known := _lately_read(body, survey, name):
        return known
    alone = not (alike or rivals) and medicine.restricted(site) == [name]
    unread: list[Detection] = []
    if found := await _by_label(body, survey, name, _candidates(survey, name), unread, report):
        return found
    if alone and not described:  # With no other medicine in the home, a person may say which.
        return await look_closer(body, survey, name, report)
    if any(each.name == name for each in unread):
        other = f"the {alike[0]}" if alike else "other things"
        why = f"I cannot tell the {name} from {other}, as I can read no label on it"
        body.dispensary.ask_carer(
            f"The robot has not brought the {name}, which it cannot tell from {other}."
            " Please give it by hand, and stick on the labels from `kcare medicine labels`."
        )
        raise Failure(Code.REFUSED, f"{why}. I have asked for a carer")
    return survey.unnamed(fitting)


async def read_again(body: "Body", survey: PlaceSurvey, found: Detection) -> PlaceSurvey:
    """Read the label again just before the grasp, as someone may have swapped two containers.

    The arm stays out. Raises Failure.
    """
    del body.labelled[found.name]
    if not (seen := (await _read(body, survey, found.name, found))[0]):
        raise Failure(Code.GRASP_FAILED, f"the label no longer says that this is the {found.name}")
    return seen


async def check_label(body: "Body", found: Detection, base: Pose2D) -> None:
    """Raise Failure if the object about to be gripped shows another medicine's code on top."""
    site, name = body.site, found.name
    described = bool(site.item(name).appearance) or max(found.size) > SMALL_M
    if not medicine.restricted(site) or (described and not is_restricted(site, name)):
        return
    if others := _on(found.box.seen_from(base), await _codes(body)) - {name}:
        body.labelled.pop(name, None)
        what = f"the {min(others)}" if min(others) else "another medicine"
        raise Failure(Code.GRASP_FAILED, f"its label says that this is {what}, not the {name}")


def _lately_read(body: "Body", survey: PlaceSurvey, name: str) -> PlaceSurvey | None:
    stamp, was = body.labelled.get(name, (-math.inf, None))
    if was and body.bus.now() - stamp < FRESH_S:
        for each in survey.every(name):
            if each.id == was.id and each.sure and math.dist(each.position, was.position) < MOVED_M:
                return _only(survey, each)
    return None


def _candidates(survey: PlaceSurvey, name: str) -> list[Detection]:
    """A label changes a thing's colours, so where it is kept its size is enough."""
    site, fitting = survey.site, list(survey.every(name))
    look, usual = site.item(name).appearance, site.item(name).at
    longest = max(look.size) if look else 0.0
    least, most = (longest / SIZE_RATIO, longest * SIZE_RATIO) if look else (0.0, SMALL_M)
    if not (fitting or not usual or site.ground(usual) == site.ground(survey.place)):
        return []
    others = (
        each
        for each in survey.detections
        if (not each.name or (each.name != name and is_restricted(site, each.name)))
        and least < max(each.size) < most
        and site.ground(support(site, each) or "") == site.ground(survey.place)
    )
    return [*fitting, *sorted(others, key=lambda each: abs(max(each.size) - longest))][:MAX_READ]


async def _by_label(
    body: "Body",
    survey: PlaceSurvey,
    name: str,
    candidates: list[Detection],
    unread: list[Detection],
    report: Callable[[str], None],
) -> PlaceSurvey | None:
    """Return the survey with only the labelled thing so named. `unread` gains those with none."""
    for each in candidates:
        report(f"reading the label, for the {name}")
        found, labelled = await _read(body, survey, name, each)
        unread += [each] * (not labelled)
        if found:
            await body.arm.fold()
            return found
    await body.arm.fold()
    return None


async def _read(
    body: "Body", survey: PlaceSurvey, name: str, thing: Detection
) -> tuple[PlaceSurvey | None, bool]:
    """Return the survey if the medicine came into view, and whether this thing showed a label."""
    for view in for_reading(thing):
        read = await _labels_in_view(body) if await view_from(body, survey, thing, view) else []
        for each, names in read:
            answer = LabelRequest(each.id, name, "yes" if names == {name} else "no")
            (await body.bus.call(ports.LABEL, answer)).check()
        if own := next((each for each, names in read if names == {name}), None):
            seen = await body.vision.examine(survey, name)
            if found := next((each for each in seen.every(name) if _same(each, own)), None):
                body.labelled[name] = body.bus.now(), found
                return _only(seen, found), True
        elif any(_same(each, thing) for each, _ in read):
            return None, True
    return None, False


async def _labels_in_view(body: "Body") -> list[tuple[Detection, set[str]]]:
    """Return each thing that the wrist camera shows with a code, and whose code that is.

    The pose estimate wanders by more than a bottle's width, so both are put in the base's frame.
    """
    if not (codes := await _codes(body)):
        return []
    seen = await body.client.look(LookRequest("wrist", things=True))
    read = ((thing, _on(thing.box.seen_from(seen.base), codes)) for thing in seen.detections)
    return [(thing, names) for thing, names in read if names]


async def _codes(body: "Body") -> list[tuple[str, Array]]:
    """Return the object that each code in view stands for, and where it is from the base."""
    sighting = await body.client.look(LookRequest("wrist", codes=True))
    to_base = sighting.base.inverse().matrix()
    names = ((medicine.labelled_as(body.site, code.name), code) for code in sighting.detections)
    return [(name, apply(to_base, code.position)) for name, code in names if name is not None]


def _on(box: Box, codes: list[tuple[str, Array]]) -> set[str]:
    return {name for name, position in codes if box.contains(position, ON_M)}


def _same(one: Detection, other: Detection) -> bool:
    return one.id == other.id or math.dist(one.position, other.position) < MOVED_M


def _only(survey: PlaceSurvey, found: Detection) -> PlaceSurvey:
    others = [each for each in survey.detections if each.id != found.id]
    unnamed = (replace(each, name="") if each.name == found.name else each for each in others)
    return replace(survey, detections=(found, *unnamed))
