import itertools
import random
from dataclasses import replace
from fractions import Fraction

import pytest

from checker.errors import InputError, Undecided
from checker.learning import classes
from checker.learning.classes import HypothesisClass
from checker.learning.examples import Example
from checker.learning.learners import clauses
from checker.learning.learners.conjunctions import bounding_box, delete_literals
from checker.learning.learners.plane_guesses import FloatSample
from checker.learning.learners.segments import best_segments
from checker.learning.samples import Row, Sample
from checker.learning.solve import MAX_COORDINATES, consistent_hypothesis, solve
from checker.logic.exact import sqrt
from checker.logic.notation import any_of, ite
from checker.logic.terms import BOOL, REAL
from tests.learning.brute_force import CUTS
from tests.learning.gadget_samples import (
    halfspace_sample,
    monomial_sample,
    most_satisfied,
    random_clauses,
)


def sample_of(positives, negatives):
    examples = [Example(x, 1) for x in positives] + [Example(x, 0) for x in negatives]
    return Sample.from_examples(examples)


XOR = sample_of([(0, 1), (1, 0)], [(0, 0), (1, 1)])


def noise(size, dimension):
    choose = random.Random(0)
    return Sample.from_examples(
        Example(choose.choices((0, 1), k=dimension), choose.randint(0, 1)) for _ in range(size)
    )


@pytest.mark.parametrize(
    ("name", "build", "offset"),
    [
        ("halfspace", halfspace_sample, 4),
        ("ball", halfspace_sample, 4),
        ("monomial", monomial_sample, 8),
        ("rectangle", monomial_sample, 8),
    ],
)
def test_the_gadgets_have_their_proved_optimum(name, build, offset):
    for seed in range(3):
        formula = random_clauses(8, 30, seed)
        solution = solve(build(8, formula), name)
        assert solution.optimal
        assert solution.agreement == offset * 30 + most_satisfied(8, formula)


def test_one_sample_is_easy_for_rectangles_and_hard_for_balls():
    formula = random_clauses(4, 10, 1)
    sample = halfspace_sample(4, formula, reach=sqrt(2))
    box, ball = solve(sample, "rectangle"), solve(sample, "ball")
    assert (box.agreement, box.method) == (70, "the bounding box")
    assert (ball.agreement, ball.optimal) == (40 + most_satisfied(4, formula), True)


@pytest.mark.parametrize(
    ("name", "sample", "method"),
    [
        ("monomial", sample_of([(1, 0)], [(0, 0), (1, 1)]), "literal deletion"),
        ("halfspace", sample_of([(1, 1)], [(0, 1), (1, 0)]), "linear programming"),
        ("ball", sample_of([(0,)], [(-1,), (1,)]), "linear programming"),
        ("2-segments", sample_of([(0,), (2,)], [(1,)]), "dynamic programming"),
        ("3-cnf", XOR, "clause deletion"),
    ],
)
def test_a_consistent_sample_takes_the_polynomial_algorithm(name, sample, method):
    solution = solve(sample, name)
    assert (solution.agreement, solution.method) == (sample.total_weight, method)


def test_three_cnf_learns_the_sample_of_a_graph_that_three_terms_cannot():
    vertices = [Row({i: 0}, True) for i in range(4)]
    edges = [Row({i: 0, j: 0}, False) for i, j in itertools.combinations(range(4), 2)]
    sample = Sample(4, vertices + edges, background=1)
    assert consistent_hypothesis(sample, "three-term-dnf") is None
    assert "(x1 ∨ x2) ∧ (x1 ∨ x3)" in str(consistent_hypothesis(sample, "3-cnf"))


def test_three_cnf_says_when_there_are_too_many_clauses_to_search(monkeypatch):
    monkeypatch.setattr(clauses, "MAX_CLAUSES", 10)
    solution = solve(noise(60, 6), "3-cnf")
    assert not solution.optimal
    assert "10 clauses" in solution.reason


def test_the_small_algorithms_by_themselves():
    assert str(delete_literals(sample_of([(1, 0, 1), (1, 0, 0)], []))) == "the monomial x1 ∧ ¬x2"
    assert str(bounding_box(sample_of([(1, 5), (3, 0)], []))) == "the rectangle [1, 3] × [0, 5]"
    line = sample_of([(0,), (1,), (3,), (6,), (7,)], [(2,), (4,), (5,)])
    assert [best_segments(line, k)[0] for k in (1, 2, 3, 9)] == [5, 7, 8, 8]
    with pytest.raises(InputError, match="on a line"):
        best_segments(XOR, 1)


