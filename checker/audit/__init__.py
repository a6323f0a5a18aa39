"""Claims and verdicts: finding them and running them."""
