"""What a working says about weights, 0/0 and rounding, where they apply."""

from fractions import Fraction

from avglens.locales import listed, say
from avglens.metrics import Derivation, Report
from avglens.teaching.naming import Names, half_up

_NAMED_IN_A_NOTE = 4


def program_of(derivation: Derivation) -> str:
    """The one whose arithmetic a note describes."""
    return "avglens" if derivation.formula.reads_tn and not derivation.is_standalone else "scikit-learn"


def weight_notes(derivation: Derivation) -> list[str]:
    weighted = derivation.tally.weights is not None and derivation.grouping != "sample"
    return [say("working.weighted_cells")] if weighted else []


def undefined_notes(derivation: Derivation, names: Names) -> list[str]:
    undefined = [(group, size) for group, size in derivation.bands if group.undefined]
    if not undefined:
        return []
    named = [names.among_numbers(derivation, group.at) for group, _ in undefined[:_NAMED_IN_A_NOTE]]
    if others := sum(size for _, size in undefined) - len(named):
        named.append(say("working.others", count=f"{others:,}"))
    key = "working.undefined_dropped" if derivation.fill is None else "working.undefined"
    return [say(key, names=listed(named), fill=derivation.fill)]


def rounding_notes(derivation: Derivation, report: Report) -> list[str]:
    exact, printed = derivation.exact, report.printed(derivation.id)
    if exact is None or (by_hand := half_up(exact, report.digits)) == printed:
        return []
    key = "working.rounding_tie" if Fraction(derivation.value) == exact else "working.rounding_float"
    decimal = half_up(exact, report.digits + 3).rstrip("0")
    value = f"{derivation.value:.20g}"  # enough digits to show that the double is not the tie itself
    return [say(key, exact=decimal, by_hand=by_hand, printed=printed, value=value, program=program_of(derivation))]
