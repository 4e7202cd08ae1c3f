"""Makes `data/nouns.yaml` from WordNet 3.0, as Debian's `wordnet-base` installs it.

Run `python -m robot_agent.language.words.wordnet /usr/share/wordnet > nouns.yaml`.
"""

import sys
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from robot_agent.language.words.text import key

PORTABLE = (
    "device container implement equipment toiletry clothing footwear adornment plaything "
    "consumer_goods fabric covering.2 sheet.6 product.2 representation.2 cleansing_agent line.18 "
    "padding block strip.2 ware instrumentality.3 decoration food food.2 fruit drug paper card "
    "publication document letter coin flower rock adhesive_material"
)
"""The classes whose members may be carried. A number picks a sense other than the first."""
FIXED = (
    "structure conveyance.3 furniture fixture white_goods way.6 facility system weapon weaponry "
    "explosive poison drug_of_abuse meal engine plumbing_fixture floor_cover heater establishment.4"
)
"""The classes among those that are too large or too dangerous to carry, or are no one thing."""
MEDICINES = "medicine.2 narcotic"
FOODS = "food food.2"
PEOPLE = "person"
SENSES = 3
"""How many of a word's commonest senses may count. The first must not be a person or FIXED."""


class WordNet:
    """The senses and hypernyms of WordNet's nouns."""

    def __init__(self, folder: Path) -> None:
        lines = (folder / "data.noun").read_text().splitlines()
        self.licence = [line[4:].strip() for line in lines if line.startswith(" ")]
        self._wider: dict[str, list[str]] = {}
        for fields in (line.partition("|")[0].split() for line in lines if line[0] != " "):
            self._wider[fields[0]] = [fields[i + 1] for i, f in enumerate(fields) if f == "@"]
        index = (line.split() for line in (folder / "index.noun").read_text().splitlines())
        self.senses = {f[0]: f[-int(f[2]) :] for f in index if f[1:2] == ["n"]}
        self.classes = cache(self._classes)

    def named(self, names: str) -> set[str]:
        """Return the ids of the senses in a list such as "device sheet.6"."""
        parts = (name.partition(".") for name in names.split())
        return {self.senses[word][int(number or 1) - 1] for word, _, number in parts}

    def _classes(self, sense: str) -> set[str]:
        return {sense}.union(*map(self.classes, self._wider[sense]))

    def words(self, wanted: str, most: int) -> Iterator[str]:
        """Yield the nouns that have one of their first `most` senses in a `wanted` class."""
        inside, fixed, people = self.named(wanted), self.named(FIXED), self.named(PEOPLE)
        for word, senses in self.senses.items():
            classes = [self.classes(sense) for sense in senses[:most]]
            fitting = any(each & inside and not each & fixed for each in classes)
            plain = len(word) > 2 and word.count("_") < 2 and key(word).isalpha()
            if fitting and plain and not classes[0] & (fixed | people):
                yield key(word)


def main(folder: str) -> None:
    net = WordNet(Path(folder))
    print("# English nouns, without spaces. words/wordnet.py makes this file from WordNet 3.0.")
    print("\n".join(f"# {line}".rstrip() for line in ("", *net.licence)))
    lists = ("portable", PORTABLE, SENSES), ("medicines", MEDICINES, 2), ("foods", FOODS, 1)
    for title, wanted, most in lists:
        words = " ".join(sorted(set(net.words(wanted, most))))
        print(f"{title}: >-\n{textwrap.indent(textwrap.fill(words, 118), '  ')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
