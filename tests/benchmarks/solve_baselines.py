"""What one would write without this project: `python solve_baselines.py z3|rc2 SAMPLE.svm [merge]`.

Prints the optimum for half-spaces by z3's `Optimize`, or for monomials by PySAT's RC2, each with
its defaults. Each line is a soft constraint; with `merge`, equal lines are one with a weight.
The values must be integers.
"""

import signal
import sys
from collections import Counter

GIVE_UP_SECONDS = 15


def read(path, merge):
    with open(path) as stream:
        lines = Counter(stream).items() if merge else [(line, 1) for line in stream]
    for line, weight in lines:
        label, *pairs = line.split()
        point = {int(index): int(value) for index, value in (pair.split(":") for pair in pairs)}
        yield point, label == "+1", weight


def halfspace_errors(rows):
    import z3

    optimiser, threshold = z3.Optimize(), z3.Real("threshold")
    for point, label, weight in rows:
        inside = z3.Sum([x * z3.Real(f"w{i}") for i, x in point.items()]) >= threshold
        objective = optimiser.add_soft(inside if label else z3.Not(inside), weight)
    optimiser.check()
    return objective.value().as_long()


def monomial_errors(rows):
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    # Variable 2i demands 0 at coordinate i, and variable 2i − 1 demands 1.
    dimension = max(max(point, default=0) for point, _, _ in rows)
    formula = WCNF()
    for inside, (point, label, weight) in enumerate(rows, 2 * dimension + 1):
        unmet = [2 * i if point.get(i) else 2 * i - 1 for i in range(1, dimension + 1)]
        if label:
            formula.extend([-inside, -demand] for demand in unmet)
        formula.append([inside] if label else unmet, weight=weight)
    with RC2(formula) as solver:
        solver.compute()
        return solver.cost


if __name__ == "__main__":
    signal.alarm(GIVE_UP_SECONDS)
    sample = list(read(sys.argv[2], "merge" in sys.argv[3:]))
    errors = {"z3": halfspace_errors, "rc2": monomial_errors}[sys.argv[1]](sample)
    print(sum(weight for _, _, weight in sample) - errors)
