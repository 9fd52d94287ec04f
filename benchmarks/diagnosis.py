"""How often the checker names the slip that was made. docs/checking.md publishes these rates."""

from functools import partial

from avglens import check, explain
from tests.checking import simulated
from tests.random_data import cases

TRIALS = 2_000
SEED = 2027


def percent(hits):
    hits = list(hits)
    return f"{100 * sum(hits) / len(hits):.1f}%"


def sums():
    for make in (simulated.wrong_divisor, simulated.miscounted_term, simulated.both_slips, simulated.rounded_terms):
        trials = simulated.trials(make, TRIALS, SEED)
        judged = (simulated.is_judged_rightly(make, trial, check(*trial[:3])) for trial in trials)
        print(f"{make.__name__:<34}{percent(judged):>12}")


def numbers(name, judged):
    """`judged` pairs each verdict with the codes that would be right."""
    rows = [(bool(v.explanations) and v.explanations[0].code in codes, v.is_sure, v.told) for v, codes in judged]
    first, sure = percent(right for right, _, _ in rows), percent(sure for _, sure, _ in rows)
    misled, silent = percent(sure and not right for right, sure, _ in rows), percent(not told for _, _, told in rows)
    print(f"{name:<34}{first:>12}{sure:>12}{misled:>16}{silent:>14}")


def real_outputs(with_source):
    for case in cases("libraries"):
        report, source = explain(case["y_true"], case["y_pred"]), case["library"] if with_source else ""
        yield case, check(report, case["figure"], case["typed"], scores=case.get("y_score"), source=source)


def main():
    print(f"{'a typed sum':<34}{'right':>12}")
    sums()
    print(f"\n{'a number alone':<34}{'first right':>12}{'sure':>12}{'sure and wrong':>16}{'cannot tell':>14}")
    for decimals in (4, 2):
        made = simulated.trials(partial(simulated.by_hand, decimals=decimals), TRIALS, SEED)
        numbers(f"by hand, {decimals} decimals", ((check(*one[:3], source="hand"), codes) for one, codes in made))
    for stated in (True, False):
        made = simulated.trials(simulated.by_library, TRIALS, SEED)
        judged = (
            (check(*one[:3], scores=one.scores, source=library if stated else ""), codes)
            for one, codes, library in made
        )
        numbers(f"a library's rule, {'stated' if stated else 'not stated'}", judged)
    for stated in (True, False):
        judged = list(real_outputs(stated))
        numbers(f"real outputs, {'stated' if stated else 'not stated'}", ((v, [case["code"]]) for case, v in judged))
        named = [([call.key for call in v.explanations[0].libraries], case["library"]) for case, v in judged]
        first, among = sum(keys[:1] == [key] for keys, key in named), sum(key in keys for keys, key in named)
        print(f"  the library is named in {among} of {len(named)}, and first in {first}")
    verdicts = [check(*trial[:3]) for trial in simulated.trials(simulated.random_number, 2 * TRIALS, SEED)]
    print(f"\nRandom four-decimal numbers with any explanation: {percent(bool(v.explanations) for v in verdicts)}")


if __name__ == "__main__":
    main()
