"""The dashboard's three languages."""

import json
import re
from importlib import resources

import pytest

from kcare_skills.registry import declarations

STATIC = resources.files("kcare_web") / "static"


def words(language):
    return json.loads((STATIC / "words" / f"{language}.json").read_text("utf-8"))


@pytest.mark.parametrize("language", ["ko", "vi"])
def test_each_word_is_there_with_the_same_blanks(language):
    def blanks(table):
        return {key: re.findall(r"\{\d\}", text) for key, text in table.items()}

    assert blanks(words(language)) == blanks(words("en"))


def test_the_page_uses_only_words_and_skills_that_exist():
    page = (STATIC / "index.html").read_text("utf-8")
    scripts = "".join(file.read_text("utf-8") for file in (STATIC / "js").iterdir())
    used = re.findall(r'data-(?:word|label|hint)="(\w+)"|\bword\("([\w.]+)"', page + scripts)
    assert {"".join(each) for each in used} <= words("en").keys()
    named = {key[3:] for key in words("en") if key.startswith("do.")}
    assert named <= {skill.name for skill in declarations()}
