"""The cited hardness of the two source problems on three literals."""

from checker import MAX_E3_LIN_2, MAX_E3_SAT, Audit

audit = Audit("hastad", "Some optimal inapproximability results", authors="Håstad")

audit.cite(MAX_E3_LIN_2, "max-e3-lin-2")
audit.cite(MAX_E3_SAT, "max-e3-sat")
