"""One figure drawn over a frame: what fades, the groups with their ratios and weights, and each cell's share."""

from fractions import Fraction

from avglens.locales import say
from avglens.metrics import Derivation, Group
from avglens.metrics.formulas import Exact
from avglens.plots.area import Area
from avglens.plots.drawing import Layer, PlotlyDict, as_one, box, filled, outlined, texts
from avglens.plots.frame import CellText, Frame
from avglens.teaching.naming import amount, grouping_name, metric_name
from avglens.teaching.stepping import COMPLETE, Revealed

_LONGEST_SHARE = 6
_LONGEST_AMOUNTS = 11


def picture(derivation: Derivation | None, frame: Frame | Area, revealed: Revealed = COMPLETE) -> PlotlyDict:
    """The whole plotly figure. With no derivation, the cells alone."""
    layers = [*frame.layers, overlay(derivation, frame, revealed)] if derivation else frame.layers
    data, shapes = ([part for layer in layers for part in layer[kind]] for kind in ("data", "shapes"))
    return {"data": data, "layout": frame.canvas | {"shapes": shapes, "paper_bgcolor": "--panel"}}


def subtitle(derivation: Derivation, frame: Frame | Area) -> str:
    """How this picture shows the figure's groups and weights."""
    if isinstance(frame, Frame):
        return grouping_name(derivation)
    if derivation.is_count:
        return say("picture.widths.count")
    if derivation.is_standalone and not derivation.tally.dataset.multilabel:
        return say(f"picture.widths.{derivation.metric}")
    return say(f"picture.widths.{'macro' if derivation.weights_vanish else derivation.row}")


def overlay(derivation: Derivation, frame: Frame | Area, revealed: Revealed = COMPLETE) -> Layer:
    """The figure's own layer, over the frame's. Among cells, that of one row or column depends on no other cell."""
    if isinstance(frame, Area):
        return frame.overlay(derivation, revealed)
    places = {"pool": {0: 0}, "label": frame.column_place, "sample": frame.row_place}[derivation.grouping]
    if derivation.at is not None:
        members = [derivation.at] if derivation.at in places else []
    else:
        members = [at for at in places if derivation.grouping != "label" or at in derivation.tally.labels]
    groups = [(places[at], derivation.group(at)) for at in members]
    veil, shares = _cells(derivation, frame, groups, revealed)
    margin_data, margin_shapes = _margin(derivation, frame, groups, revealed)
    shapes = [filled(veil, "--veil")] if veil else []
    data = shares + margin_data
    return {"data": data if frame.geometry.dense else as_one(data), "shapes": shapes + margin_shapes}


def _cells(
    derivation: Derivation, frame: Frame, groups: list[tuple[int, Group]], revealed: Revealed
) -> tuple[str, list[PlotlyDict]]:
    """The path over the cells that do not count, and the shares of those that add something."""
    geometry, formula, grouping = frame.geometry, derivation.formula, derivation.grouping
    rows, columns = range(geometry.rows), range(geometry.columns)
    selected = [column in derivation.tally.labels for column in frame.columns]
    counted, adding = formula.counted, formula.top.present if revealed.shares else ()
    if revealed.groups:
        groups = [(place, group) for place, group in groups if group.at in revealed.groups]
    veil = _outside(frame, grouping, [place for place, _ in groups])
    weighted = derivation.tally.weights is not None
    hits: list[CellText] = []
    others: list[CellText] = []
    for place, group in groups:
        unit = derivation.unit_share(group) if group.numerator else Fraction(0)  # else a tiny beta makes it huge
        share = _share_text(unit)
        for row in (place,) if grouping == "sample" else rows:
            outcomes = frame.outcomes[row]
            for column in (place,) if grouping == "label" else columns:
                outcome = outcomes[column]
                if outcome not in counted or not selected[column]:
                    veil.append(geometry.veils[row][column])
                elif outcome in adding:
                    text = _share_text(unit * derivation.cell_weight(frame.rows[row])) if weighted else share
                    (hits if outcome == "tp" else others).append((row, column, text))
    shares = [frame.cell_texts(hits, geometry.lower, 17, "--on-tp", weight=700)] if hits else []
    if others:
        shares.append(frame.cell_texts(others, geometry.lower if geometry.dense else 13, 12, "--on-miss", weight=700))
    return "".join(veil), shares


