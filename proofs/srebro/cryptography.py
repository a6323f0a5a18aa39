"""Hardness of learning from cryptography."""

from checker import (
    Operand,
    Term,
    Theorem,
    algebra,
    fold,
    induction,
    instance_of,
    integers,
    ite,
    linear_combination,
    prove,
    unfold,
)

from ..standard.primes import (
    bezout,
    bezout_factor,
    fermat,
    fermat_quotient,
    is_prime,
    power_of_power,
    whole_power,
)
from .lecture import audit

AT = "“Hardness of Learning via Crypto”"

a, b, k, n, p, q, t, key, rest = integers("a b k n p q t key rest")
totient = (p - 1) * (q - 1)
EXAMPLE = {"p": 2, "q": 5, "key": 3, "k": 2, "bezout_factor": lambda p, _: 3 if p == 2 else -1}


def geometric(ratio: Term, length: Operand) -> Term:
    return fold(length, 0, lambda i, before: before + whole_power(ratio, i))


def quotient(p: Term, t: Term) -> Term:
    """Of a^(1 + (p − 1)t) − a by p."""
    return fermat_quotient(a, p) * geometric(whole_power(a, p - 1), t)


@audit.claim(
    "cube-root.key",
    "If 3 does not divide (p − 1)(q − 1), there is a key D ≥ 1 with 3D = 1 + k(p − 1)(q − 1), where"
    " k is 1 or 2.",
    at=AT,
)
def key_exists() -> Theorem:
    multiple = 1 + ite(t % 3 == 1, 2 * t, t)
    found = prove(
        (3 * (multiple // 3) == multiple) & (multiple // 3 >= 1), given=[t >= 0, t % 3 != 0]
    )
    return found(t=totient)


@audit.claim("cube-root.one-prime", "A prime p divides a^(1 + (p − 1)t) − a for t ≥ 0.", at=AT)
def one_prime() -> Theorem:
    raised, series = whole_power(b, t), geometric(b, t)
    holds, once = a * raised - a == rest * series, a * b - a == rest
    step = linear_combination(
        a * (raised * b) - a == rest * (series + raised), [(1, holds), (raised, once)]
    )
    repeated = induction(holds, on=t, given=once, by=[step])
    peeled = prove(
        whole_power(a, n) == a * whole_power(a, n - 1), given=n >= 1, by=[unfold(whole_power(a, n))]
    )
    nested = prove(
        whole_power(a, n - 1) == whole_power(whole_power(a, p - 1), t),
        given=[p >= 1, t >= 0, n == 1 + (p - 1) * t],
        by=[power_of_power(m=p - 1, n=t)],
    )
    exponent = [t >= 0, n == 1 + (p - 1) * t]
    multiple = prove(
        whole_power(a, n) - a == p * quotient(p, t),
        given=[p >= 1, *exponent, whole_power(a, p) - a == p * fermat_quotient(a, p)],
        by=[
            algebra(n >= 1, given=[p >= 1, *exponent]),
            peeled,
            peeled(n=p),
            nested,
            repeated(b=whole_power(a, p - 1), rest=p * fermat_quotient(a, p)),
        ],
    )
    return prove(
        whole_power(a, n) - a == p * quotient(p, t),
        given=[is_prime(p), *exponent],
        by=[fermat, multiple],
        example={**EXAMPLE, "n": 1},
    )


@audit.claim(
    "cube-root",
    "For distinct primes with 3 ∤ (p − 1)(q − 1), some D has 3D ≡ 1 modulo (p − 1)(q − 1). For any"
    " such D ≥ 0, both (a³)^D and (a^D)³ equal a modulo pq.",
    at=AT,
)
def cube_root() -> list[Theorem]:
    given = [is_prime(p), is_prime(q), p != q, key >= 0, 3 * key == 1 + k * totient]
    # k = −1 would need a totient of 1, and so p = q = 2.
    above = algebra(k > -1, given=[p >= 2, q >= 2, p + q >= 5, *given[-2:]])
    products = algebra((k * (p - 1) >= 0) & (k * (q - 1) >= 0), given=[k >= 0, p >= 2, q >= 2])
    signs = prove(
        (k * (p - 1) >= 0) & (k * (q - 1) >= 0),
        given=[p >= 2, q >= 2, *given[2:]],
        by=[above, products],
    )
    u, v, by_p, by_q = integers("u v by_p by_q")
    witness, bezouts = by_q * u + by_p * v, p * u + q * v == 1
    gap = whole_power(a, 3 * key) - a
    coprime = linear_combination(
        gap == p * q * witness,
        [(q * v, gap == p * by_p), (p * u, gap == q * by_q), (-gap, bezouts)],
    )
    chosen = {
        "u": bezout_factor(p, q),
        "v": bezout_factor(q, p),
        "by_p": quotient(p, k * (q - 1)),
        "by_q": quotient(q, k * (p - 1)),
    }
    multiple = p * q * instance_of(witness, chosen)
    divisible = prove(
        gap == multiple,
        given=given,
        by=[
            signs,
            one_prime(n=3 * key, t=k * (q - 1)),
            one_prime(n=3 * key, p=q, t=k * (p - 1)),
            bezout,
            coprime(**chosen),
        ],
        example=EXAMPLE,
    )
    orders: list[tuple[Operand, Operand]] = [(3, key), (key, 3)]
    gaps = [whole_power(whole_power(a, first), second) - a for first, second in orders]
    inverts = prove(
        (gaps[0] == multiple) & (gaps[1] == multiple),
        given=given,
        by=[divisible, *(power_of_power(m=first, n=second) for first, second in orders)],
        example=EXAMPLE,
    )
    return [key_exists.theorem, inverts]


audit.assume(
    "crypto-hardness",
    "If cube roots, RSA, unique shortest lattice vectors or random K-SAT are hard, then so is"
    " learning the classes listed for each, among them log-depth circuits, automata, intersections"
    " of half-spaces and DNF formulas.",
    at=f"{AT} to “Hardness Relative to RSAT”",
)
