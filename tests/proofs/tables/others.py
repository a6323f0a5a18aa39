GADGETS = [
    "garey-johnson-stockmeyer",
    "trevisan-sorkin-sudan-williamson",
    "parity-to-2sat",
    "parity-then-monomial",
    "parity-then-ball",
    "parity-then-halfspace",
]
PARTS = ["upper-satisfied", "upper-unsatisfied", "lower-satisfied", "lower-unsatisfied", "factor"]

VERDICTS = {
    "proved": [
        *(f"{gadget}.{part}" for gadget in GADGETS for part in PARTS),
        "four-term-dnf",
        "two-term-dnf",
        "three-halfspaces",
        "vertex-cover",
    ]
}

TSSW = "trevisan-sorkin-sudan-williamson"
NEARBY = [
    ("garey-johnson-stockmeyer.upper-satisfied", "clauses.py", "(satisfied=7", "(satisfied=6"),
    ("garey-johnson-stockmeyer.lower-unsatisfied", "clauses.py", "unsatisfied=6", "unsatisfied=7"),
    (f"{TSSW}.lower-satisfied", "clauses.py", "Fraction(7, 2)", "4"),
    (f"{TSSW}.upper-unsatisfied", "clauses.py", "Fraction(5, 2)", "2"),
    ("parity-to-2sat.upper-unsatisfied", "clauses.py", "unsatisfied=10", "unsatisfied=9"),
    ("parity-to-2sat.factor", "clauses.py", "Fraction(22, 21)", "Fraction(21, 20)"),
    ("parity-then-monomial.factor", "clauses.py", "Fraction(214, 213)", "Fraction(213, 212)"),
    (
        "parity-then-ball.factor",
        "clauses.py",
        "balls.proof.gadget, Fraction(118, 117)",
        "balls.proof.gadget, Fraction(117, 116)",
    ),
    (
        "parity-then-halfspace.factor",
        "clauses.py",
        "halfspaces.proof.gadget, Fraction(118, 117)",
        "halfspaces.proof.gadget, Fraction(117, 116)",
    ),
    ("garey-johnson-stockmeyer.factor", "clauses.py", "Fraction(56, 55)", "Fraction(55, 54)"),
    (f"{TSSW}.factor", "clauses.py", "Fraction(28, 27)", "Fraction(27, 26)"),
    ("parity-to-2sat.lower-satisfied", "clauses.py", "(satisfied=11", "(satisfied=12"),
    ("parity-to-2sat.upper-satisfied", "clauses.py", "(satisfied=11", "(satisfied=10"),
    ("parity-to-2sat.lower-unsatisfied", "clauses.py", "unsatisfied=10", "unsatisfied=11"),
    ("garey-johnson-stockmeyer.lower-satisfied", "clauses.py", "(satisfied=7", "(satisfied=8"),
    ("garey-johnson-stockmeyer.upper-unsatisfied", "clauses.py", "unsatisfied=6", "unsatisfied=5"),
    (f"{TSSW}.upper-satisfied", "clauses.py", "Fraction(7, 2)", "3"),
    (f"{TSSW}.lower-unsatisfied", "clauses.py", "Fraction(5, 2)", "3"),
    *(
        (name, "../diochnos/dnf_reduction.py", "edge=[Mark(label=0,", "edge=[Mark(label=1,")
        for name in ("four-term-dnf", "two-term-dnf")
    ),
    ("three-halfspaces", "graphs.py", "inside=Fraction(1, 2)", "inside=2"),
    ("vertex-cover", "graphs.py", "edge=[Mark(label=0, inside=0)]", "edge=[]"),
]
