"""Which sheet of a workbook, or which table of a JSON document, is read."""

from avglens.locales import Message
from avglens.reading.names import role
from avglens.reading.plan import Plan, Source


def settle_parts(names: list[str], likely: list[str], source: Source, plan: Plan) -> tuple[dict[str, Source], Plan]:
    """One part; or two that are named for the two sides, which are then two inputs."""
    if len(names) == 1:
        return {names[0]: source}, plan
    options: dict[str, object] = {name: name for name in names}
    truths = [name for name in names if role(name) == "true"] or [name for name in names if role(name) == "label"]
    guesses = [name for name in names if role(name) == "pred"] or [name for name in names if role(name) == "score"]
    pairs = {f"{true} + {pred}": (true, pred) for true in truths[:9] for pred in guesses[:9] if not source.side}
    options |= {key: Message("reading.sheet.both", true=true, pred=pred) for key, (true, pred) in pairs.items()}
    plan = plan.settle("sheet", options, list(pairs) or likely, source)
    if (chosen := plan.of(source).sheet) not in pairs:
        return {chosen: source}, plan.noting("sheet", sheet=chosen, name=source.name)
    sides = zip(pairs[chosen], ("true", "pred"), strict=True)
    return {name: source._replace(name=name, side=side) for name, side in sides}, plan
