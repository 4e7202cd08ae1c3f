"""The name under which the robot looks for a thing that the site does not list."""

from kcare_core.config.site import Site
from kcare_core.home.medicine import restricted
from kcare_core.home.unlisted import MINE
from robot_agent.language.syntax.mentions import Mention, Word
from robot_agent.language.words.names import Names
from robot_agent.language.words.nouns import is_medicine, is_portable
from robot_agent.language.words.text import key, singulars
from robot_agent.language.words.vocabulary import english_words, things, vocabulary


def name_of(mention: Mention, names: Names) -> str:
    """Return a mention's noun phrase without its article, in English if all its words are known."""
    words, english = mention.words, names.words.language == "en"
    colors = [word for word in words if word.role == "color"]
    rest = [word for word in words if word.role != "color"]
    if english:
        texts = [_plain(word, names) for word in (*colors, *rest)]
    elif len(mention.colors) == len(colors) and all(names.thing(word.noun) for word in rest):
        ordered = rest if names.words.head_last else rest[::-1]
        texts = [*sorted(mention.colors), *(names.thing(word.noun) for word in ordered)]
    else:
        texts = [word.text for word in words]
    return " ".join([*texts, *(["of", name_of(mention.owner, names)] if mention.owner else [])])


def names_a_thing(mention: Mention, names: Names) -> bool:
    """Return whether a mention names something to carry: no furniture, person, room or idea."""
    words, vocabulary_ = _content(mention), names.words
    if mention.sort not in ("noun", "spot") or mention.other or not words:
        return False
    if any(_has_part(word.text, "no_thing", names) for word in words if word.role == "unknown"):
        return False
    if mention.owner and not _is_content(mention.owner, names):
        return False
    head = words[-1 if vocabulary_.head_last else 0]
    if thing := names.thing(head.noun):
        return things()[thing].portable or _is_toy(words, names)
    whole = " ".join(word.text for word in words)
    if _has_part(whole, "no_thing", names):
        return False
    if vocabulary_.language == "vi":
        # With no classifier and no known noun, it is as likely to be a verb.
        noun = mention.determiner or mention.head or key(head.text) in ("máy", "may")
        return bool(noun) and is_portable(whole, vocabulary_)
    return any(is_portable(text, vocabulary_) for text in (head.text, whole)) or _is_toy(
        words, names
    )


def has_unknown_word(mention: Mention, names: Names) -> bool:
    """Return whether an English phrase has a word in no dictionary, such as a brand or a typo."""
    unknown = [word.text for word in mention.words if word.role == "unknown"]
    own = names.words.language == "en" and any(
        not (word in english_words() or is_portable(word, names.words)) for word in unknown
    )
    return own or bool(mention.owner and has_unknown_word(mention.owner, names))


def is_compound(mention: Mention, names: Names) -> bool:
    """Return whether two nouns name a distinct object: a mustard bottle is not any bottle."""
    nouns = [word for word in _content(mention) if word.role != "descriptor"]
    if mention.owner:
        return bool(nouns) and names_a_thing(mention.owner, names)
    whole = "".join(word.text for word in nouns)
    listed = names.words.language == "en" and is_portable(whole, names.words)
    return len(nouns) > 1 and (listed or all(is_portable(w.text, names.words) for w in nouns))


def is_container(word: str, names: Names) -> bool:
    return any(_has_part(form, "container", names) for form in singulars(word))


def same_name(one: str, other: str, names: Names) -> bool:
    """Return whether two names are equal or synonyms, as "my specs" and "my glasses" are."""
    first, second = (names.noun(key(name.removeprefix(MINE))) for name in (one, other))
    return one == other or bool(names.thing(first) and names.thing(first) == names.thing(second))


def restricted_like(site: Site, name: str) -> list[str]:
    """Return the restricted objects that an unlisted name may be another word for."""
    bound = restricted(site)
    words = name.removeprefix(MINE).split()
    spans = [" ".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)]
    if not bound or any(map(is_medicine, spans)):
        return bound
    found = []
    for language in ("en",) if name.isascii() else ("en", "ko", "vi"):
        names = Names(site, vocabulary(language))
        meanings = {span: names.meaning(names.noun(key(span)), bound) for span in spans}
        # A box of crackers says what is in it, and so is no pill box. An orange box may be.
        distinct = any(
            (is_portable(word, vocabulary("en")) or word.endswith("ing"))
            and not (meanings[word].names or key(word) in vocabulary("en").parts)
            and not is_container(word, names)
            for word in words
        )
        if not distinct and any(is_container(word, names) for word in words):
            found += [n for n in bound if any(is_container(word, names) for word in n.split())]
        found += [n for each in meanings.values() if each.sure or not distinct for n in each.names]
    return list(dict.fromkeys(found))


def _content(mention: Mention) -> list[Word]:
    return [word for word in mention.words if word.role != "color"]


def _is_content(owner: Mention, names: Names) -> bool:
    """Whether what follows "of" may be what a container holds."""
    words = _content(owner)
    unknown = bool(words) and words[-1].role == "unknown" and has_unknown_word(owner, names)
    return unknown or names_a_thing(owner, names)


def _is_toy(words: list[Word], names: Names) -> bool:
    return len(words) > 1 and any(_has_part(word.text, "toy", names) for word in words)


def _has_part(text: str, part: str, names: Names) -> bool:
    return part in names.words.parts.get(names.words.key(text), ())


def _plain(word: Word, names: Names) -> str:
    """Return a word as it was said, except that "something to drink" becomes "drink"."""
    return names.thing(word.noun) if word.text.startswith("something ") else word.text
