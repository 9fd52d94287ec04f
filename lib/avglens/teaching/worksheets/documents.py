"""A worksheet or a whole solution as a file that needs nothing else."""

import math
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from avglens.locales import language, say
from avglens.metrics import Report
from avglens.teaching import exports
from avglens.teaching.notation import HTML, MARKDOWN, TEX
from avglens.teaching.working import Working
from avglens.teaching.worksheets.solution import Solution
from avglens.teaching.worksheets.worksheet import Item, Worksheet

DocumentKind = Literal["sheets", "key"]
FileFormat = Literal["html", "tex", "md"]
MEDIA_TYPES: dict[FileFormat, str] = {"html": "text/html", "tex": "application/x-tex", "md": "text/markdown"}

_MOST_IN_ONE_COLUMN = 4
_MOST_TERMS = 50

# Not Jinja's usual braces, which TeX needs.
_templates = Environment(
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=select_autoescape(),
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters.update(tex=TEX.prose, md=MARKDOWN.text)
_templates.globals.update(
    say=say,
    language=language,
    exports=exports,
    html_steps=lambda derivation, names: Working(derivation, names, HTML, _MOST_TERMS).steps,
)


def file_name(worksheet: Worksheet, part: DocumentKind, form: FileFormat) -> str:
    """The set number makes the key again, so only the key carries it."""
    stem = f"worksheet-{worksheet.set_number}" if part == "key" else "worksheet"
    return f"{stem}-level{worksheet.level}-{part}.{form}"


def document(worksheet: Worksheet, part: DocumentKind, form: FileFormat, address: str) -> str:
    """`address` is the app's root, to which the key links."""
    level, heading = say(f"exercise.level.{worksheet.level}"), f"worksheet.variant.{part}"
    variants = [
        (say(heading, set=worksheet.set_number, level=level, variant=number), worksheet.items(number))
        for number in range(1, worksheet.variants + 1)
    ]
    columns = 1 if len(worksheet.topics) <= _MOST_IN_ONE_COLUMN else 2

    def solution_link(item: Item) -> str:
        return f"{quote(address, safe=':/%[]')}practice?seed={item.exercise.seed}&solution=1&lang={language()}"

    return _templates.get_template(f"worksheet.{form}").render(
        title=say(f"worksheet.title.{part}"),
        is_key=part == "key",
        variants=variants,
        columns=columns,
        rows=math.ceil(len(worksheet.topics) / columns),
        solution_link=solution_link,
        chinese=language() == "zh",
        other_letters=False,
    )


def solution_document(report: Report, form: FileFormat) -> str:
    solution = Solution(report)
    listings = (*solution.data, *solution.counts)
    names = [name for each in listings for name in (*each.columns, *(heading for heading, _ in each.rows))]
    chinese, other_letters = exports.scripts_in(TEX.prose(" ".join([*names, *report.column_names])))
    return _templates.get_template(f"solution.{form}").render(
        title=say("worksheet.whole.title"),
        solution=solution,
        chinese=chinese or language() == "zh",
        other_letters=other_letters,
    )
