"""What the app writes as LaTeX compiles, with no letter missing."""

import re
import subprocess

import pytest
from bs4 import BeautifulSoup

from avglens.locales import speaking
from avglens.teaching.exercises import TOPICS
from avglens.teaching.worksheets import Worksheet, document
from tests.programs import program
from tests.visitor import Visitor


def compile_tex(source, folder):
    """With XeLaTeX only if a comment asks for it. Gives the number of pages."""
    engine = "xelatex" if re.search(r"(?im)^%.*xelatex", source) else "pdflatex"
    (folder / "it.tex").write_text(source, "utf-8")
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "it.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "it.log").read_text("utf-8", errors="replace")
    assert run.returncode == 0, log[-2000:]
    assert "Missing character" not in log
    return int(re.search(r"Output written on it.pdf \((\d+) page", log)[1])


def copied(first, second, language="en"):
    visitor = Visitor(f"?true=11,10&pred=10,11&name={first}&name={second}&show=macro.f1", languages=[language])
    visitor.do("export_working", "latex")
    return BeautifulSoup(visitor.html, "html.parser").find(id="export").text


def as_its_comments_say(snippet, preamble=""):
    packages = "".join(re.findall(r"(?m)^%.*(\\usepackage{\w+})", snippet))
    return f"\\documentclass{{article}}{packages}{preamble}\\begin{{document}}\n{snippet}\\end{{document}}"


@pytest.mark.parametrize(
    ("names", "language", "needs_xelatex"),
    [
        (("αβγδεζηθικλμνξπρστυφχψω", "ΓΔΘΛΞΠΣΦΨΩ"), "en", False),
        (("café_Größe", "$5 <a|b>^~\\"), "en", False),
        (("α", "猫"), "en", True),
        (("cat", "dog"), "zh", True),
    ],
)
def test_the_copied_working_compiles_as_its_comments_say(names, language, needs_xelatex, tmp_path):
    snippet = copied(*names, language)
    assert ("XeLaTeX" in snippet) == needs_xelatex and "fontspec" not in snippet
    assert compile_tex(as_its_comments_say(snippet), tmp_path) == 1


def test_other_letters_ask_for_a_font(tmp_path):
    snippet = copied("Łódź", "Þór")
    assert r"\setmainfont" in snippet
    assert compile_tex(as_its_comments_say(snippet, r"\setmainfont{lmroman10-regular.otf}"), tmp_path) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("topics", [TOPICS[:8], TOPICS[3:]])
def test_a_worksheet_compiles_to_a_page_a_variant_and_its_key_compiles(language, topics, tmp_path):
    with speaking(language):
        sheets, key = (
            document(Worksheet(topics, 3, 2, 7), part, "tex", "https://school.example/") for part in ("sheets", "key")
        )
    assert compile_tex(sheets, tmp_path) == 2
    assert compile_tex(key, tmp_path) >= 2
