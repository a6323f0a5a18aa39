"""Section 2: how many functions are 3-term DNFs.

A term takes each variable plain, negated or not at all, which gives 3^(3d) tables of digits. That
misses the terms with both x and ¬x. Such a term can copy another, unless all three are like it.
The constant false then takes a table that is spare, since the order of the terms is free.
"""

from collections.abc import Callable, Sequence

from checker import (
    INT,
    MONOMIAL,
    SymbolicHypothesis,
    Term,
    Theorem,
    all_of,
    any_of,
    below,
    booleans,
    digit,
    digits_of_numeral,
    every,
    function,
    ite,
    number,
    numeral,
    prove,
    words,
)

from .handout import audit, d, formula, terms, x

Row = Callable[[Term], Term]
Table = list[Row]
FIRST = number(0)
rows: Table = [function(f"row_{t}", INT, INT) for t in range(3)]


def satisfies(row: Row) -> Term:
    """Of the term that has xᵢ where the digit is 1, and ¬xᵢ where it is 2."""
    term = SymbolicHypothesis(
        MONOMIAL, d, lambda i: {"needs_one": row(i) == 1, "needs_zero": row(i) == 2}
    )
    return term.contains(x)


def is_sorted(table: Table) -> Term:
    return table[0](FIRST) >= table[1](FIRST)


def value(table: Table) -> Term:
    return is_sorted(table) & any_of(map(satisfies, table))


def row_of(term: SymbolicHypothesis) -> Row:
    return lambda i: ite(term.at(i)["needs_one"], 1, ite(term.at(i)["needs_zero"], 2, 0))


def is_live(term: SymbolicHypothesis) -> Term:
    return every(d, lambda i: ~all_of(term.at(i).values()))


def choose(condition: Term, then: Row, otherwise: Row) -> Row:
    return lambda i: ite(condition, then(i), otherwise(i))


def table_of(rows: Table, live: list[Term]) -> Table:
    copied = choose(live[0], rows[0], choose(live[1], rows[1], rows[2]))
    a, b, c = (choose(alive, row, copied) for row, alive in zip(rows, live, strict=True))
    in_order = is_sorted([a, b])
    table = [choose(in_order, a, b), choose(in_order, b, a), c]
    unsorted: Table = [lambda _: number(0), lambda _: number(1), lambda _: number(0)]
    return [choose(any_of(live), *pair) for pair in zip(table, unsorted, strict=True)]


def numbered(code: Term) -> Table:
    """The table whose columns are the digits of `code` in base 27."""

    def row(unit: int) -> Row:
        return lambda i: digit(27, code, i) // unit % 3

    return [row(1), row(3), row(9)]


def column(table: Table) -> Row:
    return lambda i: table[0](i) + 3 * table[1](i) + 9 * table[2](i)


def code_of(table: Table) -> Term:
    return numeral(27, d, column(table))


def are_digits(table: Table) -> Term:
    return every(d, lambda i: all_of(below(row(i), 3) for row in table))


def by_name(stem: str, values: Sequence[object]) -> dict[str, object]:
    return {f"{stem}_{t}": each for t, each in enumerate(values)}


def is_listed(table: Table, computed: Term) -> Term:
    code = code_of(table)
    return below(code, words(27, d)) & (value(numbered(code)) == computed)


def tables_are_listed() -> Theorem:
    def has_rows(table: Table) -> Term:
        return every(d, lambda i: all_of(a(i) == b(i) for a, b in zip(rows, table, strict=True)))

    copies: Table = [function(f"copy_{t}", INT, INT) for t in range(3)]
    same = prove(value(copies) == value(rows), given=[d >= 1, has_rows(copies)])
    decoded = numbered(code_of(rows))
    read = prove(
        below(code_of(rows), words(27, d)) & has_rows(decoded),
        given=are_digits(rows),
        by=[digits_of_numeral(27, d, column(rows))],
    )
    return prove(
        is_listed(rows, value(rows)),
        given=[d >= 1, are_digits(rows)],
        by=[read, same(**by_name("copy", decoded))],
    )


@audit.claim(
    "dnf-count",
    "For d ≥ 1, at most 3^(3d) functions on {0, 1}ᵈ are 3-term DNFs, even if a term may contradict"
    " itself: each is the function that some number below 27ᵈ stands for.",
    at="Section 2",
)
def dnf_count() -> Theorem:
    live = booleans("live_0 live_1 live_2")
    table = table_of(rows, live)
    disjunction = any_of(alive & satisfies(row) for row, alive in zip(rows, live, strict=True))
    tabled = prove(are_digits(table) & (value(table) == disjunction), given=are_digits(rows))
    own_rows, own_live = [row_of(term) for term in terms], [is_live(term) for term in terms]
    own_table = table_of(own_rows, own_live)
    return prove(
        is_listed(own_table, formula.contains(x)),
        given=d >= 1,
        by=[
            *(
                prove(each.contains(x) == (is_live(each) & satisfies(row_of(each))))
                for each in terms
            ),
            prove(are_digits(own_rows)),
            tabled(**by_name("row", own_rows), **by_name("live", own_live)),
            tables_are_listed()(**by_name("row", own_table)),
        ],
        example={"d": 1},
    )