def _outside(frame: Frame, grouping: str, places: list[int]) -> list[str]:
    """Blocks over the rows or columns between these."""
    geometry = frame.geometry
    if grouping == "pool":
        return []
    end = geometry.rows if grouping == "sample" else geometry.columns
    gaps = [
        (after + 1, before) for after, before in zip([-1, *places], [*places, end], strict=True) if before > after + 1
    ]
    if grouping == "sample":
        return [geometry.span(start, 0, stop, geometry.columns) for start, stop in gaps]
    return [geometry.span(0, start, geometry.rows, stop) for start, stop in gaps]


def _share_text(share: Fraction) -> str:
    if share.denominator < 10**_LONGEST_SHARE and len(text := f"+{share}") <= _LONGEST_SHARE:
        return text
    return "≈" + f"{float(share):#.2g}".lstrip("0") if share >= 0.001 else f"≈{float(share):.0e}".replace("e-0", "e-")


def _margin(
    derivation: Derivation, frame: Frame, groups: list[tuple[int, Group]], revealed: Revealed
) -> tuple[list[PlotlyDict], list[PlotlyDict]]:
    """Each group's outline, ratio and weight. A heavier group has a thicker outline and a longer bar."""
    geometry, grouping = frame.geometry, derivation.grouping
    weighed = derivation.is_mean and revealed.weights
    weights = [derivation.weight_of(group) if weighed else 1 for _, group in groups]
    heaviest = max(weights, default=0) or 1
    uneven = weighed and (derivation.row == "weighted" or len(set(weights)) > 1)
    total = derivation.total_weight
    ratios, factors, bars = [], [], []
    outlines: dict[tuple[float, str], str] = {}
    for (place, group), weight in zip(groups, weights, strict=True):
        is_shown = revealed.groups is None or group.at in revealed.groups
        part = float(weight / heaviest)
        style = (
            0.5 + round(6 * part) / (4 if geometry.dense else 2) if uneven else 1.5,
            "dot" if group.undefined and is_shown else "solid",
        )
        outlines[style] = outlines.get(style, "") + geometry.outlines[grouping][place]
        if grouping == "sample":
            x, y = geometry.right + 34, geometry.ys[place] + (geometry.upper if weighed else 0)
        else:
            x = geometry.xs[place] if grouping == "label" else (geometry.left + geometry.right) // 2
            y = geometry.ratios_y + 13
        ratios.append((x, y, _ratio_text(derivation, group, geometry.dense) if is_shown else "?"))
        if weighed:
            factor = say("picture.left_out") if group.score is None else f"× {_amounts(weight, total)}"
            factors.append((x, y + (13 if geometry.dense else 18), factor))
            if grouping == "label" and weight:
                half = max(1, round(part * (geometry.cell_width * (0.42 if uneven else 0.25))))
                bars.append(box(x - half, y + 30, x + half, y + (40 if uneven else 35)))
    longest = max((len(text) for _, _, text in ratios), default=0)
    room = (
        300 if grouping == "pool" or derivation.row == "label" else 64 if grouping == "sample" else geometry.cell_width
    )
    data = [
        texts(ratios, max(8, min(12 if geometry.dense else 17, int(1.8 * room / (longest + 1)))), "--ink", weight=700)
    ]
    small = 10 if geometry.dense or len(amount(total)) > 4 else 14
    if factors and grouping == "label":
        factors += [
            (geometry.left // 2, geometry.ratios_y + 13, metric_name(derivation)),
            (geometry.left // 2, factors[0][1], say("working.weight")),
        ]
    if factors:
        data.append(texts(factors, small, "--soft"))
    shapes = [outlined(path, "--outline", *style) for style, path in outlines.items() if frame.rows]
    return data, [*shapes, filled("".join(bars), "--outline")] if bars else shapes


def _ratio_text(derivation: Derivation, group: Group, dense: bool) -> str:
    if derivation.is_count or derivation.formula.all_or_nothing:
        return _amounts(group.numerator)
    if group.undefined:
        return f"0/0{'→' if dense else ' → '}{'nan' if group.score is None else group.score}"
    return _amounts(group.numerator, group.denominator)


def _amounts(*parts: Exact) -> str:
    """One amount, or one over another. Rounded where long weights would run into the next column."""
    text = "/".join(map(amount, parts))
    return text if len(text) <= _LONGEST_AMOUNTS else "≈" + "/".join(f"{float(part):.3g}" for part in parts)
