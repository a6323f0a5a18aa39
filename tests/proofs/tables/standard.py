"""What the shared facts must come to."""

VERDICTS = {
    "assumed": ["exp-tangent", "exp-sum", "exp-of-ln", "hoeffding", "fermat", "bezout"],
    "proved": [
        *("exp-zero", "exp-negative", "exp-positive", "exp-monotone", "exp-tangent.strict"),
        *("exp-power", "power-monotone", "decay", "power-of-power"),
        *("ln-of-exp", "ln-monotone", "ln-product", "ln-power", "ln-tangent", "ln-halving"),
        *("complement", "chance-monotone", "either", "union-bound", "union-bound.uniform"),
        "two-cases",
    ],
}

NEARBY = [
    ("exp-zero", "exponentials.py", "exp(0) == 1", "exp(0) == 0"),
    ("exp-negative", "exponentials.py", "exp(-x) == 1", "exp(-x) == 2"),
    ("exp-positive", "exponentials.py", "algebra(exp(x) > 0", "algebra(exp(x) > 1"),
    ("exp-tangent.strict", "exponentials.py", "given=x != 0", "given=x != 1"),
    ("power-monotone", "exponentials.py", "[x >= 0, x <= y]", "[x >= -1, x <= y]"),
    ("decay", "exponentials.py", "[x <= 1, m >= 0]", "[x <= 3, m >= 0]"),
    ("ln-tangent", "exponentials.py", "(ln(x) <= x - 1)", "(ln(x) < x - 1)"),
    ("ln-halving", "exponentials.py", "ln(x) <= 2 * ln(y)", "ln(x) <= 3 * ln(y)"),
    ("exp-monotone", "exponentials.py", "(x <= y) == (exp(x) <=", "(x <= y) == (exp(x) <"),
    ("exp-power", "exponentials.py", "on=m, given=m >= 0", "on=m, given=m >= -1"),
    ("ln-of-exp", "exponentials.py", "back == x,", "back == x + 1,"),
    ("ln-monotone", "exponentials.py", "(x <= y) == (ln(x) <=", "(x <= y) == (ln(x) <"),
    ("ln-product", "exponentials.py", "ln(x * y) == both", "ln(x + y) == both"),
    ("ln-power", "exponentials.py", "[x > 0, m >= 0]", "[x >= 0, m >= 0]"),
    ("power-of-power", "primes.py", "n) == whole_power(a, m * n)", "n) == whole_power(a, m + n)"),
    ("complement", "probability.py", "both == total(outcomes, space.mass)", "both == 1"),
    ("chance-monotone", "probability.py", "<= chance(second))", "< chance(second))"),
    ("two-cases", "probability.py", "(mass(outcome) >= 0) & ", ""),
    ("either", "probability.py", "chance(event) <= chance(first) +", "chance(event) <="),
    ("union-bound", "probability.py", "<= total(k, chance_of_bad)", "== total(k, chance_of_bad)"),
    ("union-bound.uniform", "probability.py", "<= k * p", "<= (k - 1) * p"),
]
