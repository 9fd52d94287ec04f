"""Exercises on paper: a sheet for each variant, and a worked key."""

from avglens.teaching.worksheets.documents import MEDIA_TYPES, DocumentKind, FileFormat, document, file_name
from avglens.teaching.worksheets.worksheet import FIRST_HASHED_SET, MAX_SET, MAX_VARIANTS, Item, Worksheet

__all__ = [
    "FIRST_HASHED_SET",
    "MAX_SET",
    "MAX_VARIANTS",
    "MEDIA_TYPES",
    "DocumentKind",
    "FileFormat",
    "Item",
    "Worksheet",
    "document",
    "file_name",
]
