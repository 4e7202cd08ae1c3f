"""Answering one look: the things of a frame are measured, identified, named and given grasps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from kcare_core import storage
from kcare_core.codes import Code, Failure
from kcare_core.comms import percepts
from kcare_core.comms.alert_client import AlertClient
from kcare_core.comms.bus import Bus
from kcare_core.config.robot import Camera
from kcare_core.config.setup import Setup
from kcare_core.config.site import SPILL
from kcare_core.costs import cost_s
from kcare_core.geometry import Array, Box, Pose2D
from kcare_core.world.rgbd import Frame
from vision_bridge import regions
from vision_bridge.detectors.chain import Chain, Detected
from vision_bridge.detectors.codes import read_codes
from vision_bridge.detectors.naming import Namer
from vision_bridge.flames import FireWatch
from vision_bridge.hobs import lit_rings
from vision_bridge.memory import ThingMemory
from vision_bridge.people.watch import PeopleWatch
from vision_bridge.perception import LOOKING_WIDTH, ObjectInFrame, Perception, point_at
from vision_bridge.recognition import NameMatch, Recognition, covering, demote_if_rivalled, size_of
from vision_bridge.regrouping import Regrouper, Seen, regroup_as_tracked
from vision_bridge.shapes.palette import is_skin
from vision_bridge.shapes.points import PointImage
from vision_bridge.tracking.tracks import Track, Tracks

RIVAL_S, RIVAL_M, SAME_M = 60.0, 1.5, 0.01
PIECE_OF_M = 0.15
"""The least length assumed for a slender object, which may have been measured only in part."""
READING_S = 0.15
MAX_GRASPED = 4
"""Of the things that may have a name, this many of the likeliest get grasps."""


class LookService:
    """Answers look requests, one at a time. Its slow work runs on the node's worker thread."""

    def __init__(self, bus: Bus, setup: Setup, tracks: Tracks, alerts: AlertClient) -> None:
        self._bus, self._site, self._tracks = bus, setup.site, tracks
        self.chain, self._perception = Chain(setup), Perception(setup)
        self.recognition = Recognition(setup.site, self._perception.descriptions)
        self._fire_watch = FireWatch(bus, setup.site, alerts)
        self.people = PeopleWatch(bus, setup, self.chain)
        folder = bus.scope and storage.things_folder(bus.scope, setup.settings.simulated)
        self.memory, self._named = ThingMemory(setup.site, folder or None), set[str]()
        """The names of the last look, whose texts the model has seen."""

    def objects_in(self, names: Sequence[str]) -> list[str]:
        """Return the names that are neither people, nor the floor, nor the spill."""
        others = (n for n in names if self._site.kind(n) not in ("person", "floor"))
        return [name for name in others if name != SPILL]

    async def look(
        self, frame: Frame, camera: Camera, request: percepts.LookRequest, private: str
    ) -> percepts.Sighting:
        """Return what a frame shows of what the request asks for. Raises Failure.

        An image of a `private` room stays on the robot, and nothing of it is remembered.
        """
        bus, objects = self._bus, self.objects_in(request.names)
        names = [n for n in request.names if self._site.kind(n) != "floor" and not request.within]
        detect = partial(self.chain.detect, frame.color, names, frame.stamp, private)
        if request.people and not objects:
            detect = partial(self.chain.by_color, frame.color, names)
        detected = await bus.offload(detect, 0.0)
        megapixels = (
            min(frame.info.width, LOOKING_WIDTH) ** 2 * frame.info.height / frame.info.width / 1e6
        )
        measuring = not request.within and bool(objects or request.things)
        charge_s = detected.cost_s + cost_s(
            "segment_megapixel" if measuring else "points_megapixel", megapixels
        )
        looks = self._looks(objects) if request.within else {}
        work = partial(self._read, frame, camera, request, detected, measuring, looks)
        image, sights, sighting = await bus.offload(work, charge_s)
        if request.people:
            people = await self.people.look(frame, image)
            sighting = replace(sighting, detections=(*sighting.detections, *people))
        if not measuring:
            return sighting
        if request.things and (namer := self.chain.namer):
            await self._fire_watch.check(image, namer)
        things = await self._things(
            image, sights, objects, detected, frame.stamp, request, bool(private)
        )
        found = (
            *sighting.detections,
            *(each for each in things if each.name in objects or request.things),
        )
        return replace(sighting, detections=found)

    async def codes(self, frame: Frame, camera: Camera) -> percepts.Sighting:
        """Return the QR codes and barcodes that a frame shows."""

        def read() -> tuple[percepts.Detection, ...]:
            return read_codes(self._perception.image(frame, camera, LOOKING_WIDTH))

        found = await self._bus.offload(read, READING_S)
        return percepts.Sighting(stamp=frame.stamp, base=frame.base, detections=found)

    def _looks(self, names: Sequence[str]) -> dict[str, tuple[Array, float]]:
        """Return each object's palette and length, as last measured or else as described."""
        described = self._perception.descriptions
        looks = {
            n: (described.palettes[n], described.length(n))
            for n in names
            if n in described.palettes
        }
        for track in reversed(self._tracks.since(-math.inf)):
            if track.name in names and track.thing.whole:
                length = max(math.hypot(*track.thing.size), PIECE_OF_M * track.thing.slender)
                looks[track.name] = track.thing.palette, length
        return looks

    def _read(
        self,
        frame: Frame,
        camera: Camera,
        request: percepts.LookRequest,
        detected: Detected,
        measuring: bool,
        looks: dict[str, tuple[Array, float]],
    ) -> tuple[PointImage, list[ObjectInFrame], percepts.Sighting]:
        perception, found, masks = self._perception, list[percepts.Detection](), []
        image = perception.image(frame, camera, LOOKING_WIDTH)
        for region in detected.regions:
            if region.name == SPILL:
                found += regions.spill_in(image, region, self._site)
            elif region.name in self._site.people:
                found += regions.people_in(image, region)
            elif region.outlined:
                masks.append(region.mask)
        if request.things:
            found += lit_rings(image, self._site)
        if request.within:
            found += regions.thing_within(image, box_of(request.within), looks)
        sighting = percepts.Sighting(
            message=detected.notice, stamp=frame.stamp, base=frame.base, detections=tuple(found)
        )
        if request.pixel:
            sighting = replace(sighting, cloud=point_at(image, request.pixel))
        elif request.cloud:
            cloud, colors = perception.cloud(image, camera)
            sighting = replace(sighting, cloud=cloud, skin=cloud[is_skin(colors)])
        if not measuring:
            return image, [], sighting
        if "floor" in map(self._site.kind, request.names):
            return image, perception.floor_sights(image), sighting
        return image, perception.sights(image, masks), sighting

    async def _things(
        self,
        image: PointImage,
        sights: list[ObjectInFrame],
        names: list[str],
        detected: Detected,
        stamp: float,
        request: percepts.LookRequest,
        private: bool,
    ) -> list[percepts.Detection]:
        """Track and name the objects. Return the likeliest first, and those with no name last."""
        sights = await self._bus.offload(
            partial(regroup_as_tracked, image, sights, self._tracks, stamp), 0.0
        )
        identified = zip(
            sights, self._tracks.identify([s.thing for s in sights], stamp), strict=True
        )
        seen = [
            *{track.id: (sight, track) for sight, some in identified for track in some}.values()
        ]
        if names or request.guess:
            await self._bus.offload(partial(self._keep_views, image, seen), 0.0)
        if request.guess and (namer := self.chain.namer) and not detected.names_things:
            names = [*dict.fromkeys([*names, *await self._guesses(seen, namer)])]
            detected = replace(detected, namer=namer)
        if names and detected.namer:
            seen = await self._shown_to_model(image, seen, names, detected.namer, stamp)
        sights, tracks = [sight for sight, _ in seen], [track for _, track in seen]
        for track in tracks:
            track.private |= private
        if request.things and not private and (namer := self.chain.namer):
            note = partial(
                self.memory.see, image, tracks, namer.model.name, self._bus.moment().date
            )
            await self._bus.offload(note, 0.0)
        named = await self._bus.offload(
            partial(self._name, image, sights, tracks, names, detected), 0.0
        )
        for index in list(dict.fromkeys(index for index, _, _ in named))[:MAX_GRASPED]:
            track, others = (
                tracks[index],
                [each.thing for each in tracks if each is not tracks[index]],
            )
            thing, region = (
                track.thing,
                next(iter(covering(image, sights[index].segment, detected.regions)), None),
            )
            if thing is sights[index].thing or not track.grasps:
                work = partial(self._perception.grasps, image, thing, others, region)
                grasps = await self._bus.offload(work, cost_s("grasp_thing"))
                track.grasps = grasps if track.thing is thing else track.grasps
        for index, name, naming in reversed(named):
            tracks[index].name = name
            tracks[index].accepted |= {name} if naming.sure else set()
        found = [
            replace(
                tracks[index].detection(name, naming.score),
                upright=naming.upright,
                sure=naming.sure,
            )
            for index, name, naming in named
        ]
        for track in (
            track for index, track in enumerate(tracks) if all(index != i for i, *_ in named)
        ):
            name = self.recognition.described(track)
            found.append(replace(track.detection("" if name in names else name), grasps=()))
        return found

    async def _guesses(self, seen: list[Seen], namer: Namer) -> list[str]:
        """Return the likeliest name of each whole thing that the site does not describe."""
        tracks = [
            t for _, t in seen if t.views and t.thing.whole and not self.recognition.described(t)
        ]
        for view in (track.views[0] for track in tracks if not track.embeddings):
            embed = partial(namer.model.image, view.picture)
            view.embedding = await self._bus.offload(embed, cost_s("embed_image"))
        guesses = (namer.likeliest(track.embeddings, size_of(track.thing)) for track in tracks)
        return [name for name in guesses if name and name not in self._site.places]

    async def _shown_to_model(
        self, image: PointImage, seen: list[Seen], names: list[str], namer: Namer, stamp: float
    ) -> list[Seen]:
        """Embed the views that are due, and return the objects, regrouped if the model prefers."""
        bus, recognition, tracks = self._bus, self.recognition, [track for _, track in seen]
        texts, self._named = sum(map(namer.texts_for, set(names) - self._named)), set(names)
        due = partial(recognition.views_due, tracks, names, namer)
        for view in await bus.offload(due, cost_s("embed_text", texts)):
            embed = partial(namer.model.image, view.picture)
            view.embedding = await bus.offload(embed, cost_s("embed_image"))
        if len(names) > 1 or names[0] in map(recognition.described, tracks):
            return seen
        regrouper = Regrouper(
            bus, self._perception, self._tracks, recognition, namer, image, names[0]
        )
        return await regrouper.regroup(seen, stamp)

    def _keep_views(self, image: PointImage, seen: list[Seen]) -> None:
        sights = [sight for sight, _ in seen]
        for sight, track in seen:
            if track.learns_from(sight.thing):
                track.add(self._perception.view(image, sight, sights))

    def _name(
        self,
        image: PointImage,
        sights: list[ObjectInFrame],
        tracks: list[Track],
        names: list[str],
        detected: Detected,
    ) -> list[tuple[int, str, NameMatch]]:
        """Return each object's index with each name that it may have, the likeliest first."""
        named = []
        for index, (sight, track) in enumerate(zip(sights, tracks, strict=True)):
            scores = {
                r.name: r.score for r in reversed(covering(image, sight.segment, detected.regions))
            }
            for name in names:
                if detected.names_things:
                    naming = self.recognition.name_by_detector(track, name, scores.get(name))
                else:
                    naming = self.recognition.name(track, name, detected.namer)
                if naming and naming.marginal:
                    naming = demote_if_rivalled(naming, self._rivals(track, name, detected))
                if naming:
                    named.append((index, name, naming))
        return sorted(named, key=lambda each: (not each[2].sure, -each[2].score))

    def _rivals(self, track: Track, name: str, detected: Detected) -> Iterator[NameMatch]:
        """Yield how well a name fits the other objects that were lately seen near this one."""
        box = track.thing.box
        for other in self._tracks.since(track.stamp - RIVAL_S):
            there = other.thing.box
            same = box.contains(there.centre, SAME_M) or there.contains(box.centre, SAME_M)
            if not same and math.dist(box.centre, there.centre) < RIVAL_M:
                yield from filter(None, [self.recognition.name(other, name, detected.namer)])


def box_of(fields: tuple[float, ...]) -> Box:
    """Return the box of a request's `within`. Raises Failure."""
    if len(fields) != 7 or not math.isfinite(sum(fields)):
        raise Failure(Code.BAD_INPUT, "a box is x, y, yaw, depth, width, bottom and top")
    return Box(Pose2D(*fields[:3]), *fields[3:])
