"""The bundled audits. Each folder has an `audit` whose prefix is the folder's name."""

AUDITS = ("bel", "cornell", "mss", "diochnos", "srebro", "hastad", "standard", "others", "improved")
