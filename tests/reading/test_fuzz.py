"""Damaged input ends in a result or an InputError, in both languages, whatever is answered."""

import base64
import random
from pathlib import Path

import pytest

from avglens import InputError
from avglens.locales import speaking
from avglens.reading import Question, Unread
from tests.random_data import cases
from tests.reading.oracle import read

ROUNDS = 700
PIECES = [
    *"[](){},;:=*+\n\t \"'#|.-019a\\，：%",
    "...",
    "nan",
    "y_pred",
    "1e999",
    "[]",
    "²",
    "\ud800",
    "null",
    "TP",
    "Total",
]
PIECES += ["\n\n", "  ", "None", "-100", "0.5", "true", "label", "id", "\0", " for ", "def f():", "*99"]
FILES = [content for case in cases("inputs") for content in case.get("files", {}).values()]
TEXTS = [case["text"] for case in cases("inputs") + cases("pasted") if "text" in case]
TEXTS += [content[:300] for content in FILES if isinstance(content, str)]
TEXTS += [path.read_text("utf-8") for path in (Path(__file__).parents[1] / "format1").glob("*.avglens.json")]
TEXTS += ["id,true,pred\n1,a|b,a\n2,,b\n", '[{"true": ["a"], "pred": []}]', ",a,b\na,1,2\nb,3,4", '{"a": {"b": 1}}']
TEXTS += ["true,pred,count\na,a,2\na,b,1\nb,b,3", "label,a,b\na,0.9,0.1\nb,0.6,0.4\nb,0.2,0.8", "1 a\n1 b\n2 a"]


def damaged_text(rng):
    text = rng.choice(TEXTS)
    for _ in range(rng.randrange(5)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*PIECES, ""]) + text[at + rng.choice([0, 0, 1, 5, 99]) :]
    return text


def damaged_file(rng):
    content = bytearray(base64.b64decode(rng.choice([file for file in FILES if isinstance(file, dict)])["base64"]))
    for _ in range(rng.randrange(3)):
        content[rng.randrange(len(content))] = rng.randrange(256)
    return bytes(content)


def results_of(inputs, rng):
    """Answer at random, and go on by changing a control."""
    keywords, results = {}, 0
    for _ in range(4):
        try:
            data = read(inputs, **keywords)
        except InputError as error:
            assert str(error)
            choices = (
                [error.choice] if isinstance(error, Question) else error.choices if isinstance(error, Unread) else []
            )
        else:
            results += bool(data.explain().to_text() and data.notes and data.taken)
            choices = data.choices
        if not (choices := [choice for choice in choices if choice.options]):
            break
        choice = rng.choice(choices)
        keywords[choice.keyword] = rng.choice(choice.options).value
    return results


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text(language):
    rng, results = random.Random(language), 0
    with speaking(language):
        for _ in range(ROUNDS):
            first = damaged_text(rng)
            results += results_of(rng.choice([[first], [first], [first, first], [first, damaged_text(rng)]]), rng)
    assert results > ROUNDS / 10


def test_files():
    rng = random.Random(0)
    assert sum(results_of([damaged_file(rng)], rng) for _ in range(ROUNDS // 7)) > 10
