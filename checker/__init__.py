"""A proof checker for hardness reductions in learning theory."""
