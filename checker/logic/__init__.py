"""Exact numbers, strict terms, the solvers and the kernel."""
