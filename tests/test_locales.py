import re
from string import Formatter

import pytest

from avglens.locales import FOLDER, LANGUAGES, catalogue, say

AREAS = sorted({path.stem for path in FOLDER.glob("*/*.toml")})


def placeholders(messages):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in messages.items()
        if not (key.endswith("_one") and key.removesuffix("_one") in messages)
    }


@pytest.mark.parametrize("language", set(LANGUAGES) - {"en"})
@pytest.mark.parametrize("area", AREAS)
def test_every_message_is_translated_with_the_same_placeholders(language, area):
    assert placeholders(catalogue(language, area)) == placeholders(catalogue("en", area))


def test_every_key_that_the_source_spells_out_exists():
    known = {key for area in AREAS for key in catalogue("en", area)}
    source = "".join(path.read_text("utf-8") for kind in ("py", "html") for path in FOLDER.parent.rglob(f"*.{kind}"))
    used = set(re.findall(r"""(?:say|InputError)\(\s*["']([\w.]+\w)["']\s*[,)]""", source))
    assert len(used) > 100
    assert not used - known


def test_chinese_calls_columns_labels_not_features():
    assert not [key for area in AREAS for key, text in catalogue("zh", area).items() if "特征" in text]


def test_a_count_of_one_takes_the_singular():
    assert say("working.mean.macro", count=1) == "There is one label to average."
