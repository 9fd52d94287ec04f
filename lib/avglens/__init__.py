"""See where every average in scikit-learn's classification_report comes from."""

from avglens.errors import InputError
from avglens.metrics import Derivation, Report, explain

__all__ = ["Derivation", "InputError", "Report", "explain"]
