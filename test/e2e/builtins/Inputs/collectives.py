"""Checks reductions, scans, votes and broadcasts in work-groups and sub-groups."""

import itertools
import math
import operator
import random

from harness import INT, LONG, UINT, ULONG, Case, Device, Integer

# Neither a power of two nor a whole number of sub-groups.
GROUP_SIZE = 44
ROWS = 2 * GROUP_SIZE
# Each case also names the first work-item of its group.
FIRST = {
    "work_group": "s = get_global_id(0) - get_local_id(0);",
    "sub_group": "s = get_global_id(0) - get_sub_group_local_id();",
}


def inputs(rng, kind):
    if isinstance(kind, Integer):
        return [(kind.random(rng),) for _ in range(ROWS)]
    return [(float(rng.randrange(-20, 20)),) for _ in range(ROWS)]  # Their sums are exact.


def collectives(kind):
    """Each call, with a function from a group's values to its results."""
    is_integer = isinstance(kind, Integer)
    low, high = (kind.low, kind.high) if is_integer else (-math.inf, math.inf)
    add = (lambda x, y: kind.wrap(x + y)) if is_integer else operator.add
    for name, combine, identity in [
        ("add", add, 0),
        ("min", min, high),
        ("max", max, low),
    ]:

        def scan(values, combine=combine, identity=identity):
            return list(itertools.accumulate(values, combine, initial=identity))

        yield (
            f"reduce_{name}(a)",
            lambda values, scan=scan: scan(values)[-1:] * len(values),
        )
        yield f"scan_inclusive_{name}(a)", lambda values, scan=scan: scan(values)[1:]
        yield f"scan_exclusive_{name}(a)", lambda values, scan=scan: scan(values)[:-1]
    yield "broadcast(a, 3)", lambda values: [values[3]] * len(values)
    if kind is INT:
        yield (
            "any(a % 16 == 0) != 0",
            lambda values: [any(v % 16 == 0 for v in values)] * ROWS,
        )
        yield "all(a % 64) != 0", lambda values: [all(v % 64 for v in values)] * ROWS


def problems(case, exact, results):
    for _, members in itertools.groupby(zip(case.rows, results), key=lambda pair: pair[1][1]):
        values, got = zip(*((row[0], result[0]) for row, result in members))
        if list(got) != exact(values)[: len(got)]:
            yield f"{case.body} on {case.inputs[0].name} {values} gave {got}"


def main():
    device, rng = Device(), random.Random(1)
    # Barriers are slow to compile on lavapipe, so work-groups get fewer types.
    scopes = {"work_group": [INT, ULONG, device.floats[0]]}
    if device.has("cl_khr_subgroups"):
        scopes["sub_group"] = [INT, UINT, LONG, ULONG, *device.floats]
    checks = [
        (
            Case(
                f"r = {scope}_{call}; {FIRST[scope]}",
                [kind],
                [kind, INT],
                inputs(rng, kind),
            ),
            exact,
        )
        for scope, kinds in scopes.items()
        for kind in kinds
        for call, exact in collectives(kind)
    ]
    cases = [case for case, _ in checks]
    outcomes = device.run(cases, local=GROUP_SIZE, options=["-cl-std=CL3.0"])
    for (case, exact), results in zip(checks, outcomes, strict=True):
        device.report(list(problems(case, exact, results)))
    device.finish()


if __name__ == "__main__":
    main()
