"""What is assumed of analysis and probability. The first three facts determine exp and ln."""

from checker import Audit, deviation, exp, integers, ln, reals

audit = Audit("standard", "Standard facts")

x, y, p, t = reals("x y p t")
(m,) = integers("m")

exp_tangent = audit.assume("exp-tangent", "1 + x ≤ eˣ for every real x.", 1 + x <= exp(x))

exp_sum = audit.assume(
    "exp-sum", "exp(x + y) = exp(x)·exp(y) for all reals.", exp(x + y) == exp(x) * exp(y)
)

exp_of_ln = audit.assume("exp-of-ln", "exp(ln x) = x for x > 0.", exp(ln(x)) == x, given=x > 0)

hoeffding = audit.assume(
    "hoeffding",
    "Hoeffding's inequality: the share of successes in m independent trials differs from its mean"
    " by t or more with probability at most 2·exp(−2mt²).",
    deviation(m, p, t) <= 2 * exp(-2 * m * t * t),
    given=[m >= 1, p >= 0, p <= 1, t > 0],
)
