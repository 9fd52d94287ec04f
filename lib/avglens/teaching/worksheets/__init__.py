"""On paper: a sheet of exercises for each variant, a worked key, and the whole solution of a report."""

from avglens.teaching.worksheets.documents import (
    MEDIA_TYPES,
    DocumentKind,
    FileFormat,
    document,
    file_name,
    solution_document,
)
from avglens.teaching.worksheets.solution import Solution
from avglens.teaching.worksheets.worksheet import FIRST_HASHED_SET, MAX_SET, MAX_TOPICS, MAX_VARIANTS, Item, Worksheet

__all__ = [
    "FIRST_HASHED_SET",
    "MAX_SET",
    "MAX_TOPICS",
    "MAX_VARIANTS",
    "MEDIA_TYPES",
    "DocumentKind",
    "FileFormat",
    "Item",
    "Solution",
    "Worksheet",
    "document",
    "file_name",
    "solution_document",
]
