"""Small reports for the tests of each format."""

from dataclasses import replace

from checker import Audit, check, prove, read_gadget, reals, try_all
from checker.audit.library import bundled_folder

BALL_FILE = bundled_folder("proofs") / "bel" / "ball.toml"


def ball(**changes):
    return replace(read_gadget(BALL_FILE), **changes)


def every_status(text):
    """A claim of each kind, and a gadget, with `text` wherever a user's words can go."""
    audit, (x,) = Audit("own", text, authors=text), reals("x y")[:1]
    cited = audit.assume("cited", text, x * x >= 0, at=text)
    base = audit.claim("base", text, at=text)(lambda: prove(x + 1 > x, name=text))
    middle = audit.claim("middle", text)(lambda: prove(x * x + 1 > 0, by=[base, cited]))
    audit.claim("top", text)(lambda: prove(x * x + 2 > 0, by=[middle, base]))
    audit.claim("small", text)(lambda: try_all(range(3), lambda n: n < 3, bound=text))
    false = audit.claim("false", text)(lambda: prove(x > 0))
    audit.claim("stuck", text)(lambda: prove(x + 1 > 0, by=[false]))
    slip = audit.erratum("slip", text, at=text, stands=text, explain=lambda _: text)
    audit.repair(slip(lambda: prove(x < 0)), text)(lambda: prove(x - 1 < x))
    return replace(check(audit, ball(name=text)), errors=[text])
