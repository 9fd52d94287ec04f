"""See where every average in scikit-learn's classification_report comes from."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from avglens.errors import InputError
from avglens.metrics import Derivation, Report, explain, explain_counts, explain_matrix

if TYPE_CHECKING:
    from avglens.hosts.plotting import plot
    from avglens.hosts.showing import show
    from avglens.reading import read_files, read_text
    from avglens.teaching.checking import check
    from avglens.teaching.displays import working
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
    "plot",
    "read_files",
    "read_text",
    "show",
    "working",
]

_ON_FIRST_USE = {
    "check": "teaching.checking",
    "findings": "teaching.findings",
    "plot": "hosts.plotting",
    "read_files": "reading",
    "read_text": "reading",
    "show": "hosts.showing",
    "working": "teaching.displays",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'avglens' has no attribute {name!r}")
    return getattr(import_module(f"avglens.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _in_notebook(shown: Report | Derivation, **_: object) -> dict[str, str]:
    from avglens.teaching.displays import by_media_type

    return by_media_type(shown)


# Set here, since the engine imports none of the wording.
Report._repr_mimebundle_ = Derivation._repr_mimebundle_ = _in_notebook  # type: ignore[attr-defined]
