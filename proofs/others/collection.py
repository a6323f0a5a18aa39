from checker import Audit

audit = Audit("others", "Other published reductions")
