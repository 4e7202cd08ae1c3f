"""Searching the memory of things by a name."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from kcare_core.comms.bus import Bus
from kcare_core.comms.percepts import MIN_QUESTION_SCORE, Recollection
from kcare_core.config.site import TALLEST_THING_M
from kcare_core.costs import cost_s
from vision_bridge.detectors.naming import Namer
from vision_bridge.memory import Remembered, ThingMemory
from vision_bridge.recognition import Recognition

MAX_EMBEDDED = 12
"""How many pictures one search may show to the model, the newest first."""


async def recall(
    bus: Bus, memory: ThingMemory, recognition: Recognition, namer: Namer, name: str
) -> Recollection:
    """Return where things that may have a name were last seen, the likeliest first."""
    date = bus.moment().date

    def is_embedded(thing: Remembered) -> bool:
        return bool(thing.embedding.size) and thing.model == namer.model.name

    def embed(thing: Remembered) -> None:
        picture = cv2.imdecode(np.frombuffer(thing.picture, np.uint8), cv2.IMREAD_COLOR)
        embedding = namer.model.image(np.asarray(picture)[..., ::-1])
        memory.keep(replace(thing, model=namer.model.name, embedding=embedding))

    def search() -> Recollection:
        ranked = [
            (recognition.chance_of_view(name, thing.embedding, thing.size, namer), place, thing)
            for thing in filter(is_embedded, memory.things(date))
            if (place := memory.place_of(thing.position, TALLEST_THING_M))
        ]
        ranked = sorted((e for e in ranked if e[0] > MIN_QUESTION_SCORE), key=lambda e: -e[0])
        if not ranked:
            return Recollection()
        chances, places, (best, *_) = zip(*ranked, strict=True)
        age_s = max(date - best.date, 0.0)
        return Recollection(places=places, chances=chances, age_s=age_s, jpeg=best.picture)

    things = await bus.offload(partial(memory.things, date), 0.0)
    for thing in sorted((t for t in things if not is_embedded(t)), key=lambda t: -t.date)[
        :MAX_EMBEDDED
    ]:
        await bus.offload(partial(embed, thing), cost_s("embed_image"))
    return await bus.offload(search, cost_s("embed_text") * bool(things))