@pytest.mark.parametrize("name", CUTS)
def test_samples_with_next_to_nothing(name):
    assert solve(Sample(2, []), name).bound == 0
    both = Sample(1, [Row({0: 1}, True, 3), Row({0: 1}, False, 1)])
    assert solve(both, name).agreement == 3
    assert consistent_hypothesis(both, name) is None
    for label in (False, True):
        assert solve(Sample(0, [Row({}, label)]), name).optimal


def test_a_ball_that_holds_no_point_is_still_a_ball():
    ball = solve(sample_of([], [(0, 0), (1, 0), (-5, 2)]), "ball")
    assert ball.agreement == 3
    assert classes.radius_squared(ball.hypothesis.coordinates, ball.hypothesis.shared) == 0


@pytest.mark.parametrize("name", ["halfspace", "ball", "2-halfspaces"])
@pytest.mark.parametrize("gap", [Fraction(1, 10**30), -Fraction(1, 10**30), 0])
def test_a_gap_that_floats_cannot_see(name, gap):
    sample = sample_of([(0, 2), (2, 0), (3, 3)], [(1, 1 - gap)])
    assert solve(sample, name).bound == solve(sample, name).agreement == 3 + (gap > 0)
    assert (consistent_hypothesis(sample, name) is not None) == (gap > 0)


def test_numbers_beyond_the_range_of_floats():
    sample = sample_of([(10**400,), (Fraction(1, 10**400),)], [(0,), (-(10**400),)])
    assert solve(sample, "halfspace").agreement == 4


def test_a_false_conflict_from_the_linear_program_is_not_believed(monkeypatch):
    monkeypatch.setattr(FloatSample, "separate", lambda self, chosen: (None, [0, 1, 2]))
    solution = solve(sample_of([(2,), (3,)], [(1,)]), "halfspace")
    assert (solution.agreement, solution.optimal) == (3, True)


@pytest.mark.parametrize("name", ["halfspace", "2-halfspaces", "3-term-dnf", "own"])
def test_a_timeout_gives_the_best_so_far_and_a_bound(name):
    sample, seen = noise(300, 20), []
    hypotheses = replace(classes.HALFSPACE) if name == "own" else name
    solution = solve(sample, hypotheses, timeout=0.3, progress=lambda *both: seen.append(both))
    assert solution.reason == "timed out after 0.3 s"
    assert not solution.optimal
    assert sample.agreement(solution.hypothesis) == solution.agreement < solution.bound <= 300
    assert seen[-1] == (solution.agreement, solution.bound)
    assert [best for best, _ in seen] == sorted(best for best, _ in seen)


def test_consistency_is_undecided_at_a_timeout():
    with pytest.raises(Undecided, match="timed out"):
        consistent_hypothesis(XOR, "2-term-dnf", timeout=1e-9)


def test_a_class_of_ones_own_with_a_parameter_called_goal():
    parities = HypothesisClass(
        "parity",
        coordinate={"goal": BOOL},
        shared={},
        read=lambda own, x: (ite(own["goal"], x, 0),),
        accept=lambda _, sums: sums[0] == 1,
    )
    assert solve(XOR, parities).agreement == 4


def test_a_class_of_ones_own_is_not_taken_for_its_namesake():
    two = classes.halfspaces(2)
    union = replace(
        two, accept=lambda own, sums: any_of(sums[i] >= own[f"threshold_{i}"] for i in (0, 1))
    )
    sample = sample_of([(-1,), (1,)], [(0,)])
    assert (solve(sample, union).agreement, solve(sample, two).agreement) == (3, 2)


def test_an_irrational_parameter_is_exact():
    points = HypothesisClass(
        "point",
        coordinate={"at": REAL},
        shared={},
        read=lambda own, x: (own["at"] * own["at"] == x,),
        accept=lambda _, met: met[0],
    )
    solution = solve(sample_of([(2,)], [(3,)]), points)
    assert solution.agreement == 2
    assert abs(solution.hypothesis.coordinates[0]["at"]) == sqrt(2)


@pytest.mark.parametrize(
    ("sample", "name", "message"),
    [
        (sample_of([(0, 2)], []), "monomial", "feature 2 has the value 2"),
        (Sample(1, [Row({}, True)], background=2), "3-cnf", "feature 1 has the value 2"),
        (Sample(MAX_COORDINATES + 1, []), "ball", "past the limit"),
        (Sample(1, [Row({}, True, -1)]), "ball", "negative"),
        (XOR, "half-space", "Did you mean 'halfspace'"),
        (XOR, "0-cnf", "1 to 9 literals"),
    ],
)
def test_refusals(sample, name, message):
    with pytest.raises(InputError, match=message):
        solve(sample, name)
