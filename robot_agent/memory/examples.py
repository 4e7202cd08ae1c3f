"""People's answers about objects, kept as examples by which vision recognises them later."""

from kcare_core.comms import percepts
from kcare_core.comms.bus import Publisher
from kcare_core.home.unlisted import MINE
from robot_agent.memory.store import MemoryStore

MAX_EXAMPLES, MAX_FOR_ONE_NAME = 200, 10


class ExampleMemory:
    """Stores a bounded set of examples, and publishes it for the vision bridge."""

    def __init__(self, store: MemoryStore, publisher: Publisher[percepts.Examples]) -> None:
        self._store, self._publisher, self._kept = store, publisher, store.examples()

    @property
    def taught(self) -> set[str]:
        """The names, such as "my mug", whose thing a person has confirmed."""
        mine = (each for each in self._kept.values() if each.name.startswith(MINE))
        return {each.name for each in mine if each.matches}

    def publish(self) -> None:
        self._publisher.publish(percepts.Examples(tuple(self._kept.values())))

    def add(self, example: percepts.Example, now: float) -> None:
        """Store an example. Past a limit, drop the oldest, sparing those that taught a name."""
        number = max(self._kept, default=0) + 1
        self._kept[number] = example
        self._store.keep_example(number, example, now)
        alike = [n for n, each in self._kept.items() if each.name == example.name]
        crowded = alike if len(alike) > MAX_FOR_ONE_NAME else [*self._kept]
        if len(alike) > MAX_FOR_ONE_NAME or len(self._kept) > MAX_EXAMPLES:
            oldest = min(crowded[:-1], key=lambda n: (_teaches(self._kept[n]), n))
            del self._kept[oldest]
            self._store.drop_example(oldest)
        self.publish()


def _teaches(example: percepts.Example) -> bool:
    return example.matches and example.name.startswith(MINE)
