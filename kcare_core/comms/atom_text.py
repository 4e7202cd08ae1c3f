"""Formatting of atoms as text for people."""

from kcare_core.comms.messages import Atom

_SENTENCES = {
    "on": "the {0} is on the {1}",
    "in": "the {0} is in the {1}",
    "delivered": "the {0} is handed to {1}",
    "holding": "I am holding the {0}",
    "hand_empty": "my gripper is empty",
    "found": "I see the {0}",
    "robot_at": "I am at {0}",
    "open": "the {0} is open",
    "closed": "the {0} is closed",
    "wiped": "the {0} is wiped",
    "in_room": "I am in the {0}",
    "followed": "I have followed {0}",
    "left_care": "the {0} is left, as it needs care",
    "left_homeless": "the {0} is left, as it has no other place",
    "left_failed": "the {0} is left, as I could not move it",
    "left_unknown": "what I do not know is left on the {0}",
    "left_unseen": "I could not get to the {0}",
    "left_private": "I wait outside the {0}",
    "heard": "{0} has answered",
    "well": "{0} says that all is well",
    "switched_on": "the {0} is switched on",
    "switched_off": "the {0} is switched off",
}


def spell(atom: Atom) -> str:
    """Return an atom in predicate notation, such as `on(cup, table)`."""
    return f"{atom[0]}({', '.join(atom[1:])})" if atom[1:] else atom[0]


def say(atom: Atom) -> str:
    """Return an atom as an English sentence, such as `the cup is on the table`."""
    return _SENTENCES[atom[0]].format(*atom[1:]) if atom[0] in _SENTENCES else spell(atom)
