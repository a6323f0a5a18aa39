"""What every kind of report says in the same words."""

from collections import Counter
from collections.abc import Iterable

from checker.audit.verdicts import AS_DECLARED, FAILED, HOLDING, Report, Status, Verdict


def summary(report: Report) -> str:
    """One line."""
    errata = [v for v in report.verdicts if v.claim.is_erratum and v.status is Status.REFUTED]
    counts = Counter(v.status for v in report.verdicts if v not in errata)
    parts = [f"{counts[status]} {status}" for status in Status if counts[status]]
    parts += [plural(len(errata), "erratum", "errata") + " refuted"] if errata else []
    ending = {AS_DECLARED: "OK", FAILED: "FAILED"}.get(report.exit_status)
    ending = ending or ("ERRORS" if report.exit_status == 2 else "UNDECIDED")
    line = f"{plural(len(report.verdicts), 'claim')}: {', '.join(parts)}. {ending}"
    return (
        line
        if len(line) <= 80
        else f"{', '.join(parts)}. {ending}".replace("errata refuted", "errata")
    )


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def by_source(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(verdict.claim.source, []).append(verdict)
    return groups


def errata(report: Report) -> list[tuple[Verdict, Verdict | None]]:
    """Each erratum with its repair, if that was checked too."""
    verdicts = report.by_id
    return [(v, verdicts.get(f"{v.id}.repaired")) for v in report.verdicts if v.claim.is_erratum]


def about_errata(report: Report) -> str:
    words = "These statements are false as the transcribed texts have them."
    others = [v for v in report.verdicts if not v.claim.is_erratum]
    if others and all(verdict.status in HOLDING for verdict in others):
        words += (
            " Every other claim holds without them: none overturns a main theorem checked here."
        )
    return words


def notes(verdict: Verdict, report: Report) -> list[str]:
    """What qualifies a verdict, apart from a counterexample."""
    found = [verdict.reason] if verdict.reason else []
    if verdict.bound:
        found.append(f"for {verdict.bound}")
    if verdict.assumes:
        found.append(f"assumes {', '.join(verdict.assumes)}")
    if verdict.claim.is_erratum and verdict.status in HOLDING:
        found.append("declared an erratum, but it holds")
    asked = any(step.queries for step in verdict.steps)
    if asked and verdict.status in HOLDING and len(verdict.solvers) < len(report.solvers):
        found.append(
            f"closed only by {verdict.solvers[0]}"
            if verdict.solvers
            else "no one solver closed all of it"
        )
    return found
