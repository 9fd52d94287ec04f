"""See where every average in scikit-learn's classification_report comes from."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from avglens.errors import InputError
from avglens.metrics import Derivation, Report, explain, explain_counts, explain_matrix

if TYPE_CHECKING:
    from avglens.reading import read_files, read_text
    from avglens.teaching.checking import check
    from avglens.teaching.findings import findings

__all__ = [
    "Derivation",
    "InputError",
    "Report",
    "check",
    "explain",
    "explain_counts",
    "explain_matrix",
    "findings",
    "read_files",
    "read_text",
]

_ON_FIRST_USE = {
    "check": "teaching.checking",
    "findings": "teaching.findings",
    "read_files": "reading",
    "read_text": "reading",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'avglens' has no attribute {name!r}")
    return getattr(import_module(f"avglens.{_ON_FIRST_USE[name]}"), name)
