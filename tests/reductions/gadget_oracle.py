"""A gadget's four values and its factor by brute force, with none of the checker's own code.

An example is (point, label, weight). The definitions are those of docs/gadgets.md, written afresh.
"""

import itertools
import math
from fractions import Fraction
from functools import cache

SOURCES = {
    "max-e2-sat": (2, any, [(Fraction(3, 4), Fraction(63, 88)), (1, Fraction(21, 22))]),
    "max-e3-sat": (3, any, [(1, Fraction(7, 8))]),
    "max-e3-lin-2": (3, lambda literals: sum(literals) % 2 == 1, [(1, Fraction(1, 2))]),
}
GEOMETRIC = ("halfspace", "open-halfspace", "ball")
PAIRED = ("monomial", "anti-monotone-monomial", "monotone-monomial", "rectangle")
CLASSES = (*GEOMETRIC, *PAIRED, "assignment")


def rows(length):
    return list(itertools.product((False, True), repeat=length))


def bits(flags):
    return sum(1 << k for k, flag in enumerate(flags) if flag)


def cells(vectors):
    """For each cell that the hyperplanes normal to these integer vectors cut out, the vectors that
    are positive on it, as bits. Each cell has a facet, which is a cell of one dimension less."""
    known = {}

    def within(remaining):
        parallel = {}
        for bit, vector in remaining:
            lead = next(x for x in vector if x)
            scale = math.gcd(*vector) * (1 if lead > 0 else -1)
            parallel.setdefault(tuple(x // scale for x in vector), [0, 0])[lead < 0] |= bit
        found, present = set() if remaining else {0}, sum(bit for bit, _ in remaining)
        for normal, sides in parallel.items():
            rest = present - sum(sides)
            if rest not in known:
                k = next(k for k, x in enumerate(normal) if x)
                known[rest] = within(
                    [
                        (bit, [x * normal[k] - v[k] * y for x, y in zip(v, normal, strict=True)])
                        for bit, v in remaining
                        if bit & rest
                    ]
                )
            found |= {cell | side for cell in known[rest] for side in sides}
        return found

    return within([(1 << k, vector) for k, vector in enumerate(vectors)])


@cache
def geometric_behaviours(is_ball, points):
    """On finitely many points a hypothesis can be moved off every point and every tie w = 0, to
    either side. So open cells are all there is, and signs only mirror them."""
    slots, scale = len(points[0]), math.lcm(*(Fraction(x).denominator for p in points for x in p))
    whole = [[int(x * scale) for x in point] for point in points]
    lifted = [[*p, 1, -sum(x * x for x in p) if is_ball else 0] for p in whole]
    axes = [[int(i == k) for i in range(slots + 2)] for k in (*range(slots), slots + 1)]
    return {
        (tuple(bool(cell >> len(points) + k & 1) for k in range(slots)), cell % (1 << len(points)))
        for cell in cells(lifted + axes)
        if cell >> len(points) + slots
    }


def behaviours(name, points, arity):
    """Every pair of what a hypothesis makes of the literals and which points it holds, as bits."""
    if name in GEOMETRIC:
        yield from geometric_behaviours(name == "ball", points)
    elif name == "assignment":
        for truths in rows(len(points[0])):
            yield truths, bits(holds(name, truths, point, None) for point in points)
    else:
        # What each coordinate forbids. A rectangle on 0 and 1 is a monomial.
        plain = int(name == "monotone-monomial")
        options = [(), (1 - plain,)] + [(0,), (0, 1)] * (name in ("monomial", "rectangle"))
        states = {((), bits(points))}
        for k in range(len(points[0])):
            states = {
                (
                    (*allowed, 1 - plain not in banned)[: 2 * arity],
                    held & bits(point[k] not in banned for point in points),
                )
                for allowed, held in states
                for banned in options
            }
        for (allowed, held), signs in itertools.product(states, rows(arity)):
            literals = [allowed[2 * r + sign] != sign for r, sign in enumerate(signs)]
            yield literals, held
            if len(options) > 2:
                yield literals, 0  # some other coordinate forbids 0


def holds(name, truths, point, setting):
    """Whether the hypothesis of these truth values holds the point. `setting` is a half-space's
    threshold, or a ball's radius² less the number of variables."""
    if name in PAIRED:
        plain = int(name == "monotone-monomial")
        return all(point[2 * r + true] == plain for r, true in enumerate(truths))
    pairs = [(1 if true else -1, x) for true, x in zip(truths, point, strict=True)]
    if name == "assignment":
        return any(w == x for w, x in pairs)
    if name == "ball":
        return sum((x - w) ** 2 for w, x in pairs) <= len(truths) + setting
    product = sum(w * x for w, x in pairs)
    return product > setting or (product == setting and name == "halfspace")


def four_values(source, name, examples, setting=None, fresh=0):
    arity, predicate, _ = SOURCES[source] if isinstance(source, str) else source
    points = tuple(sorted({tuple(point) for point, _, _ in examples}))
    placed = [(points.index(tuple(point)), label, weight) for point, label, weight in examples]

    @cache
    def agreement(held):
        return sum(weight for k, label, weight in placed if held >> k & 1 == label)

    upper, lower = {True: [], False: []}, {True: [], False: []}
    for truths, held in behaviours(name, points, arity):
        upper[predicate(truths[:arity])].append(agreement(held))
    for truths in rows(arity):
        helds = [bits(holds(name, truths + y, p, setting) for p in points) for y in rows(fresh)]
        lower[predicate(truths)].append(max(map(agreement, helds)))
    return max(upper[True]), max(upper[False]), min(lower[True]), min(lower[False])


def factor(source, a, b, a_low, b_low):
    if a < b or a_low < b_low or not a:
        return None
    least = min((b_low + (a_low - b_low) * c) / (b + (a - b) * s) for c, s in SOURCES[source][2])
    return least if least > 1 else None
