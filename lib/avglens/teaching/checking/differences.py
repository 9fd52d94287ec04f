"""Where a typed mean or ratio differs from a method's: its terms, its weights and its divisor."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from avglens.locales import Message
from avglens.metrics.formulas import RATIOS
from avglens.teaching.checking.arithmetic import Mean, Method
from avglens.teaching.checking.calculation import Calculation, mean_of
from avglens.teaching.checking.explanation import Slip
from avglens.teaching.checking.expression import FLOAT_NOISE, Expression, number
from avglens.teaching.checking.names import Listed, formula_text, group_name
from avglens.teaching.checking.slips.averaging import divisor_rule, named_divisors
from avglens.teaching.checking.slips.case import Case, Place
from avglens.teaching.checking.slips.counting import miscounts
from avglens.teaching.checking.terms import ONE, TypedMean, pair_up, splits

# What each difference costs an account. The cheapest account is the one told.
_ROUNDING, _PLAIN, LIKELY, _UNNAMED_DIVISOR, _UNLIKELY = 0.5, 0.8, 1.0, 1.1, 1.8
_OTHER_SCALE, _SPARE_ZERO = 0.01, 0.8


class Differences(NamedTuple):
    slips: tuple[Slip, ...] = ()
    cost: float = 0
    share_right: float = 1  # of the typed terms
    is_whole: bool = True  # whether there is one term for each group
    in_order: bool = True


class _OffTerm(NamedTuple):
    slip: Slip
    cost: float
    weight: float  # the one typed for it


def differences(case: Case, method: Method, typed: TypedMean, most_off: int) -> Differences | None:
    """The fewest, with the weights as they are or as shares. None where more than `most_off` terms are off."""
    mean = mean_of(method)
    assert mean is not None
    kept = ~np.isnan(mean.scores)
    if not mean.weights[kept].any():
        mean = replace(mean, weights=np.ones(len(kept)))
    scales = {1.0, float(mean.weights[kept].sum()) or 1.0, *(typed.inner_divisors if typed.divisor.exact == 1 else ())}
    found = (
        _Comparison(case, method, mean, typed, scale).differences(most_off) for scale in sorted(scales) if scale > 0
    )
    return min(filter(None, found), key=lambda each: each.cost, default=None)


def ratio_differences(case: Case, working: Expression) -> Differences | None:
    """For a figure that is one division. None unless the top, the bottom or one miscount ties the two together."""
    right = case.right
    if not (typed := working.as_ratio) or right.formula.all_or_nothing or right.formula.bottom is None:
        return None
    if case.is_f and case.beta_squared == 1 and (parts := _f_parts(*typed)):
        return _f_differences(case, parts)
    top_fits, bottom_fits = (part.fits(own.item()) for part, own in zip(typed, right.ratios, strict=True))
    if top_fits and bottom_fits:
        return Differences()
    kinds = _miscounted_kinds(right, 0, working, as_written=True)
    if not (top_fits or bottom_fits or kinds) or not right.ratios[1].item():
        return None
    values: dict[str, object] = {"top": typed[0].text, "bottom": typed[1].text}
    values |= {"formula": formula_text(right.formula)}
    form = "bottom" if top_fits else "top" if bottom_fits else "ratio"
    slip = Slip("miscounted", form, values, case.place(0, kinds or right.formula.counted))
    return Differences((slip,), LIKELY if kinds else _UNLIKELY)


def _f_parts(top: Expression, bottom: Expression) -> tuple[Expression, ...]:
    """P and R, if this is 2 × P × R / (P + R). With whole numbers alone it could as well be the counts."""
    parts = bottom.parts if bottom.kind == "sum" else ()
    if len(parts) != 2 or all(part.exact.denominator == 1 for part in parts) or max(part.exact for part in parts) > 1:
        return ()
    return parts if top.exact == 2 * parts[0].exact * parts[1].exact else ()


def _f_differences(case: Case, parts: tuple[Expression, ...]) -> Differences | None:
    scores = {metric: case.right.using(RATIOS[metric]).value for metric in ("precision", "recall")}
    off = min(
        (
            [(part, metric) for part, metric in zip(order, scores, strict=True) if not part.fits(scores[metric])]
            for order in (parts, parts[::-1])
        ),
        key=len,
    )
    if len(off) != 1:
        return None if off else Differences()
    ((part, metric),) = off
    values: dict[str, object] = {"term": part.text, "name": Message(f"common.metric.{metric}")}
    if form := _rounding_form(part, scores[metric]):
        return Differences((Slip("rounded_early", form, values),), _ROUNDING)
    values["rule"] = Message("check.rule.ratio", formula=formula_text(RATIOS[metric]))
    return Differences((Slip("miscounted", "term", values, case.place(0, RATIOS[metric].counted)),), LIKELY)


def divisor_slip(case: Case, typed: Expression) -> Slip:
    """It says what the typed divisor is, where that is a count of the data, and what the right one is."""
    rule = divisor_rule(case)
    if typed.exact == 1:
        return Slip("wrong_weights", "no_divisor", {"rule": rule})
    names = [name for name, divisor in named_divisors(case).items() if typed.fits(divisor) and name != "one_fewer"]
    what = (
        Message("check.divisor.named", typed=typed.text, name=Message(f"check.divisor.{names[0]}")) if names else None
    )
    return Slip("wrong_weights", "divisor", {"what": what or typed.text, "rule": rule})


class _Comparison:
    def __init__(self, case: Case, method: Method, mean: Mean, typed: TypedMean, scale: float) -> None:
        self.case, self.typed, self.scale = case, typed, scale
        self.groups = method if isinstance(method, Calculation) else None
        self.kept = np.flatnonzero(~np.isnan(mean.scores))
        self.scores, self.weights = mean.scores[self.kept], mean.weights[self.kept]
        self.total = float(self.weights.sum()) if mean.divisor is None else mean.divisor
        self.is_weighted = bool((self.weights != 1).any()) or case.row == "weighted"

    def differences(self, most_off: int) -> Differences | None:
        pairing = pair_up(self.typed.terms, self.scores, self.weights, self.scale)
        if sum(term.decimals in (0, None) for term, _ in pairing.off) > most_off:  # decimals may only be misrounded
            return None
        off = [self._off_term(term, at, pairing.in_order) for term, at in pairing.off]
        rounded = [each.slip for each in off if each.slip.code == "rounded_early"]
        costed = [(each.slip, each.cost) for each in off if each.slip.code != "rounded_early"]
        costed += [(slip, _ROUNDING) for slip in rounded[:1]]
        # A divisor that adds up the typed weights follows from them, and is no slip of its own.
        own_total = self.total + sum(
            each.weight - self.weights[at] for each, (_, at) in zip(off, pairing.off, strict=True)
        )
        own_total += len(pairing.extra) - self.weights[pairing.missing].sum()
        divides_rightly, follows = self._divides_by(self.total), self._divides_by(own_total)
        # Terms of 0 need not be written, so long as the divisor counts them.
        left_out = [
            at for at in pairing.missing if self.scores[at] * self.weights[at] or (follows and not divides_rightly)
        ]
        if left_out:
            costed.append((self._left_out(left_out), LIKELY * len(left_out) ** 0.5))
        if extra := [term for term in pairing.extra if term.exact or (follows and not divides_rightly)]:
            values: dict[str, object] = {"typed": len(self.typed.terms), "count": len(self.scores)}
            costed.append((Slip("other_terms", "extra", values), _UNLIKELY * len(extra)))
        if not (divides_rightly or follows or self._divides_by(self.case.total_weight, only_if_reweighted=True)):
            slip = divisor_slip(self.case, self._divisor)
            costed.append((slip, _UNNAMED_DIVISOR if isinstance(slip.values.get("what"), str) else LIKELY))
        return Differences(
            slips=tuple(slip for slip, _ in costed),
            cost=sum(cost for _, cost in costed)
            + _OTHER_SCALE * (self.scale != 1)
            + _SPARE_ZERO * (len(pairing.extra) - len(extra)),
            share_right=(pairing.right + len(rounded)) / len(self.typed.terms),
            is_whole=len(self.typed.terms) == len(self.scores),
            in_order=pairing.in_order,
        )

    @property
    def _divisor(self) -> Expression:
        """The one outside the brackets, or else the one in every term."""
        if self.typed.divisor.exact != 1:
            return self.typed.divisor
        return number(self.scale)

    def _divides_by(self, total: float, only_if_reweighted: bool = False) -> bool:
        if only_if_reweighted and not (self.case.row == "weighted" and (self.weights != 1).any()):
            return False
        return self.typed.divisor.fits(total / self.scale)

    def _off_term(self, term: Expression, at: int, in_order: bool) -> _OffTerm:
        case, score, weight = self.case, self.scores.item(at), self.weights.item(at)
        position = self.kept.item(at)
        values: dict[str, object] = {"term": term.text, "name": self._name(position)}
        readings = splits(term) if self.is_weighted or self.scale != 1 else []
        weighed = [pair for pair in readings if pair[0].fits(weight / self.scale) and pair[1].exact <= 1]
        for typed_weight, typed_score in () if weighed else readings:
            if typed_score.fits(score) and self.is_weighted:
                by_support = case.row == "weighted"
                values |= {"weight": typed_weight.text, "rule": Message(f"check.weighs.{case.row}")}
                slip = Slip(
                    "wrong_weights", "weight", values, self._place(position, ("tp", "fn") if by_support else ())
                )
                return _OffTerm(slip, LIKELY, typed_weight.value * self.scale)
        whole = [pair for pair in readings if pair[0].exact.denominator == 1 and pair[1].exact <= 1]
        typed_weight, typed_score = (weighed or whole or [(ONE, term)])[0]
        own_weight = typed_weight.value * self.scale if whole and not weighed else weight
        kinds = self._miscounted(position, typed_score)
        if not kinds and (form := _rounding_form(typed_score, score)):
            return _OffTerm(Slip("rounded_early", form, values), _ROUNDING, weight)
        formula = case.right.formula
        values["rule"] = (
            Message("check.rule.all_or_nothing")
            if formula.all_or_nothing
            else Message("check.rule.ratio", formula=formula_text(formula))
        )
        slip = Slip("miscounted", "term", values, self._place(position, kinds or formula.counted))
        # Out of order, nothing says which of two groups with the same score the term stands for.
        if not in_order and ((self.scores == score) & (self.weights == weight)).sum() > 1:
            slip = Slip("miscounted", "some_term", values)
        # 1/1 in place of 0/0 is a miscount, while a bare 1 is another rule for 0/0.
        if kinds and typed_score.as_ratio and self.groups and not self.groups.ratios[1][position]:
            return _OffTerm(slip, _PLAIN, own_weight)
        return _OffTerm(slip, LIKELY if kinds else _UNLIKELY, own_weight)

    def _miscounted(self, position: int, score: Expression) -> tuple[str, ...]:
        if self.groups is None:
            return ()
        return _miscounted_kinds(self.groups, position, score, as_written=True) or (
            self.groups.formula.counted if _miscounted_kinds(self.groups, position, score, as_written=False) else ()
        )

    def _left_out(self, missing: list[int]) -> Slip:
        positions = self.kept[missing].tolist()
        place = self._place(positions[0], self.case.right.formula.counted)
        return Slip("other_terms", "left_out", {"names": Listed([self._name(at) for at in positions])}, place)

    def _name(self, position: int) -> Message | str:
        place = self._place(position, ())
        return group_name(self.case.report, place.grouping, place.at or 0)

    def _place(self, position: int, kinds: tuple[str, ...]) -> Place:
        """A method with other groups gets a stand-in, and its account is not used."""
        return self.case.place(min(position, len(self.case.right.counts) - 1), kinds)


def _miscounted_kinds(groups: Calculation, position: int, typed: Expression, as_written: bool) -> tuple[str, ...]:
    """The kinds of cell of which one miscount gives the typed score; with `as_written`, its very top and bottom."""
    changed, kinds = miscounts(groups.only([position]))
    ratio = typed.as_ratio
    if as_written and ratio:
        fits = [ratio[0].fits(top) and ratio[1].fits(bottom) for top, bottom in zip(*changed.ratios, strict=True)]
    else:
        fits = [not as_written and typed.fits(score) for score in changed.scores]
    found = {kind for fit, each in zip(fits, kinds, strict=True) if fit for kind in each}
    return tuple(kind for kind in groups.formula.counted if kind in found)


def _rounding_form(typed: Expression, score: float) -> str:
    error = abs(typed.value - score) - FLOAT_NOISE
    if typed.kind == "number" and typed.decimals == 1 and error <= 0.05:
        return "one_decimal"
    # Cut off, or an F from a precision and a recall that were rounded.
    return "misrounded" if typed.kind == "number" and error <= 3 * typed.slack else ""
