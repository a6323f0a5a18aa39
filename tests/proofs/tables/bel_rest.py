"""What the claims of the paper's sections 1 and 6 must come to."""

BOUNDS = ["upper-satisfied", "upper-unsatisfied", "lower-satisfied", "lower-unsatisfied"]
ERRATA = ["footnote-2", "claim-24.choice-of-k", "corollary-28.separation"]

VERDICTS = {
    "assumed": ["claim-24.linear-programming", "theorem-25", "theorem-3.estimates"],
    "refuted": ERRATA,
    "proved": [
        "intro-percentages",
        "additive-error",
        "amaldi-kann",
        "claim-23",
        "claim-24",
        "claim-24.choice-of-k.sample",
        *(f"{erratum}.repaired" for erratum in ERRATA),
        *(f"ball-distance.{part}" for part in (*BOUNDS, "range", "factor")),
        *(f"open-halfspace.{part}" for part in (*BOUNDS, "factor")),
        *(f"corollary-{k}" for k in range(26, 34)),
    ],
}

NEARBY = [
    ("intro-percentages", "introduction.py", "found >= 98", "found >= 97"),
    ("intro-percentages", "introduction.py", "found >= 90", "found >= 91"),
    ("intro-percentages", "introduction.py", "found >= 60", "found >= 61"),
    ("intro-percentages", "introduction.py", "found > 72", "found > 73"),
    ("additive-error", "introduction.py", "margin * gamma ==", "margin =="),
    (
        "footnote-2",
        "introduction.py",
        "(entry(j, 0) == 0) | (entry(j, 0) == 1)",
        "entry(j, 0) == 0",
    ),
    ("footnote-2.repaired", "introduction.py", "return FALSE", "return ~FALSE"),
    ("footnote-2.repaired", "introduction.py", "threshold=-1", "threshold=0"),
    ("footnote-2.repaired", "introduction.py", "(empty) >= size", "(empty) > size + 1"),
    ("amaldi-kann", "comparison.py", 'number("462/461")', 'number("139/138")'),
    ("claim-23", "easy_inputs.py", "extreme(i, maximum)", "extreme(i, minimum)"),
    ("claim-24", "easy_inputs.py", "- 2 * total", "- total"),
    ("claim-24.choice-of-k", "choice_of_k.py", "s <= c / 2", "2 * s * (1 + c) < c * c"),
    ("claim-24.choice-of-k.sample", "choice_of_k.py", "c) >= (1 + c) ** 2", "c) > (1 + c) ** 2"),
    ("claim-24.choice-of-k.repaired", "choice_of_k.py", "> 4 * (1 + c)", "> 3 * (1 + c)"),
    ("ball-distance.upper-satisfied", "ball-distance.toml", "\nsatisfied = 5", "\nsatisfied = 4"),
    ("ball-distance.upper-unsatisfied", "ball-distance.toml", "sqrt(2)", "1.4143"),
    ("ball-distance.lower-satisfied", "ball-distance.toml", "\nsatisfied = 5", "\nsatisfied = 6"),
    ("ball-distance.lower-unsatisfied", "ball-distance.toml", "unsatisfied = 4", "unsatisfied = 5"),
    ("ball-distance.range", "ball-distance.toml", "<= sqrt(2)", "< sqrt(2)"),
    ("ball-distance.factor", "ball-distance.toml", "418/415", "417/414"),
    ("corollary-26", "model_selection.py", "t <= sqrt(2)", "t <= sqrt(3)"),
    ("corollary-26", "model_selection.py", "given=[t > 1,", "given=[t >= 1,"),
    ("open-halfspace.upper-satisfied", "open-halfspace.toml", "satisfied = 5", "satisfied = 4"),
    ("open-halfspace.upper-unsatisfied", "open-halfspace.toml", "satisfied = 4", "satisfied = 3"),
    ("open-halfspace.lower-satisfied", "open-halfspace.toml", "threshold = -2", "threshold = -3"),
    ("open-halfspace.lower-unsatisfied", "open-halfspace.toml", "threshold = -2", "threshold = -1"),
    ("open-halfspace.factor", "open-halfspace.toml", "418/415", "417/414"),
    ("corollary-27", "unit_ball.py", "sqrt(2) - 1", "sqrt(3) - 1"),
    (
        "corollary-28.separation",
        "model_selection.py",
        "lambda i: ite(i == 0, -1, 0)",
        "boxes.point([-1, 0, 0, 0], FIRST_CLAUSE)",
    ),
    ("corollary-28.separation.repaired", "model_selection.py", "adding=True", "adding=False"),
    ("corollary-28", "model_selection.py", "copies * epsilon >= 1", "copies >= 1"),
    *(
        (f"corollary-{k}", "estimates.py", "(factor - epsilon) * estimate", "factor * estimate")
        for k in range(29, 34)
    ),
]
