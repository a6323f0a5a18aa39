"""Reports as plain text in 80 columns."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from checker.audit.claims import Claim
from checker.audit.verdicts import AS_DECLARED, GadgetResult, Report, Status, Verdict
from checker.reports.summary import about_errata, by_source, errata, notes, plural, summary

WIDTH = 80
_POINT, _GLUE = re.compile(r"\([-\d][-\d./, ]{0,58}\)"), "\N{NO-BREAK SPACE}"
_INDENT = " " * 11


def wrapped(text: str, indent: str = "", first: str | None = None) -> Iterator[str]:
    for paragraph in text.split("\n"):
        # A user's text must not move the cursor or recolour the terminal.
        printable = "".join(c if c.isprintable() else " " for c in paragraph)
        # A point is not broken across lines.
        glued = _POINT.sub(lambda point: point[0].replace(" ", _GLUE), printable)
        lines = textwrap.wrap(
            glued,
            WIDTH,
            initial_indent=indent if first is None else first,
            subsequent_indent=indent,
            break_on_hyphens=False,
        )
        yield from (line.replace(_GLUE, " ") for line in lines)
        first = None


def _labelled(label: str, text: str, margin: int = 4) -> Iterator[str]:
    lead = f"{' ' * margin}{label:<12}"
    return wrapped(text, " " * len(lead), lead)


def _verdict_lines(verdict: Verdict, report: Report, in_full: bool) -> Iterator[str]:
    qualifiers, fine = notes(verdict, report), verdict.exit_status == AS_DECLARED
    if verdict.claim.is_erratum and fine:
        qualifiers.append("an erratum, see below")
    brief = f"  ({'; '.join(qualifiers)})" if qualifiers and fine and not in_full else ""
    yield from wrapped(verdict.id + brief, _INDENT, f"  {verdict.status:<9}")
    if in_full or not fine:
        yield from wrapped(verdict.claim.statement, _INDENT)
        for note in qualifiers:
            yield from wrapped(f"({note})" if fine else note, _INDENT)
    if verdict.counterexample and not fine:
        yield from wrapped(verdict.counterexample.text, _INDENT + "  ")


def _erratum_lines(verdict: Verdict, repair: Verdict | None) -> Iterator[str]:
    claim = verdict.claim
    yield from wrapped(f"{claim.id} ({claim.at})" if claim.at else claim.id, "  ")
    yield from _labelled("It says", claim.statement)
    found = verdict.counterexample
    yield from _labelled("But", found.text if found else f"not refuted: it is {verdict.status}")
    if repair:
        status = f"{repair.status} for {repair.bound}" if repair.bound else repair.status
        yield from _labelled("Repair", f"{repair.claim.statement} [{status}]")
    yield from _labelled("Effect", claim.stands or "")


def _gadget_lines(results: Iterable[GadgetResult]) -> Iterator[str]:
    yield "Gadgets"
    yield "  Any hypothesis gets at most A on a satisfied constraint, and B on a falsified"
    yield "  one. The hypothesis of an assignment gets at least A′ and B′."
    yield ""
    yield "  {:<36} {:>6} {:>6} {:>6} {:>6}  {}".format("", "A", "B", "A′", "B′", "factor")
    for result in results:
        if values := result.values:
            numbers = " ".join(f"{value!s:>6}" for value in values.bounds)
            row = f"{result.gadget.name:<36} {numbers}  {values.factor or 'none'}"
        else:
            row = f"{result.gadget.name:<36} unknown: {result.reason}"
        yield from wrapped(row, "    ", "  ")


def text_report(report: Report) -> str:
    """A short report gives every statement; a long one only those of claims that fail."""
    in_full = len(report.verdicts) <= 12
    blocks = [
        [*wrapped(source), *(line for v in group for line in _verdict_lines(v, report, in_full))]
        for source, group in by_source(report.verdicts).items()
    ]
    if report.gadgets:
        blocks.append(list(_gadget_lines(report.gadgets)))
    if found := errata(report):
        blocks.append(["Errata", *wrapped(about_errata(report), "  ")])
        blocks += [list(_erratum_lines(*pair)) for pair in found]
    blocks.append([summary(report)])
    return "\n\n".join("\n".join(block) for block in blocks)


def text_list(claims: Iterable[Claim]) -> str:
    lines: list[str] = []
    source = None
    for claim in claims:
        if claim.source != source:
            lines += ["", *wrapped(claim.source)] if lines else wrapped(claim.source)
            source = claim.source
        kind = "erratum" if claim.is_erratum else "cited" if claim.cited else ""
        details = ", ".join(filter(None, [claim.at, kind]))
        lines += wrapped(f"{claim.id}  ({details})" if details else claim.id, "      ", "  ")
        lines += wrapped(claim.statement, "      ")
    return "\n".join(lines)


def _explanation(verdict: Verdict, report: Report) -> Iterator[str]:
    claim = verdict.claim
    rows = [
        ("Statement", claim.statement),
        ("Source", ", ".join(filter(None, [claim.source, claim.at]))),
        ("Verdict", "; ".join([verdict.status, *notes(verdict, report)])),
        ("Because", verdict.counterexample.text if verdict.counterexample else ""),
        ("Effect", claim.stands or ""),
        ("Rests on", ", ".join(f"{used.id} ({used.status})" for used in verdict.depends_on)),
        ("Solvers", ", ".join(verdict.solvers)),
    ]
    for erratum, repair in errata(report):
        if erratum is verdict and repair:
            rows.insert(4, ("Repair", f"{repair.claim.statement} [{repair.id}: {repair.status}]"))
    yield from wrapped(claim.id)
    for label, text in rows:
        yield from _labelled(label, text, 2)
    steps = [step for step in verdict.steps if step.rule not in ("instance", "generalisation")]
    if steps and verdict.status is not Status.BLOCKED:
        yield from ("", "Steps")
    for number, step in enumerate(steps if verdict.status is not Status.BLOCKED else (), 1):
        how = plural(len(step.queries), "query", "queries") if step.queries else step.rule
        how = f"induction, {how}" if step.rule == "induction" else how
        yield from wrapped(
            f"{step.name or 'step'} ({how}; {step.origin})", "      ", f"  {number:>2}. "
        )
        formula = str(step.formula)
        yield from wrapped(formula if len(formula) <= 600 else f"{formula[:600]}…", "      ")


def text_explanation(verdict: Verdict, report: Report) -> str:
    return "\n".join(_explanation(verdict, report))
