"""Leaves out of a reply the table rows that the browser already shows. A flip changes a few of hundreds."""

from collections.abc import Container

_MARK = "<!--row-->"


def reusable_row(element: str) -> str:
    """Mark one element as a unit that is sent whole or not at all. Escaped text cannot hold the mark."""
    return f"{_MARK}{element}{_MARK}"


def without_known_rows(html: str, known: Container[str]) -> tuple[str, dict[str, str | None]]:
    """The page with a placeholder for each marked row, and the rows by key: None for one that is known."""
    parts, rows = html.split(_MARK), {}
    for at in range(1, len(parts), 2):
        key = f"{hash(parts[at]):x}"
        rows[key] = None if key in known else parts[at]
        parts[at] = f'<template data-row="{key}"></template>'
    return "".join(parts), rows
