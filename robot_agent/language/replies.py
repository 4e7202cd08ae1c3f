"""What the robot says, in the language of the request."""

import re
from collections.abc import Iterable, Sequence

from kcare_core.codes import Code, Failure
from kcare_core.comms.atom_text import spell
from kcare_core.comms.messages import Atom
from kcare_core.home.unlisted import MINE
from robot_agent.language.words.names import Names
from robot_agent.language.words.vocabulary import vocabulary

MAX_CHOICES_SHOWN = 30
_PARTICLE = re.compile("(.)('?)([을은이])/([를는가])")
_FINALS = 28
"""The number of final consonants that Unicode gives a Korean syllable. The first is "none"."""

Field = str | Sequence[str]


class Objection(Failure):
    """A refusal or a question that keeps a request from being planned.

    Its message is in English, and `worded` gives it in any language.
    """

    def __init__(self, code: Code, reply: str, text: object = "", **names: Field) -> None:
        """`text` is said as it is. The other fields hold the site's names."""
        self.reply, self.text, self.names = reply, str(text), names
        fields = {field: ", ".join(_listed(value)) for field, value in names.items()}
        super().__init__(code, vocabulary("en").replies[reply].format(text=text, **fields))

    @property
    def options(self) -> tuple[str, ...]:
        """The choices to offer, if this is a question."""
        return tuple(self.names["names"]) if self.code is Code.CLARIFY else ()

    def localized(self, names: Names) -> str:
        """Return the message in the language of `names`."""
        return reply(names, self.reply, self.text, **self.names)


def refused(reply: str, text: object = "", **names: Field) -> Objection:
    return Objection(Code.REFUSED, reply, text, **names)


def not_understood(reply: str, text: object = "", **names: Field) -> Objection:
    return Objection(Code.NOT_UNDERSTOOD, reply, text, **names)


def reply(known: Names, which: str, text: object = "", **names: Field) -> str:
    """Return the reply named `which` as a sentence, in the language of `known`."""
    fields = {name: ", ".join(map(known.spoken, _listed(value))) for name, value in names.items()}
    return _sentence(known.words.replies[which].format(text=text, **fields))


def describe_achieved(known: Names, goals: Iterable[Atom]) -> str:
    """Return a sentence that reports the goals as done, followed by any answers to tell."""
    replies, done, told = known.words.replies, [], []
    for predicate, *names in goals:
        if predicate == "told":
            told.append(names[1])
        elif predicate in replies:
            done.append(replies[predicate].format(*map(known.spoken, names)))
        else:
            done.append(spell((predicate, *names)))
    return " ".join([_sentence(f"{replies['and'].join(done)}.")] * bool(done) + told)


def to_second_person(text: str) -> str:
    """Reword a text for the owner of an object: the one named "my mug" becomes "your mug"."""
    return re.sub(rf"\b[Tt]he {MINE}", "your ", text)


def _listed(value: Field) -> Sequence[str]:
    return [value] if isinstance(value, str) else value[:MAX_CHOICES_SHOWN]


def _sentence(text: str) -> str:
    def particle(match: re.Match[str]) -> str:
        closed = "가" <= match[1] <= "힣" and (ord(match[1]) - ord("가")) % _FINALS
        return match[1] + match[2] + match[3 if closed else 4]

    text = to_second_person(text)
    return _PARTICLE.sub(particle, text[:1].upper() + text[1:])
